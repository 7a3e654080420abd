"""The observation `memory`: the table as it lies now, and only what has happened since the seat's last decision.

Whatever an agent is to know of earlier cards and draws, it has to remember. A decision is a move with an alternative.
"""

import numpy as np

from crazy_eights.envs.cards import CARD_KINDS, JOKER, MAX_CARDS, MAX_PLAYERS
from crazy_eights.envs.engine import state
from crazy_eights.envs.engine.legal import suit_is_open
from crazy_eights.envs.engine.native.jit import inlined
from crazy_eights.envs.engine.native.memory import copy, record_reader
from crazy_eights.envs.engine.state import Table, Variation
from crazy_eights.envs.engine.tokens import HISTORY_TOKENS
from crazy_eights.envs.engine.turns import seat_after
from crazy_eights.envs.layout.base import Part, StylePlaces
from crazy_eights.envs.layout.channels import ChannelLayout

VERSION = 100  # apart from v0 and v1, of which it is no successor
EVENTS = 64

PARTS = {
    "hand": Part((CARD_KINDS,), 4, "copies of each card that the observer holds"),
    "top": Part((CARD_KINDS,), 1, "the top card"),
    "suit": Part((4,), 1, "the suit in play; none while a wild card waits for its suit"),
    "decision": Part((state.HAND_OVER,), 1, "turn, suit, call, catch or set; none once the game is over"),
    "penalty": Part((1,), 255, "cards pending"),
    "reversed": Part((1,), 1, "1 while play runs down the seats"),
    "sizes": Part((1 + MAX_PLAYERS,), MAX_CARDS, "the stock, and each hand upwards from the observer's"),
    "wild": Part((CARD_KINDS,), 1, "the wild cards"),
    "options": Part((2,), 1, "`voluntary_draw` and `reshuffle`"),
    "events": Part((EVENTS,), HISTORY_TOKENS - 1, "the tokens from its last decision on, after zeros for padding"),
}
ROW = np.dtype([(name, np.int32, part.shape) for name, part in PARTS.items()])
as_observation = record_reader(ROW)


def write_rules(rules: Variation, part: dict[str, np.ndarray]) -> None:
    part["wild"][:] = rules["wild"] >> np.arange(CARD_KINDS) & 1
    part["options"][:] = rules["voluntary_draw"], rules["reshuffle"]


@inlined
def write(table: Table, rules: Variation, seat: int, row: np.ndarray) -> None:
    """All but the events, which lie beside the table."""
    copy(rules.template_memory, row)
    seen = as_observation(row)
    for card in range(CARD_KINDS):
        seen.hand[card] = table.hands[seat, card]
    seen.top[table.top] = 1
    seen.suit[table.suit] = not suit_is_open(table, rules)
    if table.phase < state.HAND_OVER:
        seen.decision[table.phase] = 1
    seen.penalty[0], seen.reversed[0], seen.sizes[0] = min(table.penalty, 255), table.direction < 0, table.stock_size
    for place in range(rules.players):
        seen.sizes[1 + place], seat = table.sizes[seat], seat_after(rules, seat, 1)


def _style_places() -> StylePlaces:
    hand, wild, penalty, options = (ROW.fields[name][1] // 4 for name in ("hand", "wild", "penalty", "options"))  # type: ignore[index]
    return StylePlaces(options, penalty, options + 1, range(0), range(hand, hand + JOKER), range(wild, wild + JOKER))


LAYOUT = ChannelLayout("memory", VERSION, np.int32, PARTS, write_rules, write, _style_places(), events=EVENTS)
