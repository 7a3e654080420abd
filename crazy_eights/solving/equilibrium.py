"""Finds an equilibrium by discounted counterfactual regret minimization, with the seats updated in turn.

The method and its three exponents are from Brown and Sandholm, "Solving Imperfect-Information Games via Discounted
Regret Minimization" (2019).
"""

import itertools
import time
from collections.abc import Callable

import numpy as np

from crazy_eights.agents.solution import Solution
from crazy_eights.common.parsing import duration, real_number
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.solving.passes import match_regrets, spread_reach
from crazy_eights.solving.tree import tree_of

POSITIVE_REGRETS, NEGATIVE_REGRETS, AVERAGE = 1.5, 0.0, 2.0
ITERATIONS_A_CHECK = 10
USUAL_EXPLOITABILITY, USUAL_MINUTES = 0.000001, 10


def solve(
    rules: RulesLike,
    exploitability: float = USUAL_EXPLOITABILITY,
    minutes: float | str = USUAL_MINUTES,
    progress: Callable[[int, float], None] | None = None,
) -> Solution:
    """Find a Nash equilibrium of a small game. The result is an agent.

    It works until the exploitability is this low, or the minutes are up.
    `progress` is given the iterations so far, and the exploitability.
    """
    wanted, seconds = real_number(exploitability), 60 * duration(minutes, unit=60)
    if not (0 <= wanted < 0.5 and seconds > 0):
        raise ValueError("the exploitability must be from 0 to under 0.5, and the minutes more than 0")
    tree, deadline = tree_of(Rules.load(rules)), time.monotonic() + seconds
    regrets, average = np.zeros((2, tree.sequences))
    strategy = tree.normalised(average)
    reach = tree.reach(strategy)
    for iteration in itertools.count(1):
        positive, negative = (
            iteration**power / (iteration**power + 1) for power in (POSITIVE_REGRETS, NEGATIVE_REGRETS)
        )
        for seat, spans in enumerate(tree.spans):
            match_regrets(spans, tree.values(seat, reach), strategy, regrets, (positive, negative))
            spread_reach(spans, strategy, reach)
        average += iteration**AVERAGE * reach
        if iteration % ITERATIONS_A_CHECK == 0:
            reached = tree.exploitability(tree.normalised(average))
            if progress:
                progress(iteration, reached)
            if reached <= wanted or time.monotonic() >= deadline:
                break
    return tree.solution(tree.normalised(average), "equilibrium", iteration)
