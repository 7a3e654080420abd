"""Who sits with a learner."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any, TypeAlias, TypeVar

import numpy as np

from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.protocol import Agent, Seeded, has
from crazy_eights.agents.spec import read_lineup, read_weights
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.envs.rules import Rules

SELF = "self"
AS_AN_OPPONENT = "as an opponent"
LEARNER_PLACE, DRAWN = 0, -1

T = TypeVar("T")


@dataclass(frozen=True)
class Weighted:
    """Agents with their weights, where a mapping will not do: a plain dataclass cannot be a key."""

    pairs: list[tuple[AgentLike, float]]


OpponentsLike: TypeAlias = AgentLike | Sequence[AgentLike] | Mapping[Any, float] | Weighted


class Opponents:
    """One agent for every opposing seat; a list with one for each, upwards from the learner; or a mapping from
    agents to weights, drawn for each seat of each game, or for the other team as a whole. `self` is the learner.

    With teams, `partner` has the other seats of the learner's. By default that is the learner itself.
    """

    def __init__(self, opponents: OpponentsLike, partner: AgentLike | None = None) -> None:
        self._weights = None
        if isinstance(opponents, str):
            opponents = read_lineup(opponents)
        if isinstance(opponents, Mapping | Weighted):
            pairs = opponents.pairs if isinstance(opponents, Weighted) else opponents.items()
            sources, weights = [agent for agent, _ in pairs], np.array(read_weights(weight for _, weight in pairs))
            self._weights = weights / weights.sum()
        else:
            sources = list(opponents) if isinstance(opponents, list | tuple) else [opponents]

        self.players: list[Agent | None] = [None]
        self._places: dict[object, int] = {SELF: LEARNER_PLACE}
        self._opponents = [self._place_of(source) for source in sources]
        self._partner = None if partner is AS_AN_OPPONENT else self._place_of(SELF if partner is None else partner)
        self.agents = [each for each in self.players if each is not None]

    def seat(self, variations: Sequence[Rules]) -> None:
        """Work out who sits upwards from the learner under each of these rules."""
        opponents = self._opponents if self._weights is None else [DRAWN]
        require_fit(len(opponents), *variations, names_partner=self._partner not in (None, LEARNER_PLACE))
        partner = opponents[0] if self._partner is None else self._partner
        self._seats = np.full((len(variations), MAX_PLAYERS), DRAWN)
        for seats, rules in zip(self._seats, variations, strict=True):
            seats[: rules.players] = LEARNER_PLACE, *other_seats(opponents, partner, rules)
        self._players, self._teams = np.array([(rules.players, rules.teams) for rules in variations]).T
        self.include_learner = LEARNER_PLACE in self._opponents or LEARNER_PLACE in self._seats[:, 1:]

    def seed(self, generator: np.random.Generator) -> None:
        for player in self.agents:
            if has(player, Seeded):
                player.seed(int(generator.integers(2**31)))

    def lineups(self, learner_seats: np.ndarray, variations: np.ndarray, generator: np.random.Generator) -> np.ndarray:
        """For each table, every seat's place in `self.players`. `variations` are places among those of `seat`."""
        variations = variations[:, None]
        lineups = self._seats[variations, (np.arange(MAX_PLAYERS) - learner_seats[:, None]) % self._players[variations]]
        if self._weights is None:
            return lineups
        drawn = generator.choice(self._opponents, lineups.shape, p=self._weights)
        return np.where(lineups == DRAWN, np.where(self._teams[variations], drawn[:, :1], drawn), lineups)

    def _place_of(self, source: AgentLike) -> int:
        """An agent named twice is loaded once, so that its seats share a batch."""
        if (key := _key(source)) not in self._places:
            self._places[key] = len(self.players)
            self.players.append(load_agent(source))
        return self._places[key]


def require_fit(opponents: int, *variations: Rules, names_partner: bool = False) -> None:
    """There is one for all, or one for each opposing seat, or one for each other seat, a partner's included."""
    if names_partner and not any(rules.teams for rules in variations):
        raise ValueError(f"a partner needs rules with teams, such as partners, and {variations[0].name} has no teams")
    for rules in variations:
        opposing = rules.players - rules.players // rules.sides
        if opponents not in (1, opposing, opposing if names_partner else rules.players - 1):
            each = f"{opposing} for the other team" if rules.teams else "one for each other seat"
            table = f"{rules.players} players{' when a partner is named' * (names_partner and rules.teams)}"
            raise ValueError(f"{opponents} opponents do not fit {table}; name one, or {each}")


def other_seats(opponents: Sequence[T], partner: T, rules: Rules) -> list[T]:
    """Who sits upwards from an agent. `partner` has the rest of its team, unless every seat is named."""
    require_fit(len(opponents), rules)
    if len(opponents) == rules.players - 1:
        return list(opponents)
    in_turn = cycle(opponents)
    return [next(in_turn) if seat % rules.sides else partner for seat in range(1, rules.players)]


def partner_of_one_seat(partner: AgentLike | None) -> AgentLike:
    """A learner that cannot be its own partner gets the first opponent's agent, so that equal skill wins half."""
    return AS_AN_OPPONENT if partner is None else partner


def opponents_in(lineup: OpponentsLike) -> list[Agent]:
    return Opponents(lineup).agents


def _key(source: object) -> object:
    if not isinstance(source, str):
        return id(source)
    return SELF if source.strip().lower() == SELF else source
