"""Tries moves in sampled deals, and plays each hand out."""

import math

import numpy as np

from crazy_eights.agents.bots.baselines import greedy
from crazy_eights.agents.bots.expert import SHED_HIGH_CARDS, USUAL_TIPS, expert
from crazy_eights.agents.search.constraints import Clues
from crazy_eights.agents.search.determinizations import Walk, lay_out_world, wander
from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.play import move
from crazy_eights.envs.engine.rng import happens
from crazy_eights.envs.engine.state import GAME_OVER, HAND_OVER, Table, Variation

SCORE_SPREAD = 6.0  # times the root of the points to go: the lead that multiplies the odds by e


@compiled
def try_actions(
    known: np.ndarray,
    scratch: np.ndarray,
    rules: Variation,
    clues: Clues,
    walk: Walk,
    swaps: int,
    actions: np.ndarray,
    results: np.ndarray,
) -> None:
    """Fill `results`, by deal and action, with the chance of winning. All actions meet the same cards."""
    seat = known[0].player
    for deal in range(len(results)):
        wander(rules, clues, walk, swaps)
        scratch[0] = known[0]
        lay_out_world(scratch[0], rules, seat, clues, walk)
        greedy_seats = 0
        for other in range(rules.players):
            greedy_seats |= (other != seat and happens(walk.stream, walk.greediness[other])) << other
        for column in range(len(actions)):
            scratch[1] = scratch[0]
            _play_out(scratch[1], rules, actions[column], greedy_seats)
            results[deal, column] = chance_of_winning(scratch[1], rules, seat)


@compiled
def playout_move(table: Table, rules: Variation) -> int:
    """The expert's move. It sheds points only where they count towards the win."""
    return expert(table, rules, USUAL_TIPS if rules.target else USUAL_TIPS & ~SHED_HIGH_CARDS)


@inlined
def _play_out(table: Table, rules: Variation, action: int, greedy_seats: int) -> None:
    while True:
        move(table, rules, action)
        if table.phase >= HAND_OVER:
            return
        if count(table.legal) == 1:
            action = lowest(table.legal)
        elif has(greedy_seats, table.player):
            action = greedy(table, rules)
        else:
            action = playout_move(table, rules)


@inlined
def chance_of_winning(table: Table, rules: Variation, seat: int) -> float:
    """After a hand. If the game goes on, a lead counts for more the nearer the target is."""
    if table.phase == GAME_OVER:
        return has(table.winners, seat) / count(table.winners)
    highest = 0
    for other in range(rules.players):
        highest = max(highest, table.scores[other])
    spread = SCORE_SPREAD * math.sqrt(rules.target - highest + 10) * (-1 if rules.penalty_scoring else 1)
    odds = 0.0
    for other in range(rules.players):
        odds += math.exp((table.scores[other] - table.scores[seat]) / spread)
    return 1 / odds
