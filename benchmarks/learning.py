"""Decisions learnt from in a second: the default recipe against MaskablePPO at its defaults on one environment.

python -m benchmarks.learning [--threads 2]
"""

import argparse
from collections.abc import Callable

import gymnasium
import torch
from sb3_contrib import MaskablePPO

from benchmarks.timing import FEWEST_ROUNDS, Work, rates, summary
from crazy_eights.agents.loading import load_agent
from crazy_eights.agents.networks.suits_v1.network import Network
from crazy_eights.training.learners import make_learner
from crazy_eights.training.recipes.sources import load_recipe


def one_update(model: MaskablePPO, threads: int) -> Work:
    """Collects a rollout and trains on it."""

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

    recipe = load_recipe("default")
    ours = make_learner(recipe, Network(recipe.network), {"greedy": load_agent("greedy")}, None, seed=0)
    assert isinstance(ours, MaskablePPO)
    env = gymnasium.make("crazy_eights:CrazyEights-v0", rules="online", opponents="greedy")
    stock = MaskablePPO("MlpPolicy", env, seed=0, device="cpu")
    measured = rates({"ours": one_update(ours, threads), "stock": one_update(stock, threads)}, FEWEST_ROUNDS, 1.5)

    whole: Callable[[float], str] = "{:,.0f}".format
    print(f"default recipe: {summary(measured['ours'], whole)} decisions a second")
    print(f"MaskablePPO at its defaults: {summary(measured['stock'], whole)} decisions a second")
    print(f"ratio: {summary(measured['ours'] / measured['stock'], '{:.1f}x'.format)}")


if __name__ == "__main__":
    main()
