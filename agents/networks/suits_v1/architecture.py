"""The network's size, and the layers that follow from it."""

from collections.abc import Callable
from functools import lru_cache, partial
from types import ModuleType
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from crazy_eights.agents.networks.base import BaseArchitecture, Weights
from crazy_eights.agents.networks.compiled.machine import Machine
from crazy_eights.agents.networks.compiled.program import record
from crazy_eights.agents.networks.suits_v1.compiled_features import run_batch
from crazy_eights.agents.networks.suits_v1.features import (
    CARD_FEATURES,
    RANK_HOLDERS,
    SUIT_FEATURES,
    TABLE_FEATURES,
    Features,
    features_of,
)
from crazy_eights.agents.networks.suits_v1.forward import SUIT_SUMMARY, forward_by, numpy_linear, numpy_relu, wiring
from crazy_eights.agents.networks.suits_v1.reading import Array
from crazy_eights.agents.networks.wiring import Outputs, Parts

WIDEST_COMPILED = 256  # beyond it the products are all that counts, and a library makes large ones faster


class SuitsArchitecture(BaseArchitecture):
    """What a later version builds on. It may add features, and wire them in its own way."""

    observation_version = 0
    feature_counts: ClassVar[tuple[int, int, int]] = TABLE_FEATURES, SUIT_FEATURES, CARD_FEATURES

    width: int = Field(default=64, ge=1, le=2048)
    depth: int = Field(default=1, ge=0, le=32, description="Rounds in which the suits and the table confer.")

    def layers(self) -> dict[str, tuple[int, int]]:
        """Each linear layer's inputs and outputs. `forward.py` shows how they connect."""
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

    def weight_shapes(self) -> dict[str, tuple[int, ...]]:
        shapes: dict[str, tuple[int, ...]] = {}
        for name, (inputs, outputs) in self.layers().items():
            shapes[f"{name}.weight"], shapes[f"{name}.bias"] = (outputs, inputs), (outputs,)
        return shapes

    def features(self, xp: ModuleType, observations: Array, masks: Array) -> Features:
        return features_of(xp, observations, masks)

    def wiring(self, net: Parts) -> Outputs:
        return wiring(net, self.depth)

    def assess(self, weights: Weights, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        features = self.features(np, observations, masks)
        return forward_by(np, partial(numpy_linear, weights), numpy_relu, self.wiring, features)

    def compiled(self, run_batch: Callable[..., None]) -> Machine | None:
        return _machine(self, run_batch) if self.width <= WIDEST_COMPILED else None


class Architecture(SuitsArchitecture):
    kind: Literal["suits_v1"] = "suits_v1"

    def machine(self) -> Machine | None:
        return self.compiled(run_batch) if type(self) is Architecture else None


@lru_cache(maxsize=16)
def _machine(architecture: SuitsArchitecture, run_batch: Callable[..., None]) -> Machine:
    program = record(architecture.wiring, architecture.weight_shapes(), architecture.feature_counts, RANK_HOLDERS)
    return Machine(program, run_batch)
