"""Exact figures for agents: how a best response does against one, and how two do against each other."""

from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

import numpy as np

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.arena.probabilities import chances_of, needs_views, states_its_chances
from crazy_eights.agents.asking import needs_of, tokens_for
from crazy_eights.agents.default_rules import choose_rules
from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.protocol import Agent, Mixed, check_rules, has, name_of
from crazy_eights.agents.solution import Solution
from crazy_eights.common.formats import EXPLOIT_VERSION
from crazy_eights.envs.engine.state import TABLE
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.solving.tree import Tree, tree_of
from crazy_eights.solving.walk import DEALER, SEATS, deal_tables

TABLES = 2048


def strategies_of(agent: Agent, tree: Tree) -> np.ndarray:
    """A row for each dealer if the agent's play depends on the number of its seat, and otherwise one row."""
    if has(agent, Mixed):
        # A member's moves show which it is, so its weight at a state goes by how often its own play leads there.
        reaches = np.broadcast_arrays(*([*map(tree.reach, strategies_of(each, tree))] for each in agent.members))
        return np.array([*map(tree.normalised, np.tensordot(agent.weights, reaches, 1))])
    can_tell = needs_views(agent) or needs_of(agent).context
    strategies = np.array([strategy_of(agent, tree, dealer) for dealer in (range(SEATS) if can_tell else [DEALER])])
    return strategies[:1] if (strategies == strategies[0]).all() else strategies


def strategy_of(agent: Agent, tree: Tree, dealer: int = DEALER) -> np.ndarray:
    """States are taken level by level, so that each one's parent is known, and is skipped if it is never played."""
    check_rules(agent, tree.rules)
    arena = Arena(tree.rules, TABLES, [None], keep_logs=needs_views(agent), history=tokens_for(agent))
    strategy, states = np.zeros(tree.sequences), tree.states
    strategy[:SEATS] = 1
    for level in np.unique(states["level"]):
        reached = np.flatnonzero((states["level"] == level) & (strategy[states["parent"]] > 0))
        for first in range(0, len(reached), TABLES):
            numbers = reached[first : first + TABLES]
            rows = _lead_to(arena, tree, numbers, agent, dealer)
            choices = tree.choices[numbers]
            shifts = (states["first"][numbers] - choices.cumsum() + choices).repeat(choices)
            strategy[shifts + np.arange(len(shifts))] = chances_of(agent, arena, rows)[arena.masks(rows) > 0]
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


@dataclass(frozen=True)
class BestResponse:
    """Win rates are the response's, with a shared win counted as half."""

    against: str
    rules: Rules
    as_first_player: float
    as_second_player: float
    taken_as_deterministic: bool
    agent: Solution = field(repr=False)

    @property
    def win_rate(self) -> float:
        return (self.as_first_player + self.as_second_player) / 2

    @property
    def exploitability(self) -> float:
        return self.win_rate - 0.5

    def to_dict(self) -> dict[str, Any]:
        about = {"kind": "exploit", "exact": True, "agent": self.against, "rules": self.rules.name}
        figures = ("win_rate", "exploitability", "as_first_player", "as_second_player", "taken_as_deterministic")
        return {"version": EXPLOIT_VERSION, **about, **{name: getattr(self, name) for name in figures}}


def best_response(agent: AgentLike, rules: RulesLike | None = None) -> BestResponse:
    """The exact best response to an agent. It knows the agent's strategy, but not its cards."""
    loaded = load_agent(agent, 0)
    tree, name = tree_of(choose_rules(rules, [loaded], None)), name_of(loaded)
    responses, win_rates = zip(*map(tree.best_response, strategies_of(loaded, tree)), strict=True)
    first, second = np.mean(win_rates, axis=0).tolist()
    responder = tree.solution(np.array(responses), f"best response to {name}")
    return BestResponse(name, tree.rules, first, second, not states_its_chances(loaded), responder)


def exact_win_rate(first: AgentLike, second: AgentLike, rules: RulesLike | None = None) -> float:
    """The exact win rate of `first`, when it leads."""
    agents = [load_agent(each, 0) for each in (first, second)]
    tree = tree_of(choose_rules(rules, agents, None))
    by_dealer = np.broadcast_arrays(*(strategies_of(agent, tree) for agent in agents))
    return fmean(map(tree.first_player_win_rate, *by_dealer))
