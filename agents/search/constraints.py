"""What a hand's public moves prove about where each card was.

Number the cards in the order in which they leave the stock, and call each number a slot. Everyone saw who got
each slot, but not what was in it. The rules confine a card to a range of each seat's slots: it arrived after the
reshuffle that brought it back, after the seat last showed that it lacked it, and before it was played.
"""

from typing import Any, NamedTuple

import numpy as np

from crazy_eights.envs.actions import DRAW, PASS
from crazy_eights.envs.cards import CARD_KINDS, JOKER, MAX_PLAYERS
from crazy_eights.envs.engine.legal import playable
from crazy_eights.envs.engine.native.bits import has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import clear
from crazy_eights.envs.engine.play import move
from crazy_eights.envs.engine.replay import retrace
from crazy_eights.envs.engine.state import COULD_SUIT, SUIT, SUIT_OF, TURN, Table, Variation

STOCK = MAX_PLAYERS  # the owner of the slots still to be drawn, and of the face-down discards
NEVER = 2**31 - 1
MOST_COPIES = 4  # jokers, with two decks

SLOT = np.dtype(
    [
        ("owner", np.int32),
        ("arrived", np.int32),  # the first move at which the owner had it
        ("piece", np.int32),
    ]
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

LEDGER = np.dtype(
    [
        ("slots", np.int64),  # how many of each have been noted
        ("pieces", np.int64),
        ("choices", np.int64),
        ("stock_start", np.int64),  # the slots that the latest shuffle filled
        ("stock_stop", np.int64),
        ("reluctance", np.float64),  # if not zero, players have no style, and this is how likely a draw by choice is
        # The copies of each card that are not on the pile, oldest first, and the slots that their shuffles filled
        ("copies", np.int64, CARD_KINDS),
        ("starts", np.int64, (CARD_KINDS, MOST_COPIES)),
        ("stops", np.int64, (CARD_KINDS, MOST_COPIES)),
        ("lacked", np.int64, (MAX_PLAYERS + 1, CARD_KINDS)),  # none of the seat's slots before this held the card
    ]
)


class Clues(NamedTuple):
    slots: np.ndarray
    pieces: np.ndarray
    choices: np.ndarray  # the tables at which other seats last had a say, with empty hands
    log: np.ndarray
    ledgers: np.ndarray  # one


@compiled
def gather_clues(table: Table, rules: Variation, seat: int, hand: np.ndarray, clues: Clues) -> None:
    """Fill `clues` from its log, as `seat` sees it. `table` is the view's first, and is overwritten."""
    ledger = clues.ledgers[0]
    retrace(table, rules, clues.log[:0])
    ledger.stock_stop = rules.deck_size - table.pile_size
    for card in range(CARD_KINDS):
        _bring_in(ledger, card, rules.copies[card] - table.pile[card])
    for owner in range(rules.players):
        _add_slots(clues, owner, np.int64(table.sizes[owner]), 0)  # type: ignore[arg-type]
        for card in range(JOKER):
            if table.history[owner, COULD_SUIT + SUIT_OF[card]] == 0 and not has(rules.wild, card):
                ledger.lacked[owner, card] = ledger.slots

    for entry in clues.log:
        owner, action = table.turn, np.int64(entry.action)
        _note_move(table, rules, seat, action, clues)  # type: ignore[arg-type]
        if entry.reshuffled:
            _note_reshuffle(table, ledger)
        move(table, rules, action)  # type: ignore[arg-type]
        _add_slots(clues, owner, np.int64(entry.taken), table.moves)  # type: ignore[arg-type]

    for card in range(CARD_KINDS):
        for _ in range(hand[card]):
            _add_known_piece(clues, seat, card, NEVER)
    for card in range(CARD_KINDS):
        for copy in range(ledger.copies[card]):
            piece = _add_piece(clues, card, NEVER, ledger.stops[card, copy])
            for owner in range(STOCK + 1):
                if owner != seat:
                    piece.earliest[owner] = max(ledger.starts[card, copy], ledger.lacked[owner, card])
    _add_slots(clues, STOCK, table.stock_size + table.face_down, NEVER)


@inlined
def _note_move(table: Table, rules: Variation, seat: int, action: int, clues: Clues) -> None:
    ledger, player = clues.ledgers[0], table.player
    in_free_turn = table.phase == TURN and not table.penalty and table.draws < rules.max_draws
    had_to_play = in_free_turn and table.draws > 0 and not rules.voluntary_draw
    if in_free_turn and (action == PASS or (action == DRAW and not rules.voluntary_draw)):
        cards = playable(table, rules)
        while cards:
            ledger.lacked[player, lowest(cards)] = ledger.slots
            cards &= cards - 1
    elif player != seat and table.phase <= SUIT and not had_to_play and len(clues.choices):
        place = ledger.choices % len(clues.choices)
        clues.choices[place] = table
        clear(clues.choices[place].hands)
        clear(clues.choices[place].held)
        ledger.choices += 1
    if action <= JOKER:
        piece = _add_known_piece(clues, player, action, table.moves)
        if table.draws >= rules.max_draws and table.moves:  # only the card just drawn may be played
            piece.earliest[player] = max(piece.earliest[player], ledger.slots - 1)


@inlined
def _note_reshuffle(table: Table, ledger: Any) -> None:
    """Just before it. Any unseen card may have lain face down, and so come back with the known discards."""
    ledger.stock_start = ledger.stock_stop - table.face_down
    ledger.stock_stop += table.pile_size - 1
    for card in range(CARD_KINDS):
        for copy in range(ledger.copies[card] if table.face_down else 0):
            ledger.stops[card, copy] = ledger.stock_stop
        _bring_in(ledger, card, table.pile[card] - np.int64(card == table.top))
    if table.face_down:
        ledger.stock_start = 0  # nobody can count what that shuffle took


@compiled
def _bring_in(ledger: Any, card: int, copies: int) -> None:
    for _ in range(copies):
        ledger.starts[card, ledger.copies[card]] = ledger.stock_start
        ledger.stops[card, ledger.copies[card]] = ledger.stock_stop
        ledger.copies[card] += 1


@compiled
def _add_slots(clues: Clues, owner: int, number: int, arrived: int) -> None:
    ledger = clues.ledgers[0]
    for _ in range(number):
        slot = clues.slots[ledger.slots]
        slot.owner, slot.arrived = owner, arrived
        ledger.slots += 1


@inlined
def _add_known_piece(clues: Clues, owner: int, card: int, played: int) -> Any:
    """A card that `owner` is seen to have. It could be any copy, so the others' ranges widen too."""
    ledger = clues.ledgers[0]
    ledger.copies[card] -= 1
    others = ledger.copies[card]
    piece = _add_piece(clues, card, played, min(ledger.stops[card, others], ledger.slots))
    piece.earliest[owner] = max(ledger.starts[card, 0], ledger.lacked[owner, card])
    for copy in range(others):
        ledger.stops[card, copy] = ledger.stops[card, copy + 1]
    return piece


@inlined
def _add_piece(clues: Clues, card: int, played: int, stop: int) -> Any:
    ledger = clues.ledgers[0]
    piece = clues.pieces[ledger.pieces]
    ledger.pieces += 1
    piece.card, piece.played, piece.stop = card, played, stop
    for owner in range(STOCK + 1):
        piece.earliest[owner] = NEVER
    return piece
