"""What evaluations return, and its JSON form."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import ConfigDict, Field, TypeAdapter

from crazy_eights.common.files import PathLike, write_atomic
from crazy_eights.envs.record import StoredRules
from crazy_eights.evaluation.statistics import Estimate
from crazy_eights.evaluation.stored import read_stored

RESULT_VERSION = 1


class Result:
    kind: ClassVar[str]
    __pydantic_config__ = ConfigDict(allow_inf_nan=False)

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data, with its version and kind."""
        fields = _adapter(self.kind).dump_python(self, mode="json")
        return {"version": RESULT_VERSION, "kind": self.kind, **self._headline(), **fields}

    def to_json(self) -> str:
        return json.dumps(self.to_dict())

    def save(self, path: PathLike) -> None:
        """Write the JSON that `load_result` and `crazy-eights report` read."""
        write_atomic(path, self.to_json() + "\n")

    def _headline(self) -> dict[str, Any]:
        return {}

    def __repr__(self) -> str:
        from crazy_eights.evaluation.summary import as_text  # it is written in terms of these classes

        return as_text(self)  # type: ignore[arg-type]


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(RESULT_KINDS[kind][0])


@dataclass(frozen=True)
class Standing:
    """How one agent did. Both measures are for one of its seats."""

    name: str
    seats: int
    win_rate: Estimate  # a shared win is split
    points_per_hand: Estimate  # under penalty scoring, fewer is better


@dataclass(frozen=True, repr=False)
class Match(Result):
    """One table, told from the side of the first of its `standings`."""

    kind = "match"

    rules: StoredRules
    seed: int
    games: int
    lineup: Annotated[tuple[str, ...], Field(min_length=2)]  # in the order of play
    standings: Annotated[tuple[Standing, ...], Field(min_length=2)]
    # The agent less the mean of the other seats, deal by deal
    win_lead: Estimate
    points_lead: Estimate  # a hand; negated under penalty scoring, so that more is always better
    hands_per_game: Estimate
    moves_per_hand: Estimate
    blocked: Estimate  # shares of hands
    cut_short: Estimate
    first_player_win_rate: Estimate

    @property
    def win_rate(self) -> float:
        return self.standings[0].win_rate.value

    @property
    def ci_low(self) -> float:
        return self.standings[0].win_rate.ci_low

    @property
    def ci_high(self) -> float:
        return self.standings[0].win_rate.ci_high

    @property
    def fair_share(self) -> float:
        return 1 / self.rules.players

    @property
    def matches(self) -> tuple[Self]:
        return (self,)

    def _headline(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("win_rate", "ci_low", "ci_high", "games", "fair_share")}


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """Two agents against the same opponents on the same deals. Differences are the first less the second."""

    kind = "comparison"

    win_difference: Estimate
    points_difference: Estimate  # in `points_lead`
    matches: tuple[Match, Match]

    def _headline(self) -> dict[str, Any]:
        return self.matches[0]._headline()


@dataclass(frozen=True, repr=False)
class Tournament(Result):
    """A round robin. Rows and columns follow `agents`, and a diagonal holds None."""

    kind = "tournament"

    rules: StoredRules
    seed: int
    games: int  # at each table
    mixed: bool
    agents: Annotated[tuple[str, ...], Field(min_length=2)]
    ratings: tuple[Estimate, ...]  # on the Elo scale, with a mean of zero
    rating_gaps: tuple[tuple[Estimate | None, ...], ...]  # the row's rating less the column's
    head_to_head: tuple[tuple[Estimate | None, ...], ...]  # the row's win rate against the column
    matches: tuple[Match, ...]

    def __post_init__(self) -> None:
        size = len(self.agents)
        blanks = [[row == column for column in range(size)] for row in range(size)]
        found = [[[cell is None for cell in row] for row in cells] for cells in (self.rating_gaps, self.head_to_head)]
        if len(self.ratings) != size or found != [blanks, blanks]:
            raise ValueError(f"the ratings and matrices do not fit {size} agents")

    @property
    def ranking(self) -> list[int]:
        """Places among `agents`, the strongest first."""
        return sorted(range(len(self.agents)), key=lambda place: -self.ratings[place].value)


AnyResult = Match | Comparison | Tournament
RESULT_KINDS: dict[str, tuple[Any, int]] = {
    each.kind: (each, RESULT_VERSION) for each in (Match, Comparison, Tournament)
}


def load_result(path: PathLike) -> AnyResult:
    return read_stored(path, RESULT_KINDS)
