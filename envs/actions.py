"""The 61 actions that every variation shares: play a card, name a suit, draw, pass, call or catch."""

from contextlib import suppress

from crazy_eights.common.parsing import quote
from crazy_eights.envs.cards import CARD_KINDS, SUIT_NAMES, card_code, parse_card, parse_suit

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
