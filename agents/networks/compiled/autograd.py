"""A compiled network as one operation of torch, so that any loss and any optimizer can train it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import torch
from torch import Tensor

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


def judge_compiled(network: Any, observations: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
    """Scores and values, on as many threads as torch has."""
    machine, packed = network.packed()
    scores, values = map(
        torch.from_numpy, machine.assess(packed, observations.numpy(), masks.numpy(), compiled_threads())
    )
    if torch.is_grad_enabled():
        return _Backwards.apply((network, packed, scores, values), observations, masks, *network.machine_weights())
    return scores, values


class _Backwards(torch.autograd.Function):
    """No activation is kept: computing a block again costs little more than fetching it from memory."""

    @staticmethod
    def forward(context: Any, judged: tuple[Any, ...], *inputs_and_weights: Tensor) -> tuple[Tensor, ...]:
        context.save_for_backward(*inputs_and_weights)
        context.network, context.packed = judged[:2]
        return judged[2:]

    @staticmethod
    def backward(context: Any, *of_outputs: Tensor) -> tuple[Tensor | None, ...]:
        observations, masks, *weights = context.saved_tensors
        if torch.is_grad_enabled():  # for a second derivative, which takes the plain call
            learning = [each for each in weights if each.requires_grad]
            outputs = context.network(observations, masks)
            found = iter(torch.autograd.grad(outputs, learning, of_outputs, create_graph=True))
            return None, None, None, *(next(found) if each.requires_grad else None for each in weights)
        arrays = [each.numpy() for each in (observations, masks, *of_outputs)]
        flat = context.network.machine().gradient(context.packed, arrays, compiled_threads())
        parts = torch.from_numpy(flat).split([each.numel() for each in weights])
        return None, None, None, *(part.view_as(each) for part, each in zip(parts, weights, strict=True))
