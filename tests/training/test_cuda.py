"""Training on a GPU. These are skipped on a machine without one."""

import pytest
import torch

import crazy_eights as ce
from crazy_eights.training.launch import advance_run
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.checkpoint import load_checkpoint
from crazy_eights.training.runs.folder import RunFolder
from tests.support.checkout import ROOT
from tests.support.tiny import TINY

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")

SELF_PLAY = TINY | {"opponents": {"self": 1, "pool": 1}, "pool": {"size": 2, "snapshots": 10}, "steps": 3_000}
OWN_ALGORITHM = f"{ROOT / 'examples' / 'own_algorithm.py'}:MagneticMirrorDescent"
OWN_NETWORK = f"{ROOT / 'examples' / 'own_network.py'}:TwoLayers"


@pytest.mark.parametrize(
    "settings", [{"ppo.precision": "float32"}, {"ppo.precision": "bfloat16"}, {"algo": "dqn"}], ids=str
)
def test_it_learns_to_beat_greedy(settings, tmp_path):
    quick = {"evaluation": {"times": 1, "games": 200, "final_opponents": None}, "threads": 2}
    ce.train(out=tmp_path / "run", device="cuda", steps=600_000, **quick, **settings)
    assert ce.evaluate(tmp_path / "run", "greedy", "online", games=10_000, seed=1).ci_low > 0.55


@pytest.mark.parametrize("devices", [("cuda", "cuda"), ("cuda", "cpu"), ("cpu", "cuda")], ids="-".join)
@pytest.mark.parametrize(
    "settings",
    [
        {"algo": "ppo"},
        {"algo": "dqn"},
        {"algo": OWN_ALGORITHM, "steps": 40_000},
        {"network": {"kind": "mlp_v1"}},
        {"network": {"kind": "history_v1"}},
        {"network": {"kind": OWN_NETWORK}},
    ],
    ids=["ppo", "dqn", "own_algorithm", "mlp", "history", "own_network"],
)
def test_a_run_resumes_on_either_device_and_plays_without_one(settings, devices, tmp_path):
    first, second = (load_recipe(SELF_PLAY | settings | {"device": device}) for device in devices)
    folder = advance_run(first, RunFolder(tmp_path), True, {}, seconds=0)
    paused_at = load_checkpoint(folder.checkpoint)[0]["steps"]
    run = ce.train(second, out=tmp_path, resume=True)
    assert 0 < paused_at < second.steps <= run.steps
    assert ce.evaluate(tmp_path, "greedy", second.rules[0], games=10).games == 10
