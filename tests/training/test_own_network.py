"""A user's network trains like the built-in one, and plays without its code."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch

import crazy_eights as ce
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.networks.trial_inputs import trial_inputs
from crazy_eights.cli.main import main
from crazy_eights.training.launch import advance_run
from crazy_eights.training.learners import make_network
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.folder import RunFolder
from crazy_eights.training.runs.pool import OpponentPool
from examples.own_algorithm import MagneticMirrorDescent
from examples.own_network import TwoLayers
from tests.release import SECOND
from tests.support.checkout import ROOT
from tests.support.tiny import TINY

AWKWARD = """
import torch
from torch import nn
import crazy_eights as ce

class Awkward(nn.Module):
    '''History, dropout, running statistics, a lazy layer, an unused head and a buffer of infinities.'''
    history_length = 5

    def __init__(self, drop_rate=0.0, label=None):
        super().__init__()
        self.label, self.tokens = label, nn.Embedding(ce.HISTORY_TOKENS, 4)
        self.body = nn.Sequential(nn.LazyLinear(8), nn.BatchNorm1d(8), nn.Dropout(drop_rate), nn.Linear(8, 62))
        self.beliefs = nn.Linear(8, 53)
        self.register_buffer("floor", torch.full((61,), -torch.inf))

    def forward(self, observations, masks, history):
        outputs = self.body(torch.cat([observations.clamp(max=4), self.tokens(history).flatten(1)], 1))
        return outputs[:, :61].where(masks, self.floor), outputs[:, 61]
"""
WRONG = """
from torch import nn
class Net(nn.Linear):
    def __init__(self): super().__init__(514, 62)
    def forward(self, observations, masks):
        out = nn.Linear.forward(self, observations.float())
        return {}
"""
EXAMPLE = {"network": {"kind": "own_network.py:TwoLayers", "Hidden": "8"}, "opponents": "self=1,pool=1,greedy=1"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "examples/own_network.py", tmp_path)
    Path("awkward.py").write_text(AWKWARD)


@pytest.mark.slow
def test_the_example_trains_resumes_and_then_needs_neither_its_file_nor_torch():
    advance_run(load_recipe(TINY | EXAMPLE), RunFolder("run"), False, {}, seconds=0)
    run = ce.train(out="run", resume=True, progress=False)
    match = run.final["greedy"]
    Path("own_network.py").write_text("raise SystemExit('imported')")
    script = f"""
import sys, crazy_eights as ce
match = ce.evaluate(ce.Run.load("run"), "greedy", {match["rules"]}, {match["games"]}, {match["seed"]})
print(match.win_rate, "torch" in sys.modules)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.split() == [str(match["win_rate"]), "False"]

    main(["export", "run", "--only", "onnx", "--out", "mine.onnx"])
    assert (
        ce.evaluate("mine.onnx", "greedy", match["rules"], match["games"], match["seed"]).win_rate == match["win_rate"]
    )
    assert all(
        str(Path.cwd()).encode() not in Path(name).read_bytes() for name in ("mine.onnx", "run/best.safetensors")
    )
    with pytest.raises(ValueError, match="never causes an import"):
        ce.train(TINY | {"network": {}}, start_from="run")


@pytest.mark.parametrize("algo", ["ppo", "dqn"])
def test_its_file_plays_as_the_live_network_does(algo):
    inputs, live = trial_inputs(50, 5), []

    def note(run):
        assert not run.network.training and run.network.label == "7"
        live[:] = [part.detach().numpy() for part in run.network(*run.network.inputs(*inputs))]

    network = {"kind": "awkward.py:Awkward", "drop-rate": "5e-1", "label": "'7'"}
    run = ce.train(
        TINY | EXAMPLE | {"network": network}, algo=algo, callback=note, checkpoint_seconds=0, progress=False
    )
    assert run.recipe.network.arguments() == {"drop_rate": 0.5, "label": "7"}
    last = ce.load_agent(run.path / "last.safetensors")
    assert last.policy.weights["module.body.1.running_mean"].any()
    for found, expected in zip(last.assess(*inputs), live, strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-4)


