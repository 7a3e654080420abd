"""The optimizers of the torch back end, and their state as a checkpoint holds it."""

from collections.abc import Iterable, Mapping
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.9  # Muon's, and Adam's first beta
SECOND_BETA, EPSILON = 0.999, 1e-5  # Adam's
NARROWEST = 16  # a narrower matrix is an output layer
WEIGHT_DECAY = 0.03  # Muon's
SIZE_OF_A_STEP = 0.2  # Adam's usual root mean square, at a rate of 1
# Muon's Newton-Schulz iteration maps each singular value s to a s + b s**3 + c s**5.
ITERATIONS, COEFFICIENTS, LEAST_NORM = 5, (3.4445, -4.775, 2.0315), 1e-7


def adam(weights: Iterable[Any]) -> torch.optim.Adam:
    return torch.optim.Adam(weights, betas=(MOMENTUM, SECOND_BETA), eps=EPSILON, fused=True)


def is_hidden(weights: Tensor) -> bool:
    return weights.ndim == 2 and min(weights.shape) >= NARROWEST


class MuonWithAdam(torch.optim.Optimizer):
    """Muon for the hidden layers, and Adam for the rest. Steps are of Adam's size, so one rate fits.

    Torch's own Muon computes in bfloat16, which is ten times slower on a processor that lacks the type.
    """

    def __init__(self, weights: Iterable[Tensor]) -> None:
        weights = list(weights)
        self._adam = adam([{"params": [each for each in weights if not is_hidden(each)]}])
        super().__init__([{"params": [*filter(is_hidden, weights)]}, *self._adam.param_groups], {"lr": 1e-3})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        hidden, others = self.param_groups
        for weights in (each for each in hidden["params"] if each.grad is not None):
            mean = self.state[weights].setdefault("momentum_buffer", torch.zeros_like(weights))
            change = _orthogonalized(weights.grad.lerp(mean.lerp_(weights.grad, 1 - MOMENTUM), MOMENTUM))
            size = SIZE_OF_A_STEP * max(weights.shape) ** 0.5
            weights.mul_(1 - hidden["lr"] * WEIGHT_DECAY).sub_(change, alpha=hidden["lr"] * size)
        self._adam.param_groups, self._adam.state = [others], self.state  # which loading a checkpoint replaces
        self._adam.step()


def _orthogonalized(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalized(matrix.T).T
    (a, b, c), matrix = COEFFICIENTS, matrix / matrix.norm().clamp(min=LEAST_NORM)
    for _ in range(ITERATIONS):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix


def optimizer_tensors(optimizer: Any) -> dict[str, Tensor]:
    """An optimizer's state, flat, as safetensors can hold it."""
    state = optimizer.state_dict()["state"]
    return {f"{index}.{name}": tensor for index, parts in state.items() for name, tensor in parts.items()}


def restore_optimizer(optimizer: Any, tensors: Mapping[str, Tensor]) -> None:
    state: dict[int, dict[str, Tensor]] = {}
    for key, tensor in tensors.items():
        index, name = key.split(".")
        state.setdefault(int(index), {})[name] = tensor
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
