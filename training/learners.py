"""From a recipe to a learner at its tables."""

import pkgutil
from collections.abc import Mapping

import numpy as np
import torch
from numpy.typing import ArrayLike

from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.tables.learner_tables import LearnerTables, Outcome
from crazy_eights.common.spelling import quote
from crazy_eights.training.algorithm import Algorithm
from crazy_eights.training.algorithms import ALGORITHMS
from crazy_eights.training.recipes.recipe import Recipe
from crazy_eights.training.runs.pool import OpponentPool, seat_opponents


class CountingTables(LearnerTables):
    """Counts what is played at them, so that no algorithm has to."""

    decided, games, wins = 0, 0, 0.0

    def act(self, rows: np.ndarray, actions: ArrayLike) -> Outcome:
        outcome = super().act(rows, actions)
        self.decided += len(rows)
        self.games += len(outcome.ended)
        self.wins += float(self.win_shares(outcome.ended).sum())
        return outcome


def make_tables(recipe: Recipe, agents: Mapping[str, Agent], pool: OpponentPool | None) -> CountingTables:
    opponents = seat_opponents(recipe, agents, pool)
    return CountingTables(
        recipe.rules, recipe.tables, opponents, reward=recipe.reward, threads=recipe.threads or 1, lock_step=False
    )


def algorithm_class(algo: str) -> type[Algorithm]:
    place, _ = ALGORITHMS[algo]
    return pkgutil.resolve_name(place)


def make_algorithm(recipe: Recipe, network: BaseNetwork, tables: LearnerTables, seed: int) -> Algorithm:
    return algorithm_class(recipe.algo).create(tables, network, recipe.learner, seed)


def make_learner(
    recipe: Recipe, network: BaseNetwork, agents: Mapping[str, Agent], pool: OpponentPool | None, seed: int
) -> Algorithm:
    """An algorithm at tables of its own, for use outside a run."""
    return make_algorithm(recipe, network, make_tables(recipe, agents, pool), seed)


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
