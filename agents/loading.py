"""From what a user types to an agent."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from crazy_eights.agents.builtin import CompiledAgent
from crazy_eights.agents.compiled.bots import GREEDY, RANDOM, UNIFORM
from crazy_eights.agents.protocol import Agent
from crazy_eights.envs.spelling import did_you_mean, normalise, quote

AgentLike = Agent | str | os.PathLike[str]

NAMED: dict[str, Callable[..., Agent]] = {
    "uniform": partial(CompiledAgent, "uniform", UNIFORM),
    "random": partial(CompiledAgent, "random", RANDOM),
    "greedy": partial(CompiledAgent, "greedy", GREEDY),
}


def load_agent(source: AgentLike, seed: int | None = None, *, sample: bool = False) -> Agent:
    """A built-in agent by name, a run folder or a policy file. An agent is returned as it is.

    A trained policy plays its likeliest move unless `sample` is set.
    """
    if not isinstance(source, str | os.PathLike):
        return source
    text = os.fspath(source).strip()
    if isinstance(source, str) and text.isalpha() and normalise(text) in NAMED:
        return NAMED[normalise(text)](seed=seed)
    if Path(text).expanduser().exists():
        from crazy_eights.agents.policy import PolicyAgent

        return PolicyAgent.load(text, seed=seed, sample=sample)
    raise ValueError(f"no agent or file is called {quote(text)}; {did_you_mean(text, NAMED)}")
