"""Runs and sweeps that a release wrote open, resume and export."""

import json
import shutil

import numpy as np
import pytest
import safetensors.torch
import torch
import yaml

import crazy_eights as ce
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.export.bundle import FILES, export_bundle
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.folder import RunFolder
from crazy_eights.training.trainer import Trainer
from tests.release import FIRST, each_release, holds

pytestmark = each_release


@pytest.fixture
def copy_of(folder, tmp_path):
    return lambda name: shutil.copytree(folder / name, tmp_path / name)


def read(path):
    return json.loads(path.read_bytes())


def test_a_finished_run_opens_whole_and_repeats_its_final_match(folder):
    run, result = ce.Run.load(folder / "run"), read(folder / "run" / "result.json")
    assert (run.steps, run.seconds, run.final) == (result["steps"], result["seconds"], result["final"])
    assert holds(run.curve, read(run.path / "curve.json"))
    assert holds(run.recipe.to_dict(), yaml.safe_load((run.path / "config.yaml").read_bytes()))
    assert load_recipe(run.path / "config.yaml") == run.recipe
    for match in run.final["greedy"]["matches"]:
        assert ce.evaluate(run, "greedy", match["rules"], match["games"], match["seed"]).win_rate == match["win_rate"]


def test_a_finished_run_is_left_as_it_is_and_can_start_another(folder, copy_of, tmp_path):
    path = copy_of("run")
    assert ce.train(out=path, resume=True, progress=False).steps == ce.Run.load(path).steps
    assert RunFolder(path).files() == RunFolder(folder / "run").files()
    idle = {"algo": "dqn", "dqn": {"learning_starts": 10**6}, "start_from": path, "out": tmp_path / "next"}
    started, stored = Policy.load(ce.train(folder / "self_play.yaml", fit_chance=False, **idle)), Policy.load(path)
    assert started.architecture == stored.architecture
    assert all(np.array_equal(array, stored.weights[name]) for name, array in started.weights.items())


@pytest.mark.parametrize("algo", ["ppo", "dqn"])
def test_every_tensor_of_a_checkpoint_is_restored(folder, algo):
    run = RunFolder(folder / f"paused_{algo}")
    trainer = Trainer(run.recipe(), {"greedy": ce.load_agent("greedy")}, None, run.checkpoint, watch=bool)
    parts = {
        "learner": trainer.learner.checkpoint(),
        "pool": trainer.pool.checkpoint(),
        "best": trainer.best.state_dict(),
    }
    held = {f"{part}/{name}": tensor for part, named in parts.items() for name, tensor in named.items()}
    torch.testing.assert_close(held, safetensors.torch.load_file(run.checkpoint), rtol=0, atol=0)


@pytest.mark.parametrize("algo", ["ppo", "dqn"])
@pytest.mark.parametrize("whole_command", [False, True])
def test_a_paused_run_carries_on_to_its_end(folder, copy_of, algo, whole_command):
    path = copy_of(f"paused_{algo}")
    before, points = Policy.load(path / "last.safetensors"), read(path / "curve.json")["points"]
    assert RunFolder(path).recipe_to_resume() == RunFolder(path).recipe(), "its config is taken for an edited one"
    again = {"recipe": folder / "self_play.yaml", "algo": algo} if whole_command else {}
    run = ce.train(out=path, resume=True, progress=False, **again)
    assert [start["steps"] for start in read(path / "run.json")["starts"]][-1] == before.steps > 0
    assert run.curve["points"][: len(points)] == points and run.steps >= run.recipe.steps
    after = Policy.load(path / "last.safetensors")
    assert after.architecture == before.architecture
    assert any((array != before.weights[name]).any() for name, array in after.weights.items())


def test_a_run_or_a_sweep_that_names_no_network_keeps_the_default_that_it_began_with(folder, copy_of):
    plan, sizes = yaml.safe_load((folder / "sweep.yaml").read_bytes()), {"network.width": 2, "network.depth": 0}
    recipe = yaml.safe_load((folder / "self_play.yaml").read_bytes())
    del recipe["network"], plan["recipe"]["network"]
    assert ce.train(recipe, out=copy_of("paused_ppo"), resume=True, progress=False, **sizes).steps >= 600
    assert len(ce.sweep(plan | {"settings": sizes}, copy_of("sweep"), workers=1).runs) == 2


def test_a_sweep_finds_its_finished_runs_and_grows(folder, copy_of):
    path, plan = copy_of("sweep"), yaml.safe_load((folder / "sweep.yaml").read_bytes())
    stored = read(path / "sweep.json")
    if folder == FIRST:
        stored["runs"][1]["rules"] += " #2"  # two variations had one name, and were taken for seeds of one
    assert holds(ce.sweep(folder / "sweep.yaml", path, workers=1).to_dict(), stored)
    plan["grid"]["rules"].append({"max_moves": 10})
    assert len(ce.sweep(plan, path, workers=1).runs) == 3
    for name in (run["name"] for run in stored["runs"]):
        assert RunFolder(path / name).files() == RunFolder(folder / "sweep" / name).files()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["run", "paused_dqn"])
def test_a_run_exports(folder, name, tmp_path):
    assert export_bundle(folder / name, tmp_path, positions=100).onnx < 1e-4
    assert {path.name for path in tmp_path.iterdir()} == set(FILES)
    exported, stored = Policy.load(tmp_path / "policy.bin"), Policy.load(folder / name)
    assert exported.to_bytes() == stored.to_bytes()
