"""Training under rules with teams."""

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.training.learners import make_network
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.periodic_evaluation import Evaluator
from crazy_eights.training.value_fit import self_play
from tests.support.seats import Lowest
from tests.support.tiny import TINY, logged

TEAMS = TINY | {"rules": {"presets": "online+partners", "max_moves": 12}, "network": {"kind": "cards"}}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_team_is_held_against_a_half():
    run = ce.train(TEAMS, opponents="self=1,pool=1,greedy=1", fit_chance=True, progress=False)
    match = run.final["greedy"]
    assert match["lineup"] == ["ppo", "greedy"] * 2
    assert match["fair_share"] == run.curve["fair_share"] == 0.5
    assert np.mean([rate for _, rate in logged(run.path, "rollout/win_rate")]) == pytest.approx(0.5, abs=0.12)
    assert ce.evaluate(run, "greedy", None, match["games"], match["seed"]).win_rate == match["win_rate"]
    assert ce.evaluate(run, "greedy, random", games=8).lineup[1::2] == ("greedy", "random")


@pytest.mark.parametrize(("partner", "name"), [("expert", "expert"), (Lowest(), "Lowest")])
def test_a_named_partner_sits_wherever_there_are_teams(partner, name):
    rules = [TEAMS["rules"], {"presets": "online", "players": 4, "max_moves": 12}]
    run = ce.train(TEAMS, rules=rules, partner=partner, progress=False)
    lineups = [match["lineup"] for match in run.final["greedy"]["matches"]]
    assert lineups == [["ppo", "greedy", name, "greedy"], ["ppo", "greedy", "greedy", "greedy"]]
    assert run.curve["fair_share"] == run.final["greedy"]["fair_share"] == (1 / 2 + 1 / 4) / 2
    assert name in run.curve["label"] and load_recipe(run.path / "config.yaml").partner == run.recipe.partner


def test_the_best_is_chosen_beside_the_partner_of_training():
    agents = {name: ce.load_agent(name) for name in ("greedy", "uniform")}
    settings = {"rules": "partners", "network": "cards", "evaluation.final_games": 2_000}
    alone, named, listed = (
        Evaluator(load_recipe(settings | seats), agents).play_off(agents["greedy"], agents["greedy"])
        for seats in ({}, {"partner": "uniform"}, {"opponents": "greedy, uniform, greedy"})
    )
    assert alone == 0.5 and named < 0.45 and listed < 0.45


@pytest.mark.parametrize("partner", ["self", "none"])
def test_a_recipe_may_say_that_the_learner_is_its_own_partner(partner):
    assert load_recipe({"partner": partner}).agent_names == load_recipe().agent_names


def test_a_partner_without_teams_is_refused_in_one_line(capsys):
    with pytest.raises(SystemExit):
        main(["train", "--partner", "greedy"])
    (line,) = capsys.readouterr().err.splitlines()
    assert "online has no teams" in line


def test_a_value_is_fitted_to_the_teams_result(monkeypatch):
    monkeypatch.setattr("crazy_eights.training.value_fit.TRACE", 1.0)
    recipe = load_recipe(TEAMS)
    *_, labels = self_play(make_network(recipe), recipe, 200, np.random.default_rng(0))
    assert {-1, 1} <= set(labels.tolist()) <= {-1, 0, 1}


@pytest.mark.slow
def test_a_team_learns_to_beat_greedy():
    evaluation = {"times": 1, "final_opponents": "greedy", "final_games": 20_000}
    run = ce.train(rules="online+partners", steps=300_000, evaluation=evaluation, threads=1, progress=False)
    assert max(run.curve["points"][0]["win_rate"], 0.55) < run.final["greedy"]["ci_low"]


def test_a_best_response_is_a_whole_team(capsys):
    small = ["--set=evaluation.times=1", "--set=ppo.tables=64", "--steps=500", "--games=40", "--threads=1"]
    main(["exploit", "greedy", "--rules", "pesten+partners", *small])
    assert "the fair share is 50.0%" in capsys.readouterr().out
