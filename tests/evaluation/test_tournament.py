from dataclasses import replace

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.evaluation.copies import enter
from crazy_eights.evaluation.deals import GAMES, WINS, Plan
from crazy_eights.evaluation.reports.plots import plot_head_to_head
from crazy_eights.evaluation.statistics import Estimate
from crazy_eights.evaluation.tournament import ELO, Ratings
from crazy_eights.evaluation.trial import Trial

BASELINES = ["random", "greedy", "uniform"]


class NeverPlays:
    def act_batch(self, observations, masks):
        return masks.shape[1] - 1 - masks[:, ::-1].argmax(1)


def test_a_round_robin_ranks_the_baselines_and_agrees_with_single_matches():
    result = ce.tournament(BASELINES, "classic", 4000, seed=2)
    assert [result.agents[place] for place in result.ranking] == ["greedy", "random", "uniform"]
    assert sum(rating.value for rating in result.ratings) == pytest.approx(0, abs=1e-6)
    assert result.rating_gaps[1][0].ci_low > 0
    assert result.head_to_head[1][0].value == pytest.approx(
        ce.evaluate("greedy", "random", games=4000, seed=2).win_rate
    )
    assert result.head_to_head[0][1].value + result.head_to_head[1][0].value == pytest.approx(1)


def test_at_a_larger_table_each_agent_meets_a_table_full_of_each_other():
    rules = ce.Rules.load(players=4)
    result = ce.tournament(BASELINES, rules, 400)
    assert len(result.matches) == 6
    assert result.head_to_head[0][1] == ce.evaluate("random", "greedy", rules, 400).standings[0].win_rate


def test_the_leader_is_above_all_the_others_only_if_every_gap_is_clear():
    result = ce.tournament(BASELINES, "classic", 4000, seed=2)
    assert result.summary().verdict.startswith("greedy rates above all the others.")
    gaps = [list(row) for row in result.rating_gaps]
    gaps[1][2] = Estimate(gaps[1][2].value, -1, 2 * gaps[1][2].value + 1)
    assert (
        replace(result, rating_gaps=gaps)
        .summary()
        .verdict.startswith("These games do not separate greedy from uniform.")
    )


@pytest.mark.parametrize("players", [2, 3])
def test_at_a_larger_table_the_fair_share_stands_beside_every_win_rate(players):
    result = ce.tournament(BASELINES, ce.Rules.load(players=players), 30)
    summary, (_, play) = result.summary(), result.matches[0].summary().grids
    texts = [summary.verdict, summary.grids[1].headings[0], summary.grids[1].labels[1], play.rows[-1][0]]
    texts.append(plot_head_to_head(result).axes[0].get_title())
    assert ["fair share 33.3%" in text if players == 3 else "fair" not in text for text in texts] == [True] * 5


def test_mixed_tables_play_every_order():
    result = ce.tournament(dict(zip("abc", BASELINES, strict=True)), ce.Rules.load(players=3), 3000, mixed=True)
    assert [match.lineup for match in result.matches] == [("a", "b", "c"), ("a", "c", "b")]
    assert result.ranking == [1, 0, 2]
    assert result.head_to_head[0][1].value == pytest.approx(np.mean([match.win_rate for match in result.matches]))


@pytest.mark.parametrize("tables", [((0, 1), (0, 2), (1, 2)), ((0, 1, 1), (1, 2, 2), (2, 0, 0)), ((0, 1, 2),)])
def test_the_fit_recovers_known_strengths(tables):
    strengths = np.array([4, 2, 1])
    rules, names = ce.Rules.load(players=len(tables[0])), ["expert", "greedy", "random"]
    trial = Trial(Plan(rules, enter(names, [*map(ce.load_agent, names)], rules), tables, seed=0))
    counts = np.zeros((len(tables), trial.plan.counts_a_table))
    counts[:, GAMES] = 1e6
    for row, table in zip(counts, np.array(tables), strict=True):
        row[WINS : WINS + len(table)] = 1e6 * strengths[table] / strengths[table].sum()
    trial.moments.add(np.tile(counts.reshape(-1, 1), 2))
    assert [Ratings(trial).of(place).value for place in range(3)] == pytest.approx(ELO * np.log([2, 1, 0.5]), abs=0.01)


def test_an_agent_that_never_wins_has_a_finite_rating_with_room_for_doubt():
    result = ce.tournament(["greedy", NeverPlays()], games=20)
    assert result.head_to_head[1][0].value == 0
    assert -1000 < result.ratings[1].value < -200
    assert result.ratings[1].margin > 50


def test_precision_holds_for_every_pair():
    result = ce.tournament("random, greedy, uniform", precision=0.007)
    assert 0.005 < max(cell.margin for row in result.head_to_head for cell in row if cell) <= 0.007


def test_namesakes_are_told_apart_and_rate_the_same():
    result = ce.tournament(["greedy", "Greedy", "random"], games=200)
    assert result.agents == ("greedy", "greedy #2", "random")
    assert result.rating_gaps[0][1].value == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize(
    ("agents", "players", "message"),
    [(1, 2, "at least two"), (3, 4, "at least 4 agents"), (7, 7, "720 tables"), (10_000, 2, "limit is 200")],
)
def test_impossible_tournaments_are_refused(agents, players, message):
    with pytest.raises(ValueError, match=message):
        ce.tournament(["greedy"] * agents, ce.Rules.load(players=players), mixed=True)
