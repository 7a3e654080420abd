"""A program as Python calls it: with its weights packed, on checked arrays, in any number of threads."""

import threading
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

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
_ZERO = np.zeros(1, np.float32)
_NO_LOSS = 0, np.empty((0, 0), np.float32), np.empty(0)
_FORWARDS_ONLY = np.empty(0, np.float32), *_NO_LOSS


class Loss(NamedTuple):
    """A sum over decisions. `function(masks, scores, values, facts, settings)` is compiled, and replaces the legal
    scores and the values of a block with their slopes.
    """

    function: Callable[..., None]
    facts: np.ndarray  # float32, a row for each decision; the function may also write here
    settings: np.ndarray  # float64


class Machine:
    """`run_batch` is the network's own compiled function, which writes the features and calls `blocks.run_block`."""

    def __init__(self, program: Program, run_batch: Callable[..., None]) -> None:
        self.program, self._run_batch, self._threads_own = program, run_batch, threading.local()

    def pack(self, weights: Sequence[np.ndarray]) -> np.ndarray:
        """From weights in the order of the program's shapes."""
        for (name, shape), array in zip(self.program.shapes.items(), weights, strict=True):
            if array.shape != shape:
                raise ValueError(f"{name} should have the shape {shape}, not {array.shape}")
        flat = np.concatenate([*weights, _ZERO], axis=None, dtype=np.float32)
        places = self.program.packing
        return np.take(flat, places, out=_aligned_zeros(len(places)), mode="wrap")  # the default mode copies `out`

    def assess(
        self, packed: np.ndarray, observations: np.ndarray, masks: np.ndarray, threads: int = 1
    ) -> tuple[np.ndarray, np.ndarray]:
        observations, masks = _checked(observations, masks)
        scores, values = _blank_outputs(len(masks))
        if threads == 1:
            self._run_batch(self._workspace(), packed, observations, masks, scores, values, _FORWARDS_ONLY)
            return scores, values

        def run(_: int, rows: slice) -> None:
            batch = observations[rows], masks[rows], scores[rows], values[rows]
            self._run_batch(self._workspace(), packed, *batch, _FORWARDS_ONLY)

        _in_parts(run, len(masks), threads)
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
        batch = *_checked(observations, masks), *(_plain(each, np.float32) for each in slopes)
        return self._summed(packed, lambda rows: ([array[rows] for array in batch], _NO_LOSS), len(masks), threads)

    def loss_gradient(
        self,
        packed: np.ndarray,
        observations: np.ndarray,
        masks: np.ndarray,
        chosen: np.ndarray,
        loss: Loss,
        threads: int = 1,
    ) -> np.ndarray:
        """The same for a loss on the chosen rows."""
        observations, masks = _checked(observations, masks)
        address = _address_of_loss(loss.function)

        def part(rows: slice) -> tuple[list[np.ndarray], tuple[Any, ...]]:
            seen = [array.take(chosen[rows], 0) for array in (observations, masks)]
            return [*seen, *_blank_outputs(len(seen[0]))], (address, loss.facts[rows], loss.settings)

        return self._summed(packed, part, len(chosen), threads)

    def desk(self) -> tuple[Any, ...]:
        """All that `choices.choose_at` needs in the calling thread, starting with a block's rows and actions."""
        if not hasattr(self._threads_own, "desk"):
            size, workspace = BLOCK_DECISIONS, self._workspace()
            batch = *blank_observations(size), *_blank_outputs(size)
            address = address_of(self._run_batch, workspace, _ZERO, *batch, _FORWARDS_ONLY)
            self._threads_own.desk = *np.zeros((2, size), np.int64), *batch, address, workspace, _FORWARDS_ONLY
        return self._threads_own.desk

    def _workspace(self) -> tuple[Any, ...]:
        """The program, and the calling thread's own memory."""
        if not hasattr(self._threads_own, "workspace"):
            program = self.program
            memory = _aligned_zeros(2 * program.memory)
            self._threads_own.workspace = program.steps, program.matrices, program.links.copy(), memory
        return self._threads_own.workspace

    def _summed(self, packed: np.ndarray, part: Callable[[slice], Any], decisions: int, threads: int) -> np.ndarray:
        """`part` gives the arrays and the loss of some rows."""
        gradients: dict[int, np.ndarray] = {}

        def run(number: int, rows: slice) -> None:
            (batch, loss), gradient = part(rows), _aligned_zeros(self.program.forward_size)
            self._run_batch(self._workspace(), packed, *batch, (gradient, *loss))
            gradients[number] = gradient

        _in_parts(run, decisions, threads)
        for number in range(1, len(gradients)):
            gradients[0] += gradients[number]
        return gradients[0].take(self.program.unpacking)


def _in_parts(run: Callable[[int, slice], None], decisions: int, threads: int) -> None:
    parts = min(max(decisions // SMALLEST_PART, 1), MOST_PARTS)
    size = -(-decisions // parts)
    calls = (partial(run, number, slice(number * size, (number + 1) * size)) for number in range(parts))
    share_parts(calls, min(threads, parts // 2))  # waking a thread takes about as long as one part


@cache
def _address_of_loss(function: Callable[..., None]) -> int:
    return address_of(function, blank_observations(0)[1], *_blank_outputs(0), *_NO_LOSS[1:])


def _blank_outputs(decisions: int) -> tuple[np.ndarray, np.ndarray]:
    return np.empty((decisions, ACTIONS), np.float32), np.empty(decisions, np.float32)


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
