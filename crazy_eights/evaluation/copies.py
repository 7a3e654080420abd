"""Agents as an evaluation holds them: named, and copied afresh for each run of games, in any process."""

import copy
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from crazy_eights.agents.arena import plays_one_game, reads_views
from crazy_eights.agents.asking import needs_of
from crazy_eights.agents.loading import AgentLike, load_agent, names_code
from crazy_eights.agents.protocol import (
    Agent,
    Composite,
    PlaysViews,
    Seeded,
    agents_within,
    check_rules,
    has,
    name_of,
    reseed,
)
from crazy_eights.agents.user_code.snapshot import CodeSnapshot, pickle_by_value
from crazy_eights.common.parsing import numbered
from crazy_eights.common.terminal import on_one_line
from crazy_eights.envs.rules import Rules


class SharedAgentWarning(UserWarning):
    """An agent, or a part of it, cannot be copied or sent to a worker."""


def copy_of(agent: Any, shared: tuple[object, ...]) -> Any:
    return copy.deepcopy(agent, {id(part): part for part in shared})


def parts_to_share(agent: Any, name: str) -> tuple[object, ...]:
    """What cannot be copied, such as a lock or a model with gradients, with a warning of what that may cost."""
    if not (reason := _copy_error(agent, ())):
        return ()
    parts = _uncopyable_parts(agent, agent)
    if _copy_error(agent, tuple(parts.values())):
        parts = {}
    what = f"{name}'s {', '.join(parts)}" if parts else name
    warnings.warn(
        f"{what} cannot be copied ({reason}), so all games share it. If playing changes it, the result may not "
        "repeat, and the agent may remember a deal from another seat; file.py:Class makes new agents instead",
        SharedAgentWarning,
        stacklevel=2,
    )
    return tuple(parts.values()) or (agent,)


def can_be_sent(agent: Any, name: str) -> bool:
    """Whether a worker can be sent the agent, with a warning if not."""
    import cloudpickle

    try:
        cloudpickle.dumps(agent)
    except Exception as error:
        message = f"{name} cannot be sent to a worker ({_brief(error)}), so all games are played in this process"
        warnings.warn(message, SharedAgentWarning, stacklevel=2)
        return False
    return True


def _uncopyable_parts(holder: Any, *around: object) -> dict[str, object]:
    """By attribute. An agent inside another is opened in turn."""
    parts: dict[str, object] = {}
    for name, part in getattr(holder, "__dict__", {}).items():
        if _copy_error(part, around):
            inner = _uncopyable_parts(part, part, *around) if has(part, Agent) else {}
            parts |= inner or {name: part}
    return parts


def _copy_error(thing: object, shared: tuple[object, ...]) -> str | None:
    try:
        copy_of(thing, shared)
    except Exception as error:
        return _brief(error)
    return None


def _brief(error: Exception) -> str:
    return on_one_line(f"{type(error).__name__}: {error}").partition(". ")[0][:150]


@dataclass(frozen=True)
class Entrant:
    name: str
    source: Agent | CodeSnapshot
    reads_views: bool
    plays_one_game: bool  # at a time, and so may remember things from move to move
    may_fail: bool  # to give a move, and then plays a `Fallback`
    is_copied: bool = True
    shared: tuple[object, ...] = ()  # the parts of an agent that cannot be copied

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
        may_fail = any(has(each, PlaysViews) for each in agents_within(agent))
        entrant = Entrant(
            str(name), agent, reads_views(agent), plays_one_game(agent), may_fail, _needs_copies(agent, rules)
        )
        if isinstance(source, str) and names_code(source):
            entrant = replace(entrant, source=CodeSnapshot.take(source))
        else:
            pickle_by_value(agent)
            entrant = replace(entrant, shared=parts_to_share(agent, entrant.name) if entrant.is_copied else ())
        entrants.append(entrant)
    return tuple(entrants)


def _needs_copies(agent: Agent, rules: Rules) -> bool:
    """Seeding restarts a batch agent, which may wrap a network that is too large or too live to copy.

    In a team that is not enough for a user's class, which could keep the cards that it was shown in a partner's seat.
    """
    is_users = any(type(part).__module__.partition(".")[0] != "crazy_eights" for part in agents_within(agent))
    remembers = reads_views(agent) or needs_of(agent).context or has(agent, Composite)
    return remembers or not has(agent, Seeded) or (rules.teams and is_users)


def _names(sources: Sequence[AgentLike], agents: Sequence[Agent]) -> list[str]:
    """A different name for each: its own, or else its file's, or else one with a number."""
    own = [name_of(agent) for agent in agents]
    return numbered(
        source.strip() if own.count(name) > 1 and isinstance(source, str) and names_code(source) else name
        for name, source in zip(own, sources, strict=True)
    )
