"""The user's module, as the trainer takes a network."""

import inspect
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from crazy_eights.agents.asking import history_length_of
from crazy_eights.agents.networks.module import AnyFeatures, BaseNetwork
from crazy_eights.agents.networks.own.architecture import Architecture
from crazy_eights.agents.networks.trial_inputs import trial_inputs
from crazy_eights.agents.protocol import layout_read_by
from crazy_eights.agents.user_code import construct, explained
from crazy_eights.envs.actions import ACTIONS, DRAW, ILLEGAL

TRIAL_ROWS = 7  # unlike any size that a network is likely to have


class Network(BaseNetwork):
    """It masks the module's scores, and has the module's other members as its own."""

    module: nn.Module
    draw_bias: Tensor

    def __init__(self, architecture: Architecture, draw_bias: float = 0.0) -> None:
        super().__init__()
        name = architecture.kind
        module = construct(name, architecture.arguments())
        if not isinstance(module, nn.Module):
            raise ValueError(f"{name} is not a network: it must be a torch.nn.Module")
        self.module, self.architecture = module, architecture.reading(layout_read_by(module).version)
        reads_history = "history" in list(inspect.signature(module.forward).parameters)[2:]
        self._history_length = history_length_of(module) if reads_history else 0
        self.register_buffer("draw_bias", draw_bias * torch.eye(ACTIONS)[DRAW])
        self._check(name)

    @property
    def history_length(self) -> int:
        return self._history_length

    def judge(self, features: AnyFeatures, precision: torch.dtype = torch.float32) -> tuple[Tensor, Tensor]:
        if precision == torch.bfloat16:
            with torch.autocast(features.masks.device.type, precision):
                scores, values = self._call(features)
        else:
            scores, values = self._call(features)
        return (scores.float() + self.draw_bias).where(features.masks, ILLEGAL), values.float()

    def __getattr__(self, name: str) -> Any:
        try:
            return super().__getattr__(name)
        except AttributeError:
            if name == "module" or name.startswith("_"):
                raise
            return getattr(self.module, name)

    def _call(self, features: AnyFeatures) -> Any:
        history = {"history": features.history} if self.history_length else {}
        return self.module(self.layout.present(features.observations), features.masks, **history)

    def _check(self, name: str) -> None:
        """Name what is wrong now, and not in the middle of an update. This also gives lazy layers their weights."""
        if not any(weight.requires_grad for weight in self.parameters()):
            raise ValueError(f"{name} has no weights to train")
        self.eval().cpu()
        for rows in (TRIAL_ROWS, 1):
            inputs = self.inputs(*trial_inputs(rows, self.history_length, layout=self.layout))
            seen = _described(self.layout.present(inputs[0].numpy()))
            with explained(f"{name} failed on {seen} and bool masks ({rows}, {ACTIONS})"):
                outputs = self._call(self.features(*inputs))
            parts = outputs if isinstance(outputs, tuple | list) else [outputs]
            shapes = [tuple(part.shape) if isinstance(part, Tensor) else type(part).__name__ for part in parts]
            if shapes != [(rows, ACTIONS), (rows,)]:
                raise ValueError(
                    f"{name} must return scores of shape (N, {ACTIONS}) and values of shape (N,), "
                    f"but for N = {rows} it returned {' and '.join(map(str, shapes)) or 'nothing'}"
                )
            if not np.isfinite(torch.cat([parts[0][inputs[1]], parts[1]]).detach().float().numpy()).all():
                raise ValueError(f"{name} gives scores or values that are not finite numbers before any training")


def _described(observations: Any) -> str:
    parts = observations if isinstance(observations, dict) else {"observations": observations}
    return ", ".join(f"{part.dtype} {name} {part.shape}" for name, part in parts.items())
