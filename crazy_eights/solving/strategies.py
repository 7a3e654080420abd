"""Asks an agent what it does at every state that its own choices can lead to."""

from typing import Any

import numpy as np

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.arena.probabilities import chances_of, needs_views
from crazy_eights.agents.asking import needs_of
from crazy_eights.agents.protocol import Agent, check_rules
from crazy_eights.envs.engine.state import TABLE
from crazy_eights.solving.tree import Tree
from crazy_eights.solving.walk import DEALER, SEATS, deal_tables

TABLES = 2048


def strategies_of(agent: Agent, tree: Tree) -> np.ndarray:
    """A row for each dealer if the agent's play depends on the number of its seat, and otherwise one row."""
    can_tell = needs_views(agent) or needs_of(agent).context
    strategies = np.array([strategy_of(agent, tree, dealer) for dealer in (range(SEATS) if can_tell else [DEALER])])
    return strategies[:1] if (strategies == strategies[0]).all() else strategies


def strategy_of(agent: Agent, tree: Tree, dealer: int = DEALER) -> np.ndarray:
    """States are taken level by level, so that each one's parent is known, and is skipped if it is never played."""
    check_rules(agent, tree.rules)
    arena = Arena(tree.rules, TABLES, [None], keep_logs=needs_views(agent), history=needs_of(agent).history)
    strategy, states = np.zeros(tree.sequences), tree.states
    strategy[:SEATS] = 1
    for level in np.unique(states["level"]):
        reached = np.flatnonzero((states["level"] == level) & (strategy[states["parent"]] > 0))
        for first in range(0, len(reached), TABLES):
            numbers = reached[first : first + TABLES]
            rows = _lead_to(arena, tree, numbers, agent, dealer)
            choices = tree.choices[numbers]
            shifts = (states["first"][numbers] - choices.cumsum() + choices).repeat(choices)
            strategy[shifts + np.arange(len(shifts))] = chances_of(agent, arena, rows)[arena.observe(rows)[1] > 0]
    return tree.normalised(strategy)


def _lead_to(arena: Arena, tree: Tree, numbers: np.ndarray, agent: Any, dealer: int) -> np.ndarray:
    """Bring the arena's first tables to these states. An agent with a memory is shown its decisions on the way."""
    states, rows, tables = tree.states[numbers], np.arange(len(numbers)), np.zeros(len(numbers), TABLE)
    deal_tables(tables, arena.variations, tree.deals[states["deal"]], dealer)
    seats = (states["seat"] + dealer - DEALER) % SEATS
    arena.take_up(rows, np.zeros(SEATS, int), tables)
    for depth in range(states["depth"].max()):
        moving = rows[states["depth"] > depth]
        if needs_of(agent).context and len(own := moving[arena.seats[moving] == seats[moving]]):
            arena.answers(agent, own)
        arena.act(moving, tree.paths[numbers[moving], depth])
    return rows
