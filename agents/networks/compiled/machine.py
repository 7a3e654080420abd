"""A program as Python calls it: with its weights packed, on checked arrays, in any number of threads."""

import threading
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.networks.compiled.interpreter import run_batch
from crazy_eights.agents.networks.compiled.program import BLOCK_DECISIONS, Program
from crazy_eights.common.buffers import aligned_empty
from crazy_eights.common.threads import share_parts
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.engine.native.addresses import address_of
from crazy_eights.envs.layout import Layout

SMALLEST_PART, MOST_PARTS = 256, 16  # parts do not depend on the threads, so neither does the rounding of a gradient
_ZERO = np.zeros(1, np.float32)
_NO_LOSS = np.empty(0, np.int64), 0, np.empty((0, 0), np.float32), np.empty(0)
_FORWARDS_ONLY = np.empty(0, np.float32), *_NO_LOSS


class Loss(NamedTuple):
    """A sum over decisions. `function(masks, scores, values, samples, settings)` is compiled, and replaces the legal
    scores and the values of a block with their gradients.
    """

    function: Callable[..., None]
    samples: np.ndarray  # float32, a row for each decision; the function may also write here
    settings: np.ndarray  # float64


class Machine:
    """`write_features(workspace, observation, playable, row, card_row)` is the network's own compiled function."""

    def __init__(self, program: Program, write_features: Callable[..., None], layout: Layout) -> None:
        self.program, self.layout, self._write_features = program, layout, write_features
        self._per_thread = threading.local()

    def pack(self, weights: Sequence[np.ndarray]) -> np.ndarray:
        """From weights in the order of the program's shapes."""
        for (name, shape), array in zip(self.program.shapes.items(), weights, strict=True):
            if array.shape != shape:
                raise ValueError(f"{name} should have the shape {shape}, not {array.shape}")
        flat = np.concatenate([*weights, _ZERO], axis=None, dtype=np.float32)
        places = self.program.packing
        return np.take(flat, places, out=_aligned_zeros(len(places)), mode="wrap")  # the default mode copies `out`

    def assess(self, packed: np.ndarray, observations: np.ndarray, masks: np.ndarray, threads: int = 1) -> Any:
        """Scores and values."""
        batch = *self._checked(observations, masks), *_blank_outputs(len(masks))
        if threads == 1:
            self._run(packed, batch)
        else:
            _in_parts(lambda rows: self._run(packed, [array[rows] for array in batch]), len(masks), threads)
        return batch[2:]

    def gradient(self, packed: np.ndarray, arrays: Sequence[np.ndarray], threads: int) -> np.ndarray:
        """Of the flat weights, from the observations, the masks, and the gradients of the scores and the values."""
        batch = *self._checked(*arrays[:2]), *(_contiguous(each, np.float32) for each in arrays[2:])
        return self._summed(packed, lambda rows: ([array[rows] for array in batch], _NO_LOSS), len(batch[0]), threads)

    def loss_gradient(
        self, packed: np.ndarray, inputs: Sequence[np.ndarray], chosen: np.ndarray, loss: Loss, threads: int
    ) -> np.ndarray:
        """The same for a loss on the chosen rows of the observations and the masks."""
        (observations, masks), address = self._checked(*inputs), _address_of_loss(loss.function)

        def part(rows: slice) -> tuple[list[np.ndarray], tuple[Any, ...]]:
            places = _contiguous(chosen[rows], np.int64)  # `take` checks them
            batch = [observations, masks.take(places, 0), *_blank_outputs(len(places))]
            return batch, (places, address, loss.samples[rows], loss.settings)

        return self._summed(packed, part, len(chosen), threads)

    def buffers(self) -> tuple[Any, ...]:
        """The calling thread's own: a block's rows, actions, inputs and outputs, and what `run_batch` takes."""
        if not hasattr(self._per_thread, "buffers"):
            program, size = self.program, BLOCK_DECISIONS
            batch = *self.layout.blank(size), *_blank_outputs(size)
            arrays = program.steps, program.matrices, program.links.copy(), _aligned_zeros(2 * program.memory)
            workspace = *arrays, address_of(self._write_features, (*arrays, 0), batch[0][0], 0, 0, 0)
            address = address_of(run_batch, workspace, _ZERO, *batch, _FORWARDS_ONLY)
            self._per_thread.buffers = *np.zeros((2, size), np.int64), *batch, address, workspace, _FORWARDS_ONLY
        return self._per_thread.buffers

    def _checked(self, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Compiled code checks no bounds."""
        wanted = (len(masks), self.layout.size), (len(masks), ACTIONS)
        if (found := (observations.shape, masks.shape)) != wanted:
            raise ValueError(f"expected observations and masks of the shapes {wanted}, not {found}")
        return _contiguous(observations, self.layout.dtype), _contiguous(masks, np.bool_).view(np.int8)

    def _run(self, packed: np.ndarray, batch: Sequence[np.ndarray], learning: tuple[Any, ...] = _FORWARDS_ONLY) -> None:
        *_, workspace, _ = self.buffers()
        observations, masks, scores, values = batch
        run_batch(workspace, packed, observations, masks, scores, values, learning)

    def _summed(self, packed: np.ndarray, part: Callable[[slice], Any], decisions: int, threads: int) -> np.ndarray:
        """`part` gives the arrays and the loss of some rows."""
        gradients: dict[int, np.ndarray] = {}

        def run(rows: slice) -> None:
            (batch, loss), gradients[rows.start] = part(rows), _aligned_zeros(self.program.forward_size)
            self._run(packed, batch, (gradients[rows.start], *loss))

        _in_parts(run, decisions, threads)
        for start in sorted(gradients)[1:]:
            gradients[0] += gradients[start]
        return gradients[0].take(self.program.unpacking)


def _in_parts(run: Callable[[slice], None], decisions: int, threads: int) -> None:
    parts = min(max(decisions // SMALLEST_PART, 1), MOST_PARTS)
    size = -(-decisions // parts)
    calls = (partial(run, slice(number * size, (number + 1) * size)) for number in range(parts))
    share_parts(calls, min(threads, parts // 2))  # waking a thread takes about as long as one part


@cache
def _address_of_loss(function: Callable[..., None]) -> int:
    return address_of(function, np.empty((0, ACTIONS), np.int8), *_blank_outputs(0), *_NO_LOSS[2:])


def _blank_outputs(decisions: int) -> tuple[np.ndarray, np.ndarray]:
    return np.empty((decisions, ACTIONS), np.float32), np.empty(decisions, np.float32)


def _contiguous(array: np.ndarray, kind: type) -> np.ndarray:
    """Numba would compile again for an array that is strided or read-only."""
    return array if array.dtype == kind and array.flags.carray else np.array(array, kind, order="C")


def _aligned_zeros(size: int) -> np.ndarray:
    floats = aligned_empty((size,), np.float32)
    floats.fill(0)
    return floats
