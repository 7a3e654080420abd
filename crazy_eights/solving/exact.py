"""Exact figures for agents: how a best response does against one, and how two do against each other."""

from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

import numpy as np

from crazy_eights.agents.arena.probabilities import states_its_chances
from crazy_eights.agents.default_rules import choose_rules
from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.protocol import name_of
from crazy_eights.agents.solution import Solution
from crazy_eights.common.formats import EXPLOIT_VERSION
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.solving.strategies import strategies_of
from crazy_eights.solving.tree import tree_of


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
