"""The compiled loop of an arena: bots and forced moves play on until Python has something to decide."""

from typing import Any

import numpy as np

from crazy_eights.agents.arena.draw_luck import KINDS_OF_LUCK, note_draw
from crazy_eights.agents.bots.choice import EXTERNAL, LEARNER, choose, lapses
from crazy_eights.agents.play_style import without_draw_by_choice
from crazy_eights.envs.actions import DRAW, PASS
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.envs.engine.batch import LOOK_AHEAD, NO_ACTION, fetch_ahead
from crazy_eights.envs.engine.deal import next_hand, start_game
from crazy_eights.envs.engine.history_tokens import move_and_note_all, move_and_tokenize, tokenize_deal, tokenize_hand
from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import clear
from crazy_eights.envs.engine.play import move
from crazy_eights.envs.engine.rng import seed_after
from crazy_eights.envs.engine.scoring import add_rewards
from crazy_eights.envs.engine.state import (
    BLOCKED,
    CUT_SHORT,
    GAME_OVER,
    HAND_OVER,
    NO_CARD,
    NO_SEAT,
    SUIT,
    TURN,
    Table,
    Variation,
)
from crazy_eights.envs.layout import observe, prefetch_observation

NOBODY = NEXT_SEED = -1
CALLER = 0  # the place among an arena's players to which a seat goes when its patience runs out

SEATING = np.dtype(
    [
        ("lineup", np.int16, MAX_PLAYERS),  # who sits in each seat, as a place in the arena's players
        ("owed", np.float32, MAX_PLAYERS),  # rewards not yet handed over
        ("asked", np.int64),  # the seats that Python has answered for in this game
        ("naming", np.int64),  # if not zero, the action that answers the next call for a suit
        ("patience", np.int64),  # if not zero, the decisions after which the seat `watched` waits for `CALLER`
        ("watched", np.int64),
        ("luck", np.float32, (MAX_PLAYERS, KINDS_OF_LUCK)),  # by side, if it is counted
        ("counts_luck", np.bool_),
        ("one_hand", np.bool_),  # the game stops after this hand, with no winners unless it was the last
        ("brisk", np.bool_),  # the caller never draws by choice here, and so is not asked if that leaves it one move
        ("asks_always", np.bool_),  # the caller is asked for its forced moves too
        ("first_player", np.int64),  # of the game that the table's seed deals
        ("turns", np.int64),  # that have ended in this game. A turn is one seat's go, however many actions it takes
        # Totals over the game's finished hands
        ("hands", np.int64),
        ("moves", np.int64),
        ("blocked", np.int64),
        ("cut_short", np.int64),
    ],
    align=True,
)


@compiled
def start_games(start: int, stop: int, rows: np.ndarray, seeds: np.ndarray, arena: tuple[Any, ...]) -> None:
    tables, seatings, variations = arena[:3]
    for place in range(start, stop):
        table, seating = tables[rows[place]], seatings[rows[place]]
        seed = seed_after(table.seed) if seeds[place] == NEXT_SEED else seeds[place]
        start_game(table, variations[table.variation], seed)
        clear(seating.owed)
        seating.counts_luck = seating.asks_always = False
        seating.asked = seating.naming = seating.patience = 0
        seating.first_player = table.player
        seating.turns = seating.hands = seating.moves = seating.blocked = seating.cut_short = 0


