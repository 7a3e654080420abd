"""Cards and actions that are plain ints to the engine and read as names to people."""

import operator
from typing import SupportsIndex

from crazy_eights.common.parsing import quote
from crazy_eights.envs.actions import ACTIONS, IllegalAction, action_name, parse_action
from crazy_eights.envs.cards import CARD_KINDS, rank_of, suit_of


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
