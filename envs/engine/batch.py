"""What the loops over many tables share."""

import numpy as np

from crazy_eights.common.buffers import CACHE_LINE
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.cards import CARD_KINDS
from crazy_eights.envs.engine.deal import start_game
from crazy_eights.envs.engine.native.bits import has
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import prefetcher
from crazy_eights.envs.engine.rng import any_of
from crazy_eights.envs.engine.state import HISTORY_SIZE, TABLE, Table

LOOK_AHEAD = 3  # tables
NO_ACTION = -1
HANDS_AT, HISTORY_AT = (TABLE.fields[name][1] for name in ("hands", "history"))  # type: ignore[index]
_prefetch_two_seats = prefetcher(
    range(HANDS_AT + 2 * CARD_KINDS + CACHE_LINE), range(HISTORY_AT, HISTORY_AT + 2 * HISTORY_SIZE + CACHE_LINE)
)
_prefetch_next_line = prefetcher(range(CACHE_LINE, CACHE_LINE + 1))  # a seat's row is shorter than a line


@compiled
def first_illegal(legal: np.ndarray, actions: np.ndarray) -> int:
    """The first place where an action is not in its legal set, or -1."""
    for index in range(len(actions)):
        if not (0 <= actions[index] < ACTIONS and has(legal[index], actions[index])):
            return index
    return -1


@compiled
def start_tables(start: int, stop: int, tables: np.ndarray, variations: np.ndarray, seeds: np.ndarray) -> None:
    for index in range(start, stop):
        start_game(tables[index], variations[tables[index].variation], seeds[index])


@compiled
def sample_actions(legal: np.ndarray, stream: np.ndarray, actions: np.ndarray) -> None:
    for index in range(len(legal)):
        actions[index] = any_of(stream, legal[index])


@inlined
def fetch_ahead(table: Table, players: int) -> None:
    """Ask for what a move will read, so that it has arrived from memory when the table's turn comes."""
    _prefetch_two_seats(table)
    for seat in range(2, players):
        _prefetch_next_line(table.hands[seat])
        _prefetch_next_line(table.history[seat])
