"""A program as Python calls it: with its weights packed, on checked arrays, in any number of threads."""

import threading
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.networks.compiled.interpreter import run_batch
from crazy_eights.agents.networks.compiled.program import BLOCK_DECISIONS, Program
from crazy_eights.common.buffers import aligned_empty
from crazy_eights.common.threads import share_out, share_parts
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.engine.native.addresses import address_of
from crazy_eights.envs.layout import Layout

SMALLEST_PART, MOST_PARTS = 256, 64  # parts do not depend on the threads, so neither does the rounding of a gradient
WORK_OF_A_PASS = 16  # in the unit of `share_out`
_NO_GRADIENT, _ALL_ROWS = np.empty(0, np.float32), np.empty(0, np.int64)
_NO_HEAD = 0, np.empty((0, 0), np.float32), np.empty(0)
_FORWARDS_ONLY = _NO_GRADIENT, _ALL_ROWS, *_NO_HEAD


class Head(NamedTuple):
    """What is done with the outputs of each block: `function(masks, scores, values, samples, settings)`, compiled.

    A loss, which is a sum over decisions, replaces the legal scores and the values with their gradients.
    """

    function: Callable[..., None]
    samples: np.ndarray  # float32, a row for each decision; the function may also write here
    settings: np.ndarray = _NO_HEAD[2]  # float64


class Machine:
    """`write_features(workspace, observation, playable, row, card_row)` is the network's own compiled function."""

    def __init__(self, program: Program, write_features: Callable[..., None], layout: Layout) -> None:
        self.program, self.layout, self._write_features = program, layout, write_features
        self._per_thread = threading.local()

    def flat(self, weights: Sequence[np.ndarray]) -> np.ndarray:
        """Weights in the order of the program's shapes as one array, with a final zero."""
        for (name, shape), array in zip(self.program.shapes.items(), weights, strict=True):
            if array.shape != shape:
                raise ValueError(f"{name} should have the shape {shape}, not {array.shape}")
        return np.concatenate([*weights, [0]], axis=None, dtype=np.float32)

    def pack(self, flat: np.ndarray) -> np.ndarray:
        places = self.program.packing
        return flat.take(places, out=aligned_empty(places.shape, np.float32), mode="clip")  # the default copies `out`

    def assess(self, packed: np.ndarray, observations: np.ndarray, masks: np.ndarray, threads: int = 1) -> Any:
        """Scores and values."""
        inputs, outputs = self._checked(observations, masks), _blank_outputs(len(masks))
        share_out(self._run, len(masks), threads, packed, inputs, outputs, _FORWARDS_ONLY, work=WORK_OF_A_PASS)
        return outputs

    def apply(self, packed: np.ndarray, observations: np.ndarray, masks: np.ndarray, head: Head, threads: int) -> None:
        """Hand the outputs to a head."""
        inputs, learning = self._checked(observations, masks), (_NO_GRADIENT, _ALL_ROWS, *_addressed(head, len(masks)))
        share_out(self._run, len(masks), threads, packed, inputs, None, learning, work=WORK_OF_A_PASS)

    def gradient(self, packed: np.ndarray, arrays: Sequence[np.ndarray], threads: int) -> np.ndarray:
        """Of the flat weights, from the observations, the masks, and the gradients of the scores and the values."""
        outputs = [_contiguous(each, np.float32) for each in arrays[2:]]
        return self._summed(packed, self._checked(*arrays[:2]), outputs, (_ALL_ROWS, *_NO_HEAD), threads)

    def loss_gradient(
        self, packed: np.ndarray, inputs: Sequence[np.ndarray], chosen: np.ndarray, loss: Head, threads: int
    ) -> np.ndarray:
        """The same for a loss on the chosen rows of the observations and the masks."""
        (observations, masks), chosen = self._checked(*inputs), _contiguous(chosen, np.int64)
        inputs = observations, masks.take(chosen, 0)  # which checks the rows
        return self._summed(packed, inputs, None, (chosen, *_addressed(loss, len(chosen))), threads)

    def buffers(self) -> tuple[Any, ...]:
        """The calling thread's own: a block's rows, actions, inputs and outputs, and what `run_batch` takes to play."""
        if not hasattr(self._per_thread, "buffers"):
            program, size = self.program, BLOCK_DECISIONS
            batch = *self.layout.blank(size), *_blank_outputs(size)
            (memory := aligned_empty((2 * program.memory,), np.float32)).fill(0)
            arrays = program.steps, program.matrices, program.links.copy(), memory
            workspace = *arrays, address_of(self._write_features, (*arrays, 0), batch[0][0], 0, 0, 0)
            address = address_of(run_batch, 0, 0, workspace, memory, *batch, _FORWARDS_ONLY)
            scoring = program.scoring_steps, *workspace[1:]
            self._per_thread.buffers = *np.zeros((2, size), np.int64), *batch, address, scoring, _FORWARDS_ONLY
        return self._per_thread.buffers

    def _checked(self, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Compiled code checks no bounds."""
        wanted = (len(masks), self.layout.size), (len(masks), ACTIONS)
        if (found := (observations.shape, masks.shape)) != wanted:
            raise ValueError(f"expected observations and masks of the shapes {wanted}, not {found}")
        masks = masks.view(np.bool_) if masks.dtype == np.int8 else masks
        return _contiguous(observations, self.layout.dtype), _contiguous(masks, np.bool_).view(np.int8)

    def _run(self, start: int, stop: int, packed: np.ndarray, inputs: Any, outputs: Any, learning: Any) -> None:
        """A head needs no `outputs`."""
        *_, scores, values, _, scoring, _ = self.buffers()
        workspace: Any = self.program.steps, *scoring[1:]
        (observations, masks), (scores, values) = inputs, outputs or (scores, values)
        run_batch(start, stop, workspace, packed, observations, masks, scores, values, learning)

    def _summed(self, packed: np.ndarray, inputs: Any, outputs: Any, learning: Any, threads: int) -> np.ndarray:
        decisions = len(inputs[1])
        parts = min(max(decisions // SMALLEST_PART, 1), MOST_PARTS)
        gradients = aligned_empty((parts, self.program.forward_size), np.float32)
        spans = pairwise(decisions * number // parts for number in range(parts + 1))
        calls = (
            partial(self._run, *span, packed, inputs, outputs, (gradient, *learning))
            for span, gradient in zip(spans, gradients, strict=True)
        )
        share_parts(calls, min(threads, parts))
        return gradients.sum(0).take(self.program.unpacking)


def _addressed(head: Head, decisions: int) -> tuple[int, np.ndarray, np.ndarray]:
    if len(head.samples) < decisions:
        raise ValueError(f"a head has {len(head.samples)} samples for {decisions} decisions")
    return _address_of_head(head.function), head.samples, head.settings


@cache
def _address_of_head(function: Callable[..., None]) -> int:
    return address_of(function, np.empty((0, ACTIONS), np.int8), *_blank_outputs(0), *_NO_HEAD[1:])


def _blank_outputs(decisions: int) -> tuple[np.ndarray, np.ndarray]:
    return np.empty((decisions, ACTIONS), np.float32), np.empty(decisions, np.float32)


def _contiguous(array: np.ndarray, kind: type) -> np.ndarray:
    """Numba would compile again for an array that is strided or read-only."""
    return array if array.dtype == kind and array.flags.carray else np.array(array, kind, order="C")
