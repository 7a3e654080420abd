"""`seconds` bounds the work, on a clock that counts the hands played, so that no test is timed."""

from types import SimpleNamespace

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.agents.search.evaluators import AgentRollouts
from crazy_eights.analysis.results import Review
from crazy_eights.envs.engine.native import clock as engine_clock
from results.analysis import played_by

HANDS_A_SECOND = 10_000
QUICK = {"policy": "expert", "precision": 0.1, "threads": 1}


@pytest.fixture
def clock(monkeypatch):
    clock, finished = SimpleNamespace(seconds=0.0), AgentRollouts._finished

    def counted(self, rows):
        clock.seconds += len(rows) / HANDS_A_SECOND
        return finished(self, rows)

    monkeypatch.setattr(engine_clock, "time", SimpleNamespace(monotonic=lambda: clock.seconds))
    monkeypatch.setattr(AgentRollouts, "_finished", counted)
    return clock


@pytest.fixture(scope="module")
def long_game():
    return played_by(["random", "expert"], ce.Rules.load("online", target=1000), 1)


@pytest.mark.parametrize("opponent", [None, "random"])
def test_a_game_to_a_million_is_analysed_in_the_time_given(clock, opponent):
    view = ce.position({"preset": "online", "target": 1_000_000}, "7H 8S KD", "7S", [3, 2], scores=[0, 100_000])
    analysis = ce.analyse(view, policy="expert", opponent=opponent, seconds=1, threads=1)
    assert clock.seconds < 1.5
    assert analysis.best.win_chance == pytest.approx(1 if opponent else 0, abs=0.05)


def test_a_review_without_the_time_for_all_takes_an_even_sample_and_says_so(clock, long_game, tmp_path):
    whole = ce.review(long_game, **QUICK)
    assert clock.seconds > 25 and whole.skipped == 0 and "time for" not in whole.verdict

    clock.seconds, count = 0, len(whole.decisions)
    sample = ce.review(long_game, seconds=3, **QUICK)
    assert 2.5 < clock.seconds < 3.3
    assert len(sample.decisions) + sample.skipped == count and f"time for, of {count}" in sample.verdict
    numbers = [each.number for each in whole.decisions]
    quarters = np.bincount([4 * numbers.index(each.number) // count for each in sample.decisions], minlength=4)
    assert quarters.min() > quarters.max() / 2
    assert abs(sample.skill - whole.skill) < sample.skill_margin and sample.skill_margin > 2 * whole.skill_margin
    assert "skill made" in whole.verdict and "skill made" not in sample.verdict
    sample.save(tmp_path / "review.json")
    assert Review.load(tmp_path / "review.json") == sample


def test_an_unfinished_game_ends_on_its_last_decision_however_short_the_time(clock, long_game):
    game = ce.Game(long_game.rules, long_game.seed)
    for action in long_game.actions[:200]:
        game.apply(action)
    whole, sample = ce.review(game, **QUICK), ce.review(game, seconds=0.001, **QUICK)
    assert sample.skipped and sample.decisions[-1].number == whole.decisions[-1].number
    assert sample.result == pytest.approx(whole.result, abs=0.15)
