"""What evaluations return, and how to read it back."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Self

from pydantic import Field

from crazy_eights.common.files import PathLike
from crazy_eights.envs.record import StoredRules
from crazy_eights.evaluation.base_result import Result
from crazy_eights.evaluation.benchmark_results import Benchmark
from crazy_eights.evaluation.deals import rotations_of
from crazy_eights.evaluation.rule_results import RuleComparison
from crazy_eights.evaluation.statistics import Estimate
from crazy_eights.evaluation.stored import read_stored
from crazy_eights.evaluation.summary import Grid, Summary, fair_share_note, method, number, percent, verdict


@dataclass(frozen=True)
class Standing:
    """How one agent did. Both measures are for one of its seats, which wins and scores as its team does."""

    name: str
    seats: int
    win_rate: Estimate  # a shared win is split
    points_per_hand: Estimate  # under penalty scoring, fewer is better
    failure_rate: Estimate | None = None  # of a `TextAgent`: the share of its decisions that were left to chance


@dataclass(frozen=True, repr=False)
class Match(Result):
    """One table, told from the side of the first of its `standings`."""

    kind = "match"

    rules: StoredRules
    seed: int
    games: int
    lineup: Annotated[tuple[str, ...], Field(min_length=2)]  # in the order of play
    standings: Annotated[tuple[Standing, ...], Field(min_length=2)]
    # The agent less the mean of the opposing seats, deal by deal
    win_lead: Estimate
    points_lead: Estimate  # a hand; negated under penalty scoring, so that more is always better
    hands_per_game: Estimate
    moves_per_hand: Estimate
    blocked: Estimate  # shares of hands
    cut_short: Estimate
    first_player_win_rate: Estimate
    unadjusted_win_rate: Estimate | None = None  # the agent's, if the standings' have had their luck taken out
    deals: dict[str, list[int | float]] | None = field(default=None, hash=False)  # columns, with a row for each deal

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
    def failure_rate(self) -> float | None:
        return rate.value if (rate := self.standings[0].failure_rate) else None

    @property
    def fair_share(self) -> float:
        return 1 / self.rules.sides

    @property
    def rotations(self) -> int:
        return rotations_of(self.lineup, self.rules)

    def partners_of(self, name: str) -> list[str]:
        """The other agents in its team."""
        team = self.lineup[self.lineup.index(name) % self.rules.sides :: self.rules.sides]
        return [other for other in dict.fromkeys(team) if other != name]

    def opponents_of(self, name: str) -> list[str]:
        return [other for other in dict.fromkeys(self.lineup) if other not in (name, *self.partners_of(name))]

    def with_partners(self, name: str) -> str:
        """Such as `hard with greedy`."""
        return f"{name} with {' and '.join(partners)}" if (partners := self.partners_of(name)) else name

    def _against(self) -> str:
        opponents = self.opponents_of(self.lineup[0])
        return f"against {self.with_partners(opponents[0]) if self.rules.teams else ', '.join(opponents)}"

    @property
    def luck_adjusted(self) -> bool:
        return self.unadjusted_win_rate is not None

    @property
    def matches(self) -> tuple[Self]:
        return (self,)

    def summary(self) -> Summary:
        fair, note = f"{self.fair_share:.1%}", fair_share_note(self.fair_share)
        points = "penalty points a hand" if self.rules.scoring == "penalty" else "points a hand"
        if self.rules.teams:  # the first two seats stand for them
            sides = {self.with_partners(each.name): each for each in self.standings[:2]}
        else:
            sides = {each.name + f" (each of {each.seats})" * (each.seats > 1): each for each in self.standings}
        standings = [[name, percent(each.win_rate), fair, number(each.points_per_hand)] for name, each in sides.items()]
        play = [
            ["lead in points a hand", number(self.points_lead, "+")],
            *([["hands a game", number(self.hands_per_game)]] if self.rules.target else []),
            ["actions a hand", number(self.moves_per_hand)],
            ["blocked hands", percent(self.blocked)],
            ["hands cut short", percent(self.cut_short)],
            [f"first player's win rate{note}", percent(self.first_player_win_rate)],
        ]
        play += [
            [f"failed replies of {each.name}", percent(rate)] for each in self.standings if (rate := each.failure_rate)
        ]
        if self.unadjusted_win_rate:
            play.insert(0, [f"win rate with the luck left in{note}", percent(self.unadjusted_win_rate)])
        agent, side = self.with_partners(self.lineup[0]), "team" if self.rules.teams else "agent"
        return Summary(
            f"{agent} {self._against()}",
            method(self.rules, self.games, self.rotations, self.seed, luck_adjusted=self.luck_adjusted),
            [Grid([side, "win rate", "fair share", points], standings), Grid(["the games", ""], play)],
            verdict(agent, "its fair share", self.standings[0].win_rate, self.fair_share),
        )

    def _headline(self) -> dict[str, Any]:
        names = ["win_rate", "ci_low", "ci_high", "games", "fair_share", *["luck_adjusted"] * self.luck_adjusted]
        names += ["failure_rate"] * (self.failure_rate is not None)
        partners = {"partners": self.partners_of(self.lineup[0])} if self.rules.teams else {}
        return {name: getattr(self, name) for name in names} | partners


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """Two agents against the same opponents on the same deals. Differences are the first less the second."""

    kind = "comparison"

    win_difference: Estimate
    points_difference: Estimate  # in `points_lead`
    matches: tuple[Match, Match]

    def summary(self) -> Summary:
        first, second = self.matches
        rows = [
            [match.lineup[0], percent(match.standings[0].win_rate), number(match.points_lead, "+")]
            for match in self.matches
        ]
        rows.append(["paired difference", percent(self.win_difference, "+"), number(self.points_difference, "+")])
        partners = first.with_partners(first.lineup[0]).removeprefix(first.lineup[0])
        return Summary(
            f"{first.lineup[0]} and {second.lineup[0]}, each{partners} {first._against()}",
            method(first.rules, first.games, first.rotations, first.seed, " each", first.luck_adjusted),
            [Grid(["agent", f"win rate (fair share {first.fair_share:.1%})", "lead in points a hand"], rows)],
            verdict(first.lineup[0], second.lineup[0], self.win_difference, 0),
        )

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
    def fair_share(self) -> float:
        return 1 / self.rules.sides

    @property
    def meeting(self) -> str:
        """How a row of `head_to_head` meets a column."""
        return "at tables with" if self.mixed and not self.rules.teams else "against"

    @property
    def ranking(self) -> list[int]:
        """Places among `agents`, the strongest first."""
        return sorted(range(len(self.agents)), key=lambda place: -self.ratings[place].value)

    def summary(self) -> Summary:
        order, names, sides = self.ranking, self.agents, self.rules.sides
        gaps = [self.rating_gaps[place][below] for place, below in zip(order, order[1:] + order[-1:], strict=True)]
        ratings = [
            [f"{rank} {names[place]}", number(self.ratings[place], "+"), number(gap, "+") if gap else ""]
            for rank, (place, gap) in enumerate(zip(order, gaps, strict=True), 1)
        ]
        matrix = [
            [row[0], *(_cell(self.head_to_head[place][other]) for other in order)]
            for row, place in zip(ratings, order, strict=True)
        ]
        against = self.meeting if self.mixed or sides == 2 else f"against {sides - 1} of"
        won = f"% won{fair_share_note(self.fair_share)} {against}"
        labels = [f"{won} {names[place]}" for place in order]
        tables = f" at each of {len(self.matches)} tables" if len(self.matches) > 1 else ""
        played = method(self.rules, self.games, self.rules.players if self.mixed else sides, self.seed, tables)
        return Summary(
            f"{'Mixed tables' if self.mixed else 'Round robin'} of {len(names)} agents",
            f"{played} The fair share is {self.fair_share:.1%}.",
            [
                Grid(["agent", "rating (Elo)", "lead over the next"], ratings),
                Grid([won, *(str(rank) for rank in range(1, len(order) + 1))], matrix, ["", *labels]),
            ],
            self._verdict(*order),
        )

    def _verdict(self, first: int, second: int, *others: int) -> str:
        leader, runner_up = self.agents[first], self.agents[second]
        gap, rate = self.rating_gaps[first][second], self.head_to_head[first][second]
        assert gap and rate
        digits = 0 if gap.margin >= 3 else 1
        lead = f"{gap.value:z.{digits}f} Elo (95% interval {gap.ci_low:z.{digits}f} to {gap.ci_high:z.{digits}f})"
        # A wider gap can be less certain: agents that play alike share their luck, and so are told apart sooner.
        gaps = {self.agents[place]: self.rating_gaps[first][place] for place in (second, *others)}
        close = [name for name, each in gaps.items() if each and each.ci_low <= 0]
        finding = (
            f"These games do not separate {leader} from {' or '.join(close)}"
            if close
            else f"{leader} rates above all the others"
        )
        wins = f"{percent(rate)} of their games{fair_share_note(self.fair_share)}"
        return f"{finding}. {leader} leads {runner_up} by {lead}, and wins {wins}."


def _cell(rate: Estimate | None) -> str:
    return f"{100 * rate.value:.1f} ±{100 * rate.margin:.1f}" if rate else ""


AnyResult = Match | Comparison | Tournament | RuleComparison | Benchmark
RESULT_KINDS: dict[str, tuple[Any, int]] = {
    each.kind: (each, each.version) for each in (Match, Comparison, Tournament, RuleComparison, Benchmark)
}


def load_result(path: PathLike) -> AnyResult:
    """Read a saved `Match`, `Comparison`, `Tournament`, `RuleComparison` or `Benchmark`."""
    return read_stored(path, RESULT_KINDS)