@compiled
def advance(start: int, stop: int, rows: np.ndarray, actions: np.ndarray, arena: tuple[Any, ...]) -> None:
    """Apply each row's action, if it has one, play on, and note whom the table then waits for."""
    tables, seatings, variations, bots, logs, seats, waiting_for, legal, rewards = arena[:9]
    reward_kind, skip_forced, tokens, drawn_cards = arena[9:]
    for place in range(start, stop):
        row, action = rows[place], actions[place]
        table, seating = tables[row], seatings[row]
        rules = variations[table.variation]
        fetch_ahead(tables[rows[min(place + LOOK_AHEAD, stop - 1)]], rules.players)
        if action != NO_ACTION:
            seating.asked |= 1 << seats[row]
        while table.phase != GAME_OVER:
            if table.phase == HAND_OVER:
                next_hand(table, rules)
            if tokens.shape[1] and table.moves == 0 and table.starter != NO_CARD:
                tokenize_deal(table, rules, tokens[row])
            if seating.naming and table.phase == SUIT:
                action, seating.naming = seating.naming, 0
            if action == NO_ACTION:
                bot, skips = bots[seating.lineup[table.player]], skip_forced and not seating.asks_always
                action = automatic_action(table, rules, bot, skips, seating.brisk)
                if action == NO_ACTION:
                    break
            if seating.counts_luck and action == DRAW and not (table.penalty or table.wilds_returned):
                note_draw(table, rules, seating.luck)
            mover = table.player
            if logs.shape[1]:
                move_and_note_all(table, rules, action, logs[row], tokens[row], drawn_cards[row])
            elif tokens.shape[1]:
                move_and_tokenize(table, rules, action, logs[row], tokens[row])
            else:
                move(table, rules, action)
            seating.turns += (table.phase == TURN) & ((action != DRAW) | (table.player != mover))
            if table.phase >= HAND_OVER:
                _close_hand(table, rules, seating, reward_kind)
            action = NO_ACTION

        over = table.phase == GAME_OVER
        seat = _learner_never_asked(rules, seating, bots) if over else table.player
        seats[row], legal[row] = seat, 1 << PASS if over else table.legal
        waiting_for[row] = NOBODY if seat == NO_SEAT else seating.lineup[seat]
        if seating.patience and seat == seating.watched:
            seating.patience -= 1
            if not seating.patience:
                waiting_for[row] = CALLER
        for payee in range(rules.players):
            if seat == NO_SEAT or (payee == seat and has(seating.asked, seat)):
                rewards[row, payee] += seating.owed[payee]
                seating.owed[payee] = 0


@inlined
def automatic_action(table: Table, rules: Variation, bot: Any, skip_forced: bool, brisk: bool) -> int:
    """The move that nobody in Python needs to be asked for, or else `NO_ACTION`."""
    actions = without_draw_by_choice(table.legal, table.penalty) if brisk and bot.kind == LEARNER else table.legal
    if count(actions) == 1 and (skip_forced or bot.kind != LEARNER):
        return lowest(actions)
    if bot.kind > EXTERNAL:
        return choose(table, rules, bot)
    return PASS if lapses(table, bot) else NO_ACTION


@inlined
def _close_hand(table: Table, rules: Variation, seating: Any, reward_kind: int) -> None:
    add_rewards(table, rules, reward_kind, seating.owed)
    seating.turns += 1
    seating.hands += 1
    seating.moves += table.moves
    seating.blocked += table.ending == BLOCKED
    seating.cut_short += table.ending == CUT_SHORT
    if seating.one_hand:
        table.phase = GAME_OVER


@inlined
def _learner_never_asked(rules: Variation, seating: Any, bots: np.ndarray) -> int:
    """A learner who had no choice in the whole game gets one forced pass, so that its result is not dropped."""
    for seat in range(rules.players):
        if bots[seating.lineup[seat]].kind == LEARNER and not has(seating.asked, seat):
            return seat
    return NO_SEAT


@compiled
def tokenize_tables(
    tables: np.ndarray, variations: np.ndarray, log: np.ndarray, drawn_cards: np.ndarray, tokens: np.ndarray
) -> None:
    for row in range(len(drawn_cards)):
        tokenize_hand(tables[row], variations[0], log, drawn_cards[row], (1 << variations[0].players) - 1, tokens[row])


@compiled
def observe_rows(
    start: int,
    stop: int,
    rows: np.ndarray,
    seats: np.ndarray,
    tables: np.ndarray,
    variations: np.ndarray,
    observations: np.ndarray,
    masks: np.ndarray,
) -> None:
    for place in range(start, stop):
        table = tables[rows[place]]
        rules = variations[table.variation]
        ahead = min(place + LOOK_AHEAD, stop - 1)
        fetch_ahead(tables[rows[ahead]], rules.players)
        prefetch_observation(observations[ahead])
        observe(table, rules, seats[place], observations[place], masks[place])
        if table.phase == GAME_OVER:
            masks[place, PASS] = 1
