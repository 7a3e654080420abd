"""Runs a batch in blocks: the features, the forward pass, and perhaps a head and the backward pass of each.

The second half of a block's memory holds the gradients of the first.
"""

from typing import Any

import numpy as np

from crazy_eights.agents.networks.compiled.products import NO_FLOOR, multiply, multiply_sparse
from crazy_eights.agents.networks.compiled.program import BLOCK_DECISIONS, BLOCK_ROWS, CARDS, NO_LINK, Workspace
from crazy_eights.envs.actions import ACTIONS, DRAW, ILLEGAL, NAME_SUIT
from crazy_eights.envs.engine.batch import LOOK_AHEAD
from crazy_eights.envs.engine.native.addresses import call
from crazy_eights.envs.engine.native.bits import count, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import clear, gathered
from crazy_eights.envs.engine.native.simd import SIMD_WIDTH, filled, load, store, where_positive
from crazy_eights.envs.engine.state import ALL_CARDS
from crazy_eights.envs.layout import PREFETCHED, prefetch_observation


@compiled
def run_batch(
    first: int,
    stop: int,
    workspace: Workspace,
    weights: np.ndarray,
    observations: np.ndarray,
    masks: np.ndarray,
    scores: np.ndarray,
    values: np.ndarray,
    learning: tuple[Any, ...],
) -> None:
    """Fill these rows of the scores and the values, and go backwards if there is a gradient to fill.

    The outputs' gradients then stand in place of the outputs. With the address of a head, the outputs of each block go
    to that instead. If some observations are `chosen`, the other arrays have a row for each of those.
    """
    _, matrices, _, memory, _ = workspace
    gradient, chosen, head, samples, settings = learning
    gradients = memory[len(memory) // 2 :]
    clear(gradient)
    while first < stop:
        decisions, cards = _write_block(workspace, observations, chosen, masks[:stop], first)
        rows, counts = slice(first, first + decisions), (decisions, 4 * decisions, cards)
        outputs = slice(0, decisions) if head else rows
        block = masks[rows], scores[outputs], values[outputs]
        run_forwards(workspace, weights, counts)
        if head or not len(gradient):
            _copy_outputs(matrices, memory, block, True)
        if head:
            call(head, (block[0], block[1], block[2], samples[rows], settings))
        if len(gradient):
            clear(gradients[matrices[CARDS + 1].start :])
            _copy_outputs(matrices, gradients, block, False)
            run_backwards(workspace, weights, counts, gradient)
        first += decisions


@inlined
def _write_block(
    workspace: Workspace, observations: np.ndarray, chosen: np.ndarray, masks: np.ndarray, first: int
) -> tuple[int, int]:
    """Write the features of as many decisions as fit, and return how many those are, and their playable cards."""
    row = cards = 0
    while row < min(BLOCK_DECISIONS, len(masks) - first):
        now, ahead = first + row, min(first + row + LOOK_AHEAD, len(masks) - 1)
        playable = gathered(masks[now]) & ALL_CARDS
        if cards + count(playable) > BLOCK_ROWS:
            break
        if len(chosen):
            now, ahead = chosen[now], chosen[ahead]
        for later in range(0, observations.strides[0], PREFETCHED):
            prefetch_observation(observations[ahead], later)
        call(workspace[4], (workspace, observations[now], playable, row, cards))
        row, cards = row + 1, cards + count(playable)
    return row, cards


@inlined
def start_of(matrix: Any, row: int) -> int:
    """Where that row lies in the block's memory."""
    return matrix.start + row * matrix.padded


@inlined
def _copy_outputs(matrices: np.ndarray, memory: np.ndarray, block: tuple[Any, ...], out: bool) -> None:
    """From a program's output matrices to the scores and values if `out`, and else the other way."""
    playing, naming, others, value = matrices[-4], matrices[-3], matrices[-2], matrices[-1]
    (masks, scores, values), card = block, 0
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


@compiled
def run_forwards(workspace: Workspace, weights: np.ndarray, counts: tuple[int, int, int]) -> None:
    """`counts` are the block's decisions, suits and cards."""
    steps, matrices, links, memory, _ = workspace
    for step in steps:
        source, target = matrices[step.source], matrices[step.target]
        inputs, outputs = memory[source.start :], memory[target.start :]
        rows, width, floor = counts[target.kind], target.padded, 0.0 if step.relu else NO_FLOOR
        if step.link == NO_LINK:
            start, start_step = (weights[step.bias :], 0) if step.begins else (outputs, width)
            shape = rows, source.columns, width
            multiply_sparse(inputs, source.padded, weights[step.weights :], start, start_step, floor, outputs, shape)
            continue
        begins, single = step.begins, step.linked_rows == 1
        for row, link in enumerate(links[step.link, :rows]):
            first, shares = link.first * width, link.shares
            for column in range(0, width, SIMD_WIDTH):
                total = shares[0] * load(inputs, first + column)
                if not single:
                    for other in range(1, 4):
                        total = total + shares[other] * load(inputs, first + other * width + column)
                if not begins:
                    total = total + load(outputs, row * width + column)
                store(outputs, row * width + column, max(total, floor))


@compiled
def run_backwards(
    workspace: Workspace, weights: np.ndarray, counts: tuple[int, int, int], gradient: np.ndarray
) -> None:
    """From the outputs' gradients, add to the weights' gradient, which is laid out as the weights are."""
    steps, matrices, links, memory, _ = workspace
    gradients = memory[len(memory) // 2 :]
    for number in range(len(steps) - 1, -1, -1):
        step = steps[number]
        source, target = matrices[step.source], matrices[step.target]
        earlier, later = gradients[source.start :], gradients[target.start :]
        rows, width = counts[target.kind], target.padded
        if step.relu:
            outputs = memory[target.start :]
            for place in range(0, rows * width, SIMD_WIDTH):
                store(later, place, where_positive(load(outputs, place), load(later, place)))
        if step.link != NO_LINK:
            for row, link in enumerate(links[step.link, :rows]):
                for other in range(step.linked_rows):
                    first, share = (link.first + other) * width, link.shares[other]
                    for column in range(0, width, SIMD_WIDTH):
                        passed = share * load(later, row * width + column)
                        store(earlier, first + column, load(earlier, first + column) + passed)
            continue
        if step.begins:
            for column in range(0, width, SIMD_WIDTH):
                total = load(gradient, step.bias + column)
                for row in range(rows):
                    total = total + load(later, row * width + column)
                store(gradient, step.bias + column, total)
        found, shape = gradient[step.weights :], (source.columns, rows, width)
        multiply(memory[source.start :], 1, source.padded, later, found, width, NO_FLOOR, found, shape)
        if step.source > CARDS:  # features have no use for gradients
            shape = (rows, target.columns, source.padded)
            multiply(later, width, 1, weights[step.transposed :], earlier, source.padded, NO_FLOOR, earlier, shape)
