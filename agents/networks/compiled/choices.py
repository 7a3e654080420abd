"""From scores to a legal action, and a network's choice at the engine's own tables."""

import math
from typing import Any, TypeAlias

import numpy as np

from crazy_eights.agents.networks.brisk import BY_CHOICE, GRACE, LATE_FROM, LATENESS, LATER_EVERY, LATEST, Briskness
from crazy_eights.envs.actions import DRAW
from crazy_eights.envs.engine.native.addresses import call
from crazy_eights.envs.engine.native.bits import lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import gathered
from crazy_eights.envs.engine.observe import observe
from crazy_eights.envs.engine.rng import below
from crazy_eights.envs.engine.state import ALL_CARDS, SURPRISES, Table, Variation

LUCK_STEPS = 1 << 24
Manner: TypeAlias = tuple[bool, bool, bool, bool]  # a plain tuple, which Numba takes quickest


def manner_of(sample: bool = False, brisk: Briskness = False, hurries: bool = False) -> Manner:
    return bool(sample), bool(brisk), brisk == "auto", bool(brisk and hurries)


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
def drawn_action(scores: np.ndarray, legal: int, log_total: float, luck: float) -> int:
    """`luck` is uniform from 0 to 1."""
    action = 0
    while legal and luck >= 0:
        action, legal = lowest(legal), legal & legal - 1
        luck -= math.exp(np.float32(scores[action] - log_total))
    return action


@inlined
def open_actions(table: Table, brisk: bool) -> int:
    """The legal ones, less a draw by choice for a brisk player."""
    declines = brisk & (table.legal & ALL_CARDS != 0) & (table.penalty == 0)
    return table.legal & ~(declines << DRAW)


@inlined
def _may_hoard(table: Table, rules: Variation) -> bool:
    """The rows that `holds_back` leaves out under `auto`."""
    allowed = not rules.reshuffle
    for seat in range(rules.players):
        allowed |= (seat != table.player) & (table.history[seat, SURPRISES] > 0)
    return allowed


@compiled
def choose_at(
    tables: np.ndarray, variations: np.ndarray, count: int, desk: tuple[Any, ...], weights: np.ndarray, manner: Manner
) -> None:
    """Fill the first `count` actions of a `Machine.desk`, for its rows. Sampling uses each table's stream for bots."""
    sample, brisk, is_auto, hurries = manner
    rows, actions, observations, masks, scores, values, run_batch, workspace, forwards_only = desk
    for place in range(count):
        table = tables[rows[place]]
        rules = variations[table.variation]
        observe(table, rules, table.player, observations[place], masks[place])
        holds_back = brisk and not (is_auto and _may_hoard(table, rules))
        observations[place, BY_CHOICE] &= not holds_back
        masks[place, DRAW] = open_actions(table, holds_back) >> DRAW & 1
        overdue = table.moves - LATE_FROM - GRACE * (rules.target > 0)
        if hurries and overdue >= 0:
            observations[place, LATENESS] = min(overdue // LATER_EVERY + 1, LATEST)
    call(run_batch, (workspace, weights, observations[:count], masks[:count], scores, values, forwards_only))
    for place in range(count):
        table = tables[rows[place]]
        legal = open_actions(table, masks[place, DRAW] == 0)
        if sample:
            log_total, _ = log_total_and_entropy(scores[place], legal)
            luck = below(table.bot_stream, LUCK_STEPS) / LUCK_STEPS
            actions[place] = drawn_action(scores[place], legal, log_total, luck)
        else:
            actions[place] = best_action(scores[place], legal)


@compiled
def draw_rows(
    scores: np.ndarray, masks: np.ndarray, luck: np.ndarray, actions: np.ndarray, log_chances: np.ndarray
) -> None:
    for row in range(len(masks)):
        legal = gathered(masks[row])
        log_total, _ = log_total_and_entropy(scores[row], legal)
        action = drawn_action(scores[row], legal, log_total, luck[row] + 0.0)
        actions[row], log_chances[row] = action, scores[row, action] - log_total
