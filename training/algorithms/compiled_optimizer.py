"""Adam and Muon on the flat weights of a compiled network. `optimizers.py` has their twins, with the same state.

Torch's would take a tenth of an update, on one thread, and over a second to import.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from crazy_eights.agents.networks.compiled.products import NO_FLOOR, multiply
from crazy_eights.agents.networks.module import BaseNetwork, NeedsTorch
from crazy_eights.common.buffers import aligned_empty
from crazy_eights.common.threads import share_parts
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.native.memory import clear
from crazy_eights.envs.engine.native.simd import SIMD_WIDTH, load, sqrt, store
from crazy_eights.training.algorithms.optimizers import (
    COEFFICIENTS,
    EPSILON,
    ITERATIONS,
    LEAST_NORM,
    MOMENTUM,
    SECOND_BETA,
    SIZE_OF_A_STEP,
    WEIGHT_DECAY,
    is_hidden,
)

WEIGHTS, GRADIENT, MEAN, MEAN_SQUARE = range(4)  # the rows of its numbers
START, STOP, STEPS = range(3)  # of each tensor: where it lies in them, and the steps that it has taken
_ONES_THEN_ZEROS = np.array([1, 0], np.float32).repeat(SIMD_WIDTH)  # so that a step ends where its tensor does


class CompiledOptimizer:
    def __init__(self, weights: Iterable[Tensor], muon: bool) -> None:
        weights = list(weights)
        ends = np.cumsum([0, *(each.numel() for each in weights)])
        self._numbers = np.zeros((4, ends[-1] + SIMD_WIDTH), np.float32)
        self._tensors = np.column_stack([ends[:-1], ends[1:], np.zeros(len(weights), np.int64)])
        self._parts = [
            self._numbers[:, start:stop].reshape(4, *each.shape)
            for each, (start, stop, _) in zip(weights, self._tensors, strict=True)
        ]
        self._gradients = [torch.from_numpy(part[GRADIENT]) for part in self._parts]
        self._by_muon = np.array([muon and is_hidden(each) for each in weights])
        self._scratch = {place: _scratch_for(weights[place].shape) for place in np.flatnonzero(self._by_muon)}

    @contextmanager
    def stepping(self, network: BaseNetwork) -> Iterator[np.ndarray]:
        """Gives the flat weights that `step` changes. The network gets them at the end, with the last gradient."""
        weights = network.machine_weights()
        if len(set(weights)) < len(weights) or not all(each.is_leaf for each in weights):
            raise NeedsTorch("a weight has been tied to another, or derived from one")
        if any(each._backward_hooks or each._post_accumulate_grad_hooks for each in weights):
            raise NeedsTorch("a weight has a hook")
        self._learns = np.array([each.requires_grad for each in weights])
        self._frozen = self._tensors[~self._learns]
        arrays = [each.detach().numpy() for each in weights]
        np.concatenate(arrays, axis=None, out=self._numbers[WEIGHTS, :-SIMD_WIDTH])
        yield self._numbers[WEIGHTS]
        for each, array, part, gradient in zip(weights, arrays, self._parts, self._gradients, strict=True):
            array[...], each.grad = part[WEIGHTS], gradient if each.requires_grad else None

    def step(self, gradient: np.ndarray, rate: float, most_norm: float, threads: int) -> None:
        for start, stop, _ in self._frozen:
            gradient[start:stop] = 0
        norm = math.sqrt(np.square(gradient).sum())
        scale = min(most_norm / (norm + 1e-6), 1) if norm < math.inf else math.nan
        np.multiply(gradient, scale, out=self._numbers[GRADIENT, : len(gradient)])
        self._tensors[:, STEPS] += self._learns
        _adam(self._numbers, self._tensors[self._learns & ~self._by_muon], rate)
        steps = [
            partial(_muon, self._numbers, self._tensors[place, START], self._parts[place].shape[1:], scratch, rate)
            for place, scratch in self._scratch.items()
            if self._learns[place]
        ]
        share_parts(iter(steps), min(threads, len(steps)))

    def state_dict(self) -> dict[str, Any]:
        """As in torch, Muon's tensors come first, and one has a state once it has taken a step."""
        state = {}
        for index, place in enumerate(np.argsort(~self._by_muon, kind="stable")):
            if steps := self._tensors[place, STEPS]:
                state[index] = {name: torch.from_numpy(array) for name, array in self._moments(place).items()}
                state[index] |= {} if self._by_muon[place] else {"step": torch.tensor(float(steps))}
        return {"state": state}

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        places = np.argsort(~self._by_muon, kind="stable")
        for index, state in saved["state"].items():
            self._tensors[places[index], STEPS] = int(state.get("step", 1))
            for name, array in self._moments(places[index]).items():
                array[...] = state[name].numpy()

    def _moments(self, place: int) -> dict[str, np.ndarray]:
        names = ["momentum_buffer"] if self._by_muon[place] else ["exp_avg", "exp_avg_sq"]
        return dict(zip(names, self._parts[place][MEAN:], strict=False))


