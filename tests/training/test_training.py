import json
import os
import shutil
from dataclasses import dataclass
from importlib import metadata
from itertools import pairwise

import numpy as np
import pytest
import torch

import crazy_eights as ce
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.networks.suits_v1.architecture import Architecture
from crazy_eights.agents.networks.suits_v1.network import Network
from crazy_eights.cli.main import main
from crazy_eights.training.learners import make_network
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.folder import RunFolder, sole_writer
from crazy_eights.training.runs.periodic_evaluation import Evaluator
from crazy_eights.training.runs.pool import OpponentPool, seat_opponents
from crazy_eights.training.tables import RecipeTables
from tests.support.table import deal
from tests.support.tiny import TINY, logged


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """A recipe file, in an otherwise empty working folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tiny.yaml").write_text(json.dumps(TINY))
    return "tiny.yaml"


def same_weights(first, second):
    return all(map(np.array_equal, Policy.load(first).weights.values(), Policy.load(second).weights.values()))


@pytest.mark.parametrize(
    ("algo", "settings"),
    [
        ("ppo", {"tables": 256, "n_steps": 8, "batch_size": 256, "precision": "float32"}),
        (
            "dqn",
            {
                "tables": 128,
                "batch_size": 256,
                "n_steps": 3,
                "learning_starts": 1_000,
                "replay_ratio": 2,
                "target_update_interval": 2_000,
            },
        ),
    ],
)
def test_it_really_learns_to_beat_greedy(algo, settings, tmp_path):
    evaluation = {"times": 1, "games": 400, "final_opponents": "greedy", "final_games": 2_000}
    recipe = {"algo": algo, "rules": "online", "steps": 30_000, "network": {"width": 32}, algo: settings}
    run = ce.train(recipe, out=tmp_path, progress=False, threads=1, evaluation=evaluation)
    assert max(run.curve["points"][0]["win_rate"], 0.52) < run.final["greedy"]["ci_low"]
    # The saved file, played with numpy, gives the figure that the run reported.
    again = ce.evaluate(run, "greedy", "online", 2_000, seed=run.final["greedy"]["seed"])
    assert again.win_rate == pytest.approx(run.final["greedy"]["win_rate"], abs=1e-12)


def test_the_command_fills_a_folder_and_reports_each_baseline(tiny, tmp_path, capsys):
    main(["train", tiny, "--seed", "7", "--out", "[red]", "--set", "evaluation.final_opponents=random,greedy"])
    run, out = ce.Run.load("[red]"), capsys.readouterr().out
    for name in ("random", "greedy"):
        assert f"{run.final[name]['win_rate']:.1%} ({run.final[name]['ci_low']:.1%} to" in out.partition(name)[2]
    assert "[red]" in out

    record = json.loads((run.path / "run.json").read_text())
    assert record["seed"] == 7 and record["starts"][0]["versions"]["torch"] == metadata.version("torch")
    assert load_recipe(run.path / "config.yaml") == run.recipe
    points = run.curve["points"]
    assert points[0]["steps"] == 0 and points[-1]["steps"] == run.steps >= 1_000
    assert logged(run.path, "eval/win_rate") == [(p["steps"], pytest.approx(p["win_rate"])) for p in points]
    assert Policy.load(run.path / "last.safetensors").steps == run.steps
    assert Policy.load(run).rules == run.recipe.rules


def test_runs_get_folders_of_their_own_and_a_seed_fixes_the_result(tiny):
    runs = [ce.train(tiny, seed=seed, opponents={"self": 1, "pool": 1}, progress=False) for seed in (1, 1, 2)]
    first, again, other = (run.path / "last.safetensors" for run in runs)
    assert len({first, again, other}) == 3
    assert same_weights(first, again) and not same_weights(first, other)


def test_it_overwrites_nothing(tiny, tmp_path):
    before = RunFolder(ce.train(tiny, out="run", progress=False).path).files()
    with pytest.raises(ValueError, match="already holds a run"):
        ce.train(tiny, out="run")
    with pytest.raises(ValueError, match="not empty"):
        ce.train(tiny, out=".", resume=True)
    assert ce.train(out="run", resume=True) == ce.Run.load("run")
    assert RunFolder("run").files() == before and sorted(os.listdir(tmp_path)) == ["run", tiny]  # noqa: PTH208


def test_a_second_writer_is_turned_away(tiny, tmp_path):
    with sole_writer(tmp_path / "run"), pytest.raises(ValueError, match="another process"):
        ce.train(tiny, out="run")


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--opponents", "gredy"], "did you mean greedy"),
        (["--opponents", "self=1,greedy"], "every agent a weight"),
        (["--device", "cuda:99"], "cannot be used"),
        (["--set", "steps"], "NAME=VALUE"),
        (["--minutes", "soon"], "not a time"),
        (["--rules", "online,switch"], "one game or several"),
        (["--opponents", "gredy", "--dry-run"], "greedy"),
        (["--resume"], "needs --out"),
    ],
)
def test_bad_flags_get_one_line_and_leave_no_folder(flags, reason, tiny, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["train", tiny, *flags])
    err = capsys.readouterr().err
    assert reason in err and err.count("\n") == 1
    assert [path.name for path in tmp_path.iterdir()] == [tiny]


def test_the_best_policy_is_kept_beside_the_last(tiny, monkeypatch):
    rates, confirmations = iter([0.4, 0.9, 0.5]), iter([0.5, 0.9])
    monkeypatch.setattr(
        Evaluator, "curve_point", lambda *_: {"win_rate": next(rates), "ci_low": 0, "ci_high": 1, "games": 9}
    )
    monkeypatch.setattr(Evaluator, "play_off", lambda *_: next(confirmations))
    run = ce.train(tiny, progress=False)
    assert Policy.load(run).steps == run.curve["points"][1]["steps"] < run.steps
    assert not same_weights(run, run.path / "last.safetensors")


def test_a_run_starts_from_a_saved_policy_with_its_architecture(tiny):
    first = ce.train(tiny, progress=False)
    recipe = {name: value for name, value in TINY.items() if name != "network"} | {"fit_chance": False}
    second = ce.train(recipe, start_from=first, algo="dqn", dqn={"learning_starts": 10**6}, progress=False)
    assert same_weights(first, second)
    with pytest.raises(ValueError, match="width=9"):
        ce.train(recipe, start_from=first, network={"width": 9})
    shutil.rmtree(first)
    assert ce.Run.load(second) == second


def test_with_minutes_the_schedules_follow_the_clock(tiny, monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr("crazy_eights.training.budget.working_time", ticks.__next__)
    run = ce.train(tiny, minutes=0.5, checkpoint_seconds=1e6, progress=False)
    rates = [rate / run.recipe.ppo.learning_rate for _, rate in logged(run.path, "train/learning_rate")]
    assert 30 <= run.seconds < 35 and run.steps > TINY["steps"]
    assert rates[0] > 0.8 and 0 < rates[-1] < 0.2 and all(a > b for a, b in pairwise(rates))


def test_compiling_before_the_first_step_does_not_use_up_the_minutes(tiny, monkeypatch):
    ticks, curve_point = iter(range(10**6)), Evaluator.curve_point

    def slow_at_first(evaluator, agent):
        monkeypatch.setattr(Evaluator, "curve_point", curve_point)
        for _ in range(100):
            next(ticks)
        return curve_point(evaluator, agent)

    monkeypatch.setattr("crazy_eights.training.budget.working_time", ticks.__next__)
    monkeypatch.setattr(Evaluator, "curve_point", slow_at_first)
    run = ce.train(tiny, minutes=0.5, checkpoint_seconds=1e6, progress=False)
    assert 30 <= run.seconds < 35 and run.steps > TINY["steps"]


@dataclass
class Counting:
    asked: int = 0

    def act(self, view):
        self.asked += 1
        return view.legal_actions()[0]


@pytest.mark.filterwarnings("ignore:.*was trained on")
@pytest.mark.parametrize("algo", ["ppo", "dqn"])
def test_one_run_mixes_rules_table_sizes_and_every_kind_of_opponent(algo, tiny):
    saved = ce.train(tiny, steps=1, progress=False)
    rules = {
        "base": ["mau_mau", {"base": "online+action_cards", "players": [3, 7], "target": ["none", 50]}],
        "max_moves": 8,
    }
    opponents = {"self": 2, "pool": 1, "greedy": 1, str(saved.path): 1, f"{__name__}:Counting": 0.2}
    run = ce.train(tiny, algo=algo, rules=rules, opponents=opponents, reward="points", progress=False)
    assert len(Policy.load(run).rules) == len(run.final["greedy"]["matches"]) == 5
    assert run.final["greedy"]["fair_share"] == pytest.approx((1 / 2 + 2 / 3 + 2 / 7) / 5)


def test_an_opponent_may_be_an_object(tiny):
    opponent = Counting()
    ce.train(tiny, players=3, opponents=[opponent, "pool"], steps=100, progress=False)
    assert opponent.asked > 50


@pytest.mark.filterwarnings("ignore:.*was trained on")
def test_a_run_or_a_path_may_be_a_key_of_the_weights(tiny):
    first = ce.train(tiny, steps=1, progress=False)
    weights = {first: 1, first.path / "last.safetensors": "1k"}
    second = ce.train(tiny, steps=1, opponents=weights, progress=False)
    assert second.recipe.opponents == {str(first.path): 1, str(first.path / "last.safetensors"): 1000}
    assert [agent.policy.steps for agent in ce.LearnerTables("online", 1, weights).opponents.players[1:]] == [
        first.steps
    ] * 2
    with pytest.raises(ValueError, match="'greedy' is not a number"):
        ce.LearnerTables("online", 1, {1: "greedy"})


def test_the_pool_seats_frozen_copies_of_the_newest_self_and_of_older_ones():
    network = Network(Architecture(width=4))
    pool = OpponentPool(network, 6, seed=0)
    for age in range(5):
        torch.nn.init.constant_(network.value_out.bias, age)
        pool.add(network)
    torch.nn.init.constant_(network.value_out.bias, 99)
    newest, *others = [slot.network.value_out.bias.item() for slot in pool.slots]
    assert newest == 4 and len(set(others)) > 1 and set(others) <= set(range(5))
    seated = seat_opponents(load_recipe({"opponents": {"self": 1, "pool": 3}}), {}, pool)
    assert dict(seated.pairs) == {"self": 1} | dict.fromkeys(pool.slots, 0.5)


def test_the_pool_varies_its_moves():
    network = Network(Architecture(width=4))
    observation, mask = deal("classic", ["2S 3S 4S", "3H 4H 5H"], "9S").observe()
    for slot in OpponentPool(network, 2, seed=0).slots:
        slot.seed(0)
        moves = slot.act_batch(np.tile(observation, (100, 1)), np.tile(mask, (100, 1)))
        assert set(moves) == set(np.flatnonzero(mask))


@pytest.mark.parametrize(("reward", "all_or_nothing"), [("win", True), ("points", False)])
def test_the_tables_pay_the_recipes_reward(reward, all_or_nothing):
    recipe = load_recipe({"rules": "online", "opponents": "self", "reward": reward, "ppo": {"tables": 64}})
    tables = RecipeTables(recipe, {}, None, make_network(recipe))
    tables.reset(0)
    paid = set()
    for _ in range(40):
        seen = tables.decisions()
        outcome = tables.act(seen.rows, seen.masks.argmax(1))
        paid.update(outcome.rewards.flat)
        tables.restart(outcome.ended)
    assert len(paid) > 1 and (paid <= {-1, 0, 1}) == all_or_nothing


def test_an_exploiter_finds_an_agents_weakness(tiny, capsys):
    careless = "random(forget_call=1.0)"
    budget = ["--steps", "6000", "--games", "400", "--set", "evaluation.times=1", "--set", "network.width=32"]
    main(["exploit", careless, "--recipe", tiny, "--rules", "online+last_card", *budget, "--out", "run", "--json"])
    result = json.loads(capsys.readouterr().out)
    assert result["ci_low"] > 0.7 and result["games"] == 400 and result["match"]["lineup"][1] == careless
    assert ce.Run.load("run").recipe.opponents == careless
    main(["exploit", careless, "--resume", "--out", "run"])
    assert f"at least {100 * result['ci_low'] - 50:.1f} points" in capsys.readouterr().out
