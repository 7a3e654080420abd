"""Notes the cards that each seat takes, in order. They lie beside the table, with its log, for views alone.

A table's takings have a row for each seat: how many cards it has taken in this hand, and then those cards.
"""

import numpy as np

from crazy_eights.envs.actions import DRAW
from crazy_eights.envs.cards import MAX_CARDS
from crazy_eights.envs.engine.history_tokens import move_and_recall
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.play import CAUGHT_DRAWS
from crazy_eights.envs.engine.state import Table, Variation


def blank_takings(tables: int, players: int, moves: int) -> np.ndarray:
    """A card can be taken again only after a move has played it. Without moves there is no room, and no use."""
    takings = np.empty((tables, players, moves and 1 + MAX_CARDS + moves), np.int32)
    takings[..., :1] = 0
    return takings


def cards_taken(table: Table, takings: np.ndarray, seat: int) -> bytes:
    return bytes(takings[seat, 1 : 1 + takings[seat, 0]].tolist()) if table["moves"] else b""


@compiled
def move_and_note_all(
    table: Table, rules: Variation, action: int, log: np.ndarray, recall: np.ndarray, takings: np.ndarray
) -> None:
    if table.moves == 0:
        for seat in range(rules.players):
            takings[seat, 0] = 0
    row, stock_size = takings[table.turn], table.stock_size
    first = 1 + row[0]
    # Those that it may take are noted first, since a reshuffle on the way would overwrite them.
    for place in range(min(max(table.penalty, CAUGHT_DRAWS), stock_size) if action >= DRAW else 0):
        row[first + place] = table.stock[stock_size - 1 - place]
    move_and_recall(table, rules, action, log, recall)
    taken = np.int64(log[table.moves - 1].taken)
    for place in range(stock_size, taken):
        row[first + place] = table.stock[table.stock_size + taken - 1 - place]
    row[0] += taken
