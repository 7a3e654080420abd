"""What each seat's public moves say about its cards.

Picture a hand in the order in which its cards arrived. A seat that cannot follow hearts holds none, so from
then on a heart can only be among the cards that it gets later. Every `COULD_` column is such a number of
newest cards: 0 when the seat shows that it lacks them, one more with each card that it takes.
"""

import numpy as np

from crazy_eights.envs.engine.native.bits import has
from crazy_eights.envs.engine.native.jit import inlined
from crazy_eights.envs.engine.native.memory import at_least, count_down, count_up, raise_to, zero
from crazy_eights.envs.engine.state import (
    COULD_RANK,
    COULD_RECYCLED,
    COULD_SUIT,
    COULD_WILD,
    LEFT,
    LIKELY_SUIT,
    MOST_WANTED,
    RANK_OF,
    SUIT_OF,
    SURPRISES,
    WANTED,
    Table,
    Variation,
)

# Sets of columns. Shift the last two by a suit.
CARD_COUNTS = (1 << WANTED) - 1
SIGNS_OF_SUIT = 1 << LIKELY_SUIT | 1 << WANTED
ALL_OF_SUIT = 1 << COULD_SUIT | SIGNS_OF_SUIT
STEERED = 2


@inlined
def could_be(table: Table, rules: Variation, seat: int, card: int) -> int:
    """How many of the seat's cards could be `card`."""
    row = table.history[seat]
    if_plain = min(row[COULD_SUIT + SUIT_OF[card]], row[COULD_RANK + RANK_OF[card]])
    could = row[COULD_WILD] if has(rules.wild, card) else if_plain
    if table.recycled[card] == rules.copies[card]:
        could = min(could, row[COULD_RECYCLED])
    return np.int64(could)  # type: ignore[return-value]


@inlined
def note_card_taken(table: Table, seat: int) -> None:
    count_up(table.history[seat], CARD_COUNTS)


@inlined
def note_stuck(table: Table, rules: Variation) -> None:
    """The player draws, or passes with nothing to draw or with a drawn card that it would have had to play."""
    last_drawn = table.draws >= rules.max_draws  # then the other cards were last playable before that draw
    if not rules.finish_on_special and table.sizes[table.player] == 1 + last_drawn:
        return  # it may hold a match that it cannot finish on
    on_plain = not has(rules.wild, table.top)
    rank = on_plain << COULD_RANK + RANK_OF[table.top]
    wild = (on_plain | rules.wild_on_wild) << COULD_WILD
    zero(table.history[table.player], ALL_OF_SUIT << table.suit | rank | wild)


@inlined
def note_kept(table: Table) -> None:
    """The player keeps the last card that it may draw, which proves nothing."""
    zero(table.history[table.player], 1 << LIKELY_SUIT + table.suit)


@inlined
def note_play(table: Table, rules: Variation, card: int) -> None:
    """The player is about to play `card`."""
    row = table.history[table.player]
    # Of the cards that it could have been, strike out the oldest: that rules out nothing still possible.
    could, size = could_be(table, rules, table.player, card), table.sizes[table.player]
    count_down(row, CARD_COUNTS & at_least(row, could if could else size))
    count_up(row, (could == 0) << SURPRISES)

    if table.draws | table.penalty:
        return  # hardly a choice, so it shows no preference
    if has(rules.wild, card):
        zero(row, SIGNS_OF_SUIT << table.suit)
        return
    suit = SUIT_OF[card]
    changes_suit = suit != table.suit
    zero(row, 1 << LEFT + suit)
    count_down(row, 1 << WANTED + suit)
    raise_to(row, changes_suit << WANTED + suit, STEERED)
    count_up(row, changes_suit << LEFT + table.suit)


@inlined
def note_named(table: Table) -> None:
    raise_to(table.history[table.player], 1 << WANTED + table.suit, MOST_WANTED)


@inlined
def note_reshuffle(table: Table, rules: Variation) -> None:
    for seat in range(rules.players):
        table.history[seat, COULD_RECYCLED] = 0
