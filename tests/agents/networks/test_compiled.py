"""The compiled form of each `suits` and `cards` network computes what numpy and torch do, forwards and backwards."""

import copy
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn.utils import parametrize

import crazy_eights as ce
from crazy_eights.agents.networks import read_architecture
from crazy_eights.agents.networks.module import NeedsTorch, PlainFeatures
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.networks.suits_v1.network import Network
from crazy_eights.envs.rules.presets import STANDARD_PRESETS
from crazy_eights.export.positions import house_settings, sample_positions, web_settings
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.checkout import ROOT


def opinionated(**sizes):
    """A network in which every weight and bias counts."""
    torch.manual_seed(0)
    network = Network(read_architecture({"kind": "suits"} | sizes))
    network.backend = "compiled"
    for weights in network.parameters():
        torch.nn.init.normal_(weights, std=weights.shape[-1] ** -0.5)
    return network


def agent_of(network):
    return PolicyAgent(Policy(network.architecture, network.weights(), []))


@pytest.fixture(scope="module")
def seen():
    """Positions that put every feature to use."""
    with np.load(ROOT / "tests" / "stored" / "1" / "positions.npz") as file:
        return file["observations"], file["masks"]


@pytest.fixture(scope="module")
def second():
    return opinionated(kind="suits_v2", width=24)


@pytest.fixture(scope="module")
def small():
    return opinionated(width=24)


