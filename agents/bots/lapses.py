"""Makes any agent forget its call, or miss a catch, now and then."""

from typing import Any, SupportsIndex

import numpy as np
from pydantic import Field

from crazy_eights.agents.asking import needs_of, with_act
from crazy_eights.agents.protocol import Agent, PlaysBatches, check_rules, has, name_of, reseed, style_of, trained_on
from crazy_eights.common.parsing import Options
from crazy_eights.common.seeds import checked_seed
from crazy_eights.envs.actions import CALL, CATCH, PASS
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.views.view import View


class Lapses(Options):
    """The options that every agent takes. Both are probabilities."""

    forget_call: float = Field(default=0, ge=0, le=1)
    miss_catch: float = Field(default=0, ge=0, le=1)


def with_lapses(agent: Agent, lapses: Lapses, seed: int | None = None) -> Agent:
    if lapses == Lapses():
        return agent
    return (LapsingInBatches if has(agent, PlaysBatches) else Lapsing)(agent, lapses, seed)


class Lapsing:
    """Another agent, whose calls and catches sometimes turn into a pass."""

    def __init__(self, agent: Any, lapses: Lapses, seed: int | None = None) -> None:
        self.agent: Any = with_act(agent)
        self.name, self.needs, self.lapses = name_of(agent), needs_of(agent), lapses
        self.trained_on, self.style = trained_on(agent), style_of(agent)
        self._chances = {"call": lapses.forget_call, "catch": lapses.miss_catch}
        self._generator = np.random.default_rng(checked_seed(seed))

    def seed(self, seed: int | None) -> None:
        self._generator = np.random.default_rng(checked_seed(seed))
        reseed(self.agent, seed)

    def check_rules(self, rules: Rules) -> None:
        check_rules(self.agent, rules)

    def act(self, view: View) -> SupportsIndex | str:
        if view.decision in self._chances and self._generator.random() < self._chances[view.decision]:
            return PASS
        return self.agent.act(view)


class LapsingInBatches(Lapsing):
    def act_batch(self, observations: np.ndarray, masks: np.ndarray, **extras: Any) -> np.ndarray:
        chances = masks[:, CALL] * self._chances["call"] + masks[:, CATCH] * self._chances["catch"]
        lapsed = self._generator.random(len(masks)) < chances
        return np.where(lapsed, PASS, self.agent.act_batch(observations, masks, **extras))
