"""Decisions learnt from in a second: the default recipe against MaskablePPO at its defaults on one environment.

python -m benchmarks.learning [--threads 2]
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import gymnasium
import torch
from sb3_contrib import MaskablePPO

from benchmarks.timing import FEWEST_ROUNDS, Work, rates, summary
from crazy_eights.agents.loading import load_agent
from crazy_eights.training.algorithms.sb3 import SB3Algorithm
from crazy_eights.training.budget import Status
from crazy_eights.training.learners import make_learner, make_network
from crazy_eights.training.recipes.sources import load_recipe

OWN_NETWORK = f"{Path(__file__).parents[1] / 'examples' / 'own_network.py'}:TwoLayers"


def one_update(learner: SB3Algorithm, threads: int) -> Work:
    """Collects a rollout and trains on it. After the first the budget is spent, so every round has the same policy."""
    tables, status = learner.tables, Status()
    tables.reset(0)

    def work() -> int:
        torch.set_num_threads(threads)
        before = tables.decided
        with learner.network.own_threads():
            learner.collect(tables, status)
            learner.update(status)
        status.progress = 1
        return tables.decided - before

    return work


def one_stock_update(model: MaskablePPO, threads: int) -> Work:
    def work() -> int:
        torch.set_num_threads(threads)
        before = model.num_timesteps
        model.learn(1, reset_num_timesteps=False)
        return model.num_timesteps - before

    return work


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=2)
    threads = parser.parse_args().threads

    ours = {}
    for name, network in (("default recipe", {}), ("the same with the example's network", {"kind": OWN_NETWORK})):
        recipe = load_recipe("default", {"network": network})
        learner = make_learner(recipe, make_network(recipe), {"greedy": load_agent("greedy")}, None, seed=0)
        assert isinstance(learner, SB3Algorithm)
        ours[name] = one_update(learner, threads)
    env = gymnasium.make("crazy_eights:CrazyEights-v0", rules="online", opponents="greedy")
    stock = MaskablePPO("MlpPolicy", env, seed=0, device="cpu")
    measured = rates(ours | {"stock": one_stock_update(stock, threads)}, FEWEST_ROUNDS, 1.5)

    whole: Callable[[float], str] = "{:,.0f}".format
    print(f"MaskablePPO at its defaults: {summary(measured['stock'], whole)} decisions a second")
    for name in ours:
        ratio = summary(measured[name] / measured["stock"], "{:.1f}x".format)
        print(f"{name}: {summary(measured[name], whole)} decisions a second, a ratio of {ratio}")


if __name__ == "__main__":
    main()
