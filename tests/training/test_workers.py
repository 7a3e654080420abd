"""Training in other processes: forks, a sweep's workers, and which device each takes."""

import os
import subprocess
import sys
from unittest import mock

import pytest
import torch

from crazy_eights.jobs import Worker
from crazy_eights.training import learners
from crazy_eights.training.recipes.sources import load_recipe
from tests.support.tiny import TINY

FORKING = f"""
import multiprocessing, sys, crazy_eights as ce

def train(out):
    ce.train({TINY} | {{"network": "mlp", "threads": 2, "steps": 1}}, out=out, progress=False)

train("parent")
child = multiprocessing.get_context("fork").Process(target=train, args=["child"], daemon=True)
child.start()
child.join(120)
child.kill()
sys.exit(child.exitcode != 0)
"""
CELLS = f"""
import torch, crazy_eights as ce
from examples.own_algorithm import MagneticMirrorDescent
HIDDEN = 3

class Small(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = torch.nn.Sequential(torch.nn.Linear(514, HIDDEN), torch.nn.Linear(HIDDEN, 62))

    def forward(self, observations, masks):
        outputs = self.layers(observations.float())
        return outputs[:, :61], outputs[:, 61]

class Descent(MagneticMirrorDescent):
    pass

class First:
    def act(self, view):
        return view.legal_actions()[0]

own = {{"network": Small, "algo": Descent, "opponents": "__main__:First", "custom": {{"tables": 16}}, "steps": 1}}
sweep = ce.sweep({{"recipe": {TINY}, "settings": own}}, "out", workers=2)
assert not sweep.failed, sweep.failed
print(*(ce.load_agent(run).policy.weights["module.layers.0.weight"].shape for run in sweep.runs.values()))
"""


def run_python(script, folder):
    """As a notebook does, with no file behind `__main__`."""
    paths = os.pathsep.join(os.path.abspath(path) for path in sys.path)  # noqa: PTH100 (it may be empty)
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=folder, env=os.environ | {"PYTHONPATH": paths}, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
def test_a_fork_trains_after_its_parent_has_on_two_threads(tmp_path):
    run_python(FORKING, tmp_path)
    assert (tmp_path / "child" / "result.json").is_file()


@pytest.mark.slow
def test_classes_from_a_notebook_reach_a_sweeps_workers(tmp_path):
    assert run_python(CELLS, tmp_path).strip() == "(3, 514)"


@pytest.mark.parametrize(
    ("asked", "gpus", "devices"),
    [
        ("auto", 1, ["cuda:0"]),
        ("auto", 0, ["cpu"]),
        ("auto", 1, ["cpu", "cpu"]),
        ("auto", 2, ["cuda:0", "cuda:1"]),
        ("cuda", 2, ["cuda:0", "cuda:1", "cuda:0"]),
        ("cpu", 2, ["cpu", "cpu"]),
    ],
)
def test_workers_share_a_gpu_only_if_they_are_told_to(asked, gpus, devices, monkeypatch):
    workers = iter(Worker(number, len(devices)) for number in range(len(devices)))
    monkeypatch.setattr(learners, "this_worker", lambda: next(workers))
    with mock.patch.multiple(torch.cuda, is_available=lambda: gpus > 0, device_count=lambda: gpus, current_device=int):
        assert [str(learners.find_device(asked)) for _ in devices] == devices


@pytest.mark.parametrize(
    ("settings", "device"),
    [({}, "cpu"), ({"device": "cuda"}, "cuda"), ({"backend": "torch"}, "auto"), ({"network": "mlp"}, "auto")],
)
def test_auto_keeps_a_compiled_network_on_the_cpu(settings, device):
    with mock.patch.object(learners, "find_device", return_value=torch.device("cpu")) as find_device:
        learners.make_network(load_recipe(settings))
    find_device.assert_called_once_with(device)
