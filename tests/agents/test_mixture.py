"""A mixture is an agent everywhere, and one member plays each whole game."""

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.agents.digests import digests_of
from crazy_eights.cli.main import main
from examples import psro
from tests.support.seats import Lowest
from tests.support.tiny import TINY


class Signing:
    """Notes the players whose decisions it makes."""

    def __init__(self, log):
        self.log = log

    def __deepcopy__(self, _):
        return self

    def act_batch(self, observations, masks, context):
        self.log += [(self, *each) for each in zip(*(part.tolist() for part in context), strict=True)]
        return masks.argmax(1)


def test_one_member_plays_a_whole_game_and_is_drawn_by_its_weight():
    log, playing = [], {}
    often, seldom = Signing(log), Signing(log)
    ce.evaluate(ce.mixture([often, seldom], [3, 1]), "greedy", "online", 2000)
    for member, table, seat, is_first in log:
        assert is_first or playing[table, seat] is member
        playing[table, seat] = member
    assert np.mean([member is often for member, *_, is_first in log if is_first]) == pytest.approx(0.75, abs=0.04)


@pytest.mark.parametrize("members", [["hard", "uniform"], ["expert", Lowest(), "hard_v1(sample=on)"]])
def test_its_win_rate_is_the_mean_of_its_members(members):
    rates = [ce.evaluate(member, "greedy", "online", 1500).win_rate for member in members]
    assert ce.evaluate(ce.mixture(members), "greedy", "online", 1500, 1).win_rate == pytest.approx(
        np.mean(rates), abs=0.04
    )


def test_its_exact_figures_are_those_of_whole_games_and_not_of_mixed_moves():
    members, weights = ["greedy", "uniform", ce.best_response("greedy", "tiny").agent], [0.5, 0.3, 0.2]
    mixture = ce.mixture(members, weights)
    parts = [ce.exact_win_rate(member, "expert", "tiny") for member in members]
    assert ce.exact_win_rate(mixture, "expert", "tiny") == pytest.approx(np.dot(parts, weights), abs=1e-6)
    response = ce.best_response(mixture, "tiny")
    assert response.exploitability < np.dot(
        [ce.best_response(each, "tiny").exploitability for each in members], weights
    )
    match = ce.evaluate(response.agent, mixture, "tiny", 6000)
    assert match.ci_low < response.win_rate < match.ci_high and not response.taken_as_deterministic


def test_it_may_be_written_in_several_ways():
    spellings = ["mixture(greedy=3, hard(sample=on)=1)", " Mixture ( Greedy = 0.75,hard(sample=on)=.25 )"]
    names = {ce.load_agent(each).name for each in [*spellings, {"greedy": 6, "hard(sample=on)": 2, "expert": 0}]}
    assert names == {"mixture(greedy=0.75, hard(sample=on)=0.25)"}
    assert ce.load_agent("mixture(greedy, random)", forget_call=0.5).members[0].forget_call == 0.5
    for text, cause in [
        ("mixture", "needs agents"),
        ("mixture()", "needs agents"),
        ("mixture(greedy=-1)", "zero or more"),
        ("mixture(greedy=1, hard)", "every agent a weight"),
        ("mixture(gredy)", "greedy"),
    ]:
        with pytest.raises(ValueError, match=cause):
            ce.load_agent(text)


def test_it_plays_from_views_and_in_an_analysis():
    mixture, game = ce.load_agent("mixture(hard, expert)", 0), ce.Game("online", 1)
    assert ce.analyse(game.view(), opponent=mixture, precision=0.1).against == [mixture.name]
    while not game.done:
        game.apply(mixture.act(game.view()))


def test_a_run_keeps_its_snapshots_which_make_a_mixture_to_train_against(tmp_path, capsys):
    run = ce.train(TINY, pool={"keep": True, "snapshots": 3}, out=tmp_path / "first", progress=False)
    steps = [ce.load_agent(path).policy.steps for path in run.snapshots]
    assert len(steps) == 3 and steps == sorted(set(steps))
    text = f"mixture({run.path / 'pool'}=3, greedy=1)"
    assert ce.load_agent(text).weights.tolist() == [0.25] * 4
    assert ce.train(TINY, opponents=text, out=tmp_path / "second", progress=False).curve["opponent"] == text
    main(["evaluate", text, "random", "--games", "20"])
    assert "max_moves=8" in capsys.readouterr().out  # the members' rules

    before = digests_of([text], {})
    run.snapshots[0].write_bytes(run.snapshots[1].read_bytes())
    assert digests_of([text], {}) != before


@pytest.mark.slow
def test_psro_lowers_the_exploitability():
    found = psro.psro(rounds=25)
    assert min(found[-5:]) < 0.7 * found[1] < 0.1 * found[0]


@pytest.mark.parametrize("given", [{"expert": 3, "uniform": 1}, "expert=3, uniform=1"])
def test_the_agents_may_bring_their_weights(given):
    assert ce.mixture(given).weights.tolist() == [0.75, 0.25]
    with pytest.raises(ValueError, match="weights already"):
        ce.mixture(given, [1, 1])


def test_a_class_in_a_file_can_be_a_member_and_one_with_a_memory_is_noticed(tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "class Mine:\n    def act_batch(self, observations, masks, context):\n        return masks.argmax(1)\n"
    )
    for members in (f"{path}:Mine=3, greedy=1", f"greedy=1, {path}:Mine=3"):
        assert sorted(ce.load_agent(f"mixture({members})").weights) == [0.25, 0.75]
    with pytest.raises(ValueError, match="has a memory"):
        ce.decision_loss(f"mixture({path}:Mine, greedy)", "online", 3)
