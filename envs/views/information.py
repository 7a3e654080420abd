"""A hand as one seat saw it: its dealt cards, and then each public move with the cards that it brought that seat."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from crazy_eights.envs.actions import ACTIONS, DRAW, action_name
from crazy_eights.envs.cards import JOKER, card_code
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.tokens import DEALT, DRAWN, MAX_HISTORY, MOVE, RESHUFFLE, STARTER, UNKNOWN_CARD


class Step(NamedTuple):
    mover: int
    action: int
    reshuffled: bool
    cards: Sequence[int]  # that the seat took, in order; `UNKNOWN_CARD` for one that a view does not give


def steps_of(log: np.ndarray, seat: int, draws: bytes | None) -> list[Step]:
    """`draws` are all the cards that the seat has taken since the deal."""
    steps, taker, used = [], 0, 0
    for mover, action, taken, reshuffled in log.tolist():
        taker = mover if action <= DRAW else taker  # otherwise any cards are a penalty for whoever played last
        own = taken * (taker == seat)
        steps.append(
            Step(mover, action, reshuffled, [UNKNOWN_CARD] * own if draws is None else draws[used : used + own])
        )
        used += own
    return steps


def dealt_cards(hand: Iterable[int], seat: int, steps: Sequence[Step]) -> list[int] | None:
    """Sorted, or None if an unknown draw hides them. It raises if the draws cannot have led to this hand."""
    held, unknown = Counter(map(int, hand)), False
    for mover, action, _, cards in reversed(steps):
        for card in cards:
            unknown |= card == UNKNOWN_CARD
            held[card] -= 1
            if held[card] < 0 and card != UNKNOWN_CARD:
                raise ValueError(f"the seat has neither played nor kept the {card_code(card)} that it drew")
        if mover == seat and action <= JOKER:
            held[action] += 1
    return None if unknown else sorted(held.elements())


def tokens_of(dealt: Sequence[int], starter: int | None, seat: int, players: int, steps: Sequence[Step]) -> list[int]:
    """Without a starter, the deal was not seen."""
    tokens = [] if starter is None else [*(DEALT + card for card in dealt), STARTER + starter]
    for mover, action, reshuffled, cards in steps:
        tokens.append(MOVE + ACTIONS * ((mover - seat) % players) + action)
        tokens += [RESHUFFLE] * reshuffled + [DRAWN + card for card in cards]
    return tokens


def in_words(steps: Sequence[Step]) -> str:
    """Such as `0:8H 0:spades 1:draw=5S`."""
    return " ".join(
        f"{mover}:{action_name(action)}" + "".join(f"={codes([card])}" for card in cards)
        for mover, action, _, cards in steps
    )


def codes(cards: Iterable[int]) -> str:
    return " ".join("?" if card == UNKNOWN_CARD else card_code(card) for card in cards)


def most_tokens(rules: Rules) -> int:
    """That a seat can get in a hand, up to `MAX_HISTORY`. Each card is taken once and played once, between passes."""
    return MAX_HISTORY if rules.reshuffle else min(len(rules.cards) * (4 + 3 * rules.players), MAX_HISTORY)
