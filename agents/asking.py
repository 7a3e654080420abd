"""Asks an agent in whichever way it answers: `act` on a view, or `act_batch` with the extras that it names."""

import inspect
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from crazy_eights.agents.protocol import (
    Agent,
    PlaysBatches,
    ReadsHistory,
    agents_within,
    has,
    layout_read_by,
    name_of,
    require_readable,
    require_turn,
)
from crazy_eights.envs.actions import ACTIONS, checked_action
from crazy_eights.envs.engine.tokens import USUAL_HISTORY, checked_length
from crazy_eights.envs.views.view import View

Extra: TypeAlias = np.ndarray | None
ROUNDING = 1e-3  # by which stated chances may miss a total of one


class Context(NamedTuple):
    """Whose decision each row of a batch is, for an agent with a memory."""

    tables: np.ndarray  # numbered from 0; a table and a seat together name one player of one game
    seats: np.ndarray
    first: np.ndarray  # true at that player's first decision of the game, where its memory must start afresh


class Needs(NamedTuple):
    """The extras of an `act_batch`."""

    history: int = 0  # tokens
    context: bool = False
    moves: bool = False  # the number of actions in each hand so far


class StatesNeeds(Protocol):
    needs: Needs  # a wrapper's are those of the agent within


def needs_of(agent: object) -> Needs:
    if has(agent, StatesNeeds):
        return agent.needs
    if not (has(agent, PlaysBatches) and inspect.isroutine(method := agent.act_batch)):
        return Needs()
    named = _extras(method.__func__ if inspect.ismethod(method) else method)
    return Needs(history_length_of(agent) if "history" in named else 0, "context" in named, "moves" in named)


def tokens_for(agent: object) -> int:
    """How many of each seat's tokens a table must keep for it."""
    return max(max(needs_of(each).history, layout_read_by(each).events) for each in agents_within(agent))


def history_length_of(reader: object) -> int:
    """Of an agent or a network that takes `history`."""
    length = reader.history_length if has(reader, ReadsHistory) else USUAL_HISTORY
    return checked_length(length, f"{name_of(reader)}.history_length")


@lru_cache(maxsize=256)
def _extras(function: Any) -> frozenset[str]:
    try:
        return frozenset([name for name in inspect.signature(function).parameters if name != "self"][2:])
    except ValueError:  # a function in C
        return frozenset()


class LatestViews:
    """Tells a seat's first decision of a game from its later ones, where there are only views to go by."""

    def __init__(self) -> None:
        self._by_seat: dict[int, View] = {}

    def context_of(self, view: View) -> Context:
        """For a batch of one, at table 0."""
        earlier, self._by_seat[view.seat] = self._by_seat.get(view.seat), view
        is_first = earlier is None or not _leads_to(earlier, view)
        return Context(np.zeros(1, np.int64), np.array([view.seat]), np.array([is_first]))


def act_on_view(agent: Any, view: View, latest: LatestViews) -> Any:
    """A batch of one. As at a table, an agent with a memory is not shown a forced move."""
    require_turn(view)
    needs, layout = needs_of(agent), layout_read_by(agent)
    require_readable(agent, view.rules)
    row, mask = view.raw_observation(layout)
    extras: dict[str, Any] = {"history": view.history(needs.history)[None]} if needs.history else {}
    if needs.moves:
        extras["moves"] = np.array([view.move_count])
    if needs.context:
        if mask.sum() == 1:
            return int(mask.argmax())
        extras["context"] = latest.context_of(view)
    return np.asarray(agent.act_batch(layout.present(row[None]), mask[None], **extras)).item()


def stated_chances(agent: Any, view: View) -> np.ndarray:
    """(61,) from its `probabilities`: a mapping of moves to chances, a chance for each legal action, or all 61."""
    given, legal, chances = agent.probabilities(view), view.legal_actions(), np.zeros(ACTIONS)
    try:
        if isinstance(given, Mapping):
            for move, chance in given.items():
                chances[checked_action(move, sum(1 << each for each in legal)) if chance else 0] += float(chance)
        elif np.shape(given) in ((ACTIONS,), (len(legal),)):
            chances[slice(None) if len(given) == ACTIONS else legal] = given
        else:
            raise ValueError(f"give a mapping of moves to chances, a number for each legal move, or {ACTIONS} numbers")
        if not ((chances >= 0).all() and abs(chances[legal].sum() - 1) + abs(chances.sum() - 1) < 2 * ROUNDING):
            raise ValueError(
                f"the legal moves' chances must be 0 or more and add up to 1, not {chances[legal].tolist()}"
            )
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name_of(agent)}.probabilities: {error}. Position: {view}") from None
    return chances / chances.sum()


def with_act(agent: Any) -> Agent:
    return agent if has(agent, Agent) else OnViews(agent)


class OnViews:
    """Gives `act` to an agent that has only `act_batch`, and is otherwise that agent."""

    def __init__(self, agent: Any) -> None:
        self.agent, self.name = agent, name_of(agent)
        self._latest = LatestViews()

    def act(self, view: View) -> Any:
        return act_on_view(self.agent, view, self._latest)

    def __getattr__(self, name: str) -> Any:
        if name == "agent" or name.startswith("__"):  # as when it is copied or unpickled
            raise AttributeError(name)
        return getattr(self.agent, name)


def _leads_to(earlier: View, view: View) -> bool:
    """Whether they can be of one game."""
    if earlier.hand_number != view.hand_number:
        return earlier.hand_number < view.hand_number
    if view.origin and view.origin != earlier.origin:  # it goes on from a decision of its seat's, or else stands alone
        return any(step.mover == view.seat for step in view.steps)
    same_deal = (earlier.dealer, earlier.starter) == (view.dealer, view.starter)
    return same_deal and earlier != view and view.events[: len(earlier.events)] == earlier.events
