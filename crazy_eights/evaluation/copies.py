"""Copies of an agent object, so that each starts a run of games with no memory of the others."""

import copy
import warnings
from typing import Any

from crazy_eights.agents.protocol import Agent, has
from crazy_eights.common.terminal import on_one_line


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
