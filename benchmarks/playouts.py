"""Whole games between compiled players with nothing recorded: the engine at its fastest."""

import numpy as np

from crazy_eights.agents.bots.choice import choose
from crazy_eights.envs.engine.deal import next_hand, start_game
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.play import move
from crazy_eights.envs.engine.state import GAME_OVER, HAND_OVER


@compiled
def play_games(tables: np.ndarray, variations: np.ndarray, bots: np.ndarray, seeds: np.ndarray) -> int:
    """Play a game from each seed at the first table, with a bot for each seat. Returns the number of actions."""
    table, rules = tables[0], variations[0]
    actions = 0
    for seed in seeds:
        start_game(table, rules, seed)
        while table.phase != GAME_OVER:
            move(table, rules, choose(table, rules, bots[table.player]))
            actions += 1
            if table.phase == HAND_OVER:
                next_hand(table, rules)
    return actions
