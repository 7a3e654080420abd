"""The sizes, and the forward pass in numpy."""

from itertools import pairwise
from typing import Any, Literal

import numpy as np
from pydantic import Field

from crazy_eights.agents.networks.base import BaseArchitecture, Weights, linear, relu
from crazy_eights.envs.actions import ACTIONS, ILLEGAL


class Perceptron(BaseArchitecture):
    """`depth` hidden layers, the first of which a subclass may add to, and then the scores and the value."""

    observation_version = 0

    width: int = Field(default=128, ge=1, le=4096)
    depth: int = Field(default=2, ge=1, le=32, description="Hidden layers.")

    def layers(self) -> dict[str, tuple[int, int]]:
        sizes = pairwise([self.layout.size, *[self.width] * self.depth, ACTIONS + 1])
        return {f"layer_{number}": each for number, each in enumerate(sizes)}

    def assess(self, weights: Weights, observations: np.ndarray, masks: np.ndarray, *history: np.ndarray) -> Any:
        hidden = self.first_layer(weights, observations, *history)
        for number in range(1, self.depth + 1):
            hidden = linear(weights, f"layer_{number}", relu(hidden))
        return np.where(masks, hidden[:, :ACTIONS], ILLEGAL), hidden[:, ACTIONS]

    def first_layer(self, weights: Weights, observations: np.ndarray, *history: np.ndarray) -> np.ndarray:
        return linear(weights, "layer_0", np.log1p(observations, dtype=np.float32))


class Architecture(Perceptron):
    kind: Literal["mlp_v1"] = "mlp_v1"
