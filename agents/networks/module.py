"""What every network does in torch, for training and export, and the back end that it trains on."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
import torch
from torch import Tensor, nn

from crazy_eights.agents.networks import package_of
from crazy_eights.agents.networks.base import BaseArchitecture
from crazy_eights.agents.networks.compiled.autograd import threads_taken_from_torch
from crazy_eights.agents.networks.compiled.machine import Machine
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.envs.layout import Layout

AnyFeatures: TypeAlias = Any  # a named tuple of tensors, one of them `masks`


class PlainFeatures(NamedTuple):
    masks: Tensor
    observations: Tensor


class HistoryFeatures(NamedTuple):
    masks: Tensor
    observations: Tensor
    history: Tensor


class Outputs(NamedTuple):
    scores: Tensor
    values: Tensor
    states: Tensor | None = None  # of a recurrent network, after each decision
    predictions: Tensor | None = None  # for an auxiliary loss


class NeedsTorch(ValueError):
    """A program has changed a network in a way that its compiled form would ignore."""

    def __str__(self) -> str:
        return f"{self.args[0]}, which the compiled back end would ignore; train or resume with backend=torch"


class Linear(nn.Linear):
    """It computes in the precision of its inputs."""

    def forward(self, inputs: Tensor) -> Tensor:
        return nn.functional.linear(inputs, self.weight.to(inputs.dtype), self.bias.to(inputs.dtype))


class BaseNetwork(nn.Module, ABC):
    """A subclass is made from its architecture and a `draw_bias`, the score for drawing that it starts with."""

    architecture: BaseArchitecture
    backend: Literal["compiled", "torch"] = "torch"  # a run sets it once, at its start; copies keep it
    state_size = 0  # the numbers that a recurrent network keeps for each seat. Its features have `state` and `places`
    has_auxiliary_loss = False

    def features(self, observations: Tensor, masks: Tensor, *history: Tensor) -> AnyFeatures:
        """The part of the work that needs no weights. Learners do it once for each decision, and keep the result."""
        return HistoryFeatures(masks, observations, *history) if history else PlainFeatures(masks, observations)

    def pick(self, features: AnyFeatures, rows: Tensor) -> AnyFeatures:
        """The features of these decisions."""
        return features._make(part.index_select(0, rows) for part in features)

    @abstractmethod
    def judge(self, features: AnyFeatures, precision: torch.dtype = torch.float32) -> tuple[Tensor, Tensor]:
        """`forward` from the features on, with the layers in `precision` and the results in float32."""

    def outputs(self, features: AnyFeatures, precision: torch.dtype = torch.float32) -> Outputs:
        """`judge`, with whatever else the network gives."""
        return Outputs(*self.judge(features, precision))

    def forward(self, observations: Tensor, masks: Tensor, history: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Scores (batch, 61), hugely negative where the boolean mask is false, and values (batch,). Always in torch."""
        return self.judge(self.features(observations, masks, *(() if history is None else (history,))))

    def assess(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        """`forward` on the network's back end."""
        return self.judge(self.features(*inputs))

    def add_layer(self, name: str, inputs: int, outputs: int, is_output: bool) -> None:
        """Small output weights start every legal action out equally likely."""
        self.add_module(name, layer := Linear(inputs, outputs))
        nn.init.orthogonal_(layer.weight, 0.05 if is_output else 1.0)
        nn.init.zeros_(layer.bias)

    def machine(self) -> Machine | None:
        """Its compiled form, if that is its back end."""
        return self.architecture.machine() if self.backend == "compiled" else None

    def machine_weights(self) -> list[Tensor]:
        """In the order of `weight_shapes`. Compiled code sees nothing else of the network, so all else is refused."""
        if is_hooked(self):
            raise NeedsTorch("the network has been hooked, or a method of it replaced")
        weights: list[Tensor] = []
        for name in self.architecture.layers():
            layer = self._modules[name]
            if not isinstance(layer, Linear) or is_hooked(layer):
                raise NeedsTorch(f"the layer {name} has been hooked, pruned or replaced")
            weights += layer.weight, layer.bias
        if not weights[0].is_cpu or weights[0].dtype != torch.float32:
            raise NeedsTorch("the network has been moved to another device or precision")
        return weights

    def packed(self) -> tuple[Machine, np.ndarray]:
        """Its compiled form, and its weights as that takes them."""
        machine = self.machine()
        assert machine
        return machine, machine.pack(machine.flat([each.detach().numpy() for each in self.machine_weights()]))

    def own_threads(self) -> AbstractContextManager[None]:
        """To be entered for as long as it trains."""
        return threads_taken_from_torch() if self.backend == "compiled" else nullcontext()

    @property
    def layout(self) -> Layout:
        """Of the rows that it reads."""
        return self.architecture.layout

    @property
    def history_length(self) -> int:
        """How many tokens it reads."""
        return self.architecture.history_length

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def plain_state(self) -> dict[str, Tensor]:
        """Its `state_dict` as a new network would take it: a pruned weight has its zeros, and its own name."""
        state = self.state_dict()
        for name in [name.removesuffix("_orig") for name in state if name.endswith("_orig")]:
            if f"{name}_mask" in state:
                state[name] = state.pop(f"{name}_orig") * state.pop(f"{name}_mask")
        return state

    def weights(self) -> dict[str, np.ndarray]:
        return {name: tensor.cpu().numpy().copy() for name, tensor in self.plain_state().items()}

    def load_weights(self, weights: Mapping[str, np.ndarray]) -> None:
        self.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})

    def inputs(self, observations: Any, masks: np.ndarray, history: np.ndarray | None = None) -> tuple[Tensor, ...]:
        """An environment's arrays as `forward` takes them. The history is left out unless the network reads it."""
        device, rows = self.device, self.layout.rows_of(observations)
        seen = torch.as_tensor(rows, device=device), torch.as_tensor(masks, device=device).bool()
        return (*seen, torch.as_tensor(history, device=device).long()) if self.history_length else seen


def is_hooked(module: nn.Module, methods: Iterable[str] = ("forward", "features", "judge", "assess")) -> bool:
    """Whether it has a hook, or one of these methods has been replaced. Torch has no public way to ask for hooks."""
    hooks = module._forward_pre_hooks, module._forward_hooks, module._backward_pre_hooks, module._backward_hooks
    return any(hooks) or not vars(module).keys().isdisjoint(methods)


def build_network(architecture: BaseArchitecture, draw_bias: float = 0.0) -> BaseNetwork:
    """A new network with random weights. For a user's, this imports the class that it names."""
    return import_module(f"{package_of(architecture.kind)}.network").Network(architecture, draw_bias)


def network_of(policy: Policy) -> BaseNetwork:
    """With the policy's weights, frozen."""
    if policy.architecture.is_own:
        raise ValueError("a policy file is never made to import the class of a user's network")
    with torch.random.fork_rng(devices=[]):  # the weights that it starts with must not use up the caller's randomness
        network = build_network(policy.architecture)
    network.load_weights(policy.weights)
    return network.eval().requires_grad_(False)