def assert_as_in_numpy(agent, observations, masks):
    expected = agent.policy.architecture.assess(agent.policy.weights, observations, masks > 0)
    for found, wanted in zip(agent.assess(observations, masks), expected, strict=True):
        np.testing.assert_allclose(found, wanted, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("kind", ["cards_v1", "cards_v2"])
@examples(40)
@given(rules=any_rules(), seed=SEEDS, width=st.sampled_from([24, 64, 96]))  # the wider ones skip zeros
def test_cards_gives_the_scores_of_numpy_under_house_rules_too(kind, rules, seed, width):
    batch, agent = ce.vector_env(rules, 16, seed, observation="v1"), agent_of(opinionated(kind=kind, width=width))
    for _ in range(30):
        batch.step(batch.sample_actions())
        observations, masks = batch.last()[0].values()
        assert_as_in_numpy(agent, agent.layout.rows_of(observations), masks)


def gradients(network, outputs):
    scores, values = outputs
    generator = torch.Generator().manual_seed(1)
    of_outputs = [torch.randn(each.shape, generator=generator) for each in (scores, values)]
    return torch.autograd.grad(outputs, list(network.parameters()), of_outputs)


@examples(60)
@given(rules=any_rules(house=False), seed=SEEDS)
def test_any_rules_give_the_scores_of_numpy(small, second, rules, seed):
    batch = ce.vector_env(rules, 16, seed)
    positions = []
    for _ in range(60):
        batch.step(batch.sample_actions())
        positions.append(tuple(batch.last()[0].values()))
    observations, masks = map(np.concatenate, zip(*positions, strict=True))
    ce.unpack(observations[::3])["discards"][:] = 0
    for network in (small, second):
        assert_as_in_numpy(agent_of(network), observations, masks)


@pytest.mark.parametrize(
    ("kind", "width", "depth"),
    [
        *(("suits_v1", *sizes) for sizes in [(1, 0), (7, 1), (32, 1), (48, 3), (100, 2)]),
        *((kind, *sizes) for kind in ("suits_v2", "cards_v2") for sizes in [(7, 0), (64, 1)]),
        ("cards_v2", 16, 2),
    ],
)
def test_any_size_gives_the_scores_and_gradients_of_torch(seen, kind, width, depth):
    network = opinionated(kind=kind, width=width, depth=depth)
    if network.layout.version:
        positions = sample_positions(house_settings(), 300)
        seen = positions.observations, positions.masks
    inputs = network.inputs(*seen)
    assert isinstance(network.features(*inputs), PlainFeatures)
    compiled, in_torch = network.assess(*inputs), network(*inputs)
    torch.testing.assert_close(compiled, in_torch, rtol=1e-4, atol=1e-4)
    for found, wanted in zip(gradients(network, compiled), gradients(network, in_torch), strict=True):
        torch.testing.assert_close(found, wanted, rtol=0, atol=1e-3 * (1 + wanted.abs().max().item()))


@pytest.mark.parametrize("share", [0, 0.3, 1])
def test_any_number_of_actions_may_be_legal(small, seen, share):
    assert_as_in_numpy(agent_of(small), seen[0], np.random.default_rng(0).random(seen[1].shape) < share)


def test_a_score_depends_on_neither_the_batch_nor_the_threads_nor_what_came_before(small, seen):
    def outputs_and_gradients(threads):
        before = torch.get_num_threads()
        torch.set_num_threads(threads)
        outputs = small.assess(*small.inputs(*(np.tile(part, (3, 1)) for part in seen)))
        torch.set_num_threads(before)
        return *outputs, *gradients(small, outputs)

    first, diverged = outputs_and_gradients(1), copy.deepcopy(small)
    torch.nn.init.constant_(diverged.table_in.weight, torch.nan)
    spoilt = diverged.assess(*small.inputs(*seen))
    assert spoilt[1].isnan().all() and gradients(diverged, spoilt)[-2].isnan().all()
    assert all(map(torch.equal, first, outputs_and_gradients(1))) and all(
        map(torch.equal, first, outputs_and_gradients(3))
    )
    agent = agent_of(small)
    with ThreadPoolExecutor(3) as pool:
        alone = list(pool.map(lambda row: agent.assess(seen[0][[row]], seen[1][[row]])[0][0], range(len(seen[0]))))
    assert np.array_equal(alone, first[0][: len(alone)].detach())


def test_hard_chooses_as_in_numpy_but_for_near_ties():
    hard = ce.load_agent("hard", brisk=False)
    seen = sample_positions([*web_settings(), *map(ce.Rules.load, STANDARD_PRESETS)], 600, layout=hard.layout)[1:3]
    scores, _ = hard.policy.architecture.assess(hard.policy.weights, *seen)
    chosen = scores[np.arange(len(scores)), hard.act_batch(*seen)]
    assert (scores.max(1) - chosen).max() < 1e-3


def test_arrays_may_be_empty_strided_or_read_only_but_not_misshapen(small, seen):
    agent, (observations, masks) = agent_of(small), (part.copy() for part in seen)
    assert_as_in_numpy(agent, observations[::-2], np.asfortranarray(masks[::-2]))
    observations.flags.writeable = False
    assert_as_in_numpy(agent, observations, masks)
    assert small.assess(*small.inputs(seen[0][:0], seen[1][:0]))[0].shape == (0, 61)
    for spoilt in ((seen[0], masks[:, :60]), (seen[0][:5], masks)):
        with pytest.raises(ValueError, match="shape"):
            small.assess(*small.inputs(*spoilt))


def test_an_edit_of_a_policys_weights_shows_at_once_and_a_copy_has_its_own(small, seen):
    agent = agent_of(small)
    before, weights = agent.assess(*seen)[1], agent.policy.weights
    twin = pickle.loads(pickle.dumps(agent))
    weights["value_out.bias"] += 1
    assert agent.assess(*seen)[1] == pytest.approx(before + 1, abs=1e-5)
    for changed in (weights["tell_in.weight"].T, weights["tell_in.weight"].astype(float) * 2):
        weights["tell_in.weight"] = changed
        assert_as_in_numpy(agent, *seen)
    assert np.array_equal(twin.assess(*seen)[1], before)


def test_weights_go_by_their_names_and_shapes(seen):
    network = opinionated(width=8)
    agent, moved = agent_of(network), network.tell_in
    del network.tell_in
    network.extra, network.tell_in = torch.nn.Dropout(), moved
    inputs = network.inputs(*seen)
    torch.testing.assert_close(network.assess(*inputs), network(*inputs), rtol=1e-4, atol=1e-4)
    agent.policy.weights["table_in.weight"] = agent.policy.weights["table_in.weight"].T.copy()
    with pytest.raises(ValueError, match=r"table_in\.weight should have the shape"):
        agent.assess(*seen)


def test_second_derivatives_are_those_of_torch(small, seen):
    def curvature(judge):
        (first,) = torch.autograd.grad(
            judge(*small.inputs(*seen))[1].square().mean(), small.tell_in.weight, create_graph=True
        )
        return torch.autograd.grad(first.square().sum(), small.table_in.weight)

    torch.testing.assert_close(curvature(small.assess), curvature(small), rtol=1e-3, atol=1e-5)


def test_frozen_and_parametrized_layers_stay_so(seen):
    network = opinionated(width=8)
    network.table_in.requires_grad_(False)
    parametrize.register_parametrization(network.suit_in, "weight", torch.nn.ReLU())
    outputs = network.assess(*network.inputs(*seen))
    torch.testing.assert_close(outputs, network(*network.inputs(*seen)), rtol=1e-4, atol=1e-4)
    outputs[1].sum().backward()
    original = network.suit_in.parametrizations.weight.original
    assert network.table_in.weight.grad is None
    assert original.grad.any() and not original.grad[original < 0].any()


@pytest.mark.parametrize("move", ["meta", torch.float64])
def test_another_device_or_precision_is_refused(small, seen, move):
    with pytest.raises(NeedsTorch, match="another device or precision"):
        copy.deepcopy(small).to(move).assess(*small.inputs(*seen))


def test_products_are_right_on_a_processor_without_wide_vectors(tmp_path):
    script = """
import numba, numpy as np
from crazy_eights.agents.networks.compiled.products import multiply
left, right, bias = (np.random.default_rng(0).random(shape, np.float32) - 0.5 for shape in ((16, 5), (5, 48), 48))
found = np.zeros((16, 48), np.float32)
product = numba.njit(lambda a, b, c, d: multiply(a, 5, 1, b, c, 0, 0.0, d, (13, 5, 48)))
product(*map(np.ravel, (left, right, bias, found)))
np.testing.assert_allclose(found[:13], np.maximum(left @ right + bias, 0)[:13], atol=1e-6)
"""
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=os.environ | plain, check=True)
