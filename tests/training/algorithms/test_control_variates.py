"""Taking out the luck of the draws narrows PPO's advantages, and leaves their mean."""

import numpy as np
import pytest
import torch

from crazy_eights.export.browser import policy_of
from crazy_eights.training.algorithms.rollout_buffer import ADVANTAGE
from crazy_eights.training.learners import make_learner, make_network
from crazy_eights.training.recipes.sources import load_recipe


def advantages(rules, control_variates):
    """Of a policy that does not change, so that both settings meet the same games."""
    ppo = {"tables": 512, "n_steps": 16, "gae_lambda": 0.7, "control_variates": control_variates}
    recipe = load_recipe({"rules": rules, "opponents": "self", "start_from": "hard_v1", "ppo": ppo})
    (network := make_network(recipe)).load_weights(policy_of("hard_v1").weights)
    learner, found = make_learner(recipe, network, {}, None, 0), []
    torch.manual_seed(0)
    for _ in range(30):
        (rollout := learner.rollout_buffer).fill(learner.tables)
        found.append(rollout.samples[rollout.ready, ADVANTAGE])
    return np.concatenate(found[10:])  # by when the fit has seen whole hands


@pytest.mark.parametrize(("rules", "most"), [("online", 0.82), ({"preset": "online", "players": 3}, 0.9)])
def test_the_advantages_vary_less_about_the_same_mean(rules, most):
    plain, adjusted = (advantages(rules, is_on) for is_on in (False, True))
    assert adjusted.var() < most * plain.var()
    assert abs((plain - adjusted).mean()) < 0.005
