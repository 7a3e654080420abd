"""Notes the cards that each seat takes, in order. They lie beside the table, with its log, for views alone.

A table's `drawn_cards` have a row for each seat: how many cards it has taken in this hand, and then those cards.
"""

import numpy as np

from crazy_eights.envs.actions import DRAW
from crazy_eights.envs.cards import MAX_CARDS
from crazy_eights.envs.engine.history_tokens import move_and_tokenize
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.play import CAUGHT_DRAWS
from crazy_eights.envs.engine.state import Table, Variation


def blank_drawn_cards(tables: int, players: int, moves: int) -> np.ndarray:
    """A card can be taken again only after a move has played it. Without moves there is no room, and no use."""
    drawn_cards = np.empty((tables, players, moves and 1 + MAX_CARDS + moves), np.int32)
    drawn_cards[..., :1] = 0
    return drawn_cards


def cards_taken(table: Table, drawn_cards: np.ndarray, seat: int) -> bytes:
    return bytes(drawn_cards[seat, 1 : 1 + drawn_cards[seat, 0]].tolist()) if table["moves"] else b""


@compiled
def move_and_note_all(
    table: Table, rules: Variation, action: int, log: np.ndarray, tokens: np.ndarray, drawn_cards: np.ndarray
) -> None:
    if table.moves == 0:
        for seat in range(rules.players):
            drawn_cards[seat, 0] = 0
    row, stock_size = drawn_cards[table.turn], table.stock_size
    first = 1 + row[0]
    # Those that it may take are noted first, since a reshuffle on the way would overwrite them.
    for place in range(min(max(table.penalty, CAUGHT_DRAWS), stock_size) if action >= DRAW else 0):
        row[first + place] = table.stock[stock_size - 1 - place]
    move_and_tokenize(table, rules, action, log, tokens)
    taken = np.int64(log[table.moves - 1].taken)
    for place in range(stock_size, taken):
        row[first + place] = table.stock[table.stock_size + taken - 1 - place]
    row[0] += taken
