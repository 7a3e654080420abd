"""The network's size, and the layers that follow from it."""

from functools import lru_cache, partial
from typing import Literal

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
    features_of,
)
from crazy_eights.agents.networks.suits_v1.forward import SUIT_SUMMARY, forward, numpy_linear, numpy_relu, wiring

WIDEST_COMPILED = 256  # beyond it the products are all that counts, and a library makes large ones faster


class Architecture(BaseArchitecture):
    observation_version = 0

    kind: Literal["suits_v1"] = "suits_v1"
    width: int = Field(default=64, ge=1, le=2048)
    depth: int = Field(default=1, ge=0, le=32, description="Rounds in which the suits and the table confer.")

    def layers(self) -> dict[str, tuple[int, int]]:
        """Each linear layer's inputs and outputs. `forward.py` shows how they connect."""
        width = self.width
        rounds = {
            f"{name}_{number}": (inputs, width)
            for number in range(self.depth)
            for name, inputs in (("gather", 2 * width), ("tell", width), ("suit", width))
        }
        return {
            "table_in": (TABLE_FEATURES, width),
            "suit_in": (SUIT_FEATURES, width),
            "tell_in": (width, width),
            **rounds,
            "suit_out": (width, 1 + SUIT_SUMMARY),
            "card_hidden": (width + CARD_FEATURES + RANK_HOLDERS * SUIT_SUMMARY, width),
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

    def assess(self, weights: Weights, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return forward(np, partial(numpy_linear, weights), numpy_relu, self.depth, features_of(np, observations, masks))

    def machine(self) -> Machine | None:
        return (
            _machine(self.width, self.depth) if self.width <= WIDEST_COMPILED and type(self) is Architecture else None
        )


@lru_cache(maxsize=16)
def _machine(width: int, depth: int) -> Machine:
    shapes = Architecture(width=width, depth=depth).weight_shapes()
    features, wired = (TABLE_FEATURES, SUIT_FEATURES, CARD_FEATURES), partial(wiring, depth=depth)
    return Machine(record(wired, shapes, features, RANK_HOLDERS), run_batch)