@compiled
def _adam(numbers: np.ndarray, tensors: np.ndarray, rate: float) -> None:
    weights, gradient, mean, square = numbers[WEIGHTS], numbers[GRADIENT], numbers[MEAN], numbers[MEAN_SQUARE]
    first, second, epsilon = np.float32(1 - MOMENTUM), np.float32(1 - SECOND_BETA), np.float32(EPSILON)
    for tensor in range(len(tensors)):
        steps = float(tensors[tensor, STEPS])
        size, unbias = np.float32(rate / (1 - MOMENTUM**steps)), np.float32(1 / (1 - SECOND_BETA**steps))
        for at in range(tensors[tensor, START], tensors[tensor, STOP], SIMD_WIDTH):
            own, found = load(_ONES_THEN_ZEROS, max(at + SIMD_WIDTH - tensors[tensor, STOP], 0)), load(gradient, at)
            store(mean, at, load(mean, at) + own * first * (found - load(mean, at)))
            store(square, at, load(square, at) + own * second * (found * found - load(square, at)))
            change = own * size * load(mean, at) / (sqrt(load(square, at) * unbias) + epsilon)
            store(weights, at, load(weights, at) - change)


def _scratch_for(shape: tuple[int, ...]) -> np.ndarray:
    """Room for four padded matrices."""
    return aligned_empty((4, math.prod(size + -size % SIMD_WIDTH for size in shape)), np.float32)


@compiled
def _muon(numbers: np.ndarray, start: int, shape: tuple[int, ...], scratch: np.ndarray, rate: float) -> None:
    """The change is orthogonalized as a tall matrix, which is the transpose of a wide one."""
    weights, gradient, mean = numbers[WEIGHTS, start:], numbers[GRADIENT, start:], numbers[MEAN, start:]
    (rows, columns), height, width = shape, max(shape), min(shape) + -min(shape) % SIMD_WIDTH
    down, across = (width, 1) if rows > columns else (1, width)
    change, other, gram, factor = scratch[0], scratch[1], scratch[2], scratch[3]
    clear(scratch)
    squares = 0.0
    for row in range(rows):
        for column in range(columns):
            at = row * columns + column
            mean[at] += (1 - MOMENTUM) * (gradient[at] - mean[at])
            change[row * down + column * across] = ahead = gradient[at] + MOMENTUM * (mean[at] - gradient[at])
            squares += ahead * ahead
    scale, (a, b, c) = 1 / max(math.sqrt(squares), LEAST_NORM), COEFFICIENTS
    for at in range(0, height * width, SIMD_WIDTH):
        store(change, at, load(change, at) * scale)
    for _ in range(ITERATIONS):
        clear(other[:width])
        multiply(change, 1, width, change, other, 0, NO_FLOOR, gram, (width, height, width))
        multiply(gram, width, 1, gram, other, 0, NO_FLOOR, factor, (width, width, width))
        for at in range(0, width * width, SIMD_WIDTH):
            store(factor, at, b * load(gram, at) + c * load(factor, at))
        for at in range(0, width * width, width + 1):
            factor[at] += a
        clear(gram[:width])
        multiply(change, width, 1, factor, gram, 0, NO_FLOOR, other, (height, width, width))
        change, other = other, change
    size = rate * SIZE_OF_A_STEP * math.sqrt(height)
    for row in range(rows):
        for column in range(columns):
            at = row * columns + column
            weights[at] = weights[at] * (1 - rate * WEIGHT_DECAY) - size * change[row * down + column * across]