def test_the_pool_keeps_a_networks_statistics_too():
    network = make_network(load_recipe({"network": "awkward.py:Awkward"}))
    pool = OpponentPool(network, 1, seed=0)
    network.body[1].running_mean += 3
    pool.add(network)
    torch.testing.assert_close(pool.slots[0].network.state_dict(), network.state_dict())


def test_an_exploiter_may_have_one_and_start_from_one(capsys):
    Path("tiny.yaml").write_text(json.dumps(TINY | EXAMPLE))
    first = ce.train("tiny.yaml", out="first", progress=False)
    main(
        [
            "exploit",
            "first",
            "--recipe",
            "tiny.yaml",
            "--start-from",
            "first",
            "--steps",
            "1",
            "--out",
            "second",
            "--json",
        ]
    )
    assert json.loads(capsys.readouterr().out)["curve"]["points"][0]["win_rate"] == 0.5  # it began as its opponent
    with pytest.raises(ValueError, match=r"weights of .* do not fit own_network.py:TwoLayers: .*size mismatch"):
        ce.train("tiny.yaml", start_from=first, network={"hidden": 9})


@pytest.mark.parametrize(
    ("returned", "message"),
    [
        ("out[:, :61], out[:, 61:]", "values of shape (N,), but for N = 7 it returned (7, 61) and (7, 1)"),
        ("out[:, :60], out[:, 61]", "it returned (7, 60) and (7,)"),
        ("out[:, :61]", "it returned (7, 61)"),
        ("out[:, :61], out[:, 61:].squeeze()", "for N = 1 it returned (1, 61) and ()"),
        ("out[:, :61] / 0, out[:, 61]", "not finite"),
        ("nn.Linear.forward(self, observations)", "failed on uint8 observations (7, 514) and bool masks (7, 61)"),
    ],
)
def test_a_wrong_shape_is_named_before_training(returned, message):
    Path("wrong.py").write_text(WRONG.format(returned))
    with pytest.raises(ValueError) as caught:
        ce.train(network="wrong.py:Net", out="run")
    assert message in str(caught.value) and not Path("run").exists()


@pytest.mark.parametrize(
    ("network", "message"),
    [
        ("own_network.py", "name the class as well"),
        ("own_network.py:TwoLayer", "did you mean TwoLayers"),
        ("absent.py:Net", "there is no file absent.py"),
        ("collections:Counter", "must be a torch.nn.Module"),
        ({"kind": "own_network.py:TwoLayers", "hiden": 3}, "did you mean hidden"),
        ({"kind": "mlp", "hidden": 3}, "unknown option 'hidden'"),
    ],
)
def test_a_wrong_name_gets_one_line(network, message):
    with pytest.raises(ValueError, match=message):
        ce.train(network=network)


def test_one_that_onnx_cannot_hold_still_trains():
    Path("wrong.py").write_text(WRONG.format("out[:, :61] * len(observations.numpy().tolist()[0]), out[:, 61]"))
    with pytest.warns(UserWarning, match="cannot be written as ONNX"):
        run = ce.train(TINY | {"network": "wrong.py:Net"}, progress=False)
    assert run.final["greedy"]["games"] == 20 and "module.weight" in Policy.load(run).weights
    with pytest.raises(ValueError, match="holds only the weights"):
        ce.load_agent(run)


def test_a_class_can_stand_for_its_name():
    recipe = load_recipe({"network": TwoLayers, "network.hidden": 4, "algo": MagneticMirrorDescent})
    assert recipe.code_names == ["examples.own_network:TwoLayers", "examples.own_algorithm:MagneticMirrorDescent"]
    assert make_network(recipe).last.in_features == 4


def test_a_graph_that_would_read_another_file_is_refused():
    policy = Policy.load(SECOND / "own.safetensors")
    model = onnx.load_from_string(policy.graph)
    model.graph.node[0].attribute.add(name="value").t.external_data.add(key="location", value="awkward.py")
    replace(policy, graph=model.SerializeToString()).save("odd.safetensors")
    with pytest.raises(ValueError, match="names other files"):
        ce.load_agent("odd.safetensors")
