"""The tokens of a seat's history: what it has seen in this hand, in order. Like the observation, they never change."""

from typing import Any

from crazy_eights.common.parsing import quote
from crazy_eights.envs.actions import ACTIONS, action_name
from crazy_eights.envs.cards import CARD_KINDS, MAX_PLAYERS, card_code

MAX_HISTORY = 256  # of a seat's latest tokens, that can be asked for beside the observation
USUAL_HISTORY = 32
UNKNOWN_CARD = CARD_KINDS  # in a view that does not say when its cards came

# Where each kind begins. A card's number is added to the next three, and `61 * seats up + action` to the last.
PADDING, RESHUFFLE, STARTER = 0, 1, 2
DEALT = STARTER + CARD_KINDS
DRAWN = DEALT + CARD_KINDS + 1
MOVE = DRAWN + CARD_KINDS + 1
HISTORY_TOKENS = MOVE + MAX_PLAYERS * ACTIONS

# A list of tokens has a key of 64 bits: the number that they spell as digits in this base.
KEY_FACTOR = 0x2545F4914F6CDD1D


def token_name(token: int) -> str:
    """A history token in words. In `dealt 7H`, `drew 2C` or `+1 plays 8S`, `+1` is one seat up from the observer."""
    if not 0 <= token < HISTORY_TOKENS:
        raise ValueError(f"a token is a number from 0 to {HISTORY_TOKENS - 1}, not {quote(token)}")
    if token >= MOVE:
        seats_up, action = divmod(int(token) - MOVE, ACTIONS)
        return f"+{seats_up} {'plays ' * (action < CARD_KINDS)}{action_name(action)}"
    for first, kind in ((DRAWN, "drew"), (DEALT, "dealt"), (STARTER, "starter")):
        if token >= first:
            return f"{kind} {'?' if token - first == UNKNOWN_CARD else card_code(token - first)}"
    return "reshuffle" if token == RESHUFFLE else "padding"


def checked_length(length: Any, what: str = "history") -> int:
    """How many tokens are asked for. True stands for the usual number."""
    if isinstance(length, bool) or length is None:
        return USUAL_HISTORY if length else 0
    if not hasattr(length, "__index__") or not 0 <= length <= MAX_HISTORY:
        raise ValueError(f"{what} is a number of tokens from 0 to {MAX_HISTORY}, not {quote(length)}")
    return int(length)
