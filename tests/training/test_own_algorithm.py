"""A user's algorithm and callback inside a run, and measuring on other rules."""

import json

import numpy as np
import pytest
import torch

import crazy_eights as ce
from crazy_eights.training.launch import advance_run
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.recipes.sweep_plan import plan_runs, read_sweep
from crazy_eights.training.runs.folder import RunFolder
from crazy_eights.training.trainer import Trainer
from tests.support.checkout import ROOT
from tests.support.tiny import TINY, logged

MMD = f"{ROOT}/examples/own_algorithm.py:MagneticMirrorDescent"
SMALL = TINY | {"custom": {"tables": 128}}


class Imitating:
    """Keeps one of everything that a checkpoint should hold."""

    def __init__(self, network, seed, rate=0.01):
        self.network, self.teacher, self.updates = network, ce.load_agent("expert", seed), 0
        self.temperature, self.counts = torch.nn.Parameter(torch.ones(1)), np.zeros(61)
        self.optimizer = torch.optim.Adam([*network.parameters(), self.temperature], rate)
        self.schedule = torch.optim.lr_scheduler.StepLR(self.optimizer, 1, 0.9)

    def collect(self, tables, status):
        self.decisions, self.labels = tables.decisions(), self.teacher.label(tables)
        tables.restart(tables.act(self.decisions.rows, self.labels).ended)

    def update(self, status):
        assert self.network.training
        scores, _ = self.network(*self.network.inputs(*self.decisions[2:]))
        loss = torch.nn.functional.cross_entropy(scores * self.temperature, torch.tensor(self.labels))
        self.optimizer.zero_grad()
        loss.backward()
        self.optimizer.step()
        self.schedule.step()
        self.updates, self.counts = self.updates + 1, self.counts + np.bincount(self.labels, minlength=61)
        return {"mine/loss": loss}


class Idle:
    def __init__(self, network):
        pass

    collect = update = staticmethod(lambda *_: None)


def test_the_example_learns_to_beat_greedy(tmp_path):
    settings = {"custom": {"tables": 256, "batch-size": 256}, "evaluation": {"times": 1, "final_opponents": "greedy"}}
    run = ce.train(algo=MMD, steps=60_000, threads=1, out=tmp_path, progress=False, **settings)
    assert run.final["greedy"]["ci_low"] > 0.53 > run.curve["points"][0]["win_rate"]
    assert run.curve["label"] == "MagneticMirrorDescent on online" and logged(tmp_path, "train/to_magnet")
    assert ce.load_agent(run).policy.algo == "MagneticMirrorDescent"


def test_its_state_is_resumed_without_a_line_of_its_own(tmp_path):
    recipe = load_recipe(SMALL, {"algo": f"{__name__}:Imitating", "custom.rate": "2e-2", "opponents": "self=1,pool=1"})
    for _ in range(3):
        folder = advance_run(recipe, RunFolder(tmp_path), True, {}, seconds=0)
    own = Trainer(folder.recipe(), {}, None, folder.checkpoint, watch=bool).learner.own
    assert (own.updates, own.schedule.last_epoch, own.optimizer.state[own.temperature]["step"]) == (3, 3, 3)
    assert own.optimizer.param_groups[0]["lr"] == pytest.approx(0.02 * 0.9**3)
    assert own.temperature != 1 and own.counts.sum() == ce.load_agent(folder.last).policy.steps
    with pytest.raises(ValueError, match=r"custom\.other: none -> 1"):
        ce.train(out=tmp_path, resume=True, custom={"other": 1})
    assert ce.train(out=tmp_path, resume=True, progress=False).steps >= 1_000


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"algo": "mine.py"}, "name the class as well"),
        ({"algo": MMD, "custom": {"magent": 1}}, "did you mean magnet"),
        ({"algo": MMD, "ppo": {"n_steps": 1}}, "ppo settings would have no effect"),
        ({"custom": {"magnet": 1}}, "custom settings would have no effect"),
        ({"algo": "copy:copy"}, "needs a method collect"),
        ({"algo": f"{__name__}:Idle"}, "plays at no table"),
    ],
)
def test_a_mistake_gets_one_line(settings, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        ce.train(SMALL, out=tmp_path, progress=False, **settings)


def test_a_sweep_multiplies_only_its_runs_by_its_settings():
    runs = plan_runs(read_sweep({"grid": {"algo": ["ppo", "mmd.py:MMD"], "custom.magnet": [0.1, "2e-1"]}}))
    assert [run.settings for run in runs] == [{}, {"custom.magnet": 0.1}, {"custom.magnet": 0.2}]


@pytest.mark.parametrize("stop", [lambda run: run.stop(), lambda run: False])
def test_a_callback_sees_each_update_logs_and_stops_the_run(stop, tmp_path):
    seen = []

    def callback(run):
        seen.append((run.status.steps, run.network.value_out.bias.item()))
        run.log("mine/updates", len(seen))
        assert "train/value_loss" in run.figures and run.path == tmp_path
        return stop(run) if len(seen) == 3 else None

    run = ce.train(TINY, steps=1e6, out=tmp_path, callback=callback, fit_chance=False, progress=False)
    assert len(set(seen)) == 3 and run.steps == seen[-1][0] == run.curve["points"][-1]["steps"] and run.final
    assert logged(tmp_path, "mine/updates") == [(steps, number) for number, (steps, _) in enumerate(seen, 1)]
    assert ce.load_agent(tmp_path / "last.safetensors").policy.weights["value_out.bias"] == seen[-1][1]


def test_a_callback_that_raises_costs_no_training(tmp_path):
    with pytest.raises(ZeroDivisionError):
        ce.train(TINY, out=tmp_path, callback=lambda run: 1 / 0, progress=False)
    ce.train(out=tmp_path, resume=True, progress=False)
    assert json.loads((tmp_path / "run.json").read_bytes())["starts"][1]["steps"] > 0


@pytest.mark.filterwarnings("error::crazy_eights.agents.networks.policy.UntrainedRulesWarning")
def test_it_is_measured_on_rules_that_it_never_trains_on(tmp_path):
    unseen = {"base": ["switch", "mau_mau"], "max_moves": 8}
    run = ce.train(TINY, evaluation={"rules": unseen}, players=3, out=tmp_path, progress=False)
    expected = [ce.Rules.load(name, max_moves=8, players=3) for name in unseen["base"]]
    assert [ce.Rules.load(match["rules"]) for match in run.final["greedy"]["matches"]] == expected
    assert ce.load_agent(run).policy.rules == run.recipe.rules == [ce.Rules.load(TINY["rules"], players=3)]
    assert run.curve["label"].endswith(f"measured on {expected[0].name} and {expected[1].name}")
    assert run.recipe == load_recipe(tmp_path / "config.yaml")
