"""From a recipe to a network on its back end, and an algorithm at its tables, within the memory that there is."""

import pkgutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal

import torch

from crazy_eights.agents.networks.module import BaseNetwork, build_network
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.user_code import construct
from crazy_eights.common.memory import gigabytes, memory_limit
from crazy_eights.common.parsing import quote
from crazy_eights.jobs import this_worker
from crazy_eights.training.algorithm import Algorithm
from crazy_eights.training.algorithms import ALGORITHMS
from crazy_eights.training.algorithms.own import OwnAlgorithm
from crazy_eights.training.recipes.recipe import ANY_GPU, Recipe, section_of
from crazy_eights.training.runs.pool import OpponentPool
from crazy_eights.training.tables import RecipeTables


def algorithm_class(algo: str) -> Any:
    return pkgutil.resolve_name(ALGORITHMS[algo][0]) if algo in ALGORITHMS else OwnAlgorithm


def make_network(recipe: Recipe) -> BaseNetwork:
    """With random weights, on its device and its back end, and set to play."""
    network = build_network(recipe.network, recipe.learner.draw_bias)
    network.backend, device = choose_backend(recipe)
    return network.to(device).eval()


def choose_backend(recipe: Recipe) -> tuple[Literal["compiled", "torch"], torch.device]:
    """The run's one decision. What the compiled back end cannot do is refused later, and never switches it."""
    is_wanted = recipe.backend == "compiled" or (recipe.backend == "auto" and recipe.network.trains_compiled())
    may_compile = is_wanted and recipe.network.machine()  # which a GPU would turn off
    device = find_device("cpu" if may_compile and recipe.device.strip().lower() == "auto" else recipe.device)
    if may_compile and device.type == "cpu":
        return "compiled", device
    if recipe.backend == "compiled":
        raise ValueError(f"{recipe.network.kind} of this size has no compiled form on {device}; use backend=auto")
    return "torch", device


def make_algorithm(recipe: Recipe, network: BaseNetwork, tables: LearnerTables, seed: int) -> Algorithm:
    if recipe.algo == "dqn" and (network.state_size or network.has_auxiliary_loss):
        what = "a state" if network.state_size else "an auxiliary loss"
        raise ValueError(
            f"{recipe.network.kind} has {what}, which dqn cannot train; use ppo or an algorithm of your own"
        )
    if recipe.algo in ALGORITHMS:
        return algorithm_class(recipe.algo)(tables, network, recipe.learner, seed)
    torch.manual_seed(seed)
    return OwnAlgorithm(construct(recipe.algo, recipe.custom.arguments(), network, seed=seed), network)


def make_learner(
    recipe: Recipe, network: BaseNetwork, agents: Mapping[str, Agent], pool: OpponentPool | None, seed: int
) -> Algorithm:
    """An algorithm at tables of its own, for use outside a run."""
    return make_algorithm(recipe, network, RecipeTables(recipe, agents, pool, network), seed)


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


@contextmanager
def within_memory(recipe: Recipe) -> Iterator[None]:
    """Refuse at once what cannot fit, and name the likely settings if memory runs out all the same."""
    needs = algorithm_class(recipe.algo).memory(recipe.learner, recipe.steps, recipe.network.layout)
    setting = max(needs, key=needs.__getitem__, default=f"{section_of(recipe.algo)}.tables")
    if (needed := sum(needs.values())) > (limit := memory_limit()):
        raise ValueError(f"{setting} needs {gigabytes(needed)} of memory, and there is {gigabytes(limit)}; lower it")
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        if not (isinstance(error, MemoryError | torch.OutOfMemoryError) or "can't allocate memory" in str(error)):
            raise
        raise ValueError(f"out of memory; lower {setting}, the size of a batch or that of the network") from error
