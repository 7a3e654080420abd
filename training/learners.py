"""From a recipe to a Stable-Baselines3 learner at its tables."""

from collections.abc import Mapping

import torch

from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.tables.sb3_env import SB3VecEnv
from crazy_eights.common.spelling import quote
from crazy_eights.training.algorithms.dqn.learner import DQN
from crazy_eights.training.algorithms.ppo.learner import PPO
from crazy_eights.training.recipes.recipe import Recipe
from crazy_eights.training.runs.pool import OpponentPool, seat_opponents


class _OnBudget:
    """Schedules follow the run's progress, which may count minutes, in place of SB3's count of steps."""

    def set_progress(self, progress: float) -> None:
        self._current_progress_remaining = 1 - progress

    def _update_current_progress_remaining(self, num_timesteps: int, total_timesteps: int) -> None:
        pass


class BudgetedPPO(_OnBudget, PPO):
    pass


class BudgetedDQN(_OnBudget, DQN):
    pass


Learner = BudgetedPPO | BudgetedDQN


def make_learner(
    recipe: Recipe, network: BaseNetwork, agents: Mapping[str, Agent], pool: OpponentPool | None, seed: int
) -> Learner:
    opponents = seat_opponents(recipe, agents, pool)
    tables = LearnerTables(
        recipe.rules, recipe.tables, opponents, reward=recipe.reward, threads=recipe.threads or 1, lock_step=False
    )
    env, device = SB3VecEnv.over(tables, seed), str(network.device)
    if recipe.algo == "ppo":
        return BudgetedPPO(env, network, recipe.ppo, seed=seed, device=device)
    return BudgetedDQN(env, network, recipe.dqn, seed=seed, device=device)


def find_device(name: str) -> torch.device:
    """Unlike SB3, this does not fall back to the CPU when the device that was asked for is missing."""
    name = name.strip().lower()
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        device = torch.device("cuda" if name == "gpu" else name)
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        reason = str(error).splitlines()[0].split(". ")[0][:100]
        raise ValueError(f"device {quote(name)} cannot be used ({reason}); try cpu, cuda or auto") from None
    return device
