"""The result of one table."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Self

from pydantic import Field

from crazy_eights.envs.record import StoredRules
from crazy_eights.evaluation.results.base import Result
from crazy_eights.evaluation.statistics import Estimate
from crazy_eights.evaluation.summary import Grid, Summary, fair_share_note, method, number, percent, verdict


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
    def fair_share(self) -> float:
        return 1 / self.rules.players

    @property
    def luck_adjusted(self) -> bool:
        return self.unadjusted_win_rate is not None

    @property
    def matches(self) -> tuple[Self]:
        return (self,)

    def summary(self) -> Summary:
        fair, note = f"{self.fair_share:.1%}", fair_share_note(self.fair_share)
        points = "penalty points a hand" if self.rules.scoring == "penalty" else "points a hand"
        standings = [
            [each.name + (f" (each of {each.seats})" if each.seats > 1 else ""), percent(each.win_rate), fair]
            for each in self.standings
        ]
        for row, each in zip(standings, self.standings, strict=True):
            row.append(number(each.points_per_hand))
        play = [
            ["lead in points a hand", number(self.points_lead, "+")],
            *([["hands a game", number(self.hands_per_game)]] if self.rules.target else []),
            ["actions a hand", number(self.moves_per_hand)],
            ["blocked hands", percent(self.blocked)],
            ["hands cut short", percent(self.cut_short)],
            [f"first player's win rate{note}", percent(self.first_player_win_rate)],
        ]
        if self.unadjusted_win_rate:
            play.insert(0, [f"win rate with the luck left in{note}", percent(self.unadjusted_win_rate)])
        agent, *others = (each.name for each in self.standings)
        return Summary(
            f"{agent} against {', '.join(others)}",
            method(self.rules, self.games, self.seed, luck_adjusted=self.luck_adjusted),
            [Grid(["agent", "win rate", "fair share", points], standings), Grid(["the games", ""], play)],
            verdict(agent, "its fair share", self.standings[0].win_rate, self.fair_share),
        )

    def _headline(self) -> dict[str, Any]:
        names = ["win_rate", "ci_low", "ci_high", "games", "fair_share", *["luck_adjusted"] * self.luck_adjusted]
        return {name: getattr(self, name) for name in names}
