"""The sizes, and the forward pass in numpy."""

from itertools import pairwise
from typing import Literal

import numpy as np
from pydantic import Field

from crazy_eights.agents.networks.base import BaseArchitecture, Weights
from crazy_eights.envs.actions import ACTIONS, ILLEGAL
from crazy_eights.envs.layout import OBSERVATION_SIZE


class Perceptron(BaseArchitecture):
    """`depth` hidden layers, the first of which a subclass may add to, and then the scores and the value."""

    observation_version = 0

    width: int = Field(default=128, ge=1, le=4096)
    depth: int = Field(default=2, ge=1, le=32, description="Hidden layers.")

    def layers(self) -> list[tuple[int, int]]:
        return list(pairwise([OBSERVATION_SIZE, *[self.width] * self.depth, ACTIONS + 1]))

    def weight_shapes(self) -> dict[str, tuple[int, ...]]:
        shapes: dict[str, tuple[int, ...]] = {}
        for number, (inputs, outputs) in enumerate(self.layers()):
            shapes[f"layer_{number}.weight"], shapes[f"layer_{number}.bias"] = (outputs, inputs), (outputs,)
        return shapes

    def first_layer(self, weights: Weights, observations: np.ndarray) -> np.ndarray:
        return linear(weights, "layer_0", np.log1p(observations, dtype=np.float32))

    def other_layers(self, weights: Weights, hidden: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        for number in range(1, self.depth + 1):
            hidden = linear(weights, f"layer_{number}", np.maximum(hidden, 0))
        return np.where(masks, hidden[:, :ACTIONS], ILLEGAL), hidden[:, ACTIONS]


class Architecture(Perceptron):
    kind: Literal["mlp_v1"] = "mlp_v1"

    def assess(self, weights: Weights, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.other_layers(weights, self.first_layer(weights, observations), masks)


def linear(weights: Weights, name: str, inputs: np.ndarray) -> np.ndarray:
    return inputs @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
