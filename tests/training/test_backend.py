"""A run chooses its back end once, and says so. A user's change to the network acts, or is refused."""

import json

import numpy as np
import pytest
import torch
from torch.nn.utils import prune

import crazy_eights as ce
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.networks.suits_v1.architecture import WIDEST_UPDATED
from crazy_eights.agents.networks.trial_inputs import trial_inputs
from crazy_eights.training.learners import choose_backend
from crazy_eights.training.recipes.sources import load_recipe
from examples.own_algorithm import MagneticMirrorDescent
from examples.own_network import TwoLayers
from tests.support.tiny import TINY

CHANGES = {
    "forward hook": lambda network: network.table_in.register_forward_hook(lambda *_: None),
    "backward hook": lambda network: network.suit_out.register_full_backward_hook(lambda *_: None),
    "pruning": lambda network: prune.l1_unstructured(network.suit_in, "weight", 0.5),
    "method": lambda network: setattr(network, "judge", network.judge),
    "gradient hook": lambda network: network.table_in.weight.register_hook(torch.zeros_like),
    "later hook": lambda network: network.table_in.weight.register_post_accumulate_grad_hook(lambda _: None),
    "tie": lambda network: setattr(network.tell_0, "weight", network.tell_in.weight),
}


def once(change):
    """A callback that makes the change after the first update."""
    pending = [change]

    def callback(run):
        if pending:
            pending.pop()(run.network)

    return callback


def starts(path):
    return json.loads((path / "run.json").read_bytes())["starts"]


@pytest.mark.parametrize(
    ("settings", "device", "backend"),
    [
        ({}, "cpu", "compiled"),
        ({"network": "suits_v2", "algo": "dqn"}, "cpu", "compiled"),
        ({}, "cuda", "torch"),
        ({"backend": "Torch"}, "cpu", "torch"),
        ({"network.width": WIDEST_UPDATED + 1}, "cpu", "torch"),
        ({"network.width": WIDEST_UPDATED + 1, "backend": "compiled"}, "cpu", "compiled"),
        ({"network": "mlp"}, "cpu", "torch"),
        ({"network": TwoLayers}, "cpu", "torch"),
    ],
)
def test_the_choice(settings, device, backend, monkeypatch):
    monkeypatch.setattr("crazy_eights.training.learners.find_device", torch.device)
    assert choose_backend(load_recipe(settings, {"device": device})) == (backend, torch.device(device))


def test_a_back_end_that_cannot_be_had_is_refused(tmp_path):
    with pytest.raises(ValueError, match="mlp_v1 of this size has no compiled form on cpu"):
        ce.train(TINY, network="mlp", backend="compiled", out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(("asked", "backend"), [("auto", "compiled"), ("torch", "torch")])
def test_the_first_line_and_the_record_name_it(asked, backend, tmp_path, capsys):
    ce.train(TINY, steps=1, backend=asked, out=tmp_path)
    first = next(line for line in capsys.readouterr().err.splitlines() if not line.startswith("Compiling"))
    assert f"on the {backend} back end" in first and starts(tmp_path)[0]["backend"] == backend


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_what_compiled_code_would_ignore_is_refused_and_costs_no_training(change, tmp_path):
    with pytest.raises(ValueError, match="resume with backend=torch"):
        ce.train(TINY, out=tmp_path, callback=once(change), progress=False)
    ce.train(out=tmp_path, resume=True, backend="torch", callback=once(change), progress=False)
    assert [(each["backend"], each["steps"] > 0) for each in starts(tmp_path)] == [("compiled", False), ("torch", True)]


class Peeking(MagneticMirrorDescent):
    """Its hook is gone before the update ends."""

    def update(self, status):
        seen = []
        with self.network.table_in.register_forward_hook(lambda *call: seen.append(call)):
            super().update(status)
        assert seen


def test_an_algorithms_hook_is_called_or_refused(tmp_path):
    settings = {"algo": Peeking, "custom": {"tables": 64}, "out": tmp_path, "resume": True, "progress": False}
    with pytest.raises(ValueError, match="the layer table_in has been hooked"):
        ce.train(TINY, **settings)
    assert ce.train(TINY, backend="torch", **settings).steps >= TINY["steps"]


def test_a_run_of_a_users_algorithm_resumes_after_pruning(tmp_path):
    settings = {"algo": MagneticMirrorDescent, "custom": {"tables": 64}, "out": tmp_path, "progress": False}
    with pytest.raises(ValueError, match="resume with backend=torch"):
        ce.train(TINY, callback=once(CHANGES["pruning"]), **settings)
    ce.train(TINY, resume=True, backend="torch", **settings)
    assert starts(tmp_path)[1]["steps"] > 0


def test_a_hook_on_the_whole_network_is_refused(tmp_path):
    hook = once(lambda network: network.register_forward_hook(lambda *_: None))
    with pytest.raises(ValueError, match="put it on a layer"):
        ce.train(TINY, backend="torch", out=tmp_path, callback=hook, progress=False)


@pytest.mark.parametrize(
    ("settings", "layer"), [({}, "suit_in"), ({"algo": "dqn"}, "suit_in"), ({"network": "mlp"}, "layer_0")]
)
def test_on_torch_a_pruned_layer_learns_and_is_saved_as_it_plays(settings, layer, tmp_path):
    networks, at_first = [], []

    def pruning(network):
        at_first.append(prune.l1_unstructured(getattr(network, layer), "weight", 0.5).weight.detach().numpy())
        networks.append(network)

    more = {"opponents": "self=1,pool=1", "checkpoint_seconds": 0, "backend": "torch", **settings}
    ce.train(TINY, out=tmp_path, callback=once(pruning), progress=False, **more)
    for name in ("best", "last"):
        weight = Policy.load(tmp_path / f"{name}.safetensors").weights[f"{layer}.weight"]
        assert np.array_equal(weight == 0, at_first[0] == 0) and (weight != at_first[0]).any()
    inputs = trial_inputs(20, layout=networks[0].layout)
    saved = ce.load_agent(tmp_path / "last.safetensors").assess(*inputs)
    torch.testing.assert_close(tuple(map(torch.tensor, saved)), networks[0](*networks[0].inputs(*inputs)))


def test_a_hook_that_changes_the_play_is_saved_with_a_users_network_and_else_refused(tmp_path):
    def fixing(layer):
        return once(lambda network: getattr(network, layer).register_forward_hook(lambda *call: 0 * call[2] + 7))

    with pytest.raises(ValueError, match="no policy file can hold it"):
        ce.train(TINY, backend="torch", out=tmp_path / "ours", callback=fixing("value_out"), progress=False)
    run = ce.train(TINY, network=TwoLayers, out=tmp_path / "own", callback=fixing("last"), progress=False)
    assert (ce.load_agent(run).assess(*trial_inputs(5))[1] == 7).all()


def test_what_a_callback_does_after_the_last_update_is_saved(tmp_path):
    def mark(run):
        run.network.value_out.bias.data.fill_(7)

    run = ce.train(TINY, steps=1, out=tmp_path, callback=mark, fit_chance=False, progress=False)
    assert all(Policy.load(path).weights["value_out.bias"] == 7 for path in (run, tmp_path / "last.safetensors"))
