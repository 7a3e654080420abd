from unittest.mock import patch

import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO

import crazy_eights as ce
from crazy_eights.training.algorithms.importance import draw_by_importance
from crazy_eights.training.algorithms.optimizers import MuonWithAdam, adam
from crazy_eights.training.budget import Status
from crazy_eights.training.learners import make_learner, make_network
from crazy_eights.training.recipes.sources import load_recipe
from examples.recurrent_network import RECIPE
from tests.support.tiny import TINY


def ppo(backend="auto", kind="cards", width=8, **settings):
    """A learner that already has firm opinions."""
    torch.manual_seed(0)
    recipe = load_recipe(
        TINY, {"ppo": settings, "rules": "online", "backend": backend, "network": {"kind": kind, "width": width}}
    )
    network = make_network(recipe)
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
    figures = one_round(learner, progress)
    assert learner.ent_coef == pytest.approx(0.5 - 0.4 * progress)
    assert figures["train/learning_rate"] == pytest.approx(0.01 * (1 - progress))


@pytest.mark.parametrize("frozen", [False, True])
@pytest.mark.parametrize("kind", ["cards", "suits"])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"n_epochs": 3, "clip_range": 0.005, "max_grad_norm": 100, "batch_size": 700},
        {"optimizer": "muon", "n_epochs": 2, "clip_range": 0.005, "width": 20},
        {"subsample": 0.4, "n_epochs": 3, "clip_range": 0.005, "batch_size": 300},
    ],
)
def test_the_compiled_update_is_that_of_maskable_ppo(settings, kind, frozen):
    def updated(update):
        learner = ppo(kind=kind, tables=128, n_steps=12, learning_rate=3e-3, ent_coef=0.1, vf_coef=0.3, **settings)
        before = learner.network.weights()
        learner.network.table_in.requires_grad_(not frozen)
        learner.collect(learner.tables, Status())
        figures, named = update(learner), learner.network.named_parameters()
        gradients = {f"{name}.grad": each.grad.numpy() for name, each in named if each.requires_grad}  # Adam hides them
        return figures, gradients | {name: now - before[name] for name, now in learner.network.weights().items()}

    def stock(learner):
        learner.policy.optimizer = (MuonWithAdam if "optimizer" in settings else adam)(learner.network.parameters())
        if "subsample" in settings:
            learner.rollout_buffer.subsample(settings["subsample"])
        MaskablePPO.train(learner)
        return learner.logger.name_to_value

    figures, changes = updated(lambda learner: learner.update(Status()))
    stock_figures, stock_changes = updated(stock)
    del stock_figures["train/n_updates"]
    assert changes["table_in.weight"].any() != frozen
    assert figures == pytest.approx(stock_figures, rel=1e-3, abs=1e-5)
    assert not settings or figures["train/clip_fraction"] > 0.05
    for name, change in stock_changes.items():
        rounding = 2e-7 if name.endswith(".grad") else 5e-5  # Adam magnifies that of a gradient which should be zero
        np.testing.assert_allclose(changes[name], change, atol=rounding + 2e-3 * np.abs(change).max(), err_msg=name)


def test_a_subsample_has_the_whole_rollouts_gradient_on_average():
    def gradient(subsample, seed=0):
        """A step too small to matter leaves it in `grad`."""
        sizes = {"tables": 128, "n_steps": 12, "batch_size": 10_000, "learning_rate": 1e-9, "max_grad_norm": 1e9}
        learner = ppo(subsample=subsample, ent_coef=1, final_ent_coef=1, **sizes)
        learner.collect(learner.tables, Status())
        torch.manual_seed(seed)
        learner.update(Status())
        return torch.cat([each.grad.flatten() for each in learner.network.parameters()]), learner.rollout_buffer.ready

    whole, rows = gradient(1)
    parts, kept = zip(*(gradient(0.3, seed) for seed in range(64)), strict=True)
    errors = (torch.stack(parts) - whole).norm(dim=1)
    assert 0.2 < np.mean([*map(len, kept)]) / len(rows) < 0.31
    assert (torch.stack(parts).mean(0) - whole).norm() < errors.mean() / 4  # an eighth, for noise alone


@pytest.mark.parametrize(("advantages", "share"), [([0, 0, 0], 0.5), ([-1, 1], 0.01)])
def test_a_subsample_is_never_empty(advantages, share):
    torch.manual_seed(0)
    kept, weights = draw_by_importance(np.float32(advantages), np.zeros(len(advantages), np.float32), share)
    assert len(kept) >= 2 and np.isfinite(weights).all()


def test_a_recurrent_network_is_refused_a_subsample():
    recipe = load_recipe(RECIPE, {"ppo.subsample": 0.5})
    with pytest.raises(ValueError, match="does not go with a recurrent network"):
        make_learner(recipe, make_network(recipe), {name: ce.load_agent(name) for name in recipe.agent_names}, None, 0)


@pytest.mark.parametrize("backend", ["compiled", "torch"])
def test_the_back_end_alone_decides_whose_update_it_is(backend):
    with patch.object(MaskablePPO, "train", autospec=True, side_effect=MaskablePPO.train) as stock:
        one_round(ppo(backend))
    assert stock.called == (backend == "torch")


def test_no_batch_is_of_a_single_sample():
    learner = ppo()
    for samples in range(2, 12):
        learner.rollout_buffer.ready = np.arange(samples)
        assert min(map(len, learner.rollout_buffer.minibatches(2))) in (2, 3)
