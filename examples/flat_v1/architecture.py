"""The sizes, and the forward pass in numpy, with which a policy file plays."""

from typing import Literal

import numpy as np
from pydantic import Field

from crazy_eights.agents.networks.base import BaseArchitecture, Weights, linear, relu
from crazy_eights.envs.actions import ACTIONS, ILLEGAL


class Architecture(BaseArchitecture):
    observation_version = 0

    kind: Literal["flat_v1"] = "flat_v1"
    hidden: int = Field(default=64, ge=1, le=4096)

    def layers(self) -> dict[str, tuple[int, int]]:
        return {"body": (self.layout.size, self.hidden), "head": (self.hidden, ACTIONS + 1)}

    def assess(self, weights: Weights, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        hidden = relu(linear(weights, "body", np.log1p(observations, dtype=np.float32)))
        outputs = linear(weights, "head", hidden)
        return np.where(masks, outputs[:, :ACTIONS], ILLEGAL), outputs[:, ACTIONS]
