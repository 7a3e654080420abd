"""The network in torch, for training."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.networks.suits_v1.architecture import Architecture
from crazy_eights.agents.networks.suits_v1.features import Features, features_of
from crazy_eights.agents.networks.suits_v1.forward import forward


class Network(BaseNetwork):
    architecture: Architecture

    def __init__(self, architecture: Architecture | None = None, draw_bias: float = 0.0) -> None:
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

    def features(self, observations: Tensor, masks: Tensor, *history: Tensor) -> Features:
        return features_of(torch, observations, masks)

    def judge(self, features: Features, precision: torch.dtype = torch.float32) -> tuple[Tensor, Tensor]:
        def linear(name: str, inputs: Tensor) -> Tensor:
            layer = getattr(self, name)
            return functional.linear(inputs.to(precision), layer.weight.to(precision), layer.bias.to(precision))

        return forward(torch, linear, torch.relu_, self.architecture.depth, features)
