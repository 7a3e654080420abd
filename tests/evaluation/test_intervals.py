"""The intervals cover the truth 95% of the time: on real games, and on simulated rare and paired events."""

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.evaluation.copies import enter
from crazy_eights.evaluation.deals import CHUNK, Plan, play_deals
from crazy_eights.evaluation.match import match_at
from crazy_eights.evaluation.statistics import DIFFERENCE, SHARE, Moments, mean_of
from crazy_eights.evaluation.tournament import Ratings
from crazy_eights.evaluation.trial import Trial

REPEATS = 1000
NINETY_FIVE = pytest.approx(0.95, abs=0.022)  # about three standard errors of that many repeats


def coverage(plan, deals, measures):
    """Take some really played deals as all that there are, so that the truth is known, and sample from them."""
    population = np.hstack([play_deals(plan, range(first, first + CHUNK)) for first in (0, CHUNK)])

    def measured(counts):
        trial = Trial(plan)
        trial.moments.add(counts)
        return measures(trial)

    truth, generator = measured(population), np.random.default_rng(0)
    hits = dict.fromkeys(truth, 0)
    for _ in range(REPEATS):
        for name, estimate in measured(generator.choice(population, deals, axis=1)).items():
            hits[name] += estimate.ci_low <= truth[name].value <= estimate.ci_high
    return {name: count / REPEATS for name, count in hits.items()}


def plan_of(agents, tables, **rules):
    rules = ce.Rules.load("classic", **rules)
    return Plan(rules, enter(agents, [*map(ce.load_agent, agents)], rules), tables, seed=0)


@pytest.mark.parametrize(("table", "target"), [((0, 1), None), ((0, 1, 1, 1), 100)])
def test_a_match_covers_95_percent(table, target):
    def measures(trial):
        match = match_at(trial, 0)
        names = ("win_lead", "points_lead", "moves_per_hand", "first_player_win_rate")
        ours = match.standings[0]
        return {"wins": ours.win_rate, "points": ours.points_per_hand} | {name: getattr(match, name) for name in names}

    covered = coverage(plan_of(["greedy", "random"], (table,), players=len(table), target=target), 300, measures)
    assert covered == dict.fromkeys(covered, NINETY_FIVE)


def test_ratings_cover_95_percent_even_when_tables_are_nearly_copies():
    def measures(trial):
        ratings = Ratings(trial)
        return {"greedy": ratings.of(0), "random": ratings.of(2), "twins": ratings.gap(0, 1), "far": ratings.gap(1, 2)}

    agents = ["greedy", "greedy(forget_call=0.2)", "random"]
    covered = coverage(plan_of(agents, ((0, 1), (0, 2), (1, 2)), last_card="catch"), 300, measures)
    assert covered == dict.fromkeys(covered, NINETY_FIVE)


def covered_in_simulation(draw, truth, bounds):
    hits = 0
    for _ in range(REPEATS):
        moments, samples = Moments(2), draw()
        moments.add(np.array([samples, np.ones_like(samples)], float))
        estimate = moments.ratio(*np.eye(2), bounds)
        assert bounds[0] <= estimate.ci_low <= estimate.value <= estimate.ci_high <= bounds[1]
        hits += estimate.ci_low <= truth <= estimate.ci_high
    return hits / REPEATS


@pytest.mark.parametrize(("chance", "deals"), [(0.002, 200), (0.99, 50), (0.5, 10)])
def test_rare_events_and_short_matches_are_not_overstated(chance, deals):
    generator = np.random.default_rng(1)
    assert covered_in_simulation(lambda: generator.random(deals) < chance, chance, SHARE) > 0.93


def test_agents_that_seldom_differ_are_not_called_equal():
    generator = np.random.default_rng(2)
    assert covered_in_simulation(lambda: (generator.random(100) < 0.01) / 2, 0.005, DIFFERENCE) > 0.93


def test_a_few_seeds_get_students_interval():
    mean = mean_of([1, 2, 3])
    assert (mean.value, mean.margin) == pytest.approx((2, 4.3027 / 3**0.5), abs=1e-4)


@pytest.mark.parametrize("rules", ["classic", "switch", "big_table", {"players": 3}, {"players": 7, "target": 50}])
@pytest.mark.parametrize("seed", range(4))
def test_an_agent_has_no_lead_over_itself(rules, seed):
    match = ce.evaluate("greedy", "greedy", rules, games=420, seed=seed)
    for lead in (match.points_lead, match.win_lead):
        assert lead.ci_low <= lead.value == 0 <= lead.ci_high
    assert "do not show" in match.summary().verdict
