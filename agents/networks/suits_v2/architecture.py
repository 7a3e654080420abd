"""The network's size, and what it adds to the first version."""

from typing import ClassVar, Literal

from pydantic import Field

from crazy_eights.agents.networks.suits_v1 import architecture as first
from crazy_eights.agents.networks.suits_v2 import compiled_features
from crazy_eights.agents.networks.suits_v2.features import FEATURE_COUNTS, features_of


class Architecture(first.SuitsArchitecture):
    feature_counts, value_width = FEATURE_COUNTS, 32
    features: ClassVar = staticmethod(features_of)
    write_features: ClassVar = staticmethod(compiled_features.write_features)

    kind: Literal["suits_v2"] = "suits_v2"
    width: int = Field(default=64, ge=1, le=2048)
