"""The sizes, and the forward pass in numpy, with which a policy file plays."""

from typing import Literal

import numpy as np
from pydantic import Field

from crazy_eights.agents.networks.base import BaseArchitecture, Weights
from crazy_eights.envs.actions import ACTIONS, ILLEGAL
from crazy_eights.envs.layout import OBSERVATION_SIZE


class Architecture(BaseArchitecture):
    observation_version = 0

    kind: Literal["flat_v1"] = "flat_v1"
    hidden: int = Field(default=64, ge=1, le=4096)

    def weight_shapes(self) -> dict[str, tuple[int, ...]]:
        return {
            "body.weight": (self.hidden, OBSERVATION_SIZE),
            "body.bias": (self.hidden,),
            "head.weight": (ACTIONS + 1, self.hidden),
            "head.bias": (ACTIONS + 1,),
        }

    def assess(self, weights: Weights, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        inputs = np.log1p(observations, dtype=np.float32)
        hidden = np.maximum(inputs @ weights["body.weight"].T + weights["body.bias"], 0)
        outputs = hidden @ weights["head.weight"].T + weights["head.bias"]
        return np.where(masks, outputs[:, :ACTIONS], ILLEGAL), outputs[:, ACTIONS]
