"""Agents as a match holds them: able to start afresh, in any process."""

import copy
import os
from dataclasses import dataclass

from crazy_eights.agents.arena import plays_in_python
from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.protocol import Agent, name_of


@dataclass(frozen=True)
class Entrant:
    name: str
    source: AgentLike
    reads_views: bool  # so it plays one game at a time
    sample: bool = False

    @classmethod
    def of(cls, source: AgentLike, sample: bool = False) -> "Entrant":
        agent = load_agent(source, sample=sample)
        name = os.fspath(source).strip() if isinstance(source, str | os.PathLike) else name_of(agent)
        return cls(name, source, plays_in_python(agent) and not hasattr(agent, "act_batch"), sample)

    def fresh(self, seed: int) -> Agent:
        """The agent as it was before any game, so that no deal depends on which worker played the ones before."""
        agent = load_agent(self.source, seed, sample=self.sample)
        if agent is self.source:
            # Seeding restarts a batch agent, which may wrap a network that is too large or too live to copy.
            can_seed = callable(getattr(agent, "seed", None))
            agent = agent if can_seed and not self.reads_views else copy.deepcopy(agent)
            if can_seed:
                agent.seed(seed)  # type: ignore[attr-defined]
        return agent
