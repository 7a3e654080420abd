"""Rebuilds a table from a hand's public moves alone, by playing them through the engine."""

import numpy as np

from crazy_eights.envs.cards import CARD_KINDS, JOKER
from crazy_eights.envs.engine.deal import deal
from crazy_eights.envs.engine.legal import legal_actions
from crazy_eights.envs.engine.native.bits import has
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import clear
from crazy_eights.envs.engine.play import move_and_log
from crazy_eights.envs.engine.state import NO_CARD, TURN, Table, Variation
from crazy_eights.envs.engine.stock import give


@compiled
def retrace(table: Table, rules: Variation, log: np.ndarray) -> int:
    """Deal under `table.dealer` and `table.starter`, and play the log, whose other columns are filled in.

    A table without a starter is played on from where it stands. Returns how many moves were possible. The hands have
    the right sizes, but what is in them means nothing.
    """
    if table.starter != NO_CARD:
        table.stock_size = rules.deck_size
        for place in range(rules.deck_size):
            table.stock[place] = table.starter
        deal(table, rules)
    for number in range(len(log)):
        seat, action = np.int64(log[number].seat), np.int64(log[number].action)
        if not retrace_move(table, rules, seat, action, log):  # type: ignore[arg-type]
            return number
    return len(log)


@compiled
def retrace_move(table: Table, rules: Variation, seat: int, action: int, log: np.ndarray) -> bool:
    """Play it and log it, if any hand would let that seat do so."""
    if seat != table.player or not _make_legal(table, rules, action):
        return False
    move_and_log(table, rules, action, log)
    return True


@inlined
def _make_legal(table: Table, rules: Variation, action: int) -> bool:
    """Let the player hold just what suits `action`, and say whether that makes it legal."""
    seat = table.player
    table.held[seat] = 0
    if action <= JOKER and table.pile[action] < rules.copies[action]:
        table.held[seat] = 1 << action
        table.hands[seat, action] = 1
        if table.phase == TURN and table.draws:
            table.drawn = action
    return has(legal_actions(table, rules), action)


@compiled
def lay_out(table: Table, rules: Variation, seat: int, hand: np.ndarray) -> None:
    """Give `seat` its hand (copies by card) and the other cards to the others and the stock, in deck order."""
    clear(table.hands)
    clear(table.held)
    unseen = 0
    for card in range(CARD_KINDS):
        table.hands[seat, card] = hand[card]
        table.held[seat] |= (hand[card] > 0) << card
        for _ in range(rules.copies[card] - table.pile[card] - hand[card]):
            table.stock[unseen] = card
            unseen += 1
    for other in range(rules.players):
        if other != seat:
            size, table.sizes[other] = table.sizes[other], 0
            for _ in range(size):
                unseen -= 1
                give(table, other, np.int64(table.stock[unseen]))  # type: ignore[arg-type]
    table.legal = legal_actions(table, rules)
