"""The ranking loop, its tally and the counted budget, on an evaluator whose true values are known."""

import numpy as np
import pytest

from crazy_eights.agents.search.core import LARGEST_ROUND, Determinizations, Move, Ranking, Search, counted
from crazy_eights.agents.search.tally import Outcomes


class Numbers:
    """A determinization is a number from 0 to 1, and so many in a row are the same."""

    view = None

    def __init__(self, seed, repeats=1):
        self.generator, self.repeats, self.rounds = np.random.default_rng(seed), repeats, []

    def sample(self, count):
        self.rounds.append(count)
        return Determinizations(
            self.generator.random(count)[np.arange(count) // self.repeats], np.arange(count) / count
        )


def search(chances, ranking, seed=0, repeats=1):
    """Each move wins on a range of the numbers, which starts at a place of its own."""

    def evaluator(_view, sample, moves):
        wins = [(sample.tables + 0.3 * move.action) % 1 < chances[move.action] for move in moves]
        return Outcomes(np.column_stack(wins).astype(float), sample.groups())

    return Search(Numbers(seed, repeats), evaluator, [Move(each) for each in range(len(chances))], ranking)


def test_rounds_double_and_a_move_that_is_clearly_behind_is_dropped_unless_it_is_kept():
    dropping, keeping = (search([0.6, 0.1, 0.6], Ranking(2, kept=kept)) for kept in ((), (1,)))
    for each in (dropping, keeping):
        assert each.run(counted(4200)) != Move(1) and each.tally.rollouts == 4200
    assert (dropping.live, dropping.belief.rounds) == ([0, 2], [200, 600, 1200])
    assert (keeping.live, keeping.belief.rounds) == ([0, 1, 2], [200, 400, 800])
    assert dropping.tally.leads[0, 1] == pytest.approx(0.5, abs=dropping.tally.margins[0, 1])
    assert dropping.tally.margins[0, 1] > 2 * keeping.tally.margins[0, 1]


@pytest.mark.parametrize("rollouts", [1, 2, 3, 50, 100, 1000, 100_000])
def test_a_counted_budget_is_never_passed(rollouts):
    (found := search([0.5, 0.5, 0.5], Ranking(9))).run(counted(rollouts))
    assert rollouts - 3 * 16 < found.tally.rollouts <= rollouts and max(found.belief.rounds, default=0) <= LARGEST_ROUND


def test_it_stops_when_one_move_is_left():
    assert (found := search([0.1, 0.9], Ranking(1))).run(counted(7000)) == Move(1) and found.tally.rollouts == 1000


def test_a_handicap_holds_against_noise_and_not_against_a_real_lead():
    def overruled(chance, handicap):
        return sum(
            search([0.5, chance], Ranking(1, [0, handicap]), seed).run(counted(1400)).action for seed in range(40)
        )

    assert overruled(0.5, 0.8) < 8 < overruled(0.5, 0) and overruled(0.7, 0.8) == 40


@pytest.mark.parametrize("repeats", [1, 4])
def test_the_margins_hold_even_if_neighbours_in_the_chain_are_alike(repeats):
    errors = []
    for seed in range(150):
        (found := search([0.6, 0.4], Ranking(9), seed, repeats)).run(lambda _: iter([1024]))
        tally = found.tally
        errors.append(
            [(tally.chances[0] - 0.6) / tally.chance_margins[0], (tally.leads[0, 1] - 0.2) / tally.margins[0, 1]]
        )
    assert np.sqrt(np.mean(np.square(errors), 0)) == pytest.approx([0.51, 0.51], abs=0.08)


def test_only_a_cautious_ranking_doubts_results_that_never_differ():
    hasty, cautious = (search([1, 1], Ranking(1, is_cautious=is_cautious)) for is_cautious in (False, True))
    assert hasty.run(counted(700)) == cautious.run(counted(700)) == Move(0)
    assert (hasty.live, cautious.live) == ([0], [0, 1]) and cautious.tally.chance_margins[0] > 0
