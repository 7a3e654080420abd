"""The same in torch, for training and for ONNX."""

import torch
from torch import Tensor

from crazy_eights.agents.networks.module import BaseNetwork, Linear, PlainFeatures
from crazy_eights.envs.actions import ACTIONS, DRAW, ILLEGAL

from .architecture import Architecture


class Network(BaseNetwork):
    def __init__(self, architecture: Architecture, draw_bias: float = 0.0) -> None:
        super().__init__()
        self.architecture = architecture
        self.body = Linear(architecture.layout.size, architecture.hidden)
        self.head = Linear(architecture.hidden, ACTIONS + 1)  # the scores, and then the value
        self.head.bias.data[DRAW] = draw_bias

    def judge(self, features: PlainFeatures, precision: torch.dtype = torch.float32) -> tuple[Tensor, Tensor]:
        outputs = self.head(self.body(features.observations.float().log1p().to(precision)).relu()).float()
        return outputs[:, :ACTIONS].where(features.masks, ILLEGAL), outputs[:, ACTIONS]
