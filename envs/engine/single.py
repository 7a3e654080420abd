"""The engine's entry points for one table.

They take arrays of one record, because Numba takes ten times longer to accept a bare record from Python.
"""

import numpy as np

from crazy_eights.envs.engine.deal import deal, prepare_game
from crazy_eights.envs.engine.history_tokens import move_and_note_all, tokenize_deal
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.play import move_and_log
from crazy_eights.envs.engine.replay import lay_out, retrace, retrace_move
from crazy_eights.envs.engine.scoring import add_rewards


@compiled
def prepare_one(tables: np.ndarray, variations: np.ndarray, seed: int) -> None:
    prepare_game(tables[0], variations[0], seed)


@compiled
def deal_one(tables: np.ndarray, variations: np.ndarray, tokens: np.ndarray) -> None:
    deal(tables[0], variations[0])
    tokenize_deal(tables[0], variations[0], tokens)


@compiled
def add_rewards_of_one(tables: np.ndarray, variations: np.ndarray, kind: int, rewards: np.ndarray) -> None:
    add_rewards(tables[0], variations[0], kind, rewards)


@compiled
def move_one(tables: np.ndarray, variations: np.ndarray, action: int, log: np.ndarray) -> int:
    """Returns the table's phase."""
    move_and_log(tables[0], variations[0], action, log)
    return tables[0].phase


@compiled
def move_one_and_note_all(
    tables: np.ndarray, variations: np.ndarray, log: np.ndarray, tokens: np.ndarray, drawn: np.ndarray, action: int
) -> int:
    move_and_note_all(tables[0], variations[0], action, log, tokens, drawn)
    return tables[0].phase


@compiled
def tokenize_one_deal(tables: np.ndarray, variations: np.ndarray, tokens: np.ndarray) -> None:
    tokenize_deal(tables[0], variations[0], tokens)


@compiled
def retrace_one_move(tables: np.ndarray, variations: np.ndarray, seat: int, action: int, log: np.ndarray) -> bool:
    return retrace_move(tables[0], variations[0], seat, action, log)


@compiled
def rebuild_one(
    tables: np.ndarray, variations: np.ndarray, log: np.ndarray, hand: np.ndarray, facts: tuple[int, int, int]
) -> None:
    """`retrace` and then `lay_out`."""
    table, rules = tables[0], variations[0]
    seat, hand_number, drawn = facts
    retrace(table, rules, log)
    table.hand_number, table.drawn = hand_number, drawn
    lay_out(table, rules, seat, hand)
