"""Loops over tables for the vectorized environment. Each takes a range, so that threads can share them."""

from typing import Any, TypeAlias

import numpy as np

from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.cards import CARD_KINDS
from crazy_eights.envs.engine.deal import next_hand, start_game
from crazy_eights.envs.engine.history_tokens import move_and_recall, recall_deal
from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import CACHE_LINE, clear, copy, prefetch, prefetch_observation, prefetcher
from crazy_eights.envs.engine.observe import observe
from crazy_eights.envs.engine.play import move
from crazy_eights.envs.engine.rng import any_of, seed_after
from crazy_eights.envs.engine.scoring import add_rewards
from crazy_eights.envs.engine.state import GAME_OVER, HAND_OVER, HISTORY_SIZE, TABLE, Table, Variation

# Since each seat last acted: (tables, players) its rewards, and (tables,) the set of seats whose game has ended
Gathered: TypeAlias = tuple[np.ndarray, np.ndarray]

LOOK_AHEAD = 3  # tables
NO_ACTION = -1
MOST_GAMES_WITHOUT_A_CHOICE = 1000  # in a row; some rules allow none at all
HANDS_AT, HISTORY_AT = (TABLE.fields[name][1] for name in ("hands", "history"))  # type: ignore[index]
_prefetch_two_seats = prefetcher(
    range(HANDS_AT + 2 * CARD_KINDS + CACHE_LINE), range(HISTORY_AT, HISTORY_AT + 2 * HISTORY_SIZE + CACHE_LINE)
)


@compiled
def first_illegal(legal: np.ndarray, actions: np.ndarray) -> int:
    """The first place where an action is not in its legal set, or -1."""
    for index in range(len(actions)):
        if not (0 <= actions[index] < ACTIONS and has(legal[index], actions[index])):
            return index
    return -1


@compiled
def start_tables(start: int, stop: int, tables: np.ndarray, variations: np.ndarray, seeds: np.ndarray) -> None:
    for index in range(start, stop):
        start_game(tables[index], variations[tables[index].variation], seeds[index])


@compiled
def sample_actions(legal: np.ndarray, stream: np.ndarray, actions: np.ndarray) -> None:
    for index in range(len(legal)):
        actions[index] = any_of(stream, legal[index])


@compiled
def step_tables(
    start: int,
    stop: int,
    tables: np.ndarray,
    variations: np.ndarray,
    actions: np.ndarray,
    reward_kind: int,
    gathered: Gathered,
    legal: np.ndarray,
    result: tuple[np.ndarray, ...],
) -> None:
    """Move, restart finished games and observe, one table at a time while it is in the cache.

    Without `actions` nothing moves. `result` holds the arrays of a `StepResult`.
    """
    observations, masks, seats, _, _, rewards = result[:6]
    for index in range(start, stop):
        table = tables[index]
        rules = variations[table.variation]
        ahead = min(index + LOOK_AHEAD, stop - 1)
        fetch_ahead(tables[ahead], rules.players)
        prefetch_observation(observations[ahead])  # a store to a line that is not in the cache waits, as a load does
        if len(actions):
            _clear_gathered(gathered, index, table.player)
            move(table, rules, actions[index])
        if table.phase >= HAND_OVER:
            add_rewards(table, rules, reward_kind, rewards[index])
            if table.phase == GAME_OVER:
                _report_ending(table, rules, result, index)
            _gather(gathered, rules, result, index)
            _carry_on(table, rules)
        seats[index], legal[index] = table.player, table.legal
        _report_gathered(gathered, result, index, table.player)
        observe(table, rules, table.player, observations[index], masks[index])


