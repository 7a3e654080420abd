"""RLlib's PPO in self-play, on the PettingZoo form: `python examples/libraries/rllib_ppo.py`."""

import os
from unittest import mock

# Ray reads these when it is imported. They keep it on loopback, and it reports nothing.
os.environ.update(RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0")

import numpy as np
import ray
import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core import Columns
from ray.rllib.core.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.env import PettingZooEnv
from ray.tune import register_env
from torch import nn

import crazy_eights as ce

RULES = ce.Rules.load("classic", hand_size=3)


class Masked(TorchRLModule, ValueFunctionAPI):
    def setup(self) -> None:
        self.body = nn.Sequential(nn.Linear(ce.OBSERVATION_SIZE, 64), nn.ReLU(), nn.Linear(64, 61 + 1))

    def outputs(self, observations: torch.Tensor) -> torch.Tensor:
        return self.body(observations.clamp(max=8) / 4)

    def _forward(self, batch: dict, **_: object) -> dict:
        seen = batch[Columns.OBS]
        scores = self.outputs(seen["observation"])[:, :-1]
        return {Columns.ACTION_DIST_INPUTS: scores.masked_fill(seen["action_mask"] == 0, -1e9)}

    def compute_values(self, batch: dict, embeddings: object = None) -> torch.Tensor:
        return self.outputs(batch[Columns.OBS]["observation"])[:, -1]


class Trained:
    @torch.no_grad()
    def act_batch(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        return np.where(masks, module.outputs(torch.tensor(observations))[:, :-1], -np.inf).argmax(axis=1)


# Even with the dashboard off, Ray would start its process, which asks the cloud providers where it is running.
with mock.patch("ray._private.node.Node.start_api_server"):
    ray.init("local", num_cpus=1, include_dashboard=False, object_store_memory=10**8)

# RLlib checks an environment with an action that ignores the mask, which must lose the game and not raise.
register_env("crazy_eights", lambda _: PettingZooEnv(ce.env(RULES, illegal="lose")))
algorithm = (
    PPOConfig()
    .environment("crazy_eights")
    .env_runners(num_env_runners=0, num_envs_per_env_runner=16)
    .multi_agent(policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared")
    .rl_module(rl_module_spec=RLModuleSpec(Masked))
    .training(lr=2e-3, gamma=1.0, lambda_=0.9, train_batch_size_per_learner=4_000, minibatch_size=500, num_epochs=2)
    .debugging(seed=0)
    .build_algo()
)
for _ in range(15):
    algorithm.train()
module = algorithm.get_module("shared")
ray.shutdown()

match = ce.evaluate(Trained(), "uniform", rules=RULES, games=2_000)
print(match)
