"""What each seat's public moves say about its cards.

Picture a hand in the order in which its cards arrived. A seat that cannot follow hearts holds none, so from
then on a heart can only be among the cards that it gets later. Every `COULD_` column is such a number of
newest cards: 0 when the seat shows that it lacks them, one more with each card that it takes.
"""

import numpy as np

from crazy_eights.envs.engine.bits import has
from crazy_eights.envs.engine.jit import inlined
from crazy_eights.envs.engine.state import (
    COULD_RANK,
    COULD_RECYCLED,
    COULD_SUIT,
    COULD_WILD,
    HISTORY_SIZE,
    LEFT,
    LIKELY_SUIT,
    RANK_OF,
    SUIT_OF,
    SURPRISES,
    WANTED,
    Table,
    Variation,
)
from crazy_eights.envs.layout import MOST_WANTED

# 1 in the columns that count cards. Whole rows are updated at once, which the processor does in one go.
COUNTS_CARDS = (np.arange(HISTORY_SIZE) < WANTED).astype(np.uint8)
STEERED = 2


@inlined
def could_be(table: Table, rules: Variation, seat: int, card: int) -> int:
    """How many of the seat's cards could be `card`."""
    row = table.history[seat]
    if has(rules.wild, card):
        could = row[COULD_WILD]
    else:
        could = min(row[COULD_SUIT + SUIT_OF[card]], row[COULD_RANK + RANK_OF[card]])
    if table.recycled[card] == rules.copies[card]:
        could = min(could, row[COULD_RECYCLED])
    return np.int64(could)  # type: ignore[return-value]


@inlined
def note_card_taken(table: Table, seat: int) -> None:
    row = table.history[seat]
    for column in range(HISTORY_SIZE):
        row[column] += COUNTS_CARDS[column]


@inlined
def note_stuck(table: Table, rules: Variation) -> None:
    """The player draws, or passes with nothing to draw."""
    if not rules.finish_on_special and table.sizes[table.player] == 1:
        return  # it may hold a match that it cannot finish on
    row = table.history[table.player]
    on_wild = has(rules.wild, table.top)
    row[COULD_SUIT + table.suit] = row[LIKELY_SUIT + table.suit] = row[WANTED + table.suit] = 0
    if not on_wild:
        row[COULD_RANK + RANK_OF[table.top]] = 0
    if rules.wild_on_wild or not on_wild:
        row[COULD_WILD] = 0


@inlined
def note_kept(table: Table) -> None:
    """The player keeps the last card that it may draw, which proves nothing."""
    table.history[table.player, LIKELY_SUIT + table.suit] = 0


@inlined
def note_play(table: Table, rules: Variation, card: int) -> None:
    """The player is about to play `card`."""
    row = table.history[table.player]
    # Of the cards that it could have been, strike out the oldest: that rules out nothing still possible.
    oldest = np.uint8(could_be(table, rules, table.player, card))
    if oldest == 0:
        oldest = table.sizes[table.player]
        row[SURPRISES] += row[SURPRISES] < 255
    for column in range(HISTORY_SIZE):
        row[column] -= COUNTS_CARDS[column] & np.uint8(row[column] >= oldest)

    if table.draws or table.penalty:
        return  # hardly a choice, so it shows no preference
    suit = SUIT_OF[card]
    if has(rules.wild, card):
        row[LIKELY_SUIT + table.suit] = row[WANTED + table.suit] = 0
        return
    row[LEFT + suit] = 0
    row[WANTED + suit] -= row[WANTED + suit] > 0
    if suit != table.suit:
        row[WANTED + suit] = max(row[WANTED + suit], STEERED)
        row[LEFT + table.suit] += row[LEFT + table.suit] < 255


@inlined
def note_named(table: Table) -> None:
    table.history[table.player, WANTED + table.suit] = MOST_WANTED


@inlined
def note_reshuffle(table: Table, rules: Variation) -> None:
    for seat in range(rules.players):
        table.history[seat, COULD_RECYCLED] = 0
