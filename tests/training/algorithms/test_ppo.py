import numpy as np
import pytest
import torch

import crazy_eights as ce
from crazy_eights.agents.networks.module import build_network
from crazy_eights.training.budget import Status
from crazy_eights.training.learners import make_learner
from crazy_eights.training.recipes.sources import load_recipe
from tests.support.tiny import TINY


def ppo(**settings):
    """A learner that already has firm opinions."""
    torch.manual_seed(0)
    recipe = load_recipe(TINY, {"ppo": settings, "rules": "online"})
    network = build_network(recipe.network)
    for weights in network.parameters():
        torch.nn.init.normal_(weights, std=0.4)
    learner = make_learner(recipe, network, {"greedy": ce.load_agent("greedy")}, None, seed=0)
    learner.tables.reset(0)
    return learner


def one_round(learner, progress=0.0):
    status = Status(progress=progress)
    learner.collect(learner.tables, status)
    return learner.update(status)


def test_the_entropy_bonus_evens_the_policy_out():
    learner = ppo(ent_coef=100, learning_rate=0.02)
    seen = learner.network.inputs(*learner.tables.decisions()[2:])

    def entropy():
        return torch.distributions.Categorical(logits=learner.network(*seen)[0]).entropy().mean().item()

    before, even = entropy(), np.log(seen[1].sum(1).numpy()).mean()
    for _ in range(10):
        one_round(learner)
    assert even - entropy() < (even - before) / 4


@pytest.mark.parametrize("progress", [0, 0.25, 0.9])
def test_the_entropy_bonus_and_the_learning_rate_follow_the_runs_progress(progress):
    learner = ppo(ent_coef=0.5, final_ent_coef=0.1, learning_rate=0.01)
    one_round(learner, progress)
    assert learner.ent_coef == pytest.approx(0.5 - 0.4 * progress)
    assert learner.policy.optimizer.param_groups[0]["lr"] == pytest.approx(0.01 * (1 - progress))
