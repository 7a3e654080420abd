"""What every network does in torch, for training and export."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import torch
from torch import Tensor, nn

from crazy_eights.agents.networks import NETWORKS
from crazy_eights.agents.networks.base import BaseArchitecture
from crazy_eights.agents.networks.compiled.autograd import threads_taken_from_torch
from crazy_eights.agents.networks.compiled.machine import Machine

# A named tuple of tensors, one of them `masks`. Each has a row for each decision, except that those listed in the
# tuple's `by_card`, if it has one, have a row for each playable card.
AnyFeatures: TypeAlias = Any


class PlainFeatures(NamedTuple):
    masks: Tensor
    observations: Tensor


class HistoryFeatures(NamedTuple):
    masks: Tensor
    observations: Tensor
    history: Tensor


class BaseNetwork(nn.Module, ABC):
    """A subclass is made from its architecture and a `draw_bias`, the score for drawing that it starts with."""

    architecture: BaseArchitecture

    def features(self, observations: Tensor, masks: Tensor, *history: Tensor) -> AnyFeatures:
        """The part of the work that needs no weights. Learners do it once for each decision, and keep the result."""
        return HistoryFeatures(masks, observations, *history) if history else PlainFeatures(masks, observations)

    @abstractmethod
    def judge(self, features: AnyFeatures, precision: torch.dtype = torch.float32) -> tuple[Tensor, Tensor]:
        """`forward` from the features on, with the layers in `precision` and the results in float32."""

    def forward(self, observations: Tensor, masks: Tensor, history: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Scores (batch, 61), hugely negative where the boolean mask is false, and values (batch,)."""
        return self.judge(self.features(observations, masks, *(() if history is None else (history,))))

    def assess(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        """`forward` by the fastest way, which need not be one that torch can trace."""
        return self.judge(self.features(*inputs)) if self.machine() else self(*inputs)

    def machine(self) -> Machine | None:
        """Its compiled form, if it has one and can use it where it is."""
        return None

    def machine_weights(self) -> list[Tensor]:
        """In the order of the architecture's `weight_shapes`."""
        return list(self.parameters())

    def own_threads(self) -> AbstractContextManager[None]:
        """To be entered for as long as it trains."""
        return threads_taken_from_torch() if self.machine() else nullcontext()

    @property
    def history_length(self) -> int:
        """How many tokens it reads."""
        return self.architecture.history_length

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def weights(self) -> dict[str, np.ndarray]:
        return {name: tensor.cpu().numpy().copy() for name, tensor in self.state_dict().items()}

    def load_weights(self, weights: Mapping[str, np.ndarray]) -> None:
        self.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})

    def inputs(
        self, observations: np.ndarray, masks: np.ndarray, history: np.ndarray | None = None
    ) -> tuple[Tensor, ...]:
        """An environment's arrays as `forward` takes them. The history is left out unless the network reads it."""
        device = self.device
        seen = torch.as_tensor(observations, device=device), torch.as_tensor(masks, device=device).bool()
        return (*seen, torch.as_tensor(history, device=device).long()) if self.history_length else seen


def build_network(architecture: BaseArchitecture, draw_bias: float = 0.0) -> BaseNetwork:
    """A new network with random weights."""
    return import_module(f"{NETWORKS[architecture.kind]}.network").Network(architecture, draw_bias)
