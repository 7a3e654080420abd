"""Runs and a checkpoint of version 2, which is newer than the latest release. They are never written again."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.training.runs.folder import RunFolder
from crazy_eights.training.trainer import Trainer
from tests.release import NEWER, holds


@pytest.fixture(autouse=True)
def copied(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(NEWER / "runs_2", tmp_path / "copy"))


def test_a_sweep_knows_its_code_by_the_digest_and_finds_its_run():
    stored = json.loads(Path("sweep/sweep.json").read_bytes())
    found = ce.sweep("sweep.yaml", "sweep", workers=1)
    assert holds(found.to_dict(), stored) and not found.changed


def test_a_checkpoint_gives_back_what_the_algorithm_kept_in_containers():
    run = RunFolder("paused")
    agents = {name: ce.load_agent(name) for name in ("random", "greedy")}
    own = Trainer(run.recipe(), agents, None, run.checkpoint, watch=bool).learner.own
    rolls = np.random.default_rng(0).random(4).tolist()
    assert {state["step"].item() for state in own.optimizers["all"].state.values()} == {3}
    assert (own.counts.tolist(), own.memory.seen, own.dice.random()) == ([3, 3], {1, 2, 3}, rolls[3])
    assert list(own.memory.rolls) == [(b"roll", roll) for roll in rolls[1:3]]
    assert ce.train(out="paused", resume=True, progress=False).steps >= 1000
