"""Plays every deal out in every way, through the engine. Seat 0 leads."""

from typing import Any

import numpy as np

from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.cards import CARD_KINDS
from crazy_eights.envs.engine.deal import deal
from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import clear
from crazy_eights.envs.engine.play import move
from crazy_eights.envs.engine.state import GAME_OVER, Table, Variation
from crazy_eights.envs.engine.tokens import DEALT, DRAWN, KEY_FACTOR, MOVE, STARTER

SEATS = 2  # sequences 0 and 1 stand for each seat's having made no choice yet
DEALER = 1

STATE = np.dtype(
    [
        ("key", np.uint64),  # of the seat's tokens
        ("legal", np.int64),
        ("first", np.int32),  # its sequences start here, in the order of the actions
        ("parent", np.int32),  # the seat's latest sequence before it
        ("deal", np.int32),  # one that leads here, by this many choices
        ("depth", np.int16),
        ("level", np.int16),  # the seat's own choices before it
        ("seat", np.int8),
    ],
    align=True,
)
ENDING = np.dtype([("sequences", np.int32, SEATS), ("lead", np.float32)])  # seat 0's share of the win, less a half
TOTALS = np.dtype([(name, np.int64) for name in ("positions", "endings", "states", "sequences")])
FRAME = np.dtype(
    [
        ("keys", np.uint64, SEATS),
        ("sequences", np.int64, SEATS),  # the latest
        ("levels", np.int64, SEATS),
        ("untried", np.int64),
        ("action", np.int64),  # the one being tried, and its sequence
        ("sequence", np.int64),
    ]
)


@compiled
def deal_tables(tables: np.ndarray, variations: np.ndarray, deals: np.ndarray, dealer: int) -> None:
    for row in range(len(deals)):
        table = tables[row]
        table.stock_size, table.dealer, table.winners = len(deals[row]), dealer, 0
        clear(table.scores)
        for place, card in enumerate(deals[row]):
            table.stock[table.stock_size - 1 - place] = card
        deal(table, variations[0])


@compiled
def walk(
    variations: np.ndarray, deals: np.ndarray, stack: tuple[Any, ...], found: tuple[Any, ...], totals: Any, most: int
) -> None:
    """Fill `found`, or only count if its arrays are empty. It stops at `most` positions, or when they are full."""
    (tables, frames), (states, _, _, endings), rules, total = stack, found, variations[0], totals[0]
    total.sequences = SEATS
    for number in range(len(deals)):
        deal_tables(tables, variations, deals[number : number + 1], DEALER)
        _begin(tables[0], frames[0])
        depth, has_arrived = 0, True
        while depth >= 0:
            table, frame = tables[depth], frames[depth]
            if has_arrived:
                if total.positions == most or total.states == len(states) > 0:
                    return
                total.positions += 1
                while count(table.legal) == 1:
                    _move(table, rules, lowest(table.legal), frame.keys)
                frame.untried = table.legal
                if table.phase == GAME_OVER:
                    _note_ending(table, frame, endings, total)
                elif len(states):
                    frame.sequence = _first_sequence(table, frames[: depth + 1], number, found, total) - 1
            has_arrived = frame.untried != 0
            if has_arrived:
                frame.action, frame.untried = lowest(frame.untried), frame.untried & frame.untried - 1
                frame.sequence += 1
                tables[depth + 1], frames[depth + 1] = table, frame
                frames[depth + 1].sequences[table.player] = frame.sequence
                frames[depth + 1].levels[table.player] += 1
                _move(tables[depth + 1], rules, frame.action, frames[depth + 1].keys)
            depth += 1 if has_arrived else -1


@inlined
def _see(keys: np.ndarray, seat: int, token: int) -> None:
    keys[seat] = keys[seat] * np.uint64(KEY_FACTOR) + np.uint64(token)


@inlined
def _begin(table: Table, frame: Any) -> None:
    for seat in range(SEATS):
        frame.keys[seat], frame.sequences[seat], frame.levels[seat] = 0, seat, 0
        for card in range(CARD_KINDS):
            for _ in range(table.hands[seat, card]):
                _see(frame.keys, seat, DEALT + card)
        _see(frame.keys, seat, STARTER + table.starter)


@compiled
def _move(table: Table, rules: Variation, action: int, keys: np.ndarray) -> None:
    mover, taker, stock_size = table.player, table.turn, table.stock_size
    move(table, rules, action)
    for seat in range(SEATS):
        _see(keys, seat, MOVE + ACTIONS * (mover != seat) + action)
    for place in range(stock_size - 1, table.stock_size - 1, -1):
        _see(keys, taker, DRAWN + table.stock[place])


@inlined
def _note_ending(table: Table, frame: Any, endings: np.ndarray, total: Any) -> None:
    if len(endings):
        ending = endings[total.endings]
        ending.sequences[0], ending.sequences[1] = frame.sequences[0], frame.sequences[1]
        ending.lead = has(table.winners, 0) / count(table.winners) - 0.5
    total.endings += 1


@inlined
def _first_sequence(table: Table, frames: np.ndarray, deal: int, found: tuple[Any, ...], total: Any) -> int:
    """Of the state that the last frame is at. `slots` is a hash table of one more than each state's number."""
    (states, paths, slots, _), frame = found, frames[-1]
    key = frame.keys[table.player]
    slot = np.int64((key * np.uint64(KEY_FACTOR)) >> np.uint64(32)) & len(slots) - 1
    while slots[slot] and states[slots[slot] - 1].key != key:
        slot = slot + 1 & len(slots) - 1
    if not slots[slot]:
        state = states[total.states]
        state.key, state.legal, state.seat, state.deal = key, table.legal, table.player, deal
        state.first, state.parent, state.depth = total.sequences, frame.sequences[table.player], len(frames) - 1
        state.level = frame.levels[table.player]
        for depth in range(state.depth):
            paths[total.states, depth] = frames[depth].action
        total.states += 1
        total.sequences += count(table.legal)
        slots[slot] = total.states
    return states[slots[slot] - 1].first
