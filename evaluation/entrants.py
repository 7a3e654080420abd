"""Agents as an evaluation holds them: named, and able to start afresh in any process."""

import copy
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.luggage import Luggage, names_code, pickle_by_value
from crazy_eights.agents.protocol import Agent, name_of
from crazy_eights.agents.tables.arena import plays_in_python
from crazy_eights.envs.rules import Rules


@dataclass(frozen=True)
class Entrant:
    name: str
    source: AgentLike | Luggage  # an agent, or the name of a user's class
    reads_views: bool  # and so may remember things from move to move

    @classmethod
    def of(cls, agent: Agent) -> "Entrant":
        return cls(name_of(agent), agent, plays_in_python(agent) and not hasattr(agent, "act_batch"))

    def fresh(self, seed: int) -> Agent:
        """The agent as it was before any game, so that no deal depends on which worker played the ones before."""
        agent = self.source.unpack() if isinstance(self.source, Luggage) else self.source
        if isinstance(agent, str):
            return load_agent(agent, seed)
        # Seeding restarts a batch agent, which may wrap a network that is too large or too live to copy.
        if self.reads_views or not callable(getattr(agent, "seed", None)):
            agent = copy.deepcopy(agent)
        if callable(restart := getattr(agent, "seed", None)):
            restart(seed)
        return agent  # type: ignore[return-value]


def enter(
    sources: Sequence[AgentLike], rules: Rules, sample: bool, ray: str | None, names: Sequence[str] | None = None
) -> tuple[Entrant, ...]:
    """Load and check every agent before any game is played. Policies are read once, here, and travel as objects."""
    agents = [load_agent(source, 0, sample=sample) for source in sources]
    entrants = []
    for name, source, agent in zip(names or _names(sources, agents), sources, agents, strict=True):
        if hasattr(agent, "check_rules"):
            agent.check_rules(rules)
        held: AgentLike | Luggage = agent
        if isinstance(source, str) and names_code(source):
            held = source if ray is None else Luggage.pack(source)
        else:
            pickle_by_value(agent)
        entrants.append(replace(Entrant.of(agent), name=str(name), source=held))
    return tuple(entrants)


def _names(sources: Sequence[AgentLike], agents: Sequence[Agent]) -> list[str]:
    """A different name for each: its own, or else its file's, or else one with a number."""
    own, seen, names = [name_of(agent) for agent in agents], Counter[str](), []
    for name, source in zip(own, sources, strict=True):
        if own.count(name) > 1 and isinstance(source, str) and names_code(source):
            name = source.strip()
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return names
