"""Tianshou's DQN against its random player, on the PettingZoo form: `python examples/libraries/tianshou_dqn.py`."""

import logging

import numpy as np
import torch
from tianshou.algorithm import DQN
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.multiagent.marl import MultiAgentOffPolicyAlgorithm
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.algorithm.random import MARLRandomDiscreteMaskedOffPolicyAlgorithm
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv, PettingZooEnv
from tianshou.trainer import OffPolicyTrainerParams
from torch import nn

import crazy_eights as ce

RULES = ce.Rules.load("classic", hand_size=3, max_moves=30)  # short hands, which it learns in half a minute
TABLES = 32


class QNetwork(nn.Sequential):
    def __init__(self) -> None:
        super().__init__(nn.Linear(ce.OBSERVATION_SIZE, 64), nn.ReLU(), nn.Linear(64, 61))

    def forward(self, observations: np.ndarray, state: None = None, info: object = None) -> tuple[torch.Tensor, None]:
        return super().forward(torch.tensor(observations).clamp(max=8) / 4), state

    @torch.no_grad()
    def act_batch(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        return np.where(masks, self(observations)[0], -np.inf).argmax(axis=1)


def make_env() -> PettingZooEnv:
    # The collector stacks the infos of all steps, so they must have one shape.
    return PettingZooEnv(ce.env(RULES, fixed_info=True))


logging.getLogger("tianshou").setLevel(logging.ERROR)  # it remarks on every return that there is one for each agent
torch.manual_seed(0)
np.random.seed(0)
env, envs, network = make_env(), DummyVectorEnv([make_env] * TABLES), QNetwork()
envs.seed(0)
policy = DiscreteQLearningPolicy(model=network, action_space=env.action_space, eps_training=0.2)
# Returns run to the end of the game, because the steps in between are the opponent's too.
learner = DQN(policy=policy, optim=AdamOptimizerFactory(lr=1e-3), n_step_return_horizon=30, target_update_freq=100)
opponent = MARLRandomDiscreteMaskedOffPolicyAlgorithm(env.action_space)
both = MultiAgentOffPolicyAlgorithm(algorithms=[learner, opponent], env=env)
both.run_training(
    OffPolicyTrainerParams(
        training_collector=Collector(both, envs, VectorReplayBuffer(30_000, TABLES), exploration_noise=True),
        max_epochs=1,
        epoch_num_steps=30_000,
        collection_step_num_env_steps=8 * TABLES,
        update_step_num_gradient_steps_per_sample=0.01,
        batch_size=256,
        multi_agent_return_reduction=lambda returns: returns[:, 0],
        show_progress=False,
    )
)

match = ce.evaluate(network, "uniform", rules=RULES, games=2_000)
print(match)
