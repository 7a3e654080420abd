"""The network's sizes and its forward pass, written once for numpy, torch and compiled code.

One set of weights reads each suit, and one scores each playable card. The suits and the table as a whole tell
each other what they see, so that a card is judged against the rest of the hand.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from types import ModuleType
from typing import Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from crazy_eights.agents.networks.base import BaseArchitecture, Weights, linear, relu
from crazy_eights.agents.networks.compiled.machine import Machine
from crazy_eights.agents.networks.compiled.program import record
from crazy_eights.agents.networks.suits_v1 import compiled_features
from crazy_eights.agents.networks.suits_v1.features import (
    FEATURE_COUNTS,
    RANK_HOLDERS,
    Array,
    Features,
    features_of,
    real,
    take,
)
from crazy_eights.agents.networks.wiring import Outputs, Parts, Rows
from crazy_eights.envs.actions import ILLEGAL, NAME_SUIT

WIDEST_COMPILED = 256  # beyond it the products are all that counts, and a library makes large ones faster
WIDEST_UPDATED = 96  # an update has larger products than play, so there torch catches up sooner

Linear = Callable[[str, Array], Array]  # applies the layer of that name
Relu = Callable[[Array], Array]


class SuitsArchitecture(BaseArchitecture):
    """What a later version builds on. It may add features, with their compiled twin, and messages between suits."""

    observation_version = 0
    shares_weights = records_as_onnx = True
    feature_counts: ClassVar[tuple[int, int, int]] = FEATURE_COUNTS
    suit_summary: ClassVar[int] = 8  # numbers that a suit tells the cards of other suits about itself
    value_width: ClassVar[int] = 0  # of the value's own hidden layer, if it has one
    kinds_of_edge: ClassVar[int] = 0
    features: ClassVar[Callable[..., Any]] = staticmethod(features_of)
    write_features: ClassVar = staticmethod(compiled_features.write_features)

    width: int = Field(default=32, ge=1, le=2048)
    depth: int = Field(default=1, ge=0, le=32, description="Rounds of message passing among suits and table.")

    def layers(self) -> dict[str, tuple[int, int]]:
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
            "suit_out": (width, 1 + self.suit_summary),
            "card_hidden": (width + of_card + RANK_HOLDERS * self.suit_summary, width),
            "card_out": (width, 1),
            "table_hidden": (2 * width, width),
            "table_out": (width, 4),
            "value_out": (self.value_width or width, 1),
            **({"value_hidden": (width + of_table, self.value_width)} if self.value_width else {}),
        }

    def wiring(self, net: Parts) -> Outputs:
        """How the layers connect."""
        table = net.layer("table_in", net.table)
        suits = net.layer("suit_in", net.suits, told=net.linear("tell_in", table))
        for number in range(self.depth):
            table = net.add(table, net.layer(f"gather_{number}", table, net.mean(suits)))
            told, heard = net.linear(f"tell_{number}", table), self.messages(net, number, suits)
            suits = net.add(suits, net.layer(f"suit_{number}", suits, *heard, told=told))
        table = net.layer("table_hidden", table, net.mean(suits))
        said = net.linear("suit_out", suits)
        # A card is scored with its own suit, or the table if it is wild, and the suits that its rank leads to.
        cards = net.layer("card_hidden", net.home(suits, table), net.cards, *net.bridges(said))
        scores = net.linear("card_out", cards), said, net.linear("table_out", table)
        valued = net.layer("value_hidden", table, net.table) if self.value_width else table
        return Outputs(*scores, net.linear("value_out", valued))

    def messages(self, net: Parts, number: int, suits: Rows) -> Sequence[Rows]:
        """What each suit hears from the others in that round."""
        return ()

    def forward(self, xp: ModuleType, linear: Linear, relu: Relu, features: Features) -> tuple[Array, Array]:
        """In numpy or torch: scores (batch, 61), `ILLEGAL` outside the masks, and values (batch,)."""
        rows, cards = xp.where(features.masks[:, :NAME_SUIT])
        outputs = self.wiring(_ArrayParts(xp, linear, relu, features, rows))
        playing = xp.zeros_like(features.masks[:, :NAME_SUIT], dtype=xp.float32)
        playing[rows, cards] = real(outputs.playing)[:, 0]
        scores = xp.concatenate([playing, real(outputs.naming[..., 0]), real(outputs.others)], 1)
        return xp.where(features.masks, scores, ILLEGAL), real(outputs.value)[:, 0]

    def assess(self, weights: Weights, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.forward(np, partial(linear, weights), relu, self.features(np, observations, masks))

    def machine(self) -> Machine | None:
        return _machine(self) if self.width <= WIDEST_COMPILED else None

    def trains_compiled(self) -> bool:
        return self.width <= WIDEST_UPDATED


class Architecture(SuitsArchitecture):
    kind: Literal["suits_v1"] = "suits_v1"


@lru_cache(maxsize=16)
def _machine(architecture: SuitsArchitecture) -> Machine:
    sizes = architecture.weight_shapes(), architecture.feature_counts, RANK_HOLDERS, architecture.kinds_of_edge
    program = record(architecture.wiring, *sizes)
    return Machine(program, architecture.write_features, architecture.layout)


class _ArrayParts:
    """`Parts` in numpy or torch. `rows` gives each playable card's decision."""

    def __init__(self, xp: ModuleType, linear: Linear, relu: Relu, features: Any, rows: Array) -> None:
        self._xp, self._linear, self._relu, self._features, self._rows = xp, linear, relu, features, rows
        self.table, self.suits, self.cards = features.table, features.suits, features.cards

    def linear(self, name: str, *inputs: Array) -> Array:
        return self._linear(name, self._xp.concatenate(inputs, -1) if len(inputs) > 1 else inputs[0])

    def layer(self, name: str, *inputs: Array, told: Array | None = None) -> Array:
        outputs = self.linear(name, *inputs)
        return self._relu(outputs if told is None else outputs + told[:, None])

    def add(self, first: Array, second: Array) -> Array:
        return first + second

    def mean(self, suits: Array) -> Array:
        return suits.sum(1) / 4

    def home(self, suits: Array, table: Array) -> Array:
        homes = self._xp.concatenate([suits, table[:, None]], 1).reshape(-1, table.shape[1])
        return take(homes, self._rows * 5 + self._features.homes)

    def bridges(self, said: Array) -> list[Array]:
        summaries = take(real(said[..., 1:]), self._rows)
        return [(real(self._features.same_rank) @ summaries).reshape(-1, RANK_HOLDERS * summaries.shape[2])]

    def along_edges(self, sent: Array) -> list[Array]:
        edges = real(self._features.edges)
        return [edges[:, kind] @ real(sent) for kind in range(edges.shape[1])]
