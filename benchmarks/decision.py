"""Where a decision's time goes on one thread, what its matrix products would take at best, and what more cores would.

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
from crazy_eights.agents import arena
from crazy_eights.agents.loading import load_agent
from crazy_eights.agents.networks.compiled import machine as machines
from crazy_eights.agents.networks.compiled.products import multiply
from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.training.algorithms import actors, compiled_optimizer
from crazy_eights.training.budget import Status
from crazy_eights.training.learners import make_learner, make_network
from crazy_eights.training.recipes.sources import load_recipe

RECIPES, ROUNDS, SETTLING_ROUNDS = ("default", "hard"), 15, 5
UPDATE_PASSES = 3  # forwards, and backwards, which is twice the work
CORES = (2, 16, 64)
LARGE = np.ones((1024, 1024), np.float32)
SMALL = torch.ones(3, 32 * 32).numpy()  # torch starts it on a cache line
# Every loop that threads share. None holds the interpreter's lock.
SHARED = {
    "tables": [(arena, "observe_rows"), (arena, "advance"), (arena, "start_games")],
    "network": [(machines, "run_batch")],
    "others": [(actors, "_copy_rows"), (compiled_optimizer, "_muon")],
}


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
    rows = {"suit": 4, "send": 4, "card": playable_cards}
    return sum(2 * inputs * outputs * rows.get(name[:4], 1) for name, (inputs, outputs) in layers.items())


@contextmanager
def clocked() -> Iterator[Counter[str]]:
    """Adds up the seconds that are spent in each kind of `SHARED` loop."""
    spent: Counter[str] = Counter()

    def timed(kind: str, loop: Callable[..., Any]) -> Callable[..., None]:
        def call(*arguments: Any) -> None:
            started = time.perf_counter()
            loop(*arguments)
            spent[kind] += time.perf_counter() - started

        return call

    with ExitStack() as patches:
        for kind, loops in SHARED.items():
            for module, name in loops:
                patches.enter_context(patch.object(module, name, timed(kind, getattr(module, name))))
        yield spent


def rounds_of(recipe_name: str, seconds: float = 0.1, **settings: Any) -> Iterator[dict[str, float]]:
    """The figures of each update, with times in microseconds a decision."""
    torch.manual_seed(0)
    recipe = load_recipe(recipe_name, {"threads": 1, "device": "cpu", **settings})
    network = make_network(recipe)
    if recipe_name == "hard":  # trained weights leave more inputs at zero
        network.load_weights(load_agent("hard").policy.weights)
    learner = make_learner(recipe, network, {name: load_agent(name) for name in recipe.agent_names}, None, seed=0)
    learner.tables.reset(0)
    learner.collect(learner.tables, Status())  # which finds the addresses of loops that are about to be patched
    while True:
        before = learner.tables.decided
        with clocked() as spent:
            started = time.perf_counter()
            learner.collect(learner.tables, Status())
            in_rollout = spent["network"]
            learner.update(Status())
            seconds_in_all = time.perf_counter() - started
        decisions = learner.tables.decided - before
        scale = 1e6 / decisions
        # The rollout's one pass, and the update's over the samples that it kept
        passes = 1 + UPDATE_PASSES * recipe.ppo.n_epochs * len(learner.rollout_buffer.ready) / decisions
        total, serial = scale * seconds_in_all, 1 - spent.total() / seconds_in_all

        (_, _, *seen), (whole, packed) = learner.tables.raw_decisions(), network.packed()
        playing = 1e6 / rate(lambda: len(whole.assess(packed, *seen)[1]), seconds)  # noqa: B023
        limit = max(rate(library_product, seconds), rate(lambda: own_products(*SMALL), seconds))
        least = 1e6 * operations_of_a_pass(recipe.network.layers(), seen[1][:, :NAME_SUIT].sum(1).mean()) / limit
        yield {
            "the tables and the opponents": scale * spent["tables"],
            "the rollout's pass, with sampling": scale * in_rollout,
            "the update's passes, with the loss": scale * (spent["network"] - in_rollout),
            "the buffer, the optimizer and Python": total - scale * (spent["tables"] + spent["network"]),
            "**training, in all**": total,
            "passes of the network in training": passes,
            "share of the limit in training, %": 100 * passes * least / total,
            "**playing, in a batch**": playing,
            "share of the limit in playing, %": 100 * least / playing,
            "the limit, GFLOP/s": limit / 1e9,
            "**share of training on one thread only**, %": 100 * serial,
            **{f"predicted speed-up on {cores} cores": 1 / (serial + (1 - serial) / cores) for cores in CORES},
        }


def main() -> None:
    torch.set_num_threads(1)
    with threadpool_limits(1):
        sources = [rounds_of(name) for name in RECIPES]
        rounds = [[next(source) for source in sources] for _ in range(SETTLING_ROUNDS + ROUNDS)][SETTLING_ROUNDS:]

    def cell(name: str, column: int) -> str:
        show = "{:.1f}" if name.endswith(("%", "/s", "cores")) else "{:.2f}"
        return summary(np.array([each[column][name] for each in rounds]), show.format)

    print(f"{machine()}. Medians of {ROUNDS} updates, with 95% intervals.\n")
    rows = ([name, *(cell(name, column) for column in range(len(RECIPES)))] for name in rounds[0][0])
    print(table(["µs a decision", *(f"`{name}`" for name in RECIPES)], rows))


if __name__ == "__main__":
    main()
