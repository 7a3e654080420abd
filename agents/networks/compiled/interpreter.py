"""Runs a program's steps on one block of decisions. The memory's second half holds the first half's gradients."""

import numpy as np

from crazy_eights.agents.networks.compiled.products import multiply
from crazy_eights.agents.networks.compiled.program import CARDS, NO_LINK, Workspace
from crazy_eights.agents.networks.compiled.simd import SIMD_WIDTH, load, store, where_positive
from crazy_eights.envs.engine.native.jit import ZERO, shared

NO_FLOOR = -np.inf


@shared
def run_forwards(workspace: Workspace, weights: np.ndarray, counts: tuple[int, int, int]) -> None:
    """`counts` are the block's decisions, suits and cards."""
    steps, matrices, links, memory, _ = workspace
    for step in steps:
        source, target = matrices[step.source], matrices[step.target]
        inputs, outputs = memory[source.start :], memory[target.start :]
        rows, width, floor = counts[target.kind], target.padded, 0.0 if step.relu else NO_FLOOR
        if step.link == NO_LINK:
            start, start_step = (weights[step.bias :], ZERO) if step.begins else (outputs, width)
            shape = rows, source.columns, width
            multiply(inputs, source.padded, 1, weights[step.weights :], start, start_step, floor, outputs, shape)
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


@shared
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
