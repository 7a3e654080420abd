"""The result of two agents that played the same deals."""

from dataclasses import dataclass
from typing import Any

from crazy_eights.evaluation.results.base import Result
from crazy_eights.evaluation.results.match import Match
from crazy_eights.evaluation.statistics import Estimate
from crazy_eights.evaluation.summary import Grid, Summary, method, number, percent, verdict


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
        opponents = ", ".join(each.name for each in first.standings[1:])
        return Summary(
            f"{first.lineup[0]} and {second.lineup[0]}, each against {opponents}",
            method(first.rules, first.games, first.seed, " each", first.luck_adjusted),
            [Grid(["agent", f"win rate (fair share {first.fair_share:.1%})", "lead in points a hand"], rows)],
            verdict(first.lineup[0], second.lineup[0], self.win_difference, 0),
        )

    def _headline(self) -> dict[str, Any]:
        return self.matches[0]._headline()
