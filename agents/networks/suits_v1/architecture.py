"""The network's size, and the layers that follow from it."""

from functools import lru_cache, partial
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from crazy_eights.agents.networks.base import BaseArchitecture, Weights, linear, relu
from crazy_eights.agents.networks.compiled.machine import Machine
from crazy_eights.agents.networks.compiled.program import record
from crazy_eights.agents.networks.suits_v1 import compiled_features
from crazy_eights.agents.networks.suits_v1.features import FEATURE_COUNTS, RANK_HOLDERS, features_of
from crazy_eights.agents.networks.suits_v1.forward import SUIT_SUMMARY, forward, scoring
from crazy_eights.agents.networks.wiring import Outputs, Parts, Rows

WIDEST_COMPILED = 256  # beyond it the products are all that counts, and a library makes large ones faster


class SuitsArchitecture(BaseArchitecture):
    """What a later version builds on. It may add features, with their compiled twin, and layers for the value."""

    observation_version = 0
    feature_counts: ClassVar[tuple[int, int, int]] = FEATURE_COUNTS
    features: ClassVar = staticmethod(features_of)
    write_features: ClassVar = staticmethod(compiled_features.write_features)

    width: int = Field(default=64, ge=1, le=2048)
    depth: int = Field(default=1, ge=0, le=32, description="Rounds in which the suits and the table confer.")

    def layers(self) -> dict[str, tuple[int, int]]:
        """`forward.py` shows how they connect."""
        width, (of_table, of_suit, of_card) = self.width, self.feature_counts
        rounds = {
            f"{name}_{number}": (inputs, width)
            for number in range(self.depth)
            for name, inputs in (("gather", 2 * width), ("tell", width), ("suit", width))
        }
        return {
            "table_in": (of_table, width),
            "suit_in": (of_suit, width),
            "tell_in": (width, width),
            **rounds,
            "suit_out": (width, 1 + SUIT_SUMMARY),
            "card_hidden": (width + of_card + RANK_HOLDERS * SUIT_SUMMARY, width),
            "card_out": (width, 1),
            "table_hidden": (2 * width, width),
            "table_out": (width, 4),
            "value_out": (width, 1),
        }

    def wiring(self, net: Parts) -> Outputs:
        table, *scores = scoring(net, self.depth)
        return Outputs._make([*scores, self.value(net, table)])

    def value(self, net: Parts, table: Rows) -> Rows:
        return net.linear("value_out", table)

    def assess(self, weights: Weights, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return forward(np, partial(linear, weights), relu, self.wiring, self.features(np, observations, masks))

    def machine(self) -> Machine | None:
        return _machine(self) if self.width <= WIDEST_COMPILED else None


class Architecture(SuitsArchitecture):
    kind: Literal["suits_v1"] = "suits_v1"


@lru_cache(maxsize=16)
def _machine(architecture: SuitsArchitecture) -> Machine:
    program = record(architecture.wiring, architecture.weight_shapes(), architecture.feature_counts, RANK_HOLDERS)
    return Machine(program, architecture.write_features, architecture.layout)
