"""The loop asks of an algorithm only its interface, and PPO and DQN ask of SB3 only what it offers to subclasses."""

import ast
import functools

import torch

import crazy_eights as ce
from crazy_eights.training.algorithm import Algorithm
from crazy_eights.training.algorithms import ALGORITHMS
from crazy_eights.training.launch import advance_run
from crazy_eights.training.learners import make_learner, make_network
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.folder import RunFolder
from tests.support.checkout import ROOT
from tests.support.tiny import TINY, logged


class Counter(Algorithm):
    """Plays one step at each table, and learns only how often it has done so."""

    def __init__(self, tables, network, settings, seed):
        self.network, self.rounds = network, 0

    def collect(self, tables, status):
        rows, _, _, masks = tables.decisions()
        tables.restart(tables.act(rows, masks.argmax(1)).ended)

    def update(self, status):
        self.rounds += 1
        return {"rounds": self.rounds, "steps_before": status.steps}

    def checkpoint(self):
        return {"rounds": torch.tensor(self.rounds)}

    def restore(self, tensors):
        self.rounds = int(tensors["rounds"])


def test_the_loop_counts_logs_pauses_and_resumes_for_any_algorithm(tmp_path, monkeypatch):
    monkeypatch.setitem(ALGORITHMS, "ppo", (f"{__name__}:Counter", "default"))
    advance_run(load_recipe(TINY), RunFolder(tmp_path), False, {}, seconds=0)
    run = ce.train(out=tmp_path, resume=True, progress=False)
    assert logged(tmp_path, "rounds") == [(128 * rounds, rounds) for rounds in range(1, 9)]
    assert all(before == steps - 128 for steps, before in logged(tmp_path, "steps_before"))
    assert [point["steps"] for point in run.curve["points"]] == [0, 512, 1024] and run.steps == 1024
    assert 0.3 < logged(tmp_path, "rollout/win_rate")[-1][1] < 0.7


def test_of_sb3s_private_members_only_the_abstract_ones_are_used():
    for path in (ROOT / "training").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        used |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        for algo in ALGORITHMS if "algorithms" in path.parts else ():
            assert used & private_members(algo) <= {"_setup_model"}, path
        assert "algorithms" in path.parts or "stable_baselines3" not in path.read_text("utf-8"), path


def learner_of(algo):
    recipe = load_recipe(TINY, {"algo": algo})
    return make_learner(recipe, make_network(recipe), {"greedy": ce.load_agent("greedy")}, None, seed=0)


@functools.cache
def private_members(algo):
    """Those of the SB3 class that the algorithm builds on, with the attributes that it sets."""
    theirs = next(kind for kind in type(learner_of(algo)).__mro__ if kind.__module__.startswith(("sb3", "stable")))
    members = dir(theirs("MlpPolicy", ce.sb3_env("online", 2)))
    return {name for name in members if name.startswith("_") and not name.endswith("__")}
