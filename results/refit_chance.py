"""Refits a PPO policy's value to what happens when it plays itself in the web game. Its moves do not change.

python -m results.refit_chance RUN/last.safetensors agents/policies/hard.safetensors

Training leaves the value hopeful, as some opponents were weak and all of them sampled their moves.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.calibration import MOVES_COUNTED
from crazy_eights.agents.arena import Arena
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.networks.suits_v1.features import features_of
from crazy_eights.agents.networks.suits_v1.forward import forward, numpy_linear, numpy_relu
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.common.spelling import whole_number
from crazy_eights.envs.layout import MAX_PLAYERS
from crazy_eights.export.positions import web_settings

SHARE_KEPT = 0.25  # a game's positions are much alike
RIDGE = 1e-3  # holds the weights where these games say little, as under other rules


def assess(policy: Policy, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, ...]:
    """The scores and values of a `suits_v1` policy, and what its value's layer is given."""
    given = {}

    def linear(name: str, inputs: np.ndarray) -> np.ndarray:
        given[name] = inputs
        return numpy_linear(policy.weights, name, inputs)

    features = features_of(np, observations, masks.astype(bool))
    return *forward(np, linear, numpy_relu, policy.architecture.depth, features), given["value_out"]


def self_play(policy: Policy, games: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """At a sample of decisions: the inputs of the value's layer, and the reward that came less the value."""
    chance = np.random.default_rng(seed)
    arena = Arena(web_settings(), games, [None])
    arena.start(np.arange(games), np.zeros(MAX_PLAYERS, int), game_seeds(seed, games, Purpose.REFIT))
    samples = []
    while len(rows := np.flatnonzero(arena.waiting_for == 0)):
        scores, values, given = assess(policy, *arena.observe(rows))
        kept = (arena.tables["moves"][rows] < MOVES_COUNTED) & (chance.random(len(rows)) < SHARE_KEPT)
        seats = arena.tables["player"][rows]
        samples.append([part[kept] for part in (given, values, rows, seats)])
        arena.act(rows, scores.argmax(1))
    inputs, values, rows, seats = map(np.concatenate, zip(*samples, strict=True))
    return inputs, arena.rewards[rows, seats] - values


def refit(policy: Policy, games: int, seed: int) -> Policy:
    inputs, errors = self_play(policy, games, seed)
    inputs = np.column_stack([inputs, np.ones(len(inputs))])
    held = RIDGE * len(inputs) * np.eye(inputs.shape[1])
    change = np.linalg.solve(inputs.T @ inputs + held, inputs.T @ errors).astype(np.float32)
    changes = {"value_out.weight": change[:-1], "value_out.bias": change[-1]}
    return replace(policy, weights={name: array + changes.get(name, 0) for name, array in policy.weights.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", type=Policy.load)
    parser.add_argument("out", type=Path)
    parser.add_argument("--games", type=whole_number, default=36_000)
    parser.add_argument("--seed", type=whole_number, default=0)
    given = parser.parse_args()
    if (given.policy.architecture.kind, given.policy.algo, given.policy.reward) != ("suits_v1", "ppo", "win"):
        parser.error("only a suits_v1 policy that PPO trained to win has a chance to refit")
    refit(given.policy, given.games, given.seed).save(given.out)


if __name__ == "__main__":
    main()
