"""Runs a batch in blocks: the features, the forward pass, and perhaps a loss and the backward pass of each."""

from typing import Any

import numpy as np

from crazy_eights.agents.networks.compiled.interpreter import run_backwards, run_forwards
from crazy_eights.agents.networks.compiled.program import BLOCK_DECISIONS, BLOCK_ROWS, CARDS, Workspace
from crazy_eights.agents.networks.compiled.simd import SIMD_WIDTH, filled, store
from crazy_eights.envs.actions import ACTIONS, DRAW, ILLEGAL, NAME_SUIT
from crazy_eights.envs.engine.batch import LOOK_AHEAD
from crazy_eights.envs.engine.native.addresses import call
from crazy_eights.envs.engine.native.bits import count, lowest
from crazy_eights.envs.engine.native.jit import ZERO, compiled, inlined
from crazy_eights.envs.engine.native.memory import clear, gathered
from crazy_eights.envs.engine.state import ALL_CARDS
from crazy_eights.envs.layout import prefetch_observation


@compiled
def run_batch(
    workspace: Workspace,
    weights: np.ndarray,
    observations: np.ndarray,
    masks: np.ndarray,
    scores: np.ndarray,
    values: np.ndarray,
    learning: tuple[Any, ...],
) -> None:
    """Fill the scores and the values, and go backwards if there is a gradient to add to.

    The outputs' gradients then come from the loss at that address, or without one they stand in place of the outputs.
    """
    _, matrices, _, memory, _ = workspace
    gradient, loss, samples, settings = learning
    gradients, first = memory[len(memory) // 2 :], ZERO
    while first < len(masks):
        decisions, cards = _write_block(workspace, observations[first:], masks[first:])
        rows, counts = slice(first, first + decisions), (decisions, 4 * decisions, cards)
        run_forwards(workspace, weights, counts)
        if loss or not len(gradient):
            _carry(matrices, memory, masks[rows], scores[rows], values[rows], True)
        if loss:
            call(loss, (masks[rows], scores[rows], values[rows], samples[rows], settings))
        if len(gradient):
            clear(gradients[matrices[CARDS + 1].start :])
            _carry(matrices, gradients, masks[rows], scores[rows], values[rows], False)
            run_backwards(workspace, weights, counts, gradient)
        first += decisions


@inlined
def _write_block(workspace: Workspace, observations: np.ndarray, masks: np.ndarray) -> tuple[int, int]:
    """Write the features of as many decisions as fit, and return how many those are, and their playable cards."""
    row = cards = ZERO
    while row < min(BLOCK_DECISIONS, len(masks)):
        playable = gathered(masks[row]) & ALL_CARDS
        if cards + count(playable) > BLOCK_ROWS:
            break
        prefetch_observation(observations[min(row + LOOK_AHEAD, len(masks) - 1)])
        call(workspace[4], (workspace, observations[row], playable, row, cards))
        row, cards = row + 1, cards + count(playable)
    return row, cards


@inlined
def start_of(matrix: Any, row: int) -> int:
    """Where that row lies in the block's memory."""
    return matrix.start + row * matrix.padded


@inlined
def _carry(
    matrices: np.ndarray, memory: np.ndarray, masks: np.ndarray, scores: np.ndarray, values: np.ndarray, out: bool
) -> None:
    """Out of a program's outputs, or into them."""
    playing, naming, others, value = matrices[-4], matrices[-3], matrices[-2], matrices[-1]
    card = 0
    for row in range(len(masks)):
        if out:
            values[row] = memory[start_of(value, row)]
            for start in (0, SIMD_WIDTH, 2 * SIMD_WIDTH, ACTIONS - SIMD_WIDTH):
                store(scores[row], start, filled(ILLEGAL))
        else:
            memory[start_of(value, row)] = values[row]
        legal = gathered(masks[row])
        while legal:
            action, legal = lowest(legal), legal & legal - 1
            if action < NAME_SUIT:
                place, card = start_of(playing, card), card + 1
            elif action < DRAW:
                place = start_of(naming, 4 * row + action - NAME_SUIT)
            else:
                place = start_of(others, row) + action - DRAW
            if out:
                scores[row, action] = memory[place]
            else:
                memory[place] = scores[row, action]
