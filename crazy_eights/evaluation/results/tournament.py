"""The result of a round robin."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from crazy_eights.envs.record import StoredRules
from crazy_eights.evaluation.results.base import Result
from crazy_eights.evaluation.results.match import Match
from crazy_eights.evaluation.statistics import Estimate
from crazy_eights.evaluation.summary import Grid, Summary, fair_share_note, method, number, percent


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

    def summary(self) -> Summary:
        order, names, players = self.ranking, self.agents, self.rules.players
        gaps = [self.rating_gaps[place][below] for place, below in zip(order, order[1:] + order[-1:], strict=True)]
        ratings = [
            [f"{rank} {names[place]}", number(self.ratings[place], "+"), number(gap, "+") if gap else ""]
            for rank, (place, gap) in enumerate(zip(order, gaps, strict=True), 1)
        ]
        matrix = [
            [row[0], *(_cell(self.head_to_head[place][other]) for other in order)]
            for row, place in zip(ratings, order, strict=True)
        ]
        against = "at tables with" if self.mixed else "against" if players == 2 else f"against {players - 1} of"
        won = f"% won{fair_share_note(1 / players)} {against}"
        labels = [f"{won} {names[place]}" for place in order]
        tables = f" at each of {len(self.matches)} tables" if len(self.matches) > 1 else ""
        return Summary(
            f"{'Mixed tables' if self.mixed else 'Round robin'} of {len(names)} agents",
            f"{method(self.rules, self.games, self.seed, tables)} The fair share is {1 / players:.1%}.",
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
        wins = f"{percent(rate)} of their games{fair_share_note(1 / self.rules.players)}"
        return f"{finding}. {leader} leads {runner_up} by {lead}, and wins {wins}."


def _cell(rate: Estimate | None) -> str:
    return f"{100 * rate.value:.1f} ±{100 * rate.margin:.1f}" if rate else ""
