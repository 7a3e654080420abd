"""The same in torch."""

import torch
from torch import Tensor, nn

from crazy_eights.agents.networks.history_v1.architecture import Architecture
from crazy_eights.agents.networks.mlp_v1.network import Network as Perceptron
from crazy_eights.agents.networks.module import AnyFeatures, Linear


class Network(Perceptron):
    architecture: Architecture

    def __init__(self, architecture: Architecture, draw_bias: float = 0.0) -> None:
        super().__init__(architecture, draw_bias)
        shapes, found = architecture.weight_shapes(), architecture.heads * architecture.embedding
        self.tokens, self.places = (nn.Parameter(0.3 * torch.randn(shapes[name])) for name in ("tokens", "places"))
        self.queries, self.findings = Linear(architecture.width, found), Linear(found, architecture.width)

    def first_layer(self, features: AnyFeatures, precision: torch.dtype) -> Tensor:
        hidden, size = super().first_layer(features, precision), self.architecture.embedding
        itself, before = self.tokens.to(precision).split(size, 1)
        events = (_rows(itself, features.history[:, 1:]) + _rows(before, features.history[:, :-1])).add_(self.places)
        events = events.relu_()
        queries = self.queries(hidden.relu()).unflatten(1, (-1, size)) * size**-0.5
        found = (queries @ events.transpose(1, 2)).softmax(2) @ events
        return hidden + self.findings(found.flatten(1))


def _rows(table: Tensor, tokens: Tensor) -> Tensor:
    return nn.functional.embedding(tokens, table.contiguous())
