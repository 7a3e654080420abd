"""The network's size, and what it adds to the first version."""

from typing import ClassVar, Literal

from pydantic import Field

from crazy_eights.agents.networks.suits_v1 import architecture as first
from crazy_eights.agents.networks.suits_v2 import compiled_features
from crazy_eights.agents.networks.suits_v2.features import FEATURE_COUNTS, features_of
from crazy_eights.agents.networks.wiring import Parts, Rows

VALUE_WIDTH = 32


class Architecture(first.SuitsArchitecture):
    feature_counts = FEATURE_COUNTS
    features: ClassVar = staticmethod(features_of)
    write_features: ClassVar = staticmethod(compiled_features.write_features)

    kind: Literal["suits_v2"] = "suits_v2"
    width: int = Field(default=64, ge=1, le=2048)

    def layers(self) -> dict[str, tuple[int, int]]:
        given = self.width + self.feature_counts[0]
        return super().layers() | {"value_out": (VALUE_WIDTH, 1), "value_hidden": (given, VALUE_WIDTH)}

    def value(self, net: Parts, table: Rows) -> Rows:
        return net.linear("value_out", net.layer("value_hidden", table, net.table))
