"""Which policy a run calls its best, and what it says of it."""

import json

import pytest

import crazy_eights as ce
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.cli.main import main
from crazy_eights.training.budget import Status
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs import periodic_evaluation
from crazy_eights.training.runs.periodic_evaluation import Evaluator
from tests.support.tiny import TINY

EIGHT = ["online", "switch", "mau_mau", "classic", "draw_one", "last_card", "jokers_wild", "action_cards"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tiny.yaml").write_text(json.dumps(TINY))


@pytest.fixture
def curve(monkeypatch):
    """Sets the win rates of the curve's points. The best of them also wins the play-off."""

    def script(*rates):
        points, play_offs = iter(rates), iter([0.5, 0.9])
        monkeypatch.setattr(
            Evaluator, "curve_point", lambda *_: {"win_rate": next(points), "ci_low": 0, "ci_high": 1, "games": 9}
        )
        monkeypatch.setattr(Evaluator, "play_off", lambda *_: next(play_offs))

    return script


@pytest.fixture
def matches(monkeypatch):
    """The opponents and the rules of each match that is played."""
    played = []

    def evaluate(agent, lineup, rules, *others, **options):
        played.append(([each.name for each in lineup], rules, options["held_out"]))
        return ce.evaluate(agent, lineup, rules, *others, **options)

    monkeypatch.setattr(periodic_evaluation, "evaluate", evaluate)
    return played


@pytest.mark.parametrize(
    ("settings", "met", "chosen_by"),
    [
        ({"opponents": "expert"}, {("expert",)}, "expert"),
        ({"opponents": "random=1,expert=3,uniform=0"}, {("expert",), ("random",)}, "random, expert"),
        ({"opponents": "expert,pool", "players": 3}, {("expert",), ("expert", "ppo")}, "expert, itself"),
        ({"opponents": "self", "evaluation.opponent": "expert"}, {("expert",)}, "expert"),
    ],
)
def test_the_best_is_chosen_against_the_opponents_of_training(settings, met, chosen_by, matches):
    run = ce.train(TINY, progress=False, **settings)
    assert {tuple(lineup) for lineup, _, held_out in matches if held_out} == met
    assert (run.curve["opponent"], run.chosen_by) == ("expert", f"win rate against {chosen_by}")


def test_in_self_play_a_policy_has_to_beat_the_best_so_far_whatever_the_curve_says():
    recipe = load_recipe({"opponents": "self=3,pool=1", "evaluation": {"games": 2_000, "final_games": 2_000}})
    judge, (weak, strong) = Evaluator(recipe, {}), map(ce.load_agent, ("random", "expert"))
    rising, falling = (
        Status(best_steps=1, points=[{"steps": 1, "win_rate": 0.5}, {"steps": 2, "win_rate": rate}]) for rate in (1, 0)
    )
    assert judge.improves(strong, weak, falling) and not judge.improves(weak, strong, rising)
    assert judge.wins_play_off(strong, weak) and not judge.wins_play_off(weak, strong)


@pytest.mark.parametrize(("opponents", "point"), [("self", 1), ("greedy", 2)])
def test_self_play_is_judged_by_its_exploitability_where_that_is_measured(opponents, point, curve, monkeypatch):
    curve(0.1, 0.2, 0.3)
    figures = iter([0.3, 0.1, 0.2])
    monkeypatch.setattr(Evaluator, "exploitability", lambda *_: {"exploitability": next(figures)})
    run = ce.train(TINY, rules="tiny", opponents=opponents, evaluation={"exploitability": True}, progress=False)
    assert Policy.load(run).steps == run.best_steps == run.curve["points"][point]["steps"]


def test_held_out_rules_have_no_part_in_the_choice(monkeypatch):
    rates = iter([0.1, 0.9, 0.1])
    monkeypatch.setattr(
        Evaluator, "curve_point", lambda *_: {"win_rate": next(rates), "ci_low": 0, "ci_high": 1, "games": 9}
    )
    chosen_on = set()

    def play(self, agent, lineup, variations, *_):
        chosen_on.update(variations)
        return {"win_rate": 0.5}

    monkeypatch.setattr(Evaluator, "_play", play)
    run = ce.train(TINY, evaluation={"rules": "switch", "final_opponents": None}, progress=False)
    assert chosen_on == set(run.recipe.rules) and run.best_steps == run.steps


def test_the_untrained_policy_is_never_the_best_and_the_summary_names_the_step(curve, capsys):
    curve(0.9, 0.5, 0.4)
    main(["train", "tiny.yaml", "--out", "run"])
    run = ce.Run.load("run")
    assert 0 < Policy.load(run).steps == run.best_steps < run.steps
    assert f"against greedy is the policy of step {run.best_steps:,} (not the last)" in capsys.readouterr().out


class Offline:
    def __init__(self, network):
        self.network = network

    def collect(self, tables, status):
        pass

    def update(self, status):
        self.network.value_out.bias.data.fill_(7)


def test_an_algorithm_that_plays_at_no_table_is_measured_and_saved_as_it_ends():
    run = ce.train(TINY, algo=Offline, minutes="0.05s", progress=False)
    assert Policy.load(run).weights["value_out.bias"] == 7 and len(run.curve["points"]) > 1


def test_a_sweeps_line_and_its_table_are_of_one_policy(curve, capsys, tmp_path, monkeypatch):
    curve(0.1, 0.9, 0.123)
    monkeypatch.setenv("COLUMNS", "200")
    (tmp_path / "q.yaml").write_text("recipe: tiny.yaml")
    main(["sweep", "q.yaml", "--workers", "1"])
    (table, lines), (run,) = capsys.readouterr(), json.loads((tmp_path / "runs/q/sweep.json").read_bytes())["runs"]
    for shown in (table, lines):
        assert f"{run['final']['greedy']['win_rate']:.1%}" in shown and f" {run['best_steps']:,} " in shown


@pytest.mark.parametrize("setting", ["rules", "evaluation.rules"])
def test_every_variation_is_measured_unless_a_sample_is_asked_for(setting):
    eight = {setting: {"base": EIGHT, "max_moves": 8}, "steps": 1}
    assert len(ce.train(TINY, progress=False, **eight).final["greedy"]["matches"]) == 8
    sampled = load_recipe(TINY, eight | {"evaluation.variations": 3})
    assert len(sampled.measured_rules) == 3 and sampled.label.endswith("measured on 3 of 8 variations")
