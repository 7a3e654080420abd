"""What an agent is, and the abilities that it may have. No agent needs to inherit from any of these."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from types import UnionType
from typing import Any, Protocol, SupportsIndex, TypeGuard, TypeVar, get_origin, runtime_checkable

import numpy as np

from crazy_eights.agents.play_style import PlayStyle
from crazy_eights.common.parsing import prefixed
from crazy_eights.envs.layout import DEFAULT_LAYOUT, LAYOUTS, Layout, layout_of
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.views.view import View

Ability = TypeVar("Ability")


@runtime_checkable
class Agent(Protocol):
    """The protocol of an agent. It needs `act`, `act_batch` or both, and may have any of the other abilities here."""

    def act(self, view: View) -> SupportsIndex | str:
        """A legal action, by number or by name."""


class PlaysBatches(Protocol):
    def act_batch(self, observations: Any, masks: np.ndarray, *args: Any, **extras: Any) -> Any:
        """An action for each row. It is also given `history`, `moves` or `context` if it has such parameters."""


class PlaysViews(Protocol):
    def act_views(self, views: Sequence[View]) -> Sequence[SupportsIndex | str]:
        """An action for each view. They are of different games, so it can have no memory."""


class Fallback(int):
    """An action that was played because the agent itself gave none. Results count these."""


class Composite(Protocol):
    members: list[Any]  # the agents that move for it

    def ask_at(self, arena: Any, rows: np.ndarray) -> np.ndarray | list[Any]:
        """It asks them through the arena, each in its own way."""


class Mixed(Protocol):
    members: list[Any]
    weights: np.ndarray  # by which one of them is drawn for a whole game


class Seeded(Protocol):
    def seed(self, seed: int | None) -> None:
        """Restart its randomness."""


class ChecksRules(Protocol):
    def check_rules(self, rules: Rules) -> None:
        """Called before it is seated. It may warn or raise."""


class StatesProbabilities(Protocol):
    def probabilities(self, view: View) -> Any:
        """The chance of each move, for exact figures about an agent that mixes its moves."""


class StatesBatchProbabilities(Protocol):
    def probabilities_batch(self, observations: Any, masks: np.ndarray, *args: Any, **extras: Any) -> np.ndarray:
        """The same for each row. It takes extras as `act_batch` does."""


class Named(Protocol):
    name: str  # what reports call it


class Trained(Protocol):
    trained_on: list[Rules]  # which are played where no rules are given


class KnowsRules(Protocol):
    knows_mixtures: bool  # it was trained on random rules too, and so has no rules of its own

    def knows(self, rules: Rules) -> bool:
        """Whether its training covered them."""


class Styled(Protocol):
    style: PlayStyle


class ReadsHistory(Protocol):
    history_length: object  # in tokens; whatever it holds is checked, and not passed over


class ReadsLayout(Protocol):
    observation: str | int  # with "v1", its batches are dictionaries of arrays


class CompiledBot(Protocol):
    bot: np.ndarray  # one `BOT` record. A compiled kind plays inside the engine; its lapses apply to any kind.


class Wrapper(Protocol):
    agent: object  # the one whose moves it passes on or improves


def has(agent: object, ability: Callable[..., Ability]) -> TypeGuard[Ability]:
    """Whether it has the protocol's methods, and attributes of the protocol's types.

    `isinstance` checks no types, is slow on Python 3.11, and from 3.12 misses whatever `__getattr__` passes on.
    """
    for name, kind in _members(ability):
        if (member := getattr(agent, name, None)) is None or not isinstance(member, kind):
            return False
    return True


@cache
def _members(ability: type) -> list[tuple[str, Any]]:
    methods: list[tuple[str, Any]] = [(name, Callable) for name in vars(ability) if not name.startswith("_")]
    kinds = inspect.get_annotations(ability).items()
    return methods + [(name, kind if isinstance(kind, UnionType) else get_origin(kind) or kind) for name, kind in kinds]


def is_agent(thing: object) -> TypeGuard[Agent]:
    return not isinstance(thing, type) and (has(thing, Agent) or has(thing, PlaysBatches))


def name_of(agent: object) -> str:
    return agent.name if has(agent, Named) else type(agent).__name__


def reseed(agent: object, seed: int | None) -> None:
    if has(agent, Seeded):
        agent.seed(seed)


def layout_read_by(reader: object) -> Layout:
    """The one that an agent or a network asks for, or else the one that the agent within it does."""
    for each in wrapped_agents(reader):
        # A user's class may have a layer, a size or an array of this name.
        if has(each, ReadsLayout) and (isinstance(each.observation, str) or each.observation in LAYOUTS):
            with prefixed(f"{name_of(each)}.observation: "):
                return layout_of(each.observation)
    return DEFAULT_LAYOUT


def check_rules(agent: object, *variations: Rules) -> None:
    if has(agent, ChecksRules):
        for rules in variations:
            agent.check_rules(rules)
    require_readable(agent, *variations)


def require_readable(agent: object, *variations: Rules) -> None:
    """Refuse rules that its batches, or those of an agent within it, would not show."""
    for each in agents_within(agent):
        if has(each, PlaysBatches):
            remedy = "" if has(each, Trained) else 'give it observation = "v1"'
            layout_read_by(each).require_shown(*variations, reader=name_of(each), remedy=remedy)


def trained_on(agent: object) -> list[Rules]:
    """Empty if unknown. A user's class may have an attribute of this name that means something else."""
    return [each for each in agent.trained_on if isinstance(each, Rules)] if has(agent, Trained) else []


def style_of(agent: object) -> PlayStyle:
    return agent.style if has(agent, Styled) else PlayStyle()


def wrapped_agents(agent: object) -> list[Any]:
    """The agent, then the one that it wraps, and so on inwards."""
    found = [agent]
    while has(agent, Wrapper) and is_agent(agent := agent.agent) and all(agent is not each for each in found):
        found.append(agent)
    return found


def agents_within(agent: object) -> list[Any]:
    """`wrapped_agents`, and all those within the members of a composite."""
    members = (member for each in wrapped_agents(agent) if has(each, Composite) for member in each.members)
    return wrapped_agents(agent) + [each for member in members for each in agents_within(member)]


def require_view(view: object) -> None:
    if not isinstance(view, View):
        sources = "game.view(), position(...) or View.from_json"
        raise ValueError(f"this takes a View, from {sources}, not a {type(view).__name__}")


def require_turn(view: View) -> None:
    require_view(view)
    if not view.legal_actions():
        reason = "the game is over" if view.decision == "over" else f"seat {view.player} is to act"
        raise ValueError(f"seat {view.seat} has no move to make: {reason}")
