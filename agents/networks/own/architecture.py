"""What a recipe and a policy file say of it. Nothing here imports the user's code."""

from typing import Any

import numpy as np

from crazy_eights.agents.networks.base import BaseArchitecture, Weights
from crazy_eights.agents.own_settings import OwnSettings


class Architecture(OwnSettings, BaseArchitecture):
    """`kind` names the class, and every other key is for its constructor."""

    model_config = OwnSettings.model_config
    observation_version = 0

    def assess(self, weights: Weights, *_: Any, **__: Any) -> tuple[np.ndarray, np.ndarray]:
        raise TypeError("a user's network plays through its policy's graph")
