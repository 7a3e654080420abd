"""Where a decision's time goes on one thread, beside the time that its matrix products would take at best.

python -m benchmarks.decision
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

import numba
import numpy as np
import torch
from threadpoolctl import threadpool_limits

from benchmarks.speed import machine, table
from benchmarks.timing import rate, summary
from crazy_eights.agents.loading import load_agent
from crazy_eights.agents.networks.compiled.machine import Machine
from crazy_eights.agents.networks.compiled.products import multiply
from crazy_eights.agents.networks.suits_v1.compiled_features import write_features
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.training.budget import Status
from crazy_eights.training.learners import make_learner, make_network
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.pool import OpponentPool

RECIPES, ROUNDS, SETTLING_ROUNDS = ("default", "hard_v1"), 15, 5
TRAINING_PASSES = 4  # forwards in the rollout and in the update, and backwards, which is twice the work
LARGE = np.ones((1024, 1024), np.float32)
SMALL = torch.ones(3, 32 * 32).numpy()  # torch starts it on a cache line


def library_product() -> int:
    """The operations that it took."""
    return 2 * (LARGE @ LARGE).size * len(LARGE)


@numba.njit
def own_products(left: np.ndarray, right: np.ndarray, result: np.ndarray) -> int:
    """On matrices that never leave the nearest cache."""
    for _ in range(2000):
        multiply(left, 32, 1, right, right, 0, 0.0, result, (32, 32, 32))
    return 2000 * 2 * 32**3


def operations_of_a_pass(layers: dict[str, tuple[int, int]], playable_cards: float) -> float:
    rows = {"suit": 4, "card": playable_cards}
    return sum(2 * inputs * outputs * rows.get(name[:4], 1) for name, (inputs, outputs) in layers.items())


@contextmanager
def clocked(kind: type, *methods: str) -> Iterator[Counter[str]]:
    """Adds up the time that is spent in these methods, under `seconds`."""
    spent: Counter[str] = Counter()

    def timed(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            started = time.perf_counter()
            result = method(*arguments)
            spent["seconds"] += time.perf_counter() - started
            return result

        return call

    with ExitStack() as patches:
        for name in methods:
            patches.enter_context(patch.object(kind, name, timed(getattr(kind, name))))
        yield spent


def rounds_of(recipe_name: str, seconds: float = 0.1, **settings: Any) -> Iterator[dict[str, float]]:
    """The figures of each update, with times in microseconds a decision."""
    torch.manual_seed(0)
    recipe = load_recipe(recipe_name, {"threads": 1, "device": "cpu", **settings})
    network = make_network(recipe)
    pool = OpponentPool(network, recipe.pool.size, seed=0)
    learner = make_learner(recipe, network, {name: load_agent(name) for name in recipe.agent_names}, pool, seed=0)
    learner.tables.reset(0)
    whole = network.machine()
    features_only = Machine(whole.program._replace(steps=whole.program.steps[:0]), write_features, whole.layout)
    while True:
        before, started = learner.tables.decided, time.perf_counter()
        with clocked(LearnerTables, "decisions", "act", "restart") as tables, clocked(Machine, "assess") as rollout:
            learner.collect(learner.tables, Status())
        with clocked(Machine, "loss_gradient") as update:
            learner.update(Status())
        spent = np.array([tables["seconds"], rollout["seconds"], update["seconds"], time.perf_counter() - started])
        *parts, total = 1e6 * spent / (learner.tables.decided - before)

        seen, packed = learner.tables.decisions()[2:], whole.pack(list(network.weights().values()))
        playing, features = (
            1e6 / rate(lambda each=each, seen=seen, packed=packed: len(each.assess(packed, *seen)[1]), seconds)
            for each in (whole, features_only)
        )
        limit = max(rate(library_product, seconds), rate(lambda: own_products(*SMALL), seconds))
        least = 1e6 * operations_of_a_pass(recipe.network.layers(), seen[1][:, :NAME_SUIT].sum(1).mean()) / limit
        yield {
            "the tables and the opponents": parts[0],
            "the rollout's pass": parts[1],
            "the update's passes, with the loss": parts[2],
            "sampling, the buffer and Adam": total - sum(parts),
            "**training, in all**": total,
            "its products at the limit": TRAINING_PASSES * least,
            "share of the limit in training, %": 100 * TRAINING_PASSES * least / total,
            "**playing, in a batch**": playing,
            "of that, the features": features,
            "its products at the limit, too": least,
            "share of the limit in playing, %": 100 * least / playing,
            "the limit, GFLOP/s": limit / 1e9,
        }


def main() -> None:
    torch.set_num_threads(1)
    with threadpool_limits(1):
        sources = [rounds_of(name) for name in RECIPES]
        rounds = [[next(source) for source in sources] for _ in range(SETTLING_ROUNDS + ROUNDS)][SETTLING_ROUNDS:]

    def cell(name: str, column: int) -> str:
        show = "{:.0f}" if name.endswith(("%", "/s")) else "{:.2f}"
        return summary(np.array([each[column][name] for each in rounds]), show.format)

    print(f"{machine()}. Medians of {ROUNDS} updates, with 95% intervals.\n")
    rows = ([name, *(cell(name, column) for column in range(len(RECIPES)))] for name in rounds[0][0])
    print(table(["µs a decision", *(f"`{name}`" for name in RECIPES)], rows))


if __name__ == "__main__":
    main()
