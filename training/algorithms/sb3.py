"""What PPO and DQN build on: Stable-Baselines3's algorithm and policy."""

from collections.abc import Mapping
from typing import Any, ClassVar

from gymnasium.spaces import Dict
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.policies import BasePolicy
from torch import Tensor

from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.tables.sb3_env import SB3VecEnv
from crazy_eights.training.algorithm import Algorithm, under_prefix, with_prefix
from crazy_eights.training.algorithms.optimizers import optimizer_tensors, restore_optimizer


class SB3Algorithm(Algorithm, BaseAlgorithm):
    """Learns from every seat that the current policy plays. `num_timesteps` counts its real decisions.

    The trainer's loop calls `collect` and `update`, in place of SB3's `learn`.
    """

    own_settings: ClassVar[set[str]]  # the others go to SB3
    saved_networks: dict[str, BaseNetwork]  # by their names in a checkpoint
    remaining = 1.0  # of the budget, which may count minutes; SB3's own share counts only steps

    def __init__(self, tables: LearnerTables, network: BaseNetwork, settings: Any, seed: int) -> None:
        self.tables, self.network, self.settings = tables, network, settings
        env, theirs = SB3VecEnv.over(tables, seed), settings.model_dump(exclude=self.own_settings)
        # This policy is never built, but it must fit the spaces.
        stock = "MultiInputPolicy" if isinstance(env.observation_space, Dict) else "MlpPolicy"
        super().__init__(stock, env, seed=seed, device=network.device, **theirs)

    def _setup_model(self) -> None:
        """SB3's hook for making the policy and the buffer, which a subclass adds."""
        self.set_random_seed(self.seed)
        self.set_logger(Logger(None, []))
        self.lr_schedule = lambda _: self.settings.learning_rate * self.remaining

    def checkpoint(self) -> dict[str, Tensor]:
        tensors = with_prefix("optimizer", optimizer_tensors(self.policy.optimizer))
        for name, network in self.saved_networks.items():
            tensors |= with_prefix(name, network.plain_state())
        return tensors

    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        restore_optimizer(self.policy.optimizer, under_prefix("optimizer", tensors))
        for name, network in self.saved_networks.items():
            network.load_state_dict(under_prefix(name, tensors))


class NetworkPolicy(BasePolicy):
    """The run's network and its optimizer, where SB3 expects a policy."""

    optimizer: Any

    def __init__(self, algorithm: SB3Algorithm, optimizer: Any) -> None:
        super().__init__(algorithm.observation_space, algorithm.action_space)
        self.network, self.optimizer = algorithm.network, optimizer

    def _predict(self, observation: Any, deterministic: bool = False) -> Tensor:
        raise TypeError("this policy needs action masks: play it through NetworkAgent or a saved policy")