@compiled
def step_tables_further(
    start: int,
    stop: int,
    tables: np.ndarray,
    variations: np.ndarray,
    actions: np.ndarray,
    reward_kind: int,
    gathered: Gathered,
    legal: np.ndarray,
    result: tuple[np.ndarray, ...],
    options: tuple[Any, ...],
) -> None:
    """The same with history tokens, or on through forced moves. It stands apart to keep the plain loop lean.

    What a new game pays before its first choice is `carried` to the next step, as this one's rewards are the old one's.
    """
    observations, masks, seats, _, _, rewards = result[:6]
    recalls, no_log, skip_forced, carried = options
    for index in range(start, stop):
        table, recall = tables[index], recalls[index]
        rules = variations[table.variation]
        ahead = min(index + LOOK_AHEAD, stop - 1)
        fetch_ahead(tables[ahead], rules.players)
        prefetch_observation(observations[ahead])
        action, games_begun = NO_ACTION, 1
        if len(actions):
            action, games_begun = actions[index], 0
            _clear_gathered(gathered, index, table.player)
            copy(carried[index], rewards[index])
            clear(carried[index])
        while True:
            if len(recall) and table.moves == 0:
                recall_deal(table, rules, recall)
            if action == NO_ACTION:
                if not skip_forced or count(table.legal) > 1 or games_begun > MOST_GAMES_WITHOUT_A_CHOICE:
                    break
                action = lowest(table.legal)
            if len(recall):
                move_and_recall(table, rules, action, no_log, recall)
            else:
                move(table, rules, action)
            action = NO_ACTION
            if table.phase >= HAND_OVER:
                add_rewards(table, rules, reward_kind, carried[index] if games_begun else rewards[index])
            if table.phase == HAND_OVER:
                next_hand(table, rules)
            elif table.phase == GAME_OVER:
                if not games_begun:
                    _report_ending(table, rules, result, index)
                clear(carried[index])
                start_game(table, rules, seed_after(table.seed))
                games_begun += 1
        _gather(gathered, rules, result, index)
        seats[index], legal[index] = table.player, table.legal
        _report_gathered(gathered, result, index, table.player)
        observe(table, rules, table.player, observations[index], masks[index])


@inlined
def _report_ending(table: Table, rules: Variation, result: tuple[np.ndarray, ...], index: int) -> None:
    terminated, _, winners, scores, cut_short = result[4:9]
    terminated[index], cut_short[index] = True, table.cut_short
    for seat in range(rules.players):
        winners[index, seat] = has(table.winners, seat)
        scores[index, seat] = table.scores[seat]


@inlined
def _gather(gathered: Gathered, rules: Variation, result: tuple[np.ndarray, ...], index: int) -> None:
    """Keep the step's rewards and ending for each seat's next turn, which may come in the next game."""
    (paid, ended), (terminated, rewards) = gathered, result[4:6]
    for seat in range(rules.players):
        paid[index, seat] += rewards[index, seat]
    if terminated[index]:
        ended[index] = (1 << rules.players) - 1


@inlined
def _report_gathered(gathered: Gathered, result: tuple[np.ndarray, ...], index: int, seat: int) -> None:
    (paid, ended), reward, seat_terminated = gathered, result[3], result[9]
    reward[index], seat_terminated[index] = paid[index, seat], has(ended[index], seat)


@inlined
def _clear_gathered(gathered: Gathered, index: int, seat: int) -> None:
    paid, ended = gathered
    paid[index, seat] = 0
    ended[index] &= ~(1 << seat)


@inlined
def fetch_ahead(table: Table, players: int) -> None:
    """Ask for what a move will read, so that it has arrived from memory when the table's turn comes."""
    _prefetch_two_seats(table)
    if players > 2:
        prefetch(table, HANDS_AT + 2 * CARD_KINDS, HANDS_AT + players * CARD_KINDS + CACHE_LINE)
        prefetch(table, HISTORY_AT + 2 * HISTORY_SIZE, HISTORY_AT + players * HISTORY_SIZE + CACHE_LINE)


@inlined
def _carry_on(table: Table, rules: Variation) -> None:
    if table.phase == HAND_OVER:
        next_hand(table, rules)
    else:
        start_game(table, rules, seed_after(table.seed))
