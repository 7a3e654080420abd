"""The sizes, and the forward pass in numpy."""

from typing import Literal

import numpy as np
from pydantic import Field

from crazy_eights.agents.networks.base import Weights, linear, relu
from crazy_eights.agents.networks.mlp_v1.architecture import Perceptron
from crazy_eights.envs.engine.tokens import HISTORY_TOKENS, MAX_HISTORY, USUAL_HISTORY


class Architecture(Perceptron):
    kind: Literal["history_v1"] = "history_v1"
    length: int = Field(default=USUAL_HISTORY, ge=2, le=MAX_HISTORY, description="Tokens.")
    embedding: int = Field(default=16, ge=1, le=512)
    heads: int = Field(default=4, ge=1, le=32)

    @property
    def history_length(self) -> int:
        return self.length

    def weight_shapes(self) -> dict[str, tuple[int, ...]]:
        found = self.heads * self.embedding
        return super().weight_shapes() | {
            "tokens": (HISTORY_TOKENS, 2 * self.embedding),  # as itself, and as the token before another
            "places": (self.length - 1, self.embedding),
            "queries.weight": (found, self.width),
            "queries.bias": (found,),
            "findings.weight": (self.width, found),
            "findings.bias": (self.width,),
        }

    def first_layer(self, weights: Weights, observations: np.ndarray, *history: np.ndarray) -> np.ndarray:
        from scipy.special import softmax  # slow to import, and reading any recipe loads this file

        hidden = super().first_layer(weights, observations)
        size, embedded = self.embedding, weights["tokens"][history[0]]
        events = relu(embedded[:, 1:, :size] + embedded[:, :-1, size:] + weights["places"])
        queries = linear(weights, "queries", relu(hidden)).reshape(-1, self.heads, size)
        found = softmax(queries @ events.transpose(0, 2, 1) * size**-0.5, axis=2) @ events
        return hidden + linear(weights, "findings", found.reshape(len(found), -1))
