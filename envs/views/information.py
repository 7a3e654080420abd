"""A hand's public events, and the hand as one seat saw it: its dealt cards, and each move with the cards it brought."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from crazy_eights.envs.actions import ACTIONS, CARDS, DRAW, NAME_SUIT, Card, action_name, parse_action
from crazy_eights.envs.cards import JOKER, SUIT_NAMES, card_code
from crazy_eights.envs.engine.tokens import DEALT, DRAWN, MAX_HISTORY, MOVE, RESHUFFLE, STARTER, UNKNOWN_CARD
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.view_json import EventType, Origin


class Event(NamedTuple):
    """A public event of a hand. A `penalty` is the cards taken for not calling; a `reshuffle` has no seat."""

    seat: int | None
    type: EventType
    card: Card | None = None  # played
    suit: int | None = None  # named
    cards: int | None = None  # how many were taken in a `draw` or a `penalty`

    @property
    def action(self) -> int | None:
        """None for a penalty or a reshuffle, which nobody chose."""
        if self.suit is not None:
            return NAME_SUIT + self.suit
        return self.card if self.type in ("play", "penalty", "reshuffle") else parse_action(self.type)

    def __repr__(self) -> str:
        suit = None if self.suit is None else SUIT_NAMES[self.suit]
        seat = None if self.seat is None else f"seat {self.seat}:"
        words = (seat, self.type, self.card, suit, self.cards)
        return f"<{' '.join(str(word) for word in words if word is not None)}>"


def events_of(log: np.ndarray, last_to_play: int | None = None) -> list[Event]:
    """The events in a log of `LOGGED_MOVE`s. A reshuffle stands before the draw that needed it.

    A log that starts at a call or a catch needs the seat that was `last_to_play` before it.
    """
    events = []
    for seat, action, taken, reshuffled in log.tolist():
        if action <= JOKER:
            last_to_play = seat
            events.append(Event(seat, "play", card=CARDS[action]))
        elif action < DRAW:
            events.append(Event(seat, "suit", suit=action - NAME_SUIT))
        elif action > DRAW:
            events.append(Event(seat, action_name(action)))  # type: ignore[arg-type]
        if reshuffled:
            events.append(Event(None, "reshuffle"))
        if action == DRAW:
            events.append(Event(seat, "draw", cards=taken))
        elif taken:
            events.append(Event(last_to_play, "penalty", cards=taken))
    return events


class Step(NamedTuple):
    mover: int
    action: int
    reshuffled: bool
    cards: Sequence[int]  # that the seat took, in order; `UNKNOWN_CARD` for one that a view does not give


def steps_of(log: np.ndarray, seat: int, draws: bytes | None, origin: Origin | None) -> list[Step]:
    """`draws` are all the cards that the seat has taken since the deal, or since the log's `origin`."""
    steps, taker, used = [], origin and origin.turn, 0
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
