"""A table in play, as one record, and the numbers that the engine gives to things."""

from typing import Any, TypeAlias

import numpy as np

from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.envs.cards import CARD_KINDS, MAX_CARDS, MAX_PLAYERS

# Numba's records have no static type; these names say which one is meant.
Table: TypeAlias = Any
Variation: TypeAlias = Any  # the rules; `envs/rules/variation.py` has its fields

# What the table waits for
TURN, SUIT, CALLING, CATCHING, SET, HAND_OVER, GAME_OVER = range(7)
DECISIONS = ("turn", "suit", "call", "catch", "set", "over", "over")
# How a hand ended
WENT_OUT, BLOCKED, CUT_SHORT = range(3)
# The choices of `last_card`, `starter`, `drawn_card` and `stacking`, in their order
NO_CALL, CATCH_RULE, MAU_RULE = range(3)
INERT_STARTER, STARTER_ACTS, PLAIN_STARTER = range(3)
MAY_PLAY, MUST_PLAY, ENDS_TURN = range(3)
STACK_BY_RANK, STACK_ANY = range(2)
NO_CARD = NO_SEAT = -1
NO_DRAW_LIMIT = MAX_CARDS + 1
LARGEST_SET = 8  # four suits in two decks

ALL_CARDS = (1 << CARD_KINDS) - 1
ALL_SUITS = 0b1111 << NAME_SUIT
SUIT_OF = np.array([card // 13 for card in range(CARD_KINDS)], np.int64)  # a joker has suit 4 and rank 13
RANK_OF = np.array([card % 13 for card in range(52)] + [13], np.int64)
OF_SUIT = np.array([0x1FFF << 13 * suit for suit in range(4)] + [0], np.int64)
OF_RANK = np.array([sum(1 << 13 * suit + rank for suit in range(4)) for rank in range(13)] + [1 << 52])

# The columns of a seat's history; see `history.py`.
COULD_SUIT, COULD_RANK, COULD_WILD, COULD_RECYCLED, LIKELY_SUIT = 0, 4, 17, 18, 19
WANTED, LEFT, SURPRISES, HISTORY_SIZE = 23, 27, 31, 32
MOST_WANTED = 4

TABLE = np.dtype(
    [
        ("legal", np.int64),  # the set of actions open to `player`
        ("variation", np.int64),  # which of a batch's rules apply here
        ("phase", np.int64),
        ("player", np.int64),  # who decides
        ("turn", np.int64),  # whose turn it is; not `player` during a catch
        ("direction", np.int64),
        ("top", np.int64),
        ("suit", np.int64),
        ("penalty", np.int64),
        ("draws", np.int64),  # in this turn
        ("drawn", np.int64),
        ("passes", np.int64),  # turns in a row that were only a pass
        ("moves", np.int64),  # in this hand
        ("stock_size", np.int64),
        ("pile_size", np.int64),
        ("reshuffles", np.int64),
        ("set_size", np.int64),  # cards of this turn's set that lie under the top card, and have not yet taken effect
        ("bot_stream", np.uint64, (1,)),  # apart from the cards', so a deal does not depend on who plays it
        ("card_stream", np.uint64, (1,)),
        ("held", np.int64, MAX_PLAYERS),  # each hand as a set
        ("sizes", np.uint8, MAX_PLAYERS),
        ("pile", np.uint8, CARD_KINDS),  # copies, top card included
        ("recycled", np.uint8, CARD_KINDS),  # copies that the latest reshuffle took
        ("stock", np.uint8, MAX_CARDS),  # the top card is the last
        ("hands", np.uint8, (MAX_PLAYERS, CARD_KINDS)),  # copies of each card
        ("history", np.uint8, (MAX_PLAYERS, HISTORY_SIZE)),
        # From here on, most moves touch nothing
        ("set_cards", np.uint8, LARGEST_SET),  # in the order of play
        ("scores", np.int32, MAX_PLAYERS),
        ("points", np.int32, MAX_PLAYERS),  # scored in the last finished hand
        ("seed", np.int64),
        ("hand_number", np.int64),
        ("dealer", np.int64),
        ("starter", np.int64),  # NO_CARD in a hand that was taken up after its deal
        ("ending", np.int64),  # of the last finished hand
        ("hand_winners", np.int64),  # sets of seats
        ("winners", np.int64),
        ("cut_short", np.bool_),  # any hand of this game
        ("is_stacked", np.bool_),  # the next reshuffle takes its order from the far end of `stock`, and not from chance
        ("wilds_returned", np.bool_),  # some went back before the starter, so the stock's order is not pure chance
        ("face_down", np.uint8),  # discards that no seat knows, in such a hand. `pile` and `pile_size` leave them out
    ],
    align=True,
)

# One move of a hand as everyone saw it, with the cards that it made anyone take.
LOGGED_MOVE = np.dtype([("seat", np.uint8), ("action", np.uint8), ("taken", np.uint8), ("reshuffled", np.bool_)])
