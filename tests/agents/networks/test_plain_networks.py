"""`mlp` and `history` go through the whole product, and their copies agree."""

import numpy as np
import pytest
import torch

import crazy_eights as ce
from crazy_eights.agents.networks import read_architecture
from crazy_eights.agents.networks.module import build_network
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.networks.trial_inputs import trial_inputs
from crazy_eights.cli.main import main
from crazy_eights.export.bundle import export_bundle
from crazy_eights.training.launch import advance_run
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.folder import RunFolder
from tests.support.bundles import require_node
from tests.support.tiny import TINY


def random_policy(kind):
    torch.manual_seed(0)
    network = build_network(read_architecture({"kind": kind, "width": 16, "depth": 3}))
    for weight in network.parameters():
        weight.data += 0.1 * torch.randn_like(weight)
    return network, Policy(network.architecture, network.weights(), [ce.Rules.load("switch")])


@pytest.mark.parametrize(("typed", "kind"), [("Suits", "suits_v1"), ("MLP", "mlp_v1"), ("history", "history_v1")])
def test_a_short_name_resolves_to_a_version(typed, kind):
    assert load_recipe({"network": typed}).network.kind == load_recipe({"network.kind": typed}).network.kind == kind
    assert load_recipe({"network.kind": "cards"}) == load_recipe()


@pytest.mark.parametrize("kind", ["mlp", "history"])
def test_numpy_torch_and_onnx_agree(kind, tmp_path):
    network, policy = random_policy(kind)
    policy.save(tmp_path / "policy.safetensors")
    main(["export", str(tmp_path / "policy.safetensors"), "--only", "ONNX", "--out", str(tmp_path / "out")])
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["policy.onnx"]
    inputs = trial_inputs(100, network.history_length)
    expected = [part.detach().numpy() for part in network(*network.inputs(*inputs))]
    for file in ("policy.safetensors", "out/policy.onnx"):
        agent = ce.load_agent(tmp_path / file)
        for found, wanted in zip(agent.assess(*inputs), expected, strict=True):
            np.testing.assert_allclose(found, wanted, atol=1e-4)
        with pytest.warns(UserWarning, match="trained on switch, not on online"):
            agent.act(ce.Game("online", 0).view())


def test_the_history_network_reads_the_order_of_its_tokens():
    agent, (observations, masks, history) = PolicyAgent(random_policy("history")[1]), trial_inputs(20, 32)
    assert (
        agent.assess(observations, masks, history)[1] != agent.assess(observations, masks, history[:, ::-1])[1]
    ).all()
    with pytest.raises(ValueError, match="also needs the history"):
        agent.act_batch(observations, masks)


def test_it_plays_alike_on_views_and_in_batches():
    agent = PolicyAgent(random_policy("history")[1])

    class OnViews:
        act = agent.act

    first, second = (ce.evaluate(each, "greedy", "switch", 60).to_dict() for each in (agent, OnViews()))
    assert (first["win_rate"], first["moves_per_hand"]) == (second["win_rate"], second["moves_per_hand"])


def test_only_the_mlp_runs_in_a_browser(tmp_path):
    require_node()
    assert export_bundle(random_policy("mlp")[1], tmp_path / "mlp", positions=200).javascript < 1e-4
    with pytest.raises(ValueError, match=r"no JavaScript twin.*--only onnx"):
        export_bundle(random_policy("history")[1], tmp_path / "history")
    with pytest.raises(SystemExit):
        main(["export", "hard", "--only", "onnx", "--out", str(tmp_path / "mlp")])  # it would spoil that bundle


@pytest.mark.parametrize("algo", ["ppo", "dqn"])
def test_history_trains_by_self_play_and_resumes(algo, tmp_path):
    settings = {"network": {"kind": "history", "width": 8, "length": 6}, "opponents": "self=1,pool=1", "algo": algo}
    advance_run(load_recipe(TINY | settings), RunFolder(tmp_path), False, {}, seconds=0)
    paused = Policy.load(tmp_path / "last.safetensors").weights["tokens"]
    run = ce.train(out=tmp_path, resume=True, progress=False)
    assert (Policy.load(tmp_path / "last.safetensors").weights["tokens"] != paused).any(1).sum() > 100
    match = run.final["greedy"]
    assert ce.evaluate(run, "greedy", match["rules"], match["games"], match["seed"]).win_rate == match["win_rate"]
