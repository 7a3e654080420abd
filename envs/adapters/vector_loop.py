"""The compiled step of the vectorized environment. It takes a range of tables, so that threads can share them."""

from typing import Any, TypeAlias

import numpy as np

from crazy_eights.envs.engine.batch import LOOK_AHEAD, NO_ACTION, fetch_ahead
from crazy_eights.envs.engine.deal import next_hand, start_game
from crazy_eights.envs.engine.history_tokens import move_and_tokenize, tokenize_deal
from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import clear, copy
from crazy_eights.envs.engine.play import move
from crazy_eights.envs.engine.rng import seed_after
from crazy_eights.envs.engine.scoring import add_rewards
from crazy_eights.envs.engine.state import GAME_OVER, HAND_OVER, Table, Variation
from crazy_eights.envs.layout import observe, prefetch_observation

# Since each seat last acted: (tables, players) its rewards, and (tables,) the set of seats whose game has ended
Gathered: TypeAlias = tuple[np.ndarray, np.ndarray]

MOST_GAMES_WITHOUT_A_CHOICE = 1000  # in a row; some rules allow none at all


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
    all_tokens, no_log, skip_forced, carried = options
    for index in range(start, stop):
        table, tokens = tables[index], all_tokens[index]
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
            if len(tokens) and table.moves == 0:
                tokenize_deal(table, rules, tokens)
            if action == NO_ACTION:
                if not skip_forced or count(table.legal) > 1 or games_begun > MOST_GAMES_WITHOUT_A_CHOICE:
                    break
                action = lowest(table.legal)
            if len(tokens):
                move_and_tokenize(table, rules, action, no_log, tokens)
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
def _carry_on(table: Table, rules: Variation) -> None:
    if table.phase == HAND_OVER:
        next_hand(table, rules)
    else:
        start_game(table, rules, seed_after(table.seed))
