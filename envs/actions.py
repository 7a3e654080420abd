"""The 61 actions that every variation shares: play a card, name a suit, draw, pass, call or catch.

`Action` and `Card` are plain ints to the engine, and read as names to people.
"""

import operator
from contextlib import suppress
from typing import SupportsIndex

from crazy_eights.common.parsing import quote
from crazy_eights.envs.cards import (
    CARD_KINDS,
    JOKER,
    SUIT_NAMES,
    card_code,
    card_name,
    parse_card,
    parse_suit,
    rank_of,
    suit_name,
    suit_of,
)

NAME_SUIT = 53  # plus the suit
DRAW = 57
PASS = 58
CALL = 59
CATCH = 60
ACTIONS = 61

ILLEGAL = -1e9  # the score that a network gives an action outside the mask

_NAMES = (*map(card_code, range(CARD_KINDS)), *SUIT_NAMES, "draw", "pass", "call", "catch")
_BY_NAME = {name.lower(): action for action, name in enumerate(_NAMES)}


class IllegalAction(ValueError):
    """An action that the rules do not allow now. The game is unchanged."""


def move_name(action: int, deck: str) -> str:
    """For people to read, such as `8♠`."""
    if action <= JOKER:
        return card_name(action, deck)
    return suit_name(action - NAME_SUIT, deck) if action < DRAW else action_name(action)


def action_name(action: int) -> str:
    """An action's name. That is a card's code, a suit's name, or `draw`, `pass`, `call` or `catch`."""
    if not 0 <= action < ACTIONS:
        raise ValueError(f"{action} is not an action; actions are 0 to {ACTIONS - 1}")
    return _NAMES[action]


def parse_action(text: str) -> int:
    """Read an action's name. Cards and suits may have any spelling."""
    if (action := _BY_NAME.get(str(text).strip().lower())) is not None:
        return action
    with suppress(ValueError):
        return parse_card(text)
    with suppress(ValueError):
        return NAME_SUIT + parse_suit(text)
    raise ValueError(f"{quote(text)} is not a move; write a card such as 8H, a suit, draw, pass, call or catch")


class Action(int):
    """An action, as an int that prints as its name: `8H`, `hearts` or `draw`."""

    __slots__ = ()

    @property
    def name(self) -> str:
        return action_name(self)

    def __repr__(self) -> str:
        return self.name


class Card(Action):
    """A card, as an int that prints as its code. It is also the action that plays the card."""

    __slots__ = ()

    @property
    def suit(self) -> int:
        """0-3 for clubs, diamonds, hearts, spades; 4 for a joker."""
        return suit_of(self)

    @property
    def rank(self) -> int:
        """0-12 for ace to king; 13 for a joker."""
        return rank_of(self)


CARDS = tuple(map(Card, range(CARD_KINDS)))
NAMED_ACTIONS = (*CARDS, *map(Action, range(CARD_KINDS, ACTIONS)))
EVERY_ACTION = (1 << ACTIONS) - 1  # as a set


def checked_action(action: SupportsIndex | str, legal: int, where: str = "") -> int:
    """The number of `action`, which may be given by name, if it is in the set `legal`."""
    try:
        number = parse_action(action) if isinstance(action, str) else operator.index(action)
    except (TypeError, ValueError):
        number = -1
    is_action = 0 <= number < ACTIONS and not isinstance(action, bool)
    if is_action and legal >> number & 1:
        return number
    if not legal:
        raise IllegalAction(f"{where}the game is over, so no action is legal")
    tried = f"{number} ({action_name(number)}) is not legal" if is_action else f"{quote(action)} is not an action"
    choices = ", ".join(f"{choice} ({action_name(choice)})" for choice in range(ACTIONS) if legal >> choice & 1)
    raise IllegalAction(f"{where}{tried}; the legal actions are {choices}")
