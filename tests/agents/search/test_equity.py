"""Judging an open game by its lead, and playing it on from a pool of hands, are two depths of one estimate."""

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.agents.search.core import Move
from crazy_eights.agents.search.equity import HandPool
from crazy_eights.agents.search.evaluators import RESULT, AgentRollouts, bot_rollouts
from crazy_eights.envs.rules.variation import variation_of


@pytest.mark.parametrize("scoring", ["winner_collects", "penalty"])
@pytest.mark.parametrize("target", [100, 500])
def test_both_depths_give_a_move_the_same_worth(target, scoring):
    rules, moves = (
        ce.Rules.load("online", target=target, scoring=scoring),
        [Move(ce.parse_card("7H")), Move(ce.parse_card("8S"))],
    )
    view, rollouts = (
        ce.position(rules, "7H 8S KD", "7S", [3, 3]),
        AgentRollouts(rules, [ce.load_agent("expert")] * 2, 0),
    )
    sample = rollouts.belief(view, 0).sample(8000)._replace(greedy_seats=np.zeros(8000, int))
    by_lead, by_pool = (
        each(view, sample, moves).chances.mean(0) @ [1, -1] for each in (bot_rollouts, rollouts.to_the_end)
    )
    assert by_lead == pytest.approx(by_pool, rel=0.25) and by_pool > 0.01


@pytest.mark.parametrize("preset", ["online", "partners"])
def test_a_game_that_the_pool_never_finishes_is_judged_by_its_lead(preset):
    rules = variation_of(ce.Rules.load(preset, target=100))[0]
    scores = np.tile([[80, 20], [50, 50], [20, 80]], rules["players"] // 2)
    pool = HandPool(rules, lambda count: np.zeros(count, list(RESULT.items())), alike=True, batch=64)
    ahead, level, behind = pool.chances(scores, *np.zeros((3, 3), int))
    assert ahead > 0.8 and level == 0.5 and behind == pytest.approx(1 - ahead)
