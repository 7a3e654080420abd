from unittest.mock import patch

import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO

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


@pytest.mark.parametrize(
    "settings", [{}, {"n_epochs": 3, "clip_range": 0.0005, "max_grad_norm": 100, "batch_size": 700}]
)
def test_the_compiled_update_is_that_of_maskable_ppo(settings):
    def updated(target_kl):
        learner = ppo(tables=128, n_steps=12, learning_rate=1e-3, ent_coef=0.1, vf_coef=0.3, **settings)
        learner.target_kl, before = target_kl, learner.network.weights()
        learner.policy.optimizer = torch.optim.SGD(learner.network.parameters())  # Adam would hide a gradient's size
        with patch.object(MaskablePPO, "train", autospec=True, side_effect=MaskablePPO.train) as stock:
            figures = one_round(learner)
        return stock.called, figures, {name: now - before[name] for name, now in learner.network.weights().items()}

    # Only MaskablePPO's own update heeds a limit on the KL, which this one is far above.
    (was_stock, figures, changes), (is_stock, stock_figures, stock_changes) = updated(None), updated(1e9)
    assert is_stock and not was_stock
    assert figures == pytest.approx(stock_figures, rel=1e-3, abs=1e-5)
    assert not settings or figures["train/clip_fraction"] > 0.05
    for name, change in stock_changes.items():
        np.testing.assert_allclose(changes[name], change, atol=2e-7 + 2e-3 * np.abs(change).max(), err_msg=name)


class Rebinding(torch.optim.SGD):
    def step(self):
        for weights in self.param_groups[0]["params"]:
            weights.data = weights.data - 0.01 * weights.grad


@pytest.mark.parametrize(
    "change",
    [
        lambda learner: learner.network.table_in.weight.register_hook(torch.zeros_like),
        lambda learner: learner.network.table_in.weight.register_post_accumulate_grad_hook(lambda _: None),
        lambda learner: setattr(learner.network.tell_0, "weight", learner.network.tell_in.weight),
        lambda learner: setattr(learner.network, "judge", learner.network.judge),
        lambda learner: setattr(learner.policy, "evaluate_actions", learner.policy.evaluate_actions),
        lambda learner: setattr(learner.policy, "optimizer", Rebinding(learner.network.parameters())),
    ],
)
def test_what_the_compiled_update_would_miss_goes_through_maskable_ppo(change):
    change(learner := ppo())
    with patch.object(MaskablePPO, "train", autospec=True, side_effect=MaskablePPO.train) as stock:
        one_round(learner)
    assert stock.called


def test_no_batch_is_of_a_single_sample():
    learner = ppo()
    for samples in range(2, 12):
        learner.rollout.ready = np.arange(samples)
        assert min(map(len, learner.rollout.shuffled(2))) in (2, 3)


def test_a_frozen_layer_is_left_alone():
    learner = ppo()
    learner.network.table_in.requires_grad_(False)
    before = learner.network.table_in.weight.clone(), learner.network.suit_in.weight.clone()
    one_round(learner)
    assert torch.equal(before[0], learner.network.table_in.weight)
    assert not torch.equal(before[1], learner.network.suit_in.weight)
