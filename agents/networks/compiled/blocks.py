"""Cuts a batch into blocks, and carries scores and values between the two."""

from typing import Any

import numpy as np

from crazy_eights.agents.networks.compiled.interpreter import run_backwards, run_forwards
from crazy_eights.agents.networks.compiled.simd import LANES, filled, store
from crazy_eights.agents.networks.compiled.steps import BLOCK_DECISIONS, BLOCK_ROWS, CARDS
from crazy_eights.envs.actions import ACTIONS, DRAW, ILLEGAL, NAME_SUIT
from crazy_eights.envs.engine.native.addresses import call
from crazy_eights.envs.engine.native.bits import count, lowest
from crazy_eights.envs.engine.native.jit import inlined, shared
from crazy_eights.envs.engine.native.memory import clear, gathered
from crazy_eights.envs.engine.state import ALL_CARDS


@inlined
def end_of_block(masks: np.ndarray, first: int) -> int:
    stop, cards = min(first + BLOCK_DECISIONS, len(masks)), 0
    for row in range(first, stop):
        cards += count(gathered(masks[row]) & ALL_CARDS)
        if cards > BLOCK_ROWS:
            return row
    return stop


@shared
def run_block(
    machine: tuple[Any, ...],
    weights: np.ndarray,
    cards: int,
    first: int,
    masks: np.ndarray,
    scores: np.ndarray,
    values: np.ndarray,
    learning: tuple[Any, ...],
) -> None:
    """Given its features, fill the block's scores and values, and go backwards if there is a gradient to add to.

    The slopes then come from the loss at that address, or without one they stand in place of the scores and values.
    """
    _, matrices, _, memory = machine
    gradient, loss, facts, settings = learning
    counts, slopes = (len(masks), 4 * len(masks), cards), memory[len(memory) // 2 :]
    run_forwards(machine, weights, counts)
    if loss or not len(gradient):
        _carry(matrices, memory, masks, scores, values, True)
    if loss:
        call(loss, (masks, scores, values, facts[first : first + len(masks)], settings))
    if len(gradient):
        clear(slopes[matrices[CARDS + 1].start :])
        _carry(matrices, slopes, masks, scores, values, False)
        run_backwards(machine, weights, counts, gradient)


@inlined
def _carry(
    matrices: np.ndarray, memory: np.ndarray, masks: np.ndarray, scores: np.ndarray, values: np.ndarray, out: bool
) -> None:
    """Out of a program's outputs, or into them."""
    playing, naming, others, value = matrices[-4], matrices[-3], matrices[-2], matrices[-1]
    card = 0
    for row in range(len(masks)):
        if out:
            values[row] = memory[value.start + row * value.padded]
            for start in (0, LANES, 2 * LANES, ACTIONS - LANES):
                store(scores[row], start, filled(ILLEGAL))
        else:
            memory[value.start + row * value.padded] = values[row]
        legal = gathered(masks[row])
        while legal:
            action, legal = lowest(legal), legal & legal - 1
            if action < NAME_SUIT:
                place, card = playing.start + card * playing.padded, card + 1
            elif action < DRAW:
                place = naming.start + (4 * row + action - NAME_SUIT) * naming.padded
            else:
                place = others.start + row * others.padded + action - DRAW
            if out:
                scores[row, action] = memory[place]
            else:
                memory[place] = scores[row, action]
