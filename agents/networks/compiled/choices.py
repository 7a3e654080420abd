"""From scores to a legal action, and a network's choice at the engine's own tables."""

import math
from typing import Any

import numpy as np

from crazy_eights.agents.play_style import SAMPLES, restrict
from crazy_eights.envs.engine.native.addresses import call
from crazy_eights.envs.engine.native.bits import lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import gathered
from crazy_eights.envs.engine.rng import below
from crazy_eights.envs.layout import observe

UNIFORM_STEPS = 1 << 24


@inlined
def best_action(scores: np.ndarray, legal: int) -> int:
    """The first of the best, as `argmax` gives it."""
    best = lowest(legal) if legal else 0
    while legal:
        action, legal = lowest(legal), legal & legal - 1
        best = action if scores[action] > scores[best] else best
    return best


@inlined
def log_total_and_entropy(scores: np.ndarray, legal: int) -> tuple[float, float]:
    """Of the softmax over the legal actions. A score less that log is the log of the action's chance."""
    highest, total, weighted = scores[best_action(scores, legal)], 0.0, 0.0
    while legal:
        behind, legal = scores[lowest(legal)] - highest, legal & legal - 1
        weight = math.exp(behind)
        total, weighted = total + weight, weighted + weight * behind
    log_total = math.log(np.float32(total))
    return np.float64(highest) + log_total, log_total - weighted / total


@inlined
def drawn_action(scores: np.ndarray, legal: int, log_total: float, uniform: float) -> int:
    """`uniform` is a random number from 0 to 1."""
    action = 0
    while legal and uniform >= 0:
        action, legal = lowest(legal), legal & legal - 1
        uniform -= math.exp(np.float32(scores[action] - log_total))
    return action


@compiled
def choose_at(
    tables: np.ndarray, variations: np.ndarray, count: int, buffers: tuple[Any, ...], weights: np.ndarray, flags: int
) -> None:
    """Fill the first `count` actions of a machine's buffers, for its rows, in the style that has these `flags`.

    Sampling uses each table's stream for bots.
    """
    rows, actions, observations, masks, scores, values, run_batch, workspace, forwards_only = buffers
    for place in range(count):
        table = tables[rows[place]]
        observe(table, variations[table.variation], table.player, observations[place], masks[place])
        restrict(observations[place], masks[place], table.moves, flags)
    call(run_batch, (0, count, workspace, weights, observations, masks, scores, values, forwards_only))
    for place in range(count):
        legal = gathered(masks[place])
        if flags & SAMPLES:
            log_total, _ = log_total_and_entropy(scores[place], legal)
            uniform = below(tables[rows[place]].bot_stream, UNIFORM_STEPS) / UNIFORM_STEPS
            actions[place] = drawn_action(scores[place], legal, log_total, uniform)
        else:
            actions[place] = best_action(scores[place], legal)
