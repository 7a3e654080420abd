"""Stable-Baselines3 as it comes, on our environments."""

from functools import partial

import gymnasium
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.evaluation import evaluate_policy as evaluate_without_masks
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecNormalize

import crazy_eights as ce
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.tables.sb3_env import SB3VecEnv
from crazy_eights.envs.adapters.illegal_actions import IllegalActionWarning
from tests.support.seats import CUSTOM, ENV_ID

pytestmark = pytest.mark.filterwarnings("error", "ignore:.*forfeits the game")


@pytest.fixture(autouse=True)
def one_thread():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def test_sb3_accepts_the_gymnasium_environment():
    check_env(gymnasium.make(ENV_ID))


def test_stock_maskable_ppo_plays_only_legal_moves_in_the_gymnasium_environment():
    env = gymnasium.make(ENV_ID, rules="online", opponents="greedy", illegal="raise")
    model = MaskablePPO("MlpPolicy", env, n_steps=128, n_epochs=1, seed=0).learn(128)
    observation, _ = env.reset(seed=0)
    action, _ = model.predict(observation, action_masks=env.action_masks())
    env.step(action)
    assert {episode["r"] for episode in model.ep_info_buffer} == {-1, 1}


def test_an_evaluation_without_masks_is_told_why_it_loses():
    model = MaskablePPO("MlpPolicy", gymnasium.make(ENV_ID), seed=0)
    evaluate_policy(model, model.get_env(), 2)  # which must not use up the one warning
    with pytest.warns(IllegalActionWarning, match="evaluate_policy.*sb3_contrib") as caught:
        assert evaluate_without_masks(model, model.get_env(), 5)[0] == -1
    assert len(caught) == 1
    with pytest.raises(ce.IllegalAction, match=r"is not legal.*evaluate_policy.*sb3_contrib"):
        evaluate_without_masks(model, ce.sb3_env(num_envs=4, seed=0), 5)


def test_an_opponents_illegal_action_is_not_blamed_on_the_masks():
    class Cheat:
        def act(self, view):
            return ce.CATCH if view.events else view.legal_actions()[0]

    env = ce.sb3_env(num_envs=1, opponents=Cheat(), seed=0)
    env.set_options({"seat": 0, "dealer": 1})
    env.reset()
    with pytest.raises(ce.IllegalAction, match=r"^Cheat: [^.]*$"):
        for _ in range(20):
            env.step(env.action_masks().argmax(axis=1))


def test_stock_maskable_ppo_learns_not_to_draw_for_nothing():
    def mean_reward(model):
        env = ce.sb3_env("classic", 200, "random", seed=99)
        return evaluate_policy(model, env, 400, deterministic=False, warn=False)[0]

    settings = {"n_steps": 16, "batch_size": 512, "n_epochs": 2, "learning_rate": 2e-3, "gamma": 1}
    model = MaskablePPO("MlpPolicy", ce.sb3_env("classic", 128, "random", reward="points"), seed=0, **settings)
    before = mean_reward(model)
    assert mean_reward(model.learn(30_000)) > before + 0.2


@pytest.mark.slow
@pytest.mark.parametrize("looped", [DummyVecEnv, partial(SubprocVecEnv, start_method="spawn")])
def test_the_native_batch_steps_as_sb3s_own_do_under_custom_rules(looped):
    settings = {"rules": CUSTOM, "opponents": "random", "reward": "points"}
    ours, theirs = ce.sb3_env(num_envs=3, seed=5, **settings), looped([partial(gymnasium.make, ENV_ID, **settings)])
    try:
        theirs.seed(5)
        assert np.array_equal(ours.reset()[:1], theirs.reset())
        rewards, games = [], 0
        for _ in range(120):
            masks = get_action_masks(ours)
            assert np.array_equal(masks[:1], get_action_masks(theirs))
            actions = masks.argmax(axis=1)
            (*mine, (info, *_)), (*other, (expected,)) = ours.step(actions), theirs.step(actions[:1])
            assert all(np.array_equal(one[:1], two) for one, two in zip(mine, other, strict=True))
            rewards.append(mine[1][0])
            if mine[2][0]:
                assert np.array_equal(info["terminal_observation"], expected["terminal_observation"])
                assert info["is_success"] == expected["is_success"]
                assert (info["episode"]["r"], info["episode"]["l"]) == (pytest.approx(sum(rewards)), len(rewards))
                rewards, games = [], games + 1
        assert games > 2
    finally:
        theirs.close()


def test_kept_arrays_never_change_and_wrappers_see_the_masks():
    env = ce.sb3_env("online", 4, seed=0)
    kept = [env.reset(), env.action_masks()]
    copies = [array.copy() for array in kept]
    wrapped = VecNormalize(env, norm_obs=False)
    for _ in range(5):
        wrapped.step(get_action_masks(wrapped).argmax(axis=1))
    assert all(map(np.array_equal, kept, copies))
    assert np.array_equal(env.env_method("action_masks", indices=2), env.action_masks()[2:3])


@pytest.mark.parametrize("settings", [{"opponents": "self"}, {"lock_step": False}])
def test_tables_that_it_cannot_step_still_reset(settings):
    env = SB3VecEnv.over(LearnerTables("online", 4, **settings), seed=0)
    assert env.reset().shape == (4, ce.OBSERVATION_SIZE)
    with pytest.raises(ValueError, match="self-play"):
        env.step(np.full(4, ce.DRAW))
