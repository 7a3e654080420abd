"""The network's symmetries, and policy files."""

import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import safetensors.numpy
import torch

import crazy_eights as ce
from crazy_eights.agents.networks.live import sample_actions
from crazy_eights.agents.networks.policy import PolicyAgent, UntrainedRulesWarning
from crazy_eights.agents.networks.policy_file import HEADER_KEY, Policy
from crazy_eights.agents.networks.suits_v1.architecture import Architecture
from crazy_eights.agents.networks.suits_v1.features import Reading
from crazy_eights.agents.networks.suits_v1.network import Network
from crazy_eights.envs.rules.presets import STANDARD_PRESETS
from tests.support.table import deal


@pytest.fixture(scope="module")
def network():
    torch.manual_seed(0)
    return Network(Architecture(width=16, depth=2))


@pytest.fixture(scope="module")
def policy(network):
    return Policy(network.architecture, network.weights(), [ce.Rules.load("online")], steps=5)


def positions(rules, steps):
    batch = ce.vector_env(rules, num_envs=84, seed=3)
    for _ in range(steps):
        batch.step(batch.sample_actions())
    seen = batch.last()[0]
    return seen["observation"], seen["action_mask"]


@pytest.mark.parametrize("steps", [0, 25, 120])
def test_numpy_and_torch_agree_on_every_preset_and_never_choose_an_illegal_action(network, policy, steps):
    observations, masks = positions(
        [ce.Rules.load(name, players=n) for name in STANDARD_PRESETS for n in (2, 3, 7)], steps
    )
    scores, values = PolicyAgent(policy).assess(observations, masks)
    expected = network(*network.inputs(observations, masks))
    torch.testing.assert_close((torch.tensor(scores), torch.tensor(values)), expected)
    for actions in (scores.argmax(1), PolicyAgent(policy, sample=True).act_batch(observations, masks)):
        assert masks[np.arange(len(masks)), actions].all()


def test_renaming_the_suits_only_renames_the_moves(policy):
    rename = np.array([(card + 13) % 52 for card in range(52)] + [52, 54, 55, 56, 53, 57, 58, 59, 60])
    game = ce.Game("online+online_actions", seed=4)
    twin = ce.Game(game.rules, seed=4, stock=rename[game.first_stock])
    agent = PolicyAgent(policy)
    while not game.done and game.stock:
        scores, twin_scores = (agent.assess(*(part[None] for part in each.observe()))[0][0] for each in (game, twin))
        assert twin_scores[rename] == pytest.approx(scores, abs=1e-5)
        game.apply(scores.argmax())
        twin.apply(rename[scores.argmax()])
    assert len(game.actions) > 10


def test_with_the_stock_gone_the_only_opponent_is_read_exactly():
    game = ce.Game("classic", seed=1)
    while game.stock:
        game.apply(ce.DRAW)
    expected = np.bincount(game.hand(1 - game.player), minlength=53)
    assert Reading(np, game.observe()[0][None]).next_hand.every[:, 0] == pytest.approx(expected)


def test_sampling_follows_the_softmax():
    chances = torch.tensor([0.6, 0.0, 0.3, 0.1])
    actions = sample_actions(chances.log().clamp(min=-1e9).expand(20_000, 4), torch.Generator().manual_seed(0))
    assert (torch.bincount(actions) / 20_000).tolist() == pytest.approx(chances.tolist(), abs=0.015)
    assert not (actions == 1).any()


def test_a_saved_policy_samples_by_the_softmax_of_its_scores():
    network = Network(Architecture(width=4), draw_bias=-1.5)
    agent = PolicyAgent(Policy(network.architecture, network.weights(), [ce.Rules.load("classic")]), 0, sample=True)
    observation, mask = deal("classic", ["2S KH", "3H 4H"], "9S").observe()
    scores, _ = agent.assess(observation[None], mask[None])
    actions = agent.act_batch(np.tile(observation, (10_000, 1)), np.tile(mask, (10_000, 1)))
    shares = np.bincount(actions, minlength=len(mask)) / len(actions)
    assert shares == pytest.approx(torch.tensor(scores[0]).softmax(0).numpy(), abs=0.015)
    assert 0.1 < shares[ce.DRAW] < 0.3


def test_a_saved_policy_plays_the_same_without_torch(policy, tmp_path):
    policy.save(tmp_path / "last.safetensors")
    program = (
        "import sys, crazy_eights as ce;"
        "print(ce.load_agent(sys.argv[1]).act(ce.Game('online', 7).view()), 'torch' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", program, tmp_path], capture_output=True, text=True, check=True)
    assert printed.stdout.split() == [str(PolicyAgent(policy).act(ce.Game("online", 7).view())), "False"]
    assert Policy.load(tmp_path).to_bytes() == policy.to_bytes()


def with_header(policy, weights=None, **changes):
    content = policy.to_bytes()
    header = json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")])["__metadata__"][HEADER_KEY]
    return safetensors.numpy.save(weights or policy.weights, {HEADER_KEY: json.dumps(json.loads(header) | changes)})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda policy: policy.to_bytes()[:-10], "truncated"),
        (lambda policy: b"PK\x03\x04 a zipped pickle", "not a policy file"),
        (lambda policy: safetensors.numpy.save(policy.weights), "not a Crazy Eights policy"),
        (lambda policy: with_header(policy, version=99, novelty=1), "newer"),
        (lambda policy: with_header(policy, observation_version=1), "observation version 1"),
        (lambda policy: with_header(policy, architecture={"width": 17}), "do not fit"),
        (lambda policy: with_header(policy, {k: v * np.nan for k, v in policy.weights.items()}), "its checksum"),
        (
            lambda policy: replace(policy, weights={k: v * np.nan for k, v in policy.weights.items()}).to_bytes(),
            "finite",
        ),
        (
            lambda policy: policy.to_bytes()[:-64] + bytes(range(32)) * 2,
            "damaged: its weights do not match its checksum",
        ),
    ],
)
def test_a_bad_file_is_refused_with_the_reason(policy, tmp_path, spoil, message):
    (path := tmp_path / "policy.safetensors").write_bytes(spoil(policy))
    with pytest.raises(ValueError, match=message):
        ce.load_agent(path)


def test_a_file_without_a_checksum_opens(policy, tmp_path):
    (path := tmp_path / "policy.safetensors").write_bytes(with_header(policy, checksum=None))
    assert Policy.load(path).to_bytes() == policy.to_bytes()


def test_other_rules_get_one_warning(policy):
    agent = PolicyAgent(policy)
    with pytest.warns(UntrainedRulesWarning, match="trained on online, not on switch") as caught:
        for rules in ("online", {"preset": "online", "max_moves": 200}, "switch", "switch"):
            agent.act(ce.Game(rules, 0).view())
    assert len(caught) == 1
