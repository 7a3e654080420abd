"""A stored policy gives the outputs that it gave in its release, in numpy, torch, ONNX and JavaScript."""

import shutil

import numpy as np
import onnxruntime
import pytest
import torch

import crazy_eights as ce
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.networks.suits_v1.features import features_of
from crazy_eights.export.onnx_model import network_of, onnx_bytes
from crazy_eights.export.parity import node_answers
from tests.release import FIRST
from tests.support.bundles import require_node, write_site


@pytest.fixture
def stored():
    with np.load(FIRST / "positions.npz") as file:
        return dict(file) | {"views": file["views"].tobytes().decode().split("\n")}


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
