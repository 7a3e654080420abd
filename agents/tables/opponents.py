"""Who sits with a learner."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any, TypeAlias, TypeVar

import numpy as np

from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.protocol import Agent, Seeded, has
from crazy_eights.agents.spec import read_lineup
from crazy_eights.common.parsing import real_number
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.envs.rules import Rules

SELF = "self"
LEARNER_PLACE = 0

T = TypeVar("T")


@dataclass(frozen=True)
class Weighted:
    """Agents with their weights, where a mapping will not do: a plain dataclass cannot be a key."""

    pairs: list[tuple[AgentLike, float]]


OpponentsLike: TypeAlias = AgentLike | Sequence[AgentLike] | Mapping[Any, float] | Weighted


class Opponents:
    """One agent for every other seat; a list with one for each, upwards from the learner; or a mapping from
    agents to weights, drawn for each seat of each game. `self` is the learner.
    """

    def __init__(self, opponents: OpponentsLike) -> None:
        self._weights = None
        if isinstance(opponents, str):
            opponents = read_lineup(opponents)
        if isinstance(opponents, Mapping | Weighted):
            pairs = opponents.pairs if isinstance(opponents, Weighted) else opponents.items()
            sources, weights = [agent for agent, _ in pairs], np.array(read_weights(weight for _, weight in pairs))
            self._weights = weights / weights.sum()
        else:
            sources = list(opponents) if isinstance(opponents, list | tuple) else [opponents]

        # An agent named twice is loaded once, so that its seats share a batch.
        self.players: list[Agent | None] = [None]
        places: dict[object, int] = {SELF: LEARNER_PLACE}
        keys = [_key(source) for source in sources]
        for key, source in zip(keys, sources, strict=True):
            if key not in places:
                places[key] = len(self.players)
                self.players.append(load_agent(source))
        self._places = np.array([places[key] for key in keys])
        self.agents, self.include_learner = [each for each in self.players if each is not None], SELF in keys

    def require_fit(self, players: int) -> None:
        if self._weights is None and len(self._places) not in (1, players - 1):
            raise ValueError(f"{len(self._places)} opponents do not fit {players} players; name one or all")

    def seed(self, generator: np.random.Generator) -> None:
        for player in self.agents:
            if has(player, Seeded):
                player.seed(int(generator.integers(2**31)))

    def lineups(self, learner_seats: np.ndarray, players: np.ndarray, generator: np.random.Generator) -> np.ndarray:
        """For each table, every seat's place in `self.players`."""
        seats_up = (np.arange(MAX_PLAYERS) - learner_seats[:, None]) % players[:, None]
        if self._weights is None:
            others = self._places[(seats_up - 1) % len(self._places)]
        else:
            others = generator.choice(self._places, seats_up.shape, p=self._weights)
        return np.where(seats_up == 0, LEARNER_PLACE, others)


def require_fit(opponents: int, rules: Rules, names_partner: bool = False) -> None:
    """There is one for all, or one for each opposing seat, or one for each other seat, a partner's included."""
    others, opposing = rules.players - 1, rules.players - rules.players // rules.sides
    if names_partner and not rules.teams:
        raise ValueError(f"{rules.name} has no teams, so there is no partner to name; try the rules partners")
    if opponents not in (1, opposing, opposing if names_partner else others):
        each = f"{opposing} for the other team" if rules.teams else "one for each other seat"
        raise ValueError(f"{opponents} opponents do not fit {rules.players} players; name one, or {each}")


def other_seats(opponents: Sequence[T], partner: T, rules: Rules) -> list[T]:
    """Who sits upwards from an agent. `partner` has the rest of its team, unless every seat is named."""
    require_fit(len(opponents), rules)
    if len(opponents) == rules.players - 1:
        return list(opponents)
    in_turn = cycle(opponents)
    return [next(in_turn) if seat % rules.sides else partner for seat in range(1, rules.players)]


def opponents_in(lineup: OpponentsLike) -> list[Agent]:
    return Opponents(lineup).agents


def read_weights(given: Iterable[Any]) -> list[float]:
    problem = "the opponents' weights must be zero or more, and not all zero"
    try:
        weights = [real_number(each, counts=True) if isinstance(each, str) else float(each) for each in given]
    except (ValueError, TypeError) as error:
        raise ValueError(f"{problem}: {error}") from None
    if not 0 < sum(weights) < np.inf or min(weights) < 0:
        raise ValueError(problem)
    return weights


def _key(source: object) -> object:
    if not isinstance(source, str):
        return id(source)
    return SELF if source.strip().lower() == SELF else source
