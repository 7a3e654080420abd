import json
import os
import signal
import subprocess
import sys
import time
from itertools import pairwise

import pytest
import torch

import crazy_eights as ce
from crazy_eights.common.formats import RUN_VERSION
from crazy_eights.training.launch import advance_run
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.checkpoint import load_checkpoint
from crazy_eights.training.runs.folder import RunFolder
from crazy_eights.training.trainer import Trainer
from tests.support.tiny import TINY, logged

SELF_PLAY = TINY | {"opponents": {"self": 1, "pool": 1}, "pool": {"size": 2, "snapshots": 10}, "steps": 2_000}


def paused(path, rollouts=1, **changes):
    recipe = load_recipe(SELF_PLAY, changes)
    for _ in range(rollouts):
        folder = advance_run(recipe, RunFolder(path), True, {}, seconds=0)
    return folder


def steps_saved(folder):
    return load_checkpoint(folder.checkpoint)[0]["steps"] if folder.checkpoint.exists() else -1


@pytest.mark.parametrize(("algo", "held"), [("ppo", "optimizer"), ("dqn", "replay")])
def test_a_resumed_trainer_holds_all_that_was_saved(algo, held, tmp_path):
    folder = paused(tmp_path, rollouts=4, algo=algo)
    state, saved = load_checkpoint(folder.checkpoint)
    assert len(saved["pool"]["snapshots"]) > 1
    assert {"optimizer", held} <= {name.split(".")[0] for name in saved["learner"]}

    trainer = Trainer(folder.recipe(), {}, None, folder.checkpoint, watch=bool)
    parts = {
        "learner": trainer.learner.checkpoint(),
        "pool": trainer.pool.checkpoint(),
        "best": trainer.best.state_dict(),
    }
    torch.testing.assert_close(parts, saved, rtol=0, atol=0)
    assert trainer.status.steps == state["steps"] > 0


def test_a_resumed_run_does_not_meet_its_first_deals_again(tmp_path):
    folder = paused(tmp_path)

    def deals(checkpoint):
        return Trainer(folder.recipe(), {}, None, checkpoint, watch=bool).tables.raw_decisions().observations.tolist()

    assert deals(None) == deals(None) != deals(folder.checkpoint)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends SIGKILL")
def test_a_run_carries_on_after_ctrl_c_and_kill_9(tmp_path):
    folder, recipe = RunFolder(tmp_path / "run"), tmp_path / "recipe.yaml"
    steps = 16_000
    recipe.write_text(json.dumps(SELF_PLAY | {"algo": "dqn", "steps": steps, "dqn.exploration_fraction": 1}))

    def stop(arguments, number, when):
        command = [sys.executable, "-m", "crazy_eights", "train", "--out", str(folder.path), *arguments]
        # A shell starts background jobs with Ctrl-C ignored.
        heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
            while not when():
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.002)
            process.send_signal(number)
            return process.wait(), process.stderr.read()

    def points():
        return len(json.loads(folder.curve.read_text())["points"]) if folder.curve.exists() else 0

    # Ctrl-C saves first, long before a checkpoint is due.
    status, said = stop([str(recipe)], signal.SIGINT, points)
    assert status == 130 and "--resume" in said and steps_saved(folder) >= 0
    # This one does little but write checkpoints, so the kill is likely to land in one.
    stop(["--resume", "--set", "checkpoint_seconds=0"], signal.SIGKILL, lambda: steps_saved(folder) > 3_000)
    saved = steps_saved(folder)
    # This one logs far past its last checkpoint.
    stop(["--resume"], signal.SIGKILL, lambda: points() == 2)
    assert steps_saved(folder) == saved and not folder.finished

    run = ce.train(out=folder.path, resume=True, progress=False)
    starts = [start["steps"] for start in json.loads(folder.record.read_text())["starts"]]
    assert starts[0] == 0 and starts[2:] == [saved, saved] and run.steps >= steps
    assert [step for step, _ in logged(run.path, "eval/win_rate")] == [point["steps"] for point in run.curve["points"]]
    settings = run.recipe.dqn
    for tag, first, final in [
        ("train/learning_rate", settings.learning_rate, 0),
        ("rollout/exploration_rate", settings.exploration_initial_eps, settings.exploration_final_eps),
    ]:
        curve = logged(run.path, tag)
        assert curve and all(earlier[0] < later[0] for earlier, later in pairwise(curve))
        for step, value in curve:
            assert value == pytest.approx(first + (final - first) * step / steps, abs=first / 20)
    assert not list(folder.path.glob(".*.tmp")) and not folder.checkpoint.exists()


def test_a_run_that_died_before_its_first_checkpoint_starts_again(tmp_path):
    paused(tmp_path).checkpoint.unlink()
    run = ce.train(out=tmp_path, resume=True, progress=False)
    assert [step for step, _ in logged(run.path, "eval/win_rate")] == [point["steps"] for point in run.curve["points"]]


def test_a_changed_config_is_refused_with_the_difference(tmp_path):
    folder = paused(tmp_path)
    with pytest.raises(ValueError, match=r"steps: 2000 -> 3000; ppo.n_steps: 2 -> 5"):
        ce.train(out=tmp_path, resume=True, steps=3_000, ppo={"n_steps": 5})
    written = folder.config.read_text()
    folder.config.write_text(written.replace("seed: 0", "seed: 1"))
    with pytest.raises(ValueError, match="seed: 0 -> 1"):
        ce.train(out=tmp_path, resume=True)
    folder.config.write_text(written)
    another_machine = {"threads": 2, "device": "auto", "ppo": {"precision": "auto"}}
    assert ce.train(out=tmp_path, resume=True, progress=False, **another_machine).steps >= 2_000


def test_what_cannot_be_resumed_says_why(tmp_path):
    with pytest.raises(ValueError, match="holds no run to resume"):
        ce.train(out=tmp_path, resume=True)
    folder = paused(tmp_path)
    folder.checkpoint.write_bytes(folder.checkpoint.read_bytes()[:-9])
    with pytest.raises(ValueError, match="damaged"):
        ce.train(out=tmp_path, resume=True)
    folder.record.write_text(json.dumps({"version": RUN_VERSION + 1}))
    with pytest.raises(ValueError, match="newer"):
        ce.train(out=tmp_path, resume=True)


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:-64] + bytes(range(64)), lambda data: data.replace(b"steps", b"stops")]
)
def test_an_overwritten_checkpoint_is_refused(tmp_path, spoil):
    folder = paused(tmp_path)
    folder.checkpoint.write_bytes(spoil(folder.checkpoint.read_bytes()))
    with pytest.raises(ValueError, match=r"damaged \(it does not match its checksum"):
        ce.train(out=tmp_path, resume=True, progress=False)
