"""What PPO and DQN share, as subclasses of Stable-Baselines3's algorithms."""

from typing import Any, Self

from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.logger import Logger

from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.tables.sb3_env import SB3VecEnv
from crazy_eights.training.algorithm import Algorithm, Figures


def policy_name(env: SB3VecEnv) -> str:
    """SB3 insists on one that fits the spaces, though ours takes its place."""
    return "MultiInputPolicy" if env.tables.history_length else "MlpPolicy"


class SB3Algorithm(Algorithm, BaseAlgorithm):
    """Learns from every seat that the current policy plays. `num_timesteps` counts its real decisions.

    The trainer's loop calls `collect` and `update`, in place of SB3's `learn`.
    """

    tables: LearnerTables
    remaining = 1.0  # of the budget, which may count minutes; SB3's own share counts only steps

    @classmethod
    def create(cls, tables: LearnerTables, network: BaseNetwork, settings: Any, seed: int) -> Self:
        return cls(SB3VecEnv.over(tables, seed), network, settings, seed=seed, device=str(network.device))  # type: ignore[arg-type]

    def _setup_model(self) -> None:
        """SB3's hook for making the policy and the buffer, which a subclass adds."""
        self.set_random_seed(self.seed)
        self.set_logger(Logger(None, []))

    def set_progress(self, progress: float) -> None:
        self.remaining = max(1 - progress, 0)

    def logged(self) -> Figures:
        """What has been recorded for TensorBoard since the last call."""
        values, excluded = self.logger.name_to_value, self.logger.name_to_excluded
        figures = {name: float(value) for name, value in values.items() if "tensorboard" not in excluded[name]}
        self.logger.dump()
        return figures
