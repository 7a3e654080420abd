"""What each action does. Nothing here checks that an action is legal: callers do."""

import numpy as np

from crazy_eights.envs.actions import CATCH, DRAW, NAME_SUIT, PASS
from crazy_eights.envs.cards import JOKER
from crazy_eights.envs.engine.history import note_kept, note_named, note_play, note_stuck
from crazy_eights.envs.engine.legal import legal_actions
from crazy_eights.envs.engine.native.bits import has
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.scoring import end_hand
from crazy_eights.envs.engine.state import (
    BLOCKED,
    CALLING,
    CATCH_RULE,
    CATCHING,
    CUT_SHORT,
    ENDS_TURN,
    HAND_OVER,
    MAU_RULE,
    MUST_PLAY,
    NO_CARD,
    SET,
    SUIT,
    SUIT_OF,
    TURN,
    WENT_OUT,
    Table,
    Variation,
)
from crazy_eights.envs.engine.stock import discard, take_card, take_penalty
from crazy_eights.envs.engine.turns import end_turn, seat_after, take_effect

CAUGHT_DRAWS, SILENT_MAU_DRAWS = 2, 1


@inlined
def move(table: Table, rules: Variation, action: int) -> None:
    """Apply one action. If it ends the hand, the hand is scored and the cards stay as they lie."""
    table.moves += 1
    if action <= JOKER:
        _play_card(table, rules, action)
    elif action == DRAW:
        _draw(table, rules)
    elif table.phase == TURN:
        _pass(table, rules)
    elif table.phase == SUIT:
        _name_suit(table, rules, action - NAME_SUIT)
    elif table.phase == SET:
        _after_the_cards(table, rules)
    elif table.phase == CALLING:
        _call_or_keep_silent(table, rules, action)
    else:
        _catch_or_let_go(table, rules, action)

    if table.phase < HAND_OVER:
        if table.moves >= rules.max_moves:
            end_hand(table, rules, CUT_SHORT)
        elif table.passes >= rules.players:
            end_hand(table, rules, BLOCKED)
    table.legal = legal_actions(table, rules)


@compiled
def move_and_log(table: Table, rules: Variation, action: int, log: np.ndarray) -> None:
    """`move`, written into the hand's log of `LOGGED_MOVE`s as everyone saw it."""
    entry = log[table.moves]
    entry.seat, entry.action = table.player, action
    owner, reshuffles = table.turn, table.reshuffles  # only the seat whose turn it is ever takes cards
    size = np.int64(table.sizes[owner])
    move(table, rules, action)
    entry.taken = max(table.sizes[owner] - size, 0)
    entry.reshuffled = table.reshuffles > reshuffles


@inlined
def _play_card(table: Table, rules: Variation, card: int) -> None:
    note_play(table, rules, card)
    if table.phase == SET:
        table.set_cards[table.set_size] = table.top
        table.set_size += 1
    discard(table, table.turn, card)
    if card != JOKER:
        table.suit = SUIT_OF[card]
    table.passes = table.draws = 0
    table.drawn = NO_CARD
    if rules.sets and table.sizes[table.turn] and not has(rules.wild, card):
        table.phase = SET
    else:
        _after_the_cards(table, rules)


@inlined
def _after_the_cards(table: Table, rules: Variation) -> None:
    left = table.sizes[table.turn]
    if (rules.last_card == CATCH_RULE and left == 1) or (rules.last_card == MAU_RULE and left <= 1):
        table.phase = CALLING
    else:
        _after_the_call(table, rules)


@inlined
def _call_or_keep_silent(table: Table, rules: Variation, action: int) -> None:
    if action == PASS and rules.last_card == CATCH_RULE:
        table.phase = CATCHING
        table.player = seat_after(rules, table.turn, table.direction)
        return
    if action == PASS:
        take_penalty(table, rules, table.turn, SILENT_MAU_DRAWS)
    _after_the_call(table, rules)


@inlined
def _catch_or_let_go(table: Table, rules: Variation, action: int) -> None:
    if action == CATCH:
        take_penalty(table, rules, table.turn, CAUGHT_DRAWS)
        table.player = table.turn
    else:
        table.player = seat_after(rules, table.player, table.direction)
        if rules.teams and table.player != table.turn:  # a partner is not asked
            table.player = seat_after(rules, table.player, table.direction)
    if table.player == table.turn:
        _after_the_call(table, rules)


@inlined
def _after_the_call(table: Table, rules: Variation) -> None:
    if table.sizes[table.turn] == 0:
        end_hand(table, rules, WENT_OUT)
    elif has(rules.wild, table.top):
        table.phase = SUIT
    else:
        take_effect(table, rules)


@inlined
def _name_suit(table: Table, rules: Variation, suit: int) -> None:
    table.suit = suit
    note_named(table)
    take_effect(table, rules)


@inlined
def _draw(table: Table, rules: Variation) -> None:
    table.passes = 0
    if table.penalty:
        take_penalty(table, rules, table.turn, table.penalty)
        table.penalty = 0
        if rules.penalty_ends_turn:
            end_turn(table, rules)
    else:
        note_stuck(table, rules)
        table.drawn = take_card(table, rules, table.turn)
        table.draws += 1
        if rules.drawn_card == ENDS_TURN:
            end_turn(table, rules)


@inlined
def _pass(table: Table, rules: Variation) -> None:
    if table.draws >= rules.max_draws and rules.drawn_card != MUST_PLAY:
        note_kept(table)
    else:
        note_stuck(table, rules)
    table.passes += table.draws == 0
    end_turn(table, rules)
