"""From a recipe to a network on its back end, and an algorithm at its tables."""

import pkgutil
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Literal

import torch

from crazy_eights.agents.networks.module import BaseNetwork, build_network
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.user_code.snapshot import CodeSnapshot
from crazy_eights.common.parsing import quote
from crazy_eights.jobs.processes import this_worker
from crazy_eights.training.algorithm import Algorithm
from crazy_eights.training.algorithms import ALGORITHMS
from crazy_eights.training.algorithms.own import OwnAlgorithm
from crazy_eights.training.recipes.recipe import ANY_GPU, Recipe
from crazy_eights.training.runs.pool import OpponentPool
from crazy_eights.training.tables import RecipeTables

Code = Mapping[str, CodeSnapshot] | None  # a user's classes as a sweep found them, by their names in the recipe


def algorithm_class(algo: str) -> type[Algorithm]:
    return pkgutil.resolve_name(ALGORITHMS[algo][0]) if algo in ALGORITHMS else OwnAlgorithm


def make_network(recipe: Recipe, code: Code = None) -> BaseNetwork:
    """With random weights, on its device and its back end, and set to play."""
    with _opened(recipe.network.kind, code):
        network = build_network(recipe.network, recipe.learner.draw_bias)
    device = find_device(recipe.device)
    network.backend = choose_backend(recipe, device)
    return network.to(device).eval()


def choose_backend(recipe: Recipe, device: torch.device) -> Literal["compiled", "torch"]:
    """The run's one decision. What the compiled back end cannot do is refused later, and never switches it."""
    if recipe.backend != "torch" and device.type == "cpu" and recipe.network.machine():
        return "compiled"
    if recipe.backend == "compiled":
        raise ValueError(f"{recipe.network.kind} of this size has no compiled form on {device}; use backend=auto")
    return "torch"


def make_algorithm(
    recipe: Recipe, network: BaseNetwork, tables: LearnerTables, seed: int, code: Code = None
) -> Algorithm:
    if recipe.algo in ALGORITHMS:
        return algorithm_class(recipe.algo).create(tables, network, recipe.learner, seed)
    torch.manual_seed(seed)
    with _opened(recipe.algo, code):
        return OwnAlgorithm.create(tables, network, (recipe.algo, recipe.custom.arguments()), seed)


def _opened(name: str, code: Code) -> AbstractContextManager[object]:
    return code[name].opened() if code and name in code else nullcontext()


def make_learner(
    recipe: Recipe, network: BaseNetwork, agents: Mapping[str, Agent], pool: OpponentPool | None, seed: int
) -> Algorithm:
    """An algorithm at tables of its own, for use outside a run."""
    return make_algorithm(recipe, network, RecipeTables(recipe, agents, pool, network.history_length), seed)


def find_device(name: str) -> torch.device:
    """Unlike SB3, this does not fall back to the CPU when the device that was asked for is missing.

    Local workers take the GPUs in turn, and for `auto` only if each can have its own.
    """
    name, worker = name.strip().lower(), this_worker()
    gpus = torch.cuda.device_count() if name in ("auto", *ANY_GPU) and torch.cuda.is_available() else 0
    if name == "auto" and gpus < worker.workers:
        return torch.device("cpu")
    if gpus:
        return torch.device("cuda", worker.number % gpus if worker.workers > 1 else torch.cuda.current_device())
    try:
        device = torch.device("cuda" if name in ANY_GPU else name)
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        reason = str(error).splitlines()[0].split(". ")[0][:100]
        raise ValueError(f"device {quote(name)} cannot be used ({reason}); try cpu, cuda or auto") from None
    return device
