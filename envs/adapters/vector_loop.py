"""The compiled step of the vectorized environment. It takes a range of tables, so that threads can share them."""

from typing import Any

import numpy as np

from crazy_eights.envs.engine.batch import LOOK_AHEAD, NO_ACTION, fetch_ahead
from crazy_eights.envs.engine.deal import next_hand, start_game
from crazy_eights.envs.engine.history_tokens import move_and_tokenize, tokenize_deal
from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.native.memory import clear, copy
from crazy_eights.envs.engine.play import move
from crazy_eights.envs.engine.rng import seed_after
from crazy_eights.envs.engine.scoring import add_rewards
from crazy_eights.envs.engine.state import GAME_OVER, HAND_OVER
from crazy_eights.envs.layout import observe, prefetch_observation

MOST_GAMES_WITHOUT_A_CHOICE = 1000  # in a row; some rules allow none at all


@compiled
def step_tables(
    start: int,
    stop: int,
    actions: np.ndarray,
    state: tuple[Any, ...],
    result: tuple[Any, ...],
    tokens: Any,
    carried: Any,
) -> None:
    """Move, restart finished games and observe, one table at a time while it is in the cache.

    Without `actions` nothing moves. `paid` and `ended` keep each seat's rewards and endings for its next turn.
    `tokens` is None without history, and `carried` unless forced moves are skipped, so Numba leaves their code out.
    What a new game pays before its first choice is carried to the next step, as this one's rewards are the old one's.
    """
    tables, variations, legal, paid, ended, reward_kind, no_log = state
    observations, masks, seats, reward, terminated, rewards, winners, scores, cut_short, seat_terminated = result
    for index in range(start, stop):
        table = tables[index]
        rules = variations[table.variation]
        ahead = min(index + LOOK_AHEAD, stop - 1)
        fetch_ahead(tables[ahead], rules.players)
        prefetch_observation(observations[ahead])  # a store to a line that is not in the cache waits, as a load does
        action, games_begun, pays = NO_ACTION, 1, carried is not None
        if len(actions):
            action, games_begun = actions[index], 0
            paid[index, table.player] = 0
            ended[index] &= ~(1 << table.player)
            if carried is not None:
                copy(carried[index], rewards[index])
                clear(carried[index])
        while True:
            if tokens is not None and table.moves == 0:
                tokenize_deal(table, rules, tokens[index])
            if action == NO_ACTION:
                if carried is None or count(table.legal) > 1 or games_begun > MOST_GAMES_WITHOUT_A_CHOICE:
                    break
                action = lowest(table.legal)
            if tokens is None:
                move(table, rules, action)
            else:
                move_and_tokenize(table, rules, action, no_log, tokens[index])
            action = NO_ACTION
            if table.phase >= HAND_OVER:
                pays, earned = True, rewards if carried is None else carried if games_begun else rewards
                add_rewards(table, rules, reward_kind, earned[index])
            if table.phase == HAND_OVER:
                next_hand(table, rules)
            elif table.phase == GAME_OVER:
                if not games_begun:
                    terminated[index], cut_short[index], ended[index] = True, table.cut_short, (1 << rules.players) - 1
                    for seat in range(rules.players):
                        winners[index, seat], scores[index, seat] = has(table.winners, seat), table.scores[seat]
                if carried is not None:
                    clear(carried[index])
                start_game(table, rules, seed_after(table.seed))
                games_begun += 1
        for seat in range(rules.players if pays else 0):
            paid[index, seat] += rewards[index, seat]
        seat = table.player
        seats[index], legal[index] = seat, table.legal
        reward[index], seat_terminated[index] = paid[index, seat], has(ended[index], seat)
        observe(table, rules, seat, observations[index], masks[index])
