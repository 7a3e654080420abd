"""Reads a batch of observations as a player would: which cards are where, and what they do.

`xp` is numpy or torch. The batch is the last axis, so that sums over suits and ranks are fast.
"""

from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

from crazy_eights.envs.cards import JOKER
from crazy_eights.envs.layout import v0

Array: TypeAlias = Any

CARD_RANKS = [card % 13 for card in range(JOKER)] + [13]
FACE_POINTS = [[min(rank + 1, 10)] for rank in CARD_RANKS[:JOKER]] + [[50]]
DOUBT = 0.02  # the weight left to a card that the evidence speaks against


def take(array: Array, rows: Array) -> Array:
    """`array[rows]`, by the torch operation that is quick both forwards and backwards."""
    return array.index_select(0, rows) if hasattr(array, "index_select") else array[rows]


def real(array: Array) -> Array:
    return array.float() if hasattr(array, "float") else array.astype("float32")


class Cards(NamedTuple):
    """Copies of each card, or their expected number."""

    every: Array  # (53, batch)
    plain: Array  # (4, 13, batch), without the wild cards
    by_suit: Array  # (4, batch)
    by_rank: Array  # (13, batch)
    wilds: Array  # (batch,)


class Reading:
    def __init__(self, xp: ModuleType, observations: Array) -> None:
        self.xp = xp
        columns = observations.T.reshape(-1).reshape(v0.LAYOUT.size, -1)
        numbers = real(columns)
        self._parts = {
            name: numbers[place.start] if field.shape == (1,) else numbers[place].reshape(*field.shape, -1)
            for (name, field), place in zip(v0.PARTS.items(), v0.SLICES.values(), strict=True)
        }
        self._ranks = xp.asarray(CARD_RANKS, device=observations.device)

        wild_rank = self["wild_rank"]
        self.wild = take(xp.concatenate([wild_rank, xp.ones_like(wild_rank[:1])]), self._ranks)
        self._plain = 1 - self.wild
        self.points = xp.asarray(FACE_POINTS, dtype=xp.float32, device=observations.device) * self._plain
        self.points[:JOKER] += self.wild[:JOKER] * self["wild_points"]
        self.points[JOKER] = FACE_POINTS[JOKER][0]

        effects = columns[v0.SLICES["effects"]]
        self.draw = real(effects & v0.DRAW_BITS)
        self.answers = real(effects & (v0.STACKS_BIT | v0.CANCELS_BIT)).clip(max=1)
        reverses = real(effects & v0.REVERSE_BIT).clip(max=1)
        self.two_players = real(self["players"] == 2)
        self.is_last = real(xp.arange(2, 8, device=observations.device)[:, None] == self["players"])  # by opponent
        self.skips = real(effects & v0.SKIP_BIT).clip(max=1)
        self.skips = xp.maximum(self.skips, reverses * self.two_players)
        self.reverses = reverses * (1 - self.two_players)

        unseen = take(self["copies"], self._ranks) - self["hand"] - self["discards"]
        self.reshuffled = self["recycled"].sum(0).clip(max=1)
        # What the latest reshuffle did not put into the stock is in a hand, as is everything once it is empty.
        in_stock_at_most = (self["recycled"] + 4 * (1 - self.reshuffled)) * self["stock_size"].clip(max=1)
        self.own = self._cards(self["hand"])
        self.unseen = self._cards(unseen)
        self.surely_held = self._cards((unseen - in_stock_at_most).clip(min=0))
        self.next_hand = self._cards(self._expected_in_next_hand())

    def __getitem__(self, name: str) -> Array:
        """A part of the observation as floats, with the batch last. A single number has just that axis."""
        return self._parts[name]

    def grid(self, by_card: Array) -> Array:
        """(53, batch) as (4, 13, batch), without the joker."""
        return by_card[:JOKER].reshape(4, 13, -1)

    def _cards(self, every: Array) -> Cards:
        plain = self.grid(every * self._plain)
        wilds = (every * self.wild).sum(0)  # as a difference of sums, it would round otherwise in each runtime
        return Cards(every, plain, plain.sum(1), plain.sum(0), wilds)

    def _expected_in_next_hand(self) -> Array:
        """Shares the next player's cards out over the unseen ones, as its draws suggest."""
        xp, held = self.xp, self.surely_held.every
        by_grid = xp.minimum(self["could_suit"][0][:, None], self["could_rank"][0][None]).reshape(JOKER, -1)
        could_wild = self["could_wild"][:1]
        could = xp.concatenate([by_grid, could_wild]) * self._plain + could_wild * self.wild
        # Cards drawn since the reshuffle came from the stock; the older ones are among the surely held.
        size = self["hand_sizes"][1]
        fresh = self["could_recycled"][0] * self["stock_size"].clip(max=1)
        old_weight = held * (could - fresh).clip(min=DOUBT, max=1.0)
        fresh_weight = (self.unseen.every - held) * xp.minimum(could, fresh).clip(min=DOUBT)
        expected = old_weight * ((size - fresh) / old_weight.sum(0).clip(min=DOUBT))
        expected += fresh_weight * (fresh / fresh_weight.sum(0).clip(min=DOUBT))
        return xp.minimum(expected, self.unseen.every)
