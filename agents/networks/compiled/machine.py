"""A program as Python calls it: with its weights packed, on checked arrays, in any number of threads."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from crazy_eights.agents.networks.compiled.program import Program
from crazy_eights.agents.networks.compiled.steps import BLOCK_DECISIONS
from crazy_eights.common.threads import share_parts
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.engine.native.addresses import address_of
from crazy_eights.envs.engine.native.memory import CACHE_LINE
from crazy_eights.envs.engine.observe import blank_observations
from crazy_eights.envs.layout import OBSERVATION_SIZE

SMALLEST_PART, MOST_PARTS = 256, 16  # parts do not depend on the threads, so neither does the rounding of a gradient
_NO_GRADIENT, _ZERO = np.empty(0, np.float32), np.zeros(1, np.float32)


class Machine:
    """`run_batch` is the network's own compiled function, which writes the features and calls `blocks.run_block`."""

    def __init__(self, program: Program, run_batch: Callable[..., None]) -> None:
        self.program, self._run_batch, self._threads_own = program, run_batch, threading.local()

    def pack(self, weights: Sequence[np.ndarray]) -> np.ndarray:
        """From weights in the order of the program's names."""
        flat = np.concatenate([*weights, _ZERO], axis=None, dtype=np.float32)
        if len(flat) != len(self.program.unpacking) + 1:
            raise ValueError("the weights do not fit the architecture")
        places = self.program.packing
        return np.take(flat, places, out=_aligned_zeros(len(places)), mode="wrap")  # the default mode copies `out`

    def assess(
        self, packed: np.ndarray, observations: np.ndarray, masks: np.ndarray, threads: int = 1
    ) -> tuple[np.ndarray, np.ndarray]:
        observations, masks = _checked(observations, masks)
        scores, values = np.empty(masks.shape, np.float32), np.empty(len(masks), np.float32)
        if threads == 1:
            self._run_batch(self._workspace(), packed, observations, masks, scores, values, _NO_GRADIENT)
        else:
            self._share(packed, (observations, masks, scores, values), [_NO_GRADIENT] * _parts(len(masks)), threads)
        return scores, values

    def gradient(
        self,
        packed: np.ndarray,
        observations: np.ndarray,
        masks: np.ndarray,
        slopes: Sequence[np.ndarray],
        threads: int = 1,
    ) -> np.ndarray:
        """Of the flat weights, given the slopes of the scores and of the values."""
        parts = _aligned_zeros(_parts(len(masks)) * self.program.forward_size).reshape(-1, self.program.forward_size)
        batch = *_checked(observations, masks), *(_plain(each, np.float32) for each in slopes)
        self._share(packed, batch, list(parts), threads)
        return parts.sum(0)[self.program.unpacking]

    def desk(self) -> tuple[Any, ...]:
        """All that `choices.choose_at` needs in the calling thread, starting with a block's rows and actions."""
        if not hasattr(self._threads_own, "desk"):
            size, workspace = BLOCK_DECISIONS, self._workspace()
            batch = *blank_observations(size), np.empty((size, ACTIONS), np.float32), np.empty(size, np.float32)
            address = address_of(self._run_batch, workspace, _ZERO, *batch, _NO_GRADIENT)
            self._threads_own.desk = *np.zeros((2, size), np.int64), *batch, address, workspace
        return self._threads_own.desk

    def _workspace(self) -> tuple[Any, ...]:
        """The program, and the calling thread's own memory."""
        if not hasattr(self._threads_own, "workspace"):
            program = self.program
            memory = _aligned_zeros(2 * program.memory)
            self._threads_own.workspace = program.steps, program.matrices, program.links.copy(), memory
        return self._threads_own.workspace

    def _share(
        self, packed: np.ndarray, batch: tuple[np.ndarray, ...], gradients: list[np.ndarray], threads: int
    ) -> None:
        size = -(-len(batch[0]) // len(gradients))

        def run(part: int) -> None:
            rows = slice(part * size, (part + 1) * size)
            self._run_batch(self._workspace(), packed, *(array[rows] for array in batch), gradients[part])

        share_parts((partial(run, part) for part in range(len(gradients))), min(threads, len(gradients)))


def _parts(decisions: int) -> int:
    return min(max(decisions // SMALLEST_PART, 1), MOST_PARTS)


def _checked(observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Compiled code checks no bounds."""
    if observations.shape != (len(masks), OBSERVATION_SIZE) or masks.shape != (len(masks), ACTIONS):
        raise ValueError(
            f"expected observations of shape {len(masks), OBSERVATION_SIZE} and masks of shape {len(masks), ACTIONS}, "
            f"not {observations.shape} and {masks.shape}"
        )
    return _plain(observations, np.uint8), _plain(masks, np.bool_).view(np.int8)


def _plain(array: np.ndarray, kind: type) -> np.ndarray:
    """Numba would compile again for an array that is strided or read-only."""
    return array if array.dtype == kind and array.flags.carray else np.array(array, kind, order="C")


def _aligned_zeros(size: int) -> np.ndarray:
    """Floats that start on a cache line, since a load across two takes twice as long."""
    memory = np.zeros(4 * size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + 4 * size].view(np.float32)
