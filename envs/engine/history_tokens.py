"""Writes what each seat sees. It lies beside the table, so that it costs nothing to go without it.

A table's `tokens` have a row for each seat: its hand as it last saw it, how many tokens it has had from its last
decision on, and then its latest tokens, the newest last. So do its `drawn_cards`, which only views need: how many cards
the seat has taken in this hand, and then those cards.
"""

import numpy as np

from crazy_eights.envs.actions import ACTIONS, DRAW
from crazy_eights.envs.cards import CARD_KINDS, JOKER, MAX_CARDS
from crazy_eights.envs.engine.native.bits import count, has
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import clear, shift
from crazy_eights.envs.engine.play import CAUGHT_DRAWS, move, move_and_log
from crazy_eights.envs.engine.state import NO_CARD, NO_SEAT, Table, Variation
from crazy_eights.envs.engine.tokens import DEALT, DRAWN, MAX_HISTORY, MOVE, RESHUFFLE, STARTER, UNKNOWN_CARD

RECENT, FIRST_TOKEN = CARD_KINDS, CARD_KINDS + 1  # places in a row


def blank_tokens(tables: int, players: int, length: int) -> np.ndarray:
    """A length of zero gives arrays without rows, for which nothing is written."""
    return np.zeros((tables, players if length else 0, FIRST_TOKEN + length), np.int16)


def latest(tokens: np.ndarray, length: int) -> np.ndarray:
    return tokens[..., tokens.shape[-1] - length :]


def since_last_decision(tokens: np.ndarray, length: int) -> np.ndarray:
    """`latest`, with padding in place of all that came before the seat's last move that had an alternative."""
    return latest(tokens, length) * (np.arange(length, 0, -1) <= tokens[..., RECENT, None])


def without_past(tokens: np.ndarray) -> np.ndarray:
    """A copy of whole rows, with only those tokens."""
    recent = since_last_decision(tokens, tokens.shape[-1] - FIRST_TOKEN)
    return np.concatenate([tokens[..., :FIRST_TOKEN], recent], -1)


@compiled
def tokenize_deal(table: Table, rules: Variation, tokens: np.ndarray) -> None:
    """Begin a hand in which nobody has moved. The dealt cards come sorted."""
    clear(tokens)
    for seat in range(rules.players):
        _push_new_cards(table, seat, tokens[seat], DEALT)
        _push(tokens[seat], STARTER + table.starter)


@compiled
def move_and_tokenize(table: Table, rules: Variation, action: int, log: np.ndarray, tokens: np.ndarray) -> None:
    """`move`, and into the log too unless that is empty."""
    mover, owner, reshuffles = table.player, table.turn, table.reshuffles
    if count(table.legal) > 1:
        tokens[mover, RECENT] = 0
    if len(log):
        move_and_log(table, rules, action, log)
    else:
        move(table, rules, action)
    for seat in range(rules.players):
        _push_move(rules, tokens[seat], seat, mover, action, table.reshuffles > reshuffles)
    if action <= JOKER:
        tokens[owner, action] -= 1
    elif action >= DRAW:
        _push_new_cards(table, owner, tokens[owner], DRAWN)


@compiled
def tokenize_hand(
    table: Table, rules: Variation, log: np.ndarray, drawn_cards: np.ndarray, knowing: int, tokens: np.ndarray
) -> None:
    """All at once, from the hand's log and its drawn cards. Only the set of seats `knowing` works out its deal.

    A log does not say which moves were forced, so each counts as a decision.
    """
    clear(tokens)
    for seat in range(rules.players):
        row, taken = tokens[seat], drawn_cards[seat, 1 : 1 + drawn_cards[seat, 0]]
        if table.starter != NO_CARD:
            _push_deal(table, rules, seat, log, taken, has(knowing, seat), row)
        owner, used = seat if len(taken) > _taken_in_turns(log, seat) else NO_SEAT, 0
        for entry in log:
            if entry.action <= DRAW:  # otherwise any cards are a penalty for whoever played last
                owner = entry.seat
            row[RECENT] *= entry.seat != seat
            _push_move(rules, row, seat, np.int64(entry.seat), np.int64(entry.action), entry.reshuffled)  # type: ignore[arg-type]
            if owner == seat and entry.taken:
                for card in range(UNKNOWN_CARD + 1):
                    for place in range(used, used + entry.taken):
                        if taken[place] == card:
                            _push(row, DRAWN + card)
                used += entry.taken
        for card in range(CARD_KINDS):
            row[card] = table.hands[seat, card]


@inlined
def _taken_in_turns(log: np.ndarray, seat: int) -> int:
    """The cards that the seat took in turns that start in the log. A position may begin with the end of another."""
    cards, is_owner = 0, False
    for entry in log:
        if entry.action <= DRAW:
            is_owner = entry.seat == seat
        cards += entry.taken * is_owner
    return cards


@inlined
def _push_deal(
    table: Table, rules: Variation, seat: int, log: np.ndarray, taken: np.ndarray, is_known: bool, row: np.ndarray
) -> None:
    """What it holds and has played, less what it took."""
    for entry in log:
        if entry.seat == seat and entry.action <= JOKER:
            row[entry.action] -= 1
    for card in taken:
        if card == UNKNOWN_CARD:
            is_known = False
        else:
            row[card] += 1
    if is_known:
        _push_new_cards(table, seat, row, DEALT)
    for _ in range(0 if is_known else rules.hand_size):
        _push(row, DEALT + UNKNOWN_CARD)
    _push(row, STARTER + table.starter)


@inlined
def _push_move(rules: Variation, row: np.ndarray, seat: int, mover: int, action: int, reshuffled: bool) -> None:
    seats_up = mover - seat if mover >= seat else mover - seat + rules.players
    _push(row, MOVE + ACTIONS * seats_up + action)
    if reshuffled:
        _push(row, RESHUFFLE)


@compiled
def _push_new_cards(table: Table, seat: int, row: np.ndarray, kind: int) -> None:
    for card in range(CARD_KINDS):
        while row[card] < table.hands[seat, card]:
            row[card] += 1
            _push(row, kind + card)


@compiled
def _push(row: np.ndarray, token: int) -> None:
    shift(row[FIRST_TOKEN + 1 :], row[FIRST_TOKEN:-1])
    row[-1], row[RECENT] = token, min(row[RECENT] + 1, MAX_HISTORY)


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
