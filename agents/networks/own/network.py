"""The user's module, as the trainer takes a network."""

import inspect
from contextlib import nullcontext
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from crazy_eights.agents.asking import history_length_of
from crazy_eights.agents.networks.module import AnyFeatures, BaseNetwork, Outputs
from crazy_eights.agents.networks.own.architecture import Architecture
from crazy_eights.agents.networks.trial_inputs import trial_inputs
from crazy_eights.agents.protocol import layout_read_by
from crazy_eights.agents.user_code import construct, explained
from crazy_eights.common.limits import MAX_STATE_SIZE, checked_count
from crazy_eights.envs.actions import ACTIONS, DRAW, ILLEGAL

TRIAL_ROWS = 7  # unlike any size that a network is likely to have


class RecurrentFeatures(NamedTuple):
    masks: Tensor
    observations: Tensor
    history: Tensor  # without columns, if the network reads none
    state: Tensor  # before the decision, as it was in play
    places: Tensor  # in its sequence. A row after the first gets its state from the row above instead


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
        extras = list(inspect.signature(module.forward).parameters)[2:]
        self._history_length = history_length_of(module) if "history" in extras else 0
        if "state" in extras and hasattr(module, "state_size"):
            self.state_size = checked_count(module.state_size, f"{name}.state_size", MAX_STATE_SIZE)
        self.has_auxiliary_loss = callable(getattr(module, "auxiliary_loss", None))
        self.register_buffer("draw_bias", draw_bias * torch.eye(ACTIONS)[DRAW])
        self._check(name)

    @property
    def history_length(self) -> int:
        return self._history_length

    def features(self, observations: Tensor, masks: Tensor, *history: Tensor) -> AnyFeatures:
        """For a recurrent network, of a game's first decision."""
        if not self.state_size:
            return super().features(observations, masks, *history)
        places = torch.zeros_like(masks[:, 0], dtype=torch.int64)
        state = torch.zeros(masks.shape[0], self.state_size, device=masks.device)
        return RecurrentFeatures(masks, observations, history[0] if history else masks[:, :0], state, places)

    def judge(self, features: AnyFeatures, precision: torch.dtype = torch.float32) -> tuple[Tensor, Tensor]:
        return self.outputs(features, precision)[:2]

    def outputs(self, features: AnyFeatures, precision: torch.dtype = torch.float32) -> Outputs:
        is_ordered = self.state_size and features.places.any()
        return (self._unrolled if is_ordered else self._step)(features, precision)

    def forward(
        self, observations: Tensor, masks: Tensor, history: Tensor | None = None, state: Tensor | None = None
    ) -> Any:
        """Given a `state`, it also returns the next."""
        if state is None:
            return super().forward(observations, masks, history)
        features = self.features(observations, masks, *(() if history is None else (history,)))
        return self._step(features._replace(state=state), torch.float32)[:3]

    def _step(self, features: AnyFeatures, precision: torch.dtype) -> Outputs:
        with torch.autocast(features.masks.device.type, precision) if precision == torch.bfloat16 else nullcontext():
            scores, values, *others = self._call(features)
        states, predictions = (others.pop(0).float() if has else None for has in self._other_outputs)
        scores = (scores.float() + self.draw_bias).where(features.masks, ILLEGAL)
        return Outputs(scores, values.float(), states, predictions)

    def _unrolled(self, features: RecurrentFeatures, precision: torch.dtype) -> Outputs:
        """All sequences advance together, so that gradients flow back through the state."""
        rows = (features.places == 0).nonzero()[:, 0]
        goes_on, state, steps, order = features.places.roll(-1) > 0, features.state[rows], [], []
        while len(rows):
            steps.append(step := self._step(self.pick(features, rows)._replace(state=state), precision))
            order.append(rows)
            assert step.states is not None
            rows, state = rows[goes_on[rows]] + 1, step.states[goes_on[rows]]
        back = torch.cat(order).argsort()
        return Outputs(*(None if parts[0] is None else torch.cat(parts)[back] for parts in zip(*steps, strict=True)))  # type: ignore[arg-type]

    @property
    def _other_outputs(self) -> tuple[bool, bool]:
        return bool(self.state_size), self.has_auxiliary_loss

    def __getattr__(self, name: str) -> Any:
        try:
            return super().__getattr__(name)
        except AttributeError:
            if name == "module" or name.startswith("_"):
                raise
            return getattr(self.module, name)

    def _call(self, features: AnyFeatures) -> Any:
        extras = {"history": features.history} if self.history_length else {}
        extras |= {"state": features.state} if self.state_size else {}
        return self.module(self.layout.present(features.observations), features.masks, **extras)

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
            wanted = {f"scores of shape (N, {ACTIONS})": (rows, ACTIONS), "values of shape (N,)": (rows,)}
            wanted |= {f"states of shape (N, {self.state_size})": (rows, self.state_size)} if self.state_size else {}
            wanted |= {"predictions of shape (N, ...)": (rows, *shapes[-1][1:])} if self.has_auxiliary_loss else {}
            if shapes != [*wanted.values()]:
                raise ValueError(
                    f"{name} must return {' and '.join(wanted)}, "
                    f"but for N = {rows} it returned {' and '.join(map(str, shapes)) or 'nothing'}"
                )
            if not np.isfinite(torch.cat([parts[0][inputs[1]], parts[1]]).detach().float().numpy()).all():
                raise ValueError(f"{name} gives scores or values that are not finite numbers before any training")


def _described(observations: Any) -> str:
    parts = observations if isinstance(observations, dict) else {"observations": observations}
    return ", ".join(f"{part.dtype} {name} {part.shape}" for name, part in parts.items())
