"""Policies and their ONNX models under house rules: those that read v1 play them, and those that read v0 refuse."""

import warnings
from dataclasses import replace

import numpy as np
import onnxruntime
import pytest

import crazy_eights as ce
from crazy_eights.agents.arena import Arena
from crazy_eights.agents.default_rules import default_policy
from crazy_eights.agents.networks.policy import PolicyAgent, UntrainedRulesWarning
from crazy_eights.envs.layout import LAYOUTS
from crazy_eights.export.onnx_alone import export_onnx
from crazy_eights.export.positions import house_settings, sample_positions
from tests.release import NEWER, SECOND
from tests.support.bundles import random_policy
from tests.support.tiny import TINY
from tests.training.test_layouts import NETWORK

HOUSE_RULES = [
    {"sets": True},
    {"preset": "switch", "starter": "plain"},
    {"drawn_card": "ends_turn"},
    {"preset": "switch", "stacking": "any"},
    {"preset": "switch", "penalty_ends_turn": False},
    {"teams": True, "players": 4},
    {"effects": {7: "again"}},
    {"points": {"K": 25}},
]


def v1_policy(*rules, **header):
    return replace(random_policy(kind="cards_v1", **header), rules=list(map(ce.Rules.load, rules)))


@pytest.fixture(scope="module")
def seen():
    positions = sample_positions([*house_settings(), ce.Rules.load("switch+reshuffle")], 700)
    return LAYOUTS[1].present(positions.observations), positions.masks


@pytest.mark.parametrize(
    "old",
    ["hard_v1(level=easy)", "hard_v1(forget_call=0.1)", SECOND / "mlp.safetensors", NEWER / "auto_brisk.onnx"],
    ids=str,
)
def test_an_old_policy_refuses_every_house_rule_every_time(old):
    agent = ce.load_agent(old)
    for rules in HOUSE_RULES * 2:
        with pytest.raises(ValueError, match=r"^.* cannot show .* v1.*$"):
            agent.act(ce.Game(rules, 0).view())
    with pytest.raises(ValueError, match="v1"):
        ce.evaluate(agent, "greedy", "pesten", 10)


@pytest.mark.parametrize(("rules", "name"), [("switch", "hard"), ("pesten", "hard"), ("tiny", "expert")])
def test_the_default_is_expert_only_with_a_partial_deck(rules, name):
    assert default_policy(ce.Rules.load(rules)) == name


@pytest.mark.parametrize("name", ["hard", "easy", "master(playouts=16)"])
def test_the_shipped_policy_knows_every_house_rule(name):
    agent = ce.load_agent(name)
    for rules in HOUSE_RULES:
        with warnings.catch_warnings(action="error"):
            assert ce.evaluate(agent, "greedy", rules, 4, seed=0).games == 4


def test_mixtures_prepare_a_policy_on_v1_for_every_house_rule():
    mixed, agent = (PolicyAgent(v1_policy("pesten", mixtures=count)) for count in (5, 0))
    assert all(map(mixed.knows, map(ce.Rules.load, HOUSE_RULES)))
    assert not any(map(agent.knows, map(ce.Rules.load, HOUSE_RULES)))
    with pytest.warns(UntrainedRulesWarning, match="trained on pesten, not on sets"):
        agent.act(ce.Game("sets", 0).view())


def test_a_batch_of_the_other_layout_is_refused_by_name(seen):
    with pytest.raises(ValueError, match='observation="v0", not a dictionary'):
        ce.load_agent("hard_v1").act_batch(*seen)
    with pytest.raises(ValueError, match=r'observation="v1", not an array of shape \(1, 514\)'):
        PolicyAgent(v1_policy("online")).act_batch(*(part[None] for part in ce.Game("online", 0).observe()))


@pytest.mark.parametrize("brisk", [False, True, "auto"])
def test_it_plays_alike_in_the_engine_in_batches_and_on_views(brisk):
    rules = ce.Rules.load("pesten+sets+partners", max_moves=300)
    agent = PolicyAgent(v1_policy(rules, brisk=brisk, hurries=True))

    def hands(**options):
        arena = Arena(rules, 20, [agent], **options)
        arena.start(np.arange(20), np.zeros(4, int), np.arange(20))
        arena.play_on()
        return arena.tables["held"]

    assert agent.engine_player() and np.array_equal(inside := hands(), hands(networks_inside=False))
    game = ce.Game(rules, 3)
    while not game.done:
        game.apply(agent.act(game.view()))
    assert np.array_equal(game.to_table()["held"][0], inside[3])


@pytest.mark.slow
def test_a_users_network_is_exported_with_named_inputs_and_keeps_its_style(tmp_path, seen):
    (tmp_path / "net.py").write_text(NETWORK)
    ce.train(TINY | {"rules": "pesten", "network": f"{tmp_path}/net.py:Cards"}, out=tmp_path / "run", progress=False)
    path, _ = export_onnx(f"{tmp_path / 'run'}(brisk=auto)", tmp_path / "own.onnx", 100)
    session = onnxruntime.InferenceSession(path)
    shapes = {name: ["batch", *array.shape[1:]] for name, array in (seen[0] | {"mask": seen[1]}).items()}
    assert {each.name: each.shape for each in session.get_inputs()} == shapes

    policy = ce.load_agent(tmp_path / "run", brisk="auto")
    scores, values = policy.assess(*seen)
    for found, expected in zip(session.run(None, seen[0] | {"mask": seen[1]}), (scores, values), strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-5)
    assert (seen[1] & (scores < -1e8)).any()  # some draws are declined

    model, level = ce.load_agent(path, level="medium"), policy.styled("medium")
    np.testing.assert_allclose(model.probabilities_batch(*seen), level.probabilities_batch(*seen))
    assert ce.evaluate(model, "greedy", games=10).rules == ce.Rules.load("pesten")
