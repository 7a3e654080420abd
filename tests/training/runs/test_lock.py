"""Run folders on a disk without `flock`."""

import errno
import json
import os
import subprocess
import sys

import pytest

import crazy_eights as ce
from crazy_eights.training.runs import folder
from crazy_eights.training.runs.folder import sole_writer
from tests.support.tiny import TINY

fcntl = pytest.importorskip("fcntl")


def without_flock(monkeypatch, code=errno.ENOSYS):
    def flock(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(fcntl, "flock", flock)
    monkeypatch.setattr(folder, "LEASE_SECONDS", 0.5)


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_run_trains(tmp_path, monkeypatch, code):
    without_flock(monkeypatch, code)
    ce.train(TINY, out=tmp_path, progress=False)
    assert json.loads((tmp_path / "result.json").read_bytes())["steps"] >= TINY["steps"]
    assert not (tmp_path / folder.LEASE).exists()


def test_a_second_writer_is_refused_until_the_first_is_killed(tmp_path, monkeypatch):
    without_flock(monkeypatch)
    script = "import filelock, sys\nwith filelock.SoftFileLease(sys.argv[1], lease_duration=0.5): input('\\n')"
    command = [sys.executable, "-c", script, tmp_path / folder.LEASE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        with pytest.raises(ValueError, match="another process"), sole_writer(tmp_path):
            pass
        first.kill()
    with sole_writer(tmp_path):
        assert (tmp_path / folder.LEASE).exists()
