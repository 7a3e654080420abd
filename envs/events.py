"""The public events of a hand."""

from typing import Literal, NamedTuple

import numpy as np

from crazy_eights.envs.actions import DRAW, NAME_SUIT, action_name, parse_action
from crazy_eights.envs.cards import JOKER, SUIT_NAMES
from crazy_eights.envs.named import CARDS, Card

EventType = Literal["play", "suit", "draw", "pass", "call", "catch", "penalty", "reshuffle"]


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
