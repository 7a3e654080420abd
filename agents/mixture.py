"""A weighted mixture of agents. One of them is drawn for each seat of each game, and plays all of it."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.asking import Context, LatestViews, with_act
from crazy_eights.agents.protocol import Agent, KnowsRules, check_rules, has, name_of, reseed, trained_on
from crazy_eights.agents.spec import MIXTURE, read_weights
from crazy_eights.agents.states import States
from crazy_eights.common.seeds import checked_seed
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.views.view import View

MOST_NAMED = 4  # members, in its name


class Mixture:
    def __init__(self, members: Sequence[Agent], weights: Sequence[Any], seed: int | None = None) -> None:
        if len(weights) != len(members) or not members:
            raise ValueError(f"a mixture needs agents with a weight each, not {len(members)} with {len(weights)}")
        shares = np.array(read_weights(weights))
        self.members = [with_act(member) for member, share in zip(members, shares, strict=True) if share]
        self.weights = shares[shares > 0] / shares.sum()
        listed = ", ".join(
            f"{name_of(each)}={share:.3g}" for each, share in zip(self.members, self.weights, strict=True)
        )
        self.name = f"{MIXTURE}({listed})" if len(self.members) <= MOST_NAMED else f"{MIXTURE} of {len(self.members)}"
        specialists = (each for each in self.members if not (has(each, KnowsRules) and each.knows_mixtures))
        self.trained_on = [rules for each in specialists for rules in trained_on(each)]
        self._drawn, self._views = States(1), LatestViews()
        self.seed(seed)

    def seed(self, seed: int | None) -> None:
        self._generator = np.random.default_rng(checked_seed(seed))
        for member in self.members:
            reseed(member, int(self._generator.integers(2**31)))

    def check_rules(self, rules: Rules) -> None:
        for member in self.members:
            check_rules(member, rules)

    def act(self, view: View) -> SupportsIndex | str:
        return self.members[self._members_for(self._views.context_of(view)).item()].act(view)

    def ask_at(self, arena: Arena, rows: np.ndarray) -> np.ndarray:
        drawn, actions = self._members_for(arena.context(rows)), np.empty(len(rows), np.int64)
        for number in np.unique(drawn):
            actions[drawn == number] = arena.answers(self.members[number], rows[drawn == number])
        return actions

    def _members_for(self, context: Context) -> np.ndarray:
        drawn = self._drawn.of(context)
        drawn[context.first, 0] = self._generator.choice(len(self.members), context.first.sum(), p=self.weights)
        self._drawn.keep(context, drawn)
        return drawn[:, 0].astype(int)

    def __repr__(self) -> str:
        return f"<agent {self.name}>"
