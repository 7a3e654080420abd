"""Keeps from any agent all that happened before its last decision, so that only its own memory can tell it."""

import copy
from typing import Any, SupportsIndex

import numpy as np

from crazy_eights.agents.arena import Arena, reads_views
from crazy_eights.agents.asking import with_act
from crazy_eights.agents.mixture import Mixture
from crazy_eights.agents.protocol import Agent, check_rules, name_of, reseed
from crazy_eights.envs.engine import history_tokens
from crazy_eights.envs.layout.dropout import without_discards, without_moves
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.views.recent import since_last_decision
from crazy_eights.envs.views.view import View


def without_past(agent: Agent) -> Agent:
    if not isinstance(agent, Mixture):
        return WithoutPast(agent)
    mixture = copy.copy(agent)
    mixture.members = [*map(without_past, agent.members)]
    return mixture


class WithoutPast:
    """Views and tokens keep the latest events. Bots, v0 and v1 have no place for those, and get a bare position."""

    def __init__(self, agent: Agent) -> None:
        self.members, self.name = [with_act(agent)], name_of(agent)

    def seed(self, seed: int | None) -> None:
        reseed(self.members[0], seed)

    def check_rules(self, rules: Rules) -> None:
        check_rules(self.members[0], rules)

    def act(self, view: View) -> SupportsIndex | str:
        return self.members[0].act(since_last_decision(view))

    def ask_at(self, arena: Arena, rows: np.ndarray) -> np.ndarray | list[Any]:
        (agent,) = self.members
        if reads_views(agent):
            return arena.ask_on_views(agent, rows, [since_last_decision(arena.view(row)) for row in rows])
        shown = copy.copy(arena)
        shown.tables, shown.tokens = np.empty_like(arena.tables), np.empty_like(arena.tokens)
        shown.tables[rows] = self.forget(arena.tables[rows])
        shown.tokens[rows] = history_tokens.without_past(arena.tokens[rows])
        return shown.ask(agent, rows)

    def forget(self, tables: np.ndarray) -> np.ndarray:
        return without_discards(without_moves(tables))
