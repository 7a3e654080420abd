"""The tips that `expert` follows, each of which is a switch."""

from collections import namedtuple
from collections.abc import Iterable
from typing import Any

HOUSE_TIPS = {
    "play_sets": "Under `sets`, play the other cards of the rank too.",
    "plan_sets": "Under `sets`, choose a set as a whole: its rank, its last card, and where to stop.",
    "help_partner": "Under `teams`, aim penalties and skips at opponents, and leave a suit that your partner follows.",
    "keep_plain_last": "Under house rules that forbid going out on a special card, keep a plain card for last.",
}
TIPS = {
    # What players are taught
    "save_wilds": "Save wild cards until you are stuck.",
    "keep_last_wild": "Keep one wild card to go out on.",
    "steer_to_long_suit": "Steer play to your longest suit by matching ranks.",
    "name_long_suit": "After a wild card, name a suit that you hold, the longer the better.",
    "name_lacking_suit": "After a wild card, name a suit that the next player seems to lack.",
    "remember_draws": "Remember the suits that the next player drew on, and go back to them.",
    "press_nearly_out": "Try harder to leave the next player stuck the fewer cards they hold.",
    "count_wilds": "Count the wild cards seen, to judge whether a stuck player will have to draw.",
    "shed_high_cards": "Shed high cards, wild ones too, as someone comes close to going out.",
    "mix_suits": "Keep a mix of suits: hold on to the last card of each.",
    "draw_to_save_wild": "Where the rules allow it, draw rather than spend a wild card.",
    # What tuning added
    "time_action_cards": "Hold up a player who is nearly out, chain extra turns, and keep answers to penalties.",
    "count_suits": "Count the suits, and leave in play one of which few cards are unseen.",
    "count_ranks": "Play first the ranks that have mostly gone, since they will seldom match later.",
    "read_choices": "Avoid the suits that the next player named or steered to.",
    "follow_suit": "Follow suit rather than match the rank, unless the change gains something.",
    **HOUSE_TIPS,
}
# The two left out lose more hands than they win.
DEFAULT_TIPS = frozenset(TIPS) - {"mix_suits", "draw_to_save_wild"}

# Compiled code takes a set of tips as bits, and can read a named tuple's as constants.
TIP: Any = namedtuple("TIP", TIPS)._make(1 << bit for bit in range(len(TIPS)))  # type: ignore[attr-defined]


def switches_of(tips: Iterable[str]) -> int:
    return sum(getattr(TIP, tip) for tip in tips)


USUAL_TIPS = switches_of(DEFAULT_TIPS)
ANY_HOUSE_TIP = switches_of(HOUSE_TIPS)
