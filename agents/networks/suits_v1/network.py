"""The network in torch. On a CPU, `features` and `judge` run its compiled form, and a plain call stays in torch."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from crazy_eights.agents.networks.compiled.autograd import judge_compiled
from crazy_eights.agents.networks.compiled.machine import Machine
from crazy_eights.agents.networks.module import BaseNetwork, PlainFeatures
from crazy_eights.agents.networks.suits_v1.architecture import Architecture, SuitsArchitecture
from crazy_eights.agents.networks.suits_v1.features import Features
from crazy_eights.agents.networks.suits_v1.forward import forward_by


class Network(BaseNetwork):
    architecture: SuitsArchitecture

    def __init__(self, architecture: SuitsArchitecture | None = None, draw_bias: float = 0.0) -> None:
        super().__init__()
        self.architecture = architecture or Architecture()
        for name, (inputs, outputs) in self.architecture.layers().items():
            layer = nn.Linear(inputs, outputs)
            # Small output weights start every legal action out equally likely.
            nn.init.orthogonal_(layer.weight, 0.05 if name.endswith("_out") else 1.0)
            nn.init.zeros_(layer.bias)
            self.add_module(name, layer)
        # Where it may draw by choice, a learner that starts out even-handed first learns to draw the whole stock.
        self.get_parameter("table_out.bias").data[0] = draw_bias

    def forward(self, observations: Tensor, masks: Tensor, history: Tensor | None = None) -> tuple[Tensor, Tensor]:
        return self.judge(self.architecture.features(torch, observations, masks))

    def features(self, observations: Tensor, masks: Tensor, *history: Tensor) -> Features | PlainFeatures:
        # Compiled features take little more time to compute again than to store and fetch.
        return (
            PlainFeatures(masks, observations)
            if self.machine()
            else self.architecture.features(torch, observations, masks)
        )

    def judge(
        self, features: Features | PlainFeatures, precision: torch.dtype = torch.float32
    ) -> tuple[Tensor, Tensor]:
        if isinstance(features, Features):
            return self._in_torch(features, precision)
        masks, observations = features

        def in_torch(precision: torch.dtype = torch.float32) -> tuple[Tensor, Tensor]:
            return self._in_torch(self.architecture.features(torch, observations, masks), precision)

        if precision == torch.float64 or not (machine := self.machine()):  # less than float32 would be no faster
            return in_torch(precision)
        return judge_compiled(machine, self.machine_weights(), observations, masks, in_torch)

    def machine(self) -> Machine | None:
        """Never for a subclass or after a patch, which may compute something else."""
        first = self.get_submodule("table_in").weight
        is_unchanged = type(self) is Network and vars(self).keys().isdisjoint(("forward", "features", "judge"))
        is_plain = is_unchanged and first.is_cpu and first.dtype == torch.float32
        return self.architecture.machine() if is_plain else None

    def machine_weights(self) -> list[Tensor]:
        layers = [getattr(self, name) for name in self.architecture.layers()]
        return [getattr(layer, part) for layer in layers for part in ("weight", "bias")]  # pruned ones too

    def _in_torch(self, features: Features, precision: torch.dtype) -> tuple[Tensor, Tensor]:
        def linear(name: str, inputs: Tensor) -> Tensor:
            layer = getattr(self, name)
            return functional.linear(inputs.to(precision), layer.weight.to(precision), layer.bias.to(precision))

        return forward_by(torch, linear, torch.relu_, self.architecture.wiring, features)
