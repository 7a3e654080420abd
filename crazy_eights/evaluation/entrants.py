"""Agents as an evaluation holds them: named, and able to start afresh in any process."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from crazy_eights.agents.arena import reads_views
from crazy_eights.agents.asking import needs_of
from crazy_eights.agents.loading import AgentLike, load_agent, names_code
from crazy_eights.agents.protocol import Agent, Seeded, check_rules, has, name_of, reseed
from crazy_eights.agents.user_code.snapshot import CodeSnapshot, pickle_by_value
from crazy_eights.common.parsing import numbered
from crazy_eights.envs.rules import Rules
from crazy_eights.evaluation.copies import copy_of, parts_to_share


@dataclass(frozen=True)
class Entrant:
    name: str
    source: Agent | CodeSnapshot
    reads_views: bool  # and so may remember things from move to move
    shared: tuple[object, ...] = ()  # the parts of an agent that cannot be copied

    @property
    def is_copied(self) -> bool:
        """Seeding restarts a batch agent, which may wrap a network that is too large or too live to copy."""
        remembers = self.reads_views or needs_of(self.source).context
        return remembers or not has(self.source, Seeded)

    def fresh(self, seed: int) -> Agent:
        """The agent as it was before any game, so that no deal depends on which worker played the ones before."""
        if isinstance(self.source, CodeSnapshot):
            return load_agent(self.source, seed)
        reseed(agent := copy_of(self.source, self.shared) if self.is_copied else self.source, seed)
        return agent


def enter(
    sources: Sequence[AgentLike], agents: Sequence[Agent], rules: Rules, names: Sequence[str] | None = None
) -> tuple[Entrant, ...]:
    """Check the agents that were loaded from these sources. Policies are not read again, but travel as objects."""
    entrants = []
    for name, source, agent in zip(names or _names(sources, agents), sources, agents, strict=True):
        check_rules(agent, rules)
        entrant = Entrant(str(name), agent, reads_views(agent))
        if isinstance(source, str) and names_code(source):
            entrant = replace(entrant, source=CodeSnapshot.take(source))
        else:
            pickle_by_value(agent)
            entrant = replace(entrant, shared=parts_to_share(agent, entrant.name) if entrant.is_copied else ())
        entrants.append(entrant)
    return tuple(entrants)


def _names(sources: Sequence[AgentLike], agents: Sequence[Agent]) -> list[str]:
    """A different name for each: its own, or else its file's, or else one with a number."""
    own = [name_of(agent) for agent in agents]
    return numbered(
        source.strip() if own.count(name) > 1 and isinstance(source, str) and names_code(source) else name
        for name, source in zip(own, sources, strict=True)
    )
