"""Which rules are played when none are given, and which policy plays when none is named."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout, suppress
from functools import cache
from typing import Any

from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.protocol import Agent, KnowsRules, has, name_of, trained_on, wrapped_agents
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.envs.rules.mixtures import beyond_mixtures


def load_agents(sources: Iterable[AgentLike], sample: bool = False) -> list[Agent]:
    """To be looked at before any game. Whoever plays them seeds them again."""
    with redirect_stdout(sys.stderr):  # an agent's prints must not spoil a command's JSON
        return [load_agent(source, 0, sample=sample) for source in sources]


@cache
def hard_policy() -> Any:
    """`hard`, loaded once. It has no randomness, so it can be shared."""
    return load_agent("hard")


def default_policy(rules: Rules) -> str:
    """`hard`, or `expert` with a partial deck."""
    # With huge hands, penalties or points, `hard` is out of its training too, but still the stronger.
    return "expert" if {"ranks", "suits"} & {*beyond_mixtures(rules)} else "hard"


def choose_rules(given: RulesLike | None, agents: Iterable[AgentLike], usual: RulesLike | None, **table: Any) -> Rules:
    """The rules that are given, or else the trained agents', or else the `usual` ones, with `table` laid over them."""
    if given is None and (trained := trained_rules(agents, usual, **table)):
        return trained
    if (source := usual if given is None else given) is None:
        raise ValueError("this needs --rules, such as tiny or small, unless an agent is trained for particular ones")
    return Rules.load(source, **table)


def trained_rules(agents: Iterable[AgentLike], usual: RulesLike | None, **table: Any) -> Rules | None:
    """Rules that all the trained agents are for, with a line on stderr that names them. None if any will do.

    Of several, they are the `usual` ones, or else the first of training. `table` holds options such as `players`.
    """
    specialists = [specialist for agent in load_agents(agents) if (specialist := _specialist_in(agent)) is not None]
    if not specialists:
        return None
    options = [_with_table(trained_on(agent), table) for agent in specialists]
    shared = [
        rules
        for own in options
        for rules in own
        if all(
            rules in theirs or (has(agent, KnowsRules) and agent.knows(rules))
            for agent, theirs in zip(specialists, options, strict=True)
        )
    ]
    if not shared:
        each = dict.fromkeys(f"{name_of(agent)} for {trained_on(agent)[0].name}" for agent in specialists)
        raise ValueError(f"the agents were trained for different rules ({', '.join(each)}); choose with --rules")

    preferred = [] if usual is None else _with_table([Rules.load(usual)], table)
    trained = [set(trained_on(agent)) for agent in specialists]
    chosen = min(shared, key=lambda rules: (sum(rules not in own for own in trained), rules not in preferred))
    names = " and ".join(dict.fromkeys(map(name_of, specialists)))
    print(f"Using the rules {chosen.name}, from the training of {names}.", file=sys.stderr)
    return chosen


def _specialist_in(agent: Agent) -> Agent | None:
    """The agent, or the one inside its lapses or its search, if that is trained for particular rules."""
    trained = next(filter(trained_on, reversed(wrapped_agents(agent))), None)
    return None if has(trained, KnowsRules) and trained.knows_mixtures else trained


def _with_table(variations: list[Rules], table: Mapping[str, Any]) -> dict[Rules, None]:
    """As an ordered set. It is an error only if the table fits none of them."""
    fitting = []
    for rules in dict.fromkeys(variations):
        with suppress(ValueError):  # too few cards for the table
            fitting.append(Rules.load(rules, **table))
    return dict.fromkeys(fitting or [Rules.load(variations[0], **table)])
