"""What a hand's public moves prove about where each card was.

Number the cards in the order in which they leave the stock, and call each number a slot. Everyone saw who got
each slot, but not what was in it. The rules confine a card to a range of each seat's slots: it arrived after the
reshuffle that brought it back, after the seat last showed that it lacked it, and before it was played. Under
`must_play`, single slots are barred too: a card that was drawn and kept did not fit.
"""

from typing import Any, NamedTuple

import numpy as np

from crazy_eights.envs.actions import DRAW, PASS
from crazy_eights.envs.cards import CARD_KINDS, JOKER, MAX_PLAYERS
from crazy_eights.envs.engine.history import could_be
from crazy_eights.envs.engine.legal import legal_actions, playable
from crazy_eights.envs.engine.native.bits import has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import clear
from crazy_eights.envs.engine.play import move
from crazy_eights.envs.engine.replay import retrace
from crazy_eights.envs.engine.state import CALLING, CATCHING, MUST_PLAY, Table, Variation

STOCK = MAX_PLAYERS  # the owner of the slots still to be drawn, and of the face-down discards
NEVER = 2**31 - 1
MOST_COPIES = 4  # jokers, with two decks

SLOT = np.dtype(
    [
        ("owner", np.int32),
        ("arrived", np.int32),  # the first move at which the owner had it
        ("piece", np.int32),
        ("barred", np.int64),  # the set of cards that it cannot hold
    ],
    align=True,
)

# One card's way from the stock to the discard pile. A card that is reshuffled becomes a new piece.
PIECE = np.dtype(
    [
        ("card", np.int32),
        ("played", np.int32),  # the move, or NEVER
        ("earliest", np.int32, MAX_PLAYERS + 1),  # by owner, the first slot that it can be in, or NEVER
        ("stop", np.int32),  # it is in a slot before this one
        ("slot", np.int32),
    ]
)

COUNTS = np.dtype(
    [
        ("slots", np.int64),  # how many of each have been noted
        ("pieces", np.int64),
        ("choices", np.int64),
        ("stock_start", np.int64),  # the slots that the latest shuffle filled
        ("stock_stop", np.int64),
        ("was_stuck", np.int64),  # the latest move was legal only without a card to play
        ("draw_rate", np.float64),  # if not zero, players have no style, and draw by choice this often
        # The copies of each card that are not on the pile, oldest first, and the slots that their shuffles filled
        ("copies", np.int64, CARD_KINDS),
        ("starts", np.int64, (CARD_KINDS, MOST_COPIES)),
        ("stops", np.int64, (CARD_KINDS, MOST_COPIES)),
        ("lacked", np.int64, (MAX_PLAYERS + 1, CARD_KINDS)),  # none of the seat's slots before this held the card
    ]
)


class Constraints(NamedTuple):
    slots: np.ndarray
    pieces: np.ndarray
    choices: np.ndarray  # the tables at which other seats last had a say, with empty hands
    log: np.ndarray
    counts: np.ndarray  # one


@compiled
def gather_constraints(table: Table, rules: Variation, seat: int, hand: np.ndarray, constraints: Constraints) -> None:
    """Fill `constraints` from its log, as `seat` sees it. `table` is the view's first, and is overwritten."""
    counts = constraints.counts[0]
    retrace(table, rules, constraints.log[:0])
    counts.stock_stop = rules.deck_size - table.pile_size
    for card in range(CARD_KINDS):
        _bring_in(counts, card, rules.copies[card] - table.pile[card])
    for owner in range(rules.players):
        _add_slots(constraints, owner, np.int64(table.sizes[owner]), 0)  # type: ignore[arg-type]
        for card in range(CARD_KINDS if owner != seat else 0):  # what a position knows without any events
            could = could_be(table, rules, owner, card)
            if could < table.sizes[owner]:
                counts.lacked[owner, card] = counts.slots - could
    was_reshuffled = table.recycled.any()

    for entry in constraints.log:
        owner, action = table.turn, np.int64(entry.action)
        _note_move(table, rules, seat, action, constraints)  # type: ignore[arg-type]
        if entry.reshuffled:
            _note_reshuffle(table, counts)
        move(table, rules, action)  # type: ignore[arg-type]
        _add_slots(constraints, owner, np.int64(entry.taken), table.moves)  # type: ignore[arg-type]

    for card in range(CARD_KINDS):
        for _ in range(hand[card]):
            _add_known_piece(constraints, seat, card, NEVER)
    for card in range(CARD_KINDS):
        for copy in range(counts.copies[card]):
            piece = _add_piece(constraints, card, NEVER, counts.stops[card, copy])
            for owner in range(STOCK + 1):
                if owner != seat:
                    piece.earliest[owner] = max(counts.starts[card, copy], counts.lacked[owner, card])
            if was_reshuffled and copy >= table.recycled[card]:
                piece.earliest[STOCK] = NEVER
    _add_slots(constraints, STOCK, table.stock_size + table.face_down, NEVER)


