"""The network, once, for numpy, torch and compiled code.

One set of weights reads each suit, and one scores each playable card. The suits and the table as a whole tell
each other what they see, so that a card is judged against the rest of the hand.
"""

from collections.abc import Callable
from types import ModuleType

from crazy_eights.agents.networks.suits_v1.features import RANK_HOLDERS, Features
from crazy_eights.agents.networks.suits_v1.reading import Array, real, take
from crazy_eights.agents.networks.wiring import Parts, Rows, Wiring
from crazy_eights.envs.actions import ILLEGAL, NAME_SUIT

SUIT_SUMMARY = 8  # numbers that a suit tells the cards of other suits about itself

Linear = Callable[[str, Array], Array]  # applies the layer of that name


def scoring(net: Parts, depth: int) -> tuple[Rows, Rows, Rows, Rows]:
    """What it makes of the table, and all the outputs but the value."""
    table = net.layer("table_in", net.table)
    suits = net.layer("suit_in", net.suits, told=net.linear("tell_in", table))
    for number in range(depth):
        table = net.add(table, net.layer(f"gather_{number}", table, net.mean(suits)))
        suits = net.add(suits, net.layer(f"suit_{number}", suits, told=net.linear(f"tell_{number}", table)))
    table = net.layer("table_hidden", table, net.mean(suits))
    said = net.linear("suit_out", suits)
    # A card is scored with its own suit, or the table if it is wild, and the suits that its rank leads to.
    cards = net.layer("card_hidden", net.home(suits, table), net.cards, *net.bridges(said))
    return table, net.linear("card_out", cards), said, net.linear("table_out", table)


def forward(
    xp: ModuleType, linear: Linear, relu: Callable[[Array], Array], wiring: Wiring, features: Features
) -> tuple[Array, Array]:
    """Scores (batch, 61), `ILLEGAL` outside the masks, and values (batch,)."""
    rows, cards = xp.where(features.masks[:, :NAME_SUIT])
    outputs = wiring(_ArrayParts(xp, linear, relu, features, rows))
    playing = xp.zeros_like(features.masks[:, :NAME_SUIT], dtype=xp.float32)
    playing[rows, cards] = real(outputs.playing)[:, 0]
    scores = xp.concatenate([playing, real(outputs.naming[..., 0]), real(outputs.others)], 1)
    return xp.where(features.masks, scores, ILLEGAL), real(outputs.value)[:, 0]


class _ArrayParts:
    """`rows` gives each playable card's decision."""

    def __init__(
        self, xp: ModuleType, linear: Linear, relu: Callable[[Array], Array], features: Features, rows: Array
    ) -> None:
        self._xp, self._linear, self._relu, self._features, self._rows = xp, linear, relu, features, rows
        self.table, self.suits, self.cards = features.table, features.suits, features.cards

    def linear(self, name: str, *inputs: Array) -> Array:
        return self._linear(name, self._xp.concatenate(inputs, 1) if len(inputs) > 1 else inputs[0])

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
        return [(real(self._features.same_rank) @ summaries).reshape(-1, RANK_HOLDERS * SUIT_SUMMARY)]
