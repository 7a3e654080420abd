"""A run that cannot go on says why in one line, and keeps what was sound."""

import json

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.cli.main import main
from crazy_eights.common import memory
from crazy_eights.training import learners
from crazy_eights.training.algorithms.replay import ReplayBuffer
from crazy_eights.training.learners import algorithm_class
from crazy_eights.training.runs.checkpoint import load_checkpoint
from tests.support.tiny import TINY

TIRING = """
class Tiring:
    asked = 0
    def act_batch(self, observations, masks):
        Tiring.asked += len(masks)
        if Tiring.asked > {patience}:
            raise RuntimeError("\\x1b[31mtoo\\x1b[0m\\ntired")
        return masks.argmax(1)
    act = act_batch
"""


@pytest.fixture
def failure(tmp_path, monkeypatch, capsys):
    """Runs `train`, which must fail, and gives its one line."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tiny.yaml").write_text(json.dumps(TINY))

    def train(*flags):
        with pytest.raises(SystemExit) as stop:
            main(["train", "tiny.yaml", "--out", "run", *flags])
        line = capsys.readouterr().err.splitlines()[-1]  # after the run's progress
        assert stop.value.code == 1 and line.startswith("error: ") and "\x1b" not in line
        return line

    return train


@pytest.mark.parametrize("algo", ["ppo", "dqn"])
def test_weights_that_become_nan_are_never_saved(failure, tmp_path, monkeypatch, algo):
    update = algorithm_class(algo).update

    def spoiling(learner, status):
        figures = update(learner, status)
        if status.steps > 600:
            next(learner.policy.parameters()).data[0] = np.nan
        return figures

    monkeypatch.setattr(algorithm_class(algo), "update", spoiling)
    line = failure("--algo", algo, "--set", "checkpoint_seconds=0")
    assert "diverged" in line and "run keeps the last sound policy and checkpoint" in line
    assert 600 < Policy.load("run/last.safetensors").steps < 1_000
    assert load_checkpoint(tmp_path / "run/checkpoint.safetensors")[0]["steps"] > 600


@pytest.mark.parametrize("wild", ["ppo.vf_coef=1e39", "ppo.ent_coef=1e39"])
def test_a_wild_setting_is_not_taken_for_an_illegal_move(failure, tmp_path, wild):
    assert "diverged" in failure("--set", wild)
    assert all(Policy.load(path).steps == 0 for path in tmp_path.glob("run/*st.safetensors"))


def test_an_opponent_that_raises_costs_no_training(failure, tmp_path):
    (tmp_path / "tiring.py").write_text(TIRING.format(patience=500))
    line = failure("--opponents", "tiring.py:Tiring", "--steps", "3k")
    assert "the opponent Tiring raised RuntimeError: too tired" in line and "tiring.py, line 7" in line
    saved = load_checkpoint(tmp_path / "run/checkpoint.safetensors")[0]["steps"]

    (tmp_path / "tiring.py").write_text(TIRING.format(patience=10**9))
    main(line.partition("crazy-eights ")[2].split())
    assert json.loads((tmp_path / "run/run.json").read_bytes())["starts"][-1]["steps"] == saved > 0
    assert ce.Run.load("run").steps >= 3_000


HUGE_BUFFER = ("--algo", "dqn", "--steps", "1e9", "--set", "dqn.buffer_size=10M")


def test_a_buffer_that_cannot_fit_is_refused_at_once(failure, tmp_path, monkeypatch):
    monkeypatch.setattr(learners, "memory_limit", lambda: 4e9)
    on_v0, on_v1 = (failure(*HUGE_BUFFER, "--set", f"network={kind}") for kind in ("suits", "cards"))
    assert "dqn.buffer_size (10,000,000) needs 10.6 GB of memory, and there is 4.0 GB" in on_v0
    assert 30 < float(on_v1.split(" needs ")[1].split()[0]) < 50
    assert not (tmp_path / "run").exists()


def test_memory_that_the_system_refuses_is_blamed_on_the_buffer(failure, monkeypatch):
    monkeypatch.setattr(learners, "memory_limit", lambda: 1e12)
    monkeypatch.setattr(ReplayBuffer, "__init__", lambda *_, **__: np.empty(2**60, np.uint8))
    assert "out of memory; lower dqn.buffer_size" in failure(*HUGE_BUFFER)


def test_a_containers_limit_counts(tmp_path, monkeypatch):
    (tmp_path / "job/step").mkdir(parents=True)
    (tmp_path / "job/memory.max").write_text("123456\n")
    (tmp_path / "job/step/memory.max").write_text("max\n")
    (tmp_path / "cgroup").write_text("0::/job/step\n")
    monkeypatch.setattr(memory, "CGROUPS", tmp_path)
    monkeypatch.setattr(memory, "MEMBERSHIP", tmp_path / "cgroup")
    assert memory.memory_limit() == 123_456
