"""The same in torch."""

import torch
from torch import Tensor

from crazy_eights.agents.networks.mlp_v1.architecture import Perceptron
from crazy_eights.agents.networks.module import AnyFeatures, BaseNetwork, Linear
from crazy_eights.envs.actions import ACTIONS, DRAW, ILLEGAL


class Network(BaseNetwork):
    architecture: Perceptron
    layer_0: Linear

    def __init__(self, architecture: Perceptron, draw_bias: float = 0.0) -> None:
        super().__init__()
        self.architecture = architecture
        *_, last = layers = architecture.layers()
        for name, sizes in layers.items():
            self.add_layer(name, *sizes, is_output=name == last)
        self.get_parameter(f"{last}.bias").data[DRAW] = draw_bias

    def judge(self, features: AnyFeatures, precision: torch.dtype = torch.float32) -> tuple[Tensor, Tensor]:
        hidden = self.first_layer(features, precision)
        for number in range(1, self.architecture.depth + 1):
            hidden = getattr(self, f"layer_{number}")(hidden.relu())
        outputs = hidden.float()
        return outputs[:, :ACTIONS].where(features.masks, ILLEGAL), outputs[:, ACTIONS]

    def first_layer(self, features: AnyFeatures, precision: torch.dtype) -> Tensor:
        # Not log1p, which takes several times as long
        return self.layer_0((features.observations.float() + 1).log().to(precision))