@inlined
def _note_move(table: Table, rules: Variation, seat: int, action: int, constraints: Constraints) -> None:
    counts, player = constraints.counts[0], table.player
    table.held[player] = cards = playable(table, rules)  # to ask whether the action is legal with a card to play
    if rules.drawn_card == MUST_PLAY and table.draws:
        table.drawn = lowest(~cards)  # one that leaves every move open
        if table.moves:
            constraints.slots[counts.slots - 1].barred = cards & ~(1 << action)
    is_stuck = action in (DRAW, PASS) and not has(legal_actions(table, rules), action)
    had_to_play, counts.was_stuck = counts.was_stuck and 0 < table.draws < rules.max_draws, is_stuck
    if is_stuck:
        while cards:
            counts.lacked[player, lowest(cards)] = counts.slots
            cards &= cards - 1
    elif player != seat and table.phase not in (CALLING, CATCHING) and not had_to_play and len(constraints.choices):
        place = counts.choices % len(constraints.choices)
        constraints.choices[place] = table
        clear(constraints.choices[place].hands)
        clear(constraints.choices[place].held)
        counts.choices += 1
    if action <= JOKER:
        piece = _add_known_piece(constraints, player, action, table.moves)
        if table.draws >= rules.max_draws and table.moves:  # only the card just drawn may be played
            piece.earliest[player] = max(piece.earliest[player], counts.slots - 1)


@inlined
def _note_reshuffle(table: Table, counts: Any) -> None:
    """Just before it. Any unseen card may have lain face down, and so come back with the known discards."""
    counts.stock_start = counts.stock_stop - table.face_down
    counts.stock_stop += table.pile_size - 1
    for card in range(CARD_KINDS):
        for copy in range(counts.copies[card] if table.face_down else 0):
            counts.stops[card, copy] = counts.stock_stop
        _bring_in(counts, card, table.pile[card] - np.int64(card == table.top))
    if table.face_down:
        counts.stock_start = 0  # nobody can count what that shuffle took


@compiled
def _bring_in(counts: Any, card: int, copies: int) -> None:
    for _ in range(copies):
        counts.starts[card, counts.copies[card]] = counts.stock_start
        counts.stops[card, counts.copies[card]] = counts.stock_stop
        counts.copies[card] += 1


@compiled
def _add_slots(constraints: Constraints, owner: int, number: int, arrived: int) -> None:
    counts = constraints.counts[0]
    for _ in range(number):
        slot = constraints.slots[counts.slots]
        slot.owner, slot.arrived = owner, arrived
        counts.slots += 1


@inlined
def _add_known_piece(constraints: Constraints, owner: int, card: int, played: int) -> Any:
    """A card that `owner` is seen to have. It could be any copy, so the others' ranges widen too."""
    counts = constraints.counts[0]
    counts.copies[card] -= 1
    others = counts.copies[card]
    piece = _add_piece(constraints, card, played, min(counts.stops[card, others], counts.slots))
    piece.earliest[owner] = max(counts.starts[card, 0], counts.lacked[owner, card])
    for copy in range(others):
        counts.stops[card, copy] = counts.stops[card, copy + 1]
    return piece


@inlined
def _add_piece(constraints: Constraints, card: int, played: int, stop: int) -> Any:
    counts = constraints.counts[0]
    piece = constraints.pieces[counts.pieces]
    counts.pieces += 1
    piece.card, piece.played, piece.stop = card, played, stop
    for owner in range(STOCK + 1):
        piece.earliest[owner] = NEVER
    return piece
