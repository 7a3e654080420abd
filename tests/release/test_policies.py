"""A stored policy gives the outputs that it gave in its release, in numpy, torch, ONNX and JavaScript."""

import shutil

import numpy as np
import onnxruntime
import pytest
import torch

import crazy_eights as ce
from crazy_eights.agents.networks.module import network_of
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.networks.suits_v1.features import features_of
from crazy_eights.envs.layout import LAYOUTS
from crazy_eights.export.onnx_model import onnx_bytes
from crazy_eights.export.parity import node_answers
from tests.release import FIRST, NEWER
from tests.support.bundles import require_node, write_site


def positions_in(path):
    with np.load(path) as file:
        return dict(file) | {"views": file["views"].tobytes().decode().split("\n")}


@pytest.fixture
def stored():
    return positions_in(FIRST / "positions.npz")


def assert_as_stored(stored, name, scores, values, tolerance=1e-4):
    np.testing.assert_allclose(scores, stored[f"{name}_scores"], rtol=0, atol=tolerance)
    np.testing.assert_allclose(values, stored[f"{name}_values"], rtol=0, atol=tolerance)


def test_the_positions_put_every_feature_to_use(stored):
    features = features_of(np, stored["observations"], stored["masks"])
    assert len(features.table) >= 500
    for part in (features.table, features.suits, features.cards, features.same_rank):
        assert np.ptp(part.reshape(-1, part.shape[-1]), axis=0).all()


def test_views_give_the_same_observations(stored):
    observations, masks = zip(*(ce.View.from_json(view).observe() for view in stored["views"]), strict=True)
    assert np.array_equal(observations, stored["observations"]) and np.array_equal(masks, stored["masks"])


def test_in_numpy(stored):
    seen = stored["observations"], stored["masks"]
    assert_as_stored(stored, "random", *ce.load_agent(FIRST / "random.safetensors").assess(*seen))
    assert_as_stored(stored, "hard", *ce.load_agent("hard_v1").assess(*seen), tolerance=1e-3)  # its scores are large


@pytest.mark.slow
def test_in_torch_and_onnx(stored):
    policy, seen = Policy.load(FIRST / "random.safetensors"), (stored["observations"], stored["masks"])
    assert_as_stored(stored, "random", *network_of(policy)(*map(torch.tensor, seen)))
    session = onnxruntime.InferenceSession(onnx_bytes(policy))
    assert_as_stored(stored, "random", *session.run(None, dict(zip(("observation", "mask"), seen, strict=True))))


def test_in_javascript_from_the_file_as_it_was_stored(stored, tmp_path):
    require_node()
    write_site(tmp_path, Policy.load(FIRST / "random.safetensors"))
    shutil.copy(FIRST / "random.safetensors", tmp_path / "policy.bin")
    outputs = node_answers(tmp_path, stored["views"])["outputs"]
    assert_as_stored(stored, "random", outputs[:, :-1], outputs[:, -1])


@pytest.mark.parametrize("name", ["cards_v1.safetensors", "cards_v1.onnx"])
def test_a_v1_policy_scores_the_stored_views_as_it_did(name):
    """So no channel has changed its place, its scale or its meaning."""
    stored, agent = positions_in(NEWER / "cards_v1_positions.npz"), ce.load_agent(NEWER / name)
    observations, masks = zip(*(ce.View.from_json(view).observe("v1") for view in stored["views"]), strict=True)
    assert (agent.observation, agent.brisk, agent.trained_on) == ("v1", "auto", [ce.Rules.load("pesten")])
    assert_as_stored(stored, "cards", *agent.assess(np.stack([*map(agent.layout.rows_of, observations)]), masks))


def test_a_v1_policy_does_so_in_javascript(tmp_path):
    require_node()
    stored = positions_in(NEWER / "cards_v1_positions.npz")
    write_site(tmp_path, Policy.load(NEWER / "cards_v1.safetensors"))
    shutil.copy(NEWER / "cards_v1.safetensors", tmp_path / "policy.bin")
    outputs = node_answers(tmp_path, stored["views"], LAYOUTS[1])["outputs"]
    assert_as_stored(stored, "cards", outputs[:, :-1], outputs[:, -1])
