"""The TensorBoard that is installed with the package starts, and reads a run."""

import subprocess
import sys

import crazy_eights as ce
from tests.support.tiny import TINY


def test_its_command_finds_the_scalars_of_a_run(tmp_path):
    ce.train(TINY, out=tmp_path / "run")
    command = [sys.executable, "-m", "tensorboard.main", "--inspect", "--logdir", tmp_path / "run"]
    shown = subprocess.run(command, capture_output=True, text=True)
    assert "eval/" in shown.stdout, shown.stderr
