"""The network's sizes, and what it adds to the first version's wiring."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from pydantic import Field

from crazy_eights.agents.networks.cards_v2 import compiled_features
from crazy_eights.agents.networks.cards_v2.features import FEATURE_COUNTS, KINDS_OF_EDGE, features_of
from crazy_eights.agents.networks.suits_v1.architecture import SuitsArchitecture
from crazy_eights.agents.networks.wiring import Parts, Rows

MESSAGE = 16  # numbers that a suit sends along its edges


class Architecture(SuitsArchitecture):
    observation_version = 1
    feature_counts, kinds_of_edge, suit_summary, value_width = FEATURE_COUNTS, KINDS_OF_EDGE, 15, 32
    features: ClassVar = staticmethod(features_of)
    write_features: ClassVar = staticmethod(compiled_features.write_features)

    kind: Literal["cards_v2"] = "cards_v2"
    width: int = Field(default=64, ge=1, le=2048)

    def layers(self) -> dict[str, tuple[int, int]]:
        width, layers = self.width, super().layers()
        for number in range(self.depth):
            layers |= {f"send_{number}": (width, MESSAGE), f"suit_{number}": (width + KINDS_OF_EDGE * MESSAGE, width)}
        return layers

    def messages(self, net: Parts, number: int, suits: Rows) -> Sequence[Rows]:
        return net.along_edges(net.linear(f"send_{number}", suits))
