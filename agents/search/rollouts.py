"""Plays hands out with `expert` and `greedy`, in one compiled loop."""

import numpy as np

from crazy_eights.agents.bots.baselines import greedy
from crazy_eights.agents.bots.expert import expert
from crazy_eights.agents.bots.tips import TIP, USUAL_TIPS
from crazy_eights.agents.search.equity import chance_of_winning
from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.play import move
from crazy_eights.envs.engine.state import HAND_OVER, Table, Variation


@compiled
def rollout_move(table: Table, rules: Variation) -> int:
    """The expert's move. It sheds points only where they count towards the win."""
    return expert(table, rules, USUAL_TIPS if rules.target else USUAL_TIPS & ~TIP.shed_high_cards)


@compiled
def play_out(
    tables: np.ndarray,
    greedy_seats: np.ndarray,
    rules: Variation,
    actions: np.ndarray,
    scratch: np.ndarray,
    chances: np.ndarray,
) -> None:
    """Fill `chances`, by table and first action."""
    table = scratch[0]
    for row in range(len(tables)):
        for column in range(len(actions)):
            scratch[0], action = tables[row], actions[column]
            while True:
                move(table, rules, action)
                if table.phase >= HAND_OVER:
                    break
                if count(table.legal) == 1:
                    action = lowest(table.legal)
                elif has(greedy_seats[row], table.player):
                    action = greedy(table, rules)
                else:
                    action = rollout_move(table, rules)
            chances[row, column] = chance_of_winning(table, rules, tables[row].player)
