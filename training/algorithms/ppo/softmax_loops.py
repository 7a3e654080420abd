"""The compiled loops behind `softmax.py`. Each fills its last arrays."""

import math

import numpy as np

from crazy_eights.agents.networks.compiled.choices import drawn_action, log_total_and_entropy
from crazy_eights.envs.engine.native.bits import lowest
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.native.memory import gathered


@compiled
def draw(scores: np.ndarray, masks: np.ndarray, luck: np.ndarray, actions: np.ndarray, log_chances: np.ndarray) -> None:
    for row in range(len(masks)):
        legal = gathered(masks[row])
        log_total, _ = log_total_and_entropy(scores[row], legal)
        action = drawn_action(scores[row], legal, log_total, np.float64(luck[row]))
        actions[row], log_chances[row] = action, scores[row, action] - log_total


@compiled
def weigh(scores: np.ndarray, masks: np.ndarray, log_totals: np.ndarray, entropies: np.ndarray) -> None:
    for row in range(len(masks)):
        log_totals[row], entropies[row] = log_total_and_entropy(scores[row], gathered(masks[row]))


@compiled
def pass_back(
    scores: np.ndarray,
    masks: np.ndarray,
    actions: np.ndarray,
    log_totals: np.ndarray,
    entropies: np.ndarray,
    chance_slopes: np.ndarray,
    entropy_slopes: np.ndarray,
    slopes: np.ndarray,
) -> None:
    for row in range(len(masks)):
        legal = gathered(masks[row])
        while legal:
            action, legal = lowest(legal), legal & legal - 1
            log_chance = scores[row, action] - log_totals[row]
            pull = chance_slopes[row] + entropy_slopes[row] * (log_chance + entropies[row])
            slopes[row, action] = -math.exp(log_chance) * pull
        slopes[row, actions[row]] += chance_slopes[row]
