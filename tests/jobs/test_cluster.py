import importlib.util
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

import crazy_eights as ce
from crazy_eights.evaluation.tournament import tournament
from crazy_eights.jobs import run_jobs
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.sweeps import _Job, sweep
from tests.support import ray_cluster
from tests.support.checkout import ROOT
from tests.support.tiny import TINY, TINY_RUN

pytestmark = [
    pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="needs the extra `cluster`"),
    pytest.mark.slow,
]

# Kills its worker once, when the run has sent its first checkpoint home.
SABOTEUR = """
import os, pathlib, signal

class Saboteur:
    def act(self, view):
        return view.legal_actions()[0]

    def act_batch(self, observations, masks):
        mark = pathlib.Path({mark!r})
        if pathlib.Path({checkpoint!r}).exists() and not mark.exists():
            mark.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return masks.argmax(1)
"""


@pytest.fixture(scope="module", autouse=True)
def _on_loopback():
    with pytest.MonkeyPatch.context() as patch:
        for name, value in ray_cluster.ON_LOOPBACK.items():
            patch.setenv(name, value)
        from ray._private import ray_constants

        assert not ray_constants.ENABLE_RAY_CLUSTER, "Ray was imported before it was confined to loopback"
        yield


@pytest.fixture(scope="module")
def cluster():
    """In a working folder of its own, so that it cannot see the caller's relative paths."""
    with tempfile.TemporaryDirectory() as folder:  # pytest's paths are too long for Ray's sockets
        command = [sys.executable, "-P", ray_cluster.__file__, folder]
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as head:
            address = head.stdout.readline().strip()
            assert address.startswith("127.0.0.1:")
            yield address
            processes = psutil.Process(head.pid).children(recursive=True)
            ends = [link.laddr.ip for each in processes if each.is_running() for link in each.net_connections()]
            assert ends and set(ends) <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}


def test_a_tournament_gives_the_same_result_on_a_cluster(cluster):
    here, there = (tournament(["random", "greedy"], "online", 10_000, ray=ray).to_dict() for ray in (None, cluster))
    assert here == there


def test_only_a_job_that_reserves_a_gpu_sees_one(cluster):
    jobs = [_Job(load_recipe({"device": device}), {}) for device in ("auto", "cuda")]
    assert dict(run_jobs(lambda _: os.environ.get("CUDA_VISIBLE_DEVICES"), jobs, ray=cluster)) == {0: "", 1: "0"}


def test_a_users_class_travels_with_its_games(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("first.py").write_text("class First:\n    def act(self, view):\n        return view.legal_actions()[0]")
    here, there = (ce.evaluate("first.py:First", "greedy", "online", 40, ray=ray).to_dict() for ray in (None, cluster))
    assert here == there


def test_a_sweep_needs_no_shared_disk_and_survives_a_killed_worker(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ce.train(TINY, out="teacher", progress=False)
    mark, checkpoint = tmp_path / "killed", tmp_path / "out" / TINY_RUN / "checkpoint.safetensors"
    Path("saboteur.py").write_text(SABOTEUR.format(mark=str(mark), checkpoint=str(checkpoint)))
    opponents = {"teacher": 1, "saboteur.py:Saboteur": 1}
    settings = {"opponents": opponents, "start_from": "teacher", "checkpoint_seconds": 0, "steps": 600}

    result = sweep({"recipe": TINY, "settings": settings, "grid": {"seed": [0, 1]}}, "out", ray=cluster)
    assert not result.failed and len(result.runs) == 2
    assert int(mark.read_text()) != os.getpid()
    for run in result.runs.values():
        starts = [start["steps"] for start in json.loads((run.path / "run.json").read_text())["starts"]]
        assert len(starts) > 1 and starts == sorted(set(starts))  # it came home between legs, and lost none
        assert ce.load_agent(run).policy.architecture.width == 8 and run.steps >= 600


def test_a_users_network_and_algorithm_travel_with_a_sweep(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("own_network.py", "own_algorithm.py"):
        shutil.copy(ROOT / "examples" / name, name)
    own = {"algo": "own_algorithm.py:MagneticMirrorDescent", "network": {"kind": "own_network.py:TwoLayers"}}
    result = sweep({"recipe": TINY | own, "grid": {"network.hidden": [4], "custom.tables": [64]}}, "out", ray=cluster)
    assert not result.failed
    (run,) = result.runs.values()
    assert ce.load_agent(run).policy.weights["module.last.weight"].shape == (62, 4)


def test_a_wrong_address_fails_at_once():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(ValueError, match="no Ray cluster answers"):
            list(run_jobs(abs, [1], ray=f"127.0.0.1:{closed.getsockname()[1]}"))
    with pytest.raises(ValueError, match="HOST:PORT"):
        list(run_jobs(abs, [1], ray=""))
