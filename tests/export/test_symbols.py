"""The graph that is recorded from a network's numpy code computes what that code does."""

import numpy as np
import pytest

from crazy_eights.agents.networks import read_architecture
from crazy_eights.agents.networks.graph import Session
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.networks.trial_inputs import trial_inputs
from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.export.onnx_model import onnx_bytes


@pytest.mark.parametrize("kind", ["cards", "cards_v2", "suits", "suits_v2"])
@pytest.mark.parametrize(("width", "depth"), [(1, 0), (2, 1), (53, 3)])  # widths that an example's own sizes equal
def test_it_holds_for_any_batch_and_any_number_of_playable_cards(kind, width, depth):
    architecture, generator = (
        read_architecture({"kind": kind, "width": width, "depth": depth}),
        np.random.default_rng(0),
    )
    shapes = architecture.weight_shapes().items()
    weights = {name: generator.normal(0, shape[-1] ** -0.5, shape).astype(np.float32) for name, shape in shapes}
    session = Session(onnx_bytes(Policy(architecture, weights, [])))
    observations, masks = trial_inputs(200, rules=["switch", "online+jokers_wild"], layout=architecture.layout)
    without_a_card = np.flatnonzero(~masks[:, :NAME_SUIT].any(1))
    for rows in (np.arange(200), [0], without_a_card, without_a_card[:1]):
        seen = observations[rows], masks[rows]
        for found, expected in zip(session.assess(*seen), architecture.assess(weights, *seen), strict=True):
            np.testing.assert_allclose(found, expected, rtol=1e-4, atol=1e-4)
