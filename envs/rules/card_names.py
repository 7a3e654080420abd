"""What the cards are called in running text: by their own names, or by others that no model has seen them under."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from crazy_eights.common.parsing import quote
from crazy_eights.envs.actions import DRAW, NAME_SUIT, action_name
from crazy_eights.envs.cards import JOKER, RANKS, SUITS, rank_name, rank_of, suit_name, suit_of

COLOURS = ("blue", "green", "orange", "purple")
ANIMALS = "bear cat deer fox frog goat horse lion moth rabbit seal tiger wolf"


@dataclass(frozen=True)
class CardNames:
    suits: tuple[str, ...]
    ranks: tuple[str, ...]
    is_disguise: bool = False

    @classmethod
    def of(cls, deck: str, disguise: Any = None) -> Self:
        """A `disguise` is a number from 1. It decides which animal stands for which rank, and so has its powers."""
        if not disguise:
            suits, ranks = range(len(SUITS)), range(len(RANKS))
            return cls(tuple(suit_name(each, deck) for each in suits), tuple(rank_name(each, deck) for each in ranks))
        if not isinstance(disguise, int | np.integer) or disguise < 0:
            raise ValueError(f"disguise is on, off, or a whole number that picks the names, not {quote(disguise)}")
        shuffled = np.random.default_rng(int(disguise)).permutation
        return cls(tuple(shuffled(COLOURS).tolist()), tuple(shuffled(ANIMALS.split()).tolist()), True)

    def action(self, action: int) -> str:
        """Such as `8 of hearts`, `green fox`, `hearts` or `draw`."""
        if action >= JOKER:
            return (
                "joker" if action == JOKER else self.suits[action - NAME_SUIT] if action < DRAW else action_name(action)
            )
        suit, rank = self.suits[suit_of(action)], self.ranks[rank_of(action)]
        return f"{suit} {rank}" if self.is_disguise else f"{rank} of {suit}"

    def listed(self, actions: Any) -> str:
        """In disguise, the usual order would give the ranks away."""
        names = [*map(self.action, actions)]
        return ", ".join(sorted(names) if self.is_disguise else names)
