"""Writes what each seat sees as tokens. They lie beside the table, so that it costs nothing to go without them.

A table's recall has a row for each seat: its hand as it last saw it, and then its latest tokens, the newest last.
"""

import numpy as np

from crazy_eights.envs.actions import ACTIONS, DRAW
from crazy_eights.envs.cards import CARD_KINDS, JOKER
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import clear, shift
from crazy_eights.envs.engine.play import move, move_and_log
from crazy_eights.envs.engine.state import Table, Variation
from crazy_eights.envs.tokens import DEALT, DRAWN, MOVE, RESHUFFLE, STARTER, UNKNOWN_CARD


def blank_recalls(tables: int, players: int, length: int) -> np.ndarray:
    """A length of zero gives arrays without rows, for which nothing is written."""
    return np.zeros((tables, players if length else 0, CARD_KINDS + length), np.int16)


def latest(recall: np.ndarray, length: int) -> np.ndarray:
    return recall[..., recall.shape[-1] - length :]


@compiled
def recall_deal(table: Table, rules: Variation, recall: np.ndarray) -> None:
    """Begin a hand in which nobody has moved. The dealt cards come sorted."""
    clear(recall)
    for seat in range(rules.players):
        _notice_cards(table, seat, recall[seat], DEALT)
        _push(recall[seat], STARTER + table.starter)


@compiled
def move_and_recall(table: Table, rules: Variation, action: int, log: np.ndarray, recall: np.ndarray) -> None:
    """`move`, and into the log too unless that is empty."""
    mover, owner, reshuffles = table.player, table.turn, table.reshuffles
    if len(log):
        move_and_log(table, rules, action, log)
    else:
        move(table, rules, action)
    _tell_all(rules, recall, mover, action, table.reshuffles > reshuffles)
    if action <= JOKER:
        recall[owner, action] -= 1
    elif action >= DRAW:
        _notice_cards(table, owner, recall[owner], DRAWN)


@compiled
def recall_public_moves(table: Table, rules: Variation, log: np.ndarray, recall: np.ndarray) -> None:
    """From a log, which does not say what anybody was dealt or drew."""
    for seat in range(rules.players):
        for _ in range(rules.hand_size):
            _push(recall[seat], DEALT + UNKNOWN_CARD)
        _push(recall[seat], STARTER + table.starter)
        for card in range(CARD_KINDS):
            recall[seat, card] = table.hands[seat, card]
    owner = 0
    for entry in log:
        mover, action = np.int64(entry.seat), np.int64(entry.action)
        if action <= DRAW:  # otherwise any cards are a penalty for whoever played last
            owner = mover  # type: ignore[assignment]
        _tell_all(rules, recall, mover, action, entry.reshuffled)  # type: ignore[arg-type]
        for _ in range(entry.taken):
            _push(recall[owner], DRAWN + UNKNOWN_CARD)


@inlined
def _tell_all(rules: Variation, recall: np.ndarray, mover: int, action: int, reshuffled: bool) -> None:
    for seat in range(rules.players):
        seats_up = mover - seat if mover >= seat else mover - seat + rules.players
        _push(recall[seat], MOVE + ACTIONS * seats_up + action)
        if reshuffled:
            _push(recall[seat], RESHUFFLE)


@compiled
def _notice_cards(table: Table, seat: int, row: np.ndarray, kind: int) -> None:
    for card in range(CARD_KINDS):
        while row[card] < table.hands[seat, card]:
            row[card] += 1
            _push(row, kind + card)


@compiled
def _push(row: np.ndarray, token: int) -> None:
    shift(row[CARD_KINDS + 1 :], row[CARD_KINDS:-1])
    row[-1] = token
