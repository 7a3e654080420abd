"""A compiled network as one operation of torch, so that any loss and any optimizer can train it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np
import torch
from torch import Tensor

from crazy_eights.agents.networks.compiled.machine import Machine

Outputs = tuple[Tensor, Tensor]

_taken_threads = ContextVar("taken_threads", default=0)


def compiled_threads() -> int:
    return _taken_threads.get() or torch.get_num_threads()


@contextmanager
def threads_taken_from_torch() -> Iterator[None]:
    """Torch's idle threads spin for milliseconds, on the very cores that compiled networks need."""
    threads = torch.get_num_threads()
    token = _taken_threads.set(compiled_threads())
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
        _taken_threads.reset(token)


def judge_compiled(
    machine: Machine, weights: Sequence[Tensor], observations: Tensor, masks: Tensor, in_torch: Callable[[], Outputs]
) -> Outputs:
    """Scores and values, on as many threads as torch has. Second derivatives go through `in_torch`."""
    if torch.is_grad_enabled():
        return _Judge.apply(machine, observations, masks, in_torch, *weights)
    return _assess(machine, _packed(machine, weights), observations, masks)


def _packed(machine: Machine, weights: Sequence[Tensor]) -> np.ndarray:
    return machine.pack([each.detach().numpy() for each in weights])


def _assess(machine: Machine, packed: np.ndarray, observations: Tensor, masks: Tensor) -> Outputs:
    scores, values = machine.assess(packed, observations.numpy(), masks.numpy(), compiled_threads())
    return torch.from_numpy(scores), torch.from_numpy(values)


class _Judge(torch.autograd.Function):
    """Nothing is kept for the way back: computing a block again costs little more than fetching it from memory."""

    @staticmethod
    def forward(
        context: Any, machine: Machine, observations: Tensor, masks: Tensor, in_torch: Any, *weights: Tensor
    ) -> Outputs:
        context.save_for_backward(observations, masks, *weights)
        context.machine, context.packed, context.in_torch = machine, _packed(machine, weights), in_torch
        return _assess(machine, context.packed, observations, masks)

    @staticmethod
    def backward(context: Any, *slopes: Tensor) -> tuple[Tensor | None, ...]:
        observations, masks, *weights = context.saved_tensors
        if torch.is_grad_enabled():
            learning = [each for each in weights if each.requires_grad]
            found = iter(torch.autograd.grad(context.in_torch(), learning, slopes, create_graph=True))
            return None, None, None, None, *(next(found) if each.requires_grad else None for each in weights)
        seen, given = (observations.numpy(), masks.numpy()), [each.numpy() for each in slopes]
        flat = context.machine.gradient(context.packed, *seen, given, compiled_threads())
        parts = torch.from_numpy(flat).split([each.numel() for each in weights])
        return None, None, None, None, *(part.view_as(each) for part, each in zip(parts, weights, strict=True))
