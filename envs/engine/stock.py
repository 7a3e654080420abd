"""Moving cards between the stock, the hands and the discard pile."""

import numpy as np

from crazy_eights.envs.cards import CARD_KINDS
from crazy_eights.envs.engine.history import note_card_taken, note_reshuffle
from crazy_eights.envs.engine.legal import can_draw
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import copy
from crazy_eights.envs.engine.rng import shuffle
from crazy_eights.envs.engine.state import Table, Variation


@inlined
def give(table: Table, seat: int, card: int) -> None:
    table.hands[seat, card] += 1
    table.held[seat] |= 1 << card
    table.sizes[seat] += 1


@inlined
def discard(table: Table, seat: int, card: int) -> None:
    table.hands[seat, card] -= 1
    table.held[seat] ^= (table.hands[seat, card] == 0) << card
    table.sizes[seat] -= 1
    table.pile[card] += 1
    table.pile_size += 1
    table.top = card


@inlined
def turn_up(table: Table) -> int:
    table.stock_size -= 1
    return np.int64(table.stock[table.stock_size])  # type: ignore[return-value]


@inlined
def take_card(table: Table, rules: Variation, seat: int) -> int:
    if table.stock_size == 0:
        reshuffle(table, rules)
    card = turn_up(table)
    give(table, seat, card)
    note_card_taken(table, seat)
    return card


@compiled
def take_penalty(table: Table, rules: Variation, seat: int, cards: int) -> None:
    """Cards that cannot be drawn are forgiven."""
    while cards > 0 and can_draw(table, rules):
        take_card(table, rules, seat)
        cards -= 1


@compiled
def reshuffle(table: Table, rules: Variation) -> None:
    size = table.pile_size - 1 + table.face_down
    if table.face_down:  # `recycled` would give those cards away, so nobody is told what goes back
        _gather_discards(table, rules)
    else:
        table.pile[table.top] -= 1
        copy(table.pile, table.recycled)
        note_reshuffle(table, rules)
    stacked_from = len(table.stock) - size
    for card in range(CARD_KINDS):
        for _ in range(table.pile[card]):
            table.stock[table.stock_size] = table.stock[stacked_from + table.stock_size] if table.is_stacked else card
            table.stock_size += 1
        table.pile[card] = 0
    table.pile[table.top] = table.pile_size = 1
    table.stock_size, table.face_down = size, 0
    if not table.is_stacked:
        shuffle(table.card_stream, table.stock, table.stock_size)
    table.is_stacked = False
    table.reshuffles += 1


@inlined
def _gather_discards(table: Table, rules: Variation) -> None:
    """With the stock empty, those under the top card are all that nobody holds."""
    for card in range(CARD_KINDS):
        copies = np.int64(rules.copies[card]) - (card == table.top)
        for seat in range(rules.players):
            copies -= table.hands[seat, card]
        table.pile[card] = max(copies, 0)  # the hands of a retraced table mean nothing
