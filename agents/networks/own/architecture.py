"""What a recipe and a policy file say of it. Nothing here imports the user's code."""

from typing import Any, Self

import numpy as np

from crazy_eights.agents.networks.base import BaseArchitecture, Weights
from crazy_eights.agents.own_settings import OwnSettings
from crazy_eights.envs.layout import layout_of


class Architecture(OwnSettings, BaseArchitecture):
    """`kind` names the class, and every other key is for its constructor."""

    model_config = OwnSettings.model_config
    _version: int = 0  # no setting: the class asks for its layout, and a policy file's header states it

    @property
    def observation_version(self) -> int:  # type: ignore[override]
        return self._version

    def reading(self, version: int) -> Self:
        """A copy for that layout."""
        other = self.model_copy()
        other._version = layout_of(version).version
        return other

    def assess(self, weights: Weights, *_: Any, **__: Any) -> tuple[np.ndarray, np.ndarray]:
        raise TypeError("a user's network plays through its policy's graph")
