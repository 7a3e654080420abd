"""Cuts a batch into blocks, and carries scores and values between the two."""

from typing import Any

import numpy as np

from crazy_eights.agents.networks.compiled.interpreter import run_backwards, run_forwards
from crazy_eights.agents.networks.compiled.steps import BLOCK_DECISIONS, BLOCK_ROWS
from crazy_eights.envs.actions import ACTIONS, DRAW, ILLEGAL, NAME_SUIT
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
    masks: np.ndarray,
    scores: np.ndarray,
    values: np.ndarray,
    gradient: np.ndarray,
) -> None:
    """Given its features, fill the scores and values. With a gradient to add to, they hold slopes instead."""
    _, matrices, _, memory = machine
    counts, backwards = (len(masks), 4 * len(masks), cards), len(gradient) > 0
    run_forwards(machine, weights, counts)
    if backwards:
        memory = memory[len(memory) // 2 :]
        clear(memory[matrices[3].start :])

    playing, naming, others, value = matrices[-4], matrices[-3], matrices[-2], matrices[-1]
    card = 0
    for row in range(len(masks)):
        if backwards:
            memory[value.start + row * value.padded] = values[row]
        else:
            values[row] = memory[value.start + row * value.padded]
            for action in range(ACTIONS):
                scores[row, action] = ILLEGAL
        legal = gathered(masks[row])
        while legal:
            action, legal = lowest(legal), legal & legal - 1
            if action < NAME_SUIT:
                place, card = playing.start + card * playing.padded, card + 1
            elif action < DRAW:
                place = naming.start + (4 * row + action - NAME_SUIT) * naming.padded
            else:
                place = others.start + row * others.padded + action - DRAW
            if backwards:
                memory[place] = scores[row, action]
            else:
                scores[row, action] = memory[place]
    if backwards:
        run_backwards(machine, weights, counts, gradient)
