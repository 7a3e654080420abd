"""The same in torch."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from crazy_eights.agents.networks.mlp_v1.architecture import Perceptron
from crazy_eights.agents.networks.module import AnyFeatures, BaseNetwork
from crazy_eights.envs.actions import ACTIONS, DRAW, ILLEGAL


class Network(BaseNetwork):
    architecture: Perceptron

    def __init__(self, architecture: Perceptron, draw_bias: float = 0.0) -> None:
        super().__init__()
        self.architecture = architecture
        for number, (inputs, outputs) in enumerate(architecture.layers()):
            layer = nn.Linear(inputs, outputs)
            # Small output weights start every legal action out equally likely.
            nn.init.orthogonal_(layer.weight, 0.05 if number == architecture.depth else 1.0)
            nn.init.zeros_(layer.bias)
            self.add_module(f"layer_{number}", layer)
        layer.bias.data[DRAW] = draw_bias

    def judge(self, features: AnyFeatures, precision: torch.dtype = torch.float32) -> tuple[Tensor, Tensor]:
        hidden = self.first_layer(features, precision)
        for number in range(1, self.architecture.depth + 1):
            hidden = self.linear(f"layer_{number}", hidden.relu())
        outputs = hidden.float()
        return outputs[:, :ACTIONS].where(features.masks, ILLEGAL), outputs[:, ACTIONS]

    def first_layer(self, features: AnyFeatures, precision: torch.dtype) -> Tensor:
        # Not log1p, which takes several times as long
        return self.linear("layer_0", (features.observations.float() + 1).log().to(precision))

    def linear(self, name: str, inputs: Tensor) -> Tensor:
        layer = getattr(self, name)
        return functional.linear(inputs, layer.weight.to(inputs.dtype), layer.bias.to(inputs.dtype))
