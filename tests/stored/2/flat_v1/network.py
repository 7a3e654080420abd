"""The same in torch, for training and for ONNX."""

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from crazy_eights.agents.networks.module import BaseNetwork, PlainFeatures
from crazy_eights.envs.actions import ACTIONS, DRAW, ILLEGAL
from crazy_eights.envs.layout import OBSERVATION_SIZE

from .architecture import Architecture


class Network(BaseNetwork):
    def __init__(self, architecture: Architecture, draw_bias: float = 0.0) -> None:
        super().__init__()
        self.architecture = architecture
        self.body = nn.Linear(OBSERVATION_SIZE, architecture.hidden)
        self.head = nn.Linear(architecture.hidden, ACTIONS + 1)  # the scores, and then the value
        self.head.bias.data[DRAW] = draw_bias

    def judge(self, features: PlainFeatures, precision: torch.dtype = torch.float32) -> tuple[Tensor, Tensor]:
        def through(layer: nn.Linear, inputs: Tensor) -> Tensor:
            return linear(inputs.to(precision), layer.weight.to(precision), layer.bias.to(precision))

        outputs = through(self.head, through(self.body, features.observations.float().log1p()).relu()).float()
        return outputs[:, :ACTIONS].where(features.masks, ILLEGAL), outputs[:, ACTIONS]
