"""What `compare_rules` returns, and its words and tables."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Annotated

from pydantic import Field

from crazy_eights.envs.record import StoredRules
from crazy_eights.evaluation.base_result import Result
from crazy_eights.evaluation.statistics import Estimate
from crazy_eights.evaluation.summary import Grid, Summary, number

TERMINAL_WIDTH, COLUMN_GAP = 80, 3
LONGEST_HEADING = 40


@dataclass(frozen=True)
class Lengths:
    """In turns. A turn is one seat's go, however many actions it takes."""

    median: Estimate
    p90: Estimate


@dataclass(frozen=True)
class RuleSet:
    """How one rule set plays. The last two figures are of the strong agent against the weak, the rest of self-play."""

    name: str
    rules: StoredRules
    seat_win_rates: Annotated[tuple[Estimate, ...], Field(min_length=2)]  # from the first dealer's left
    turns_per_hand: Lengths
    turns_per_game: Lengths
    blocked: Estimate  # shares of hands
    cut_short: Estimate
    strong_win_rate: Estimate
    skill: Estimate  # the strong agent's share of the games that it or one given opponent wins

    @property
    def fair_share(self) -> float:
        return 1 / self.rules.sides

    def estimates(self) -> dict[str, Estimate]:
        """All but the seats', by name."""
        lengths = {
            f"{name}_{part}": estimate
            for name in ("turns_per_hand", "turns_per_game")
            for part, estimate in vars(getattr(self, name)).items()
        }
        return lengths | {name: getattr(self, name) for name in ("blocked", "cut_short", "strong_win_rate", "skill")}


@dataclass(frozen=True, repr=False)
class RuleComparison(Result):
    """Several rule sets, each played by the same agents."""

    kind = "rule_comparison"

    agent: str  # in every seat
    strong: str
    weak: str
    seed: int
    games: int  # of self-play under each rule set. Those for skill are rounded up to whole deals
    rule_sets: Annotated[tuple[RuleSet, ...], Field(min_length=1)]

    def seats(self) -> list[tuple[Estimate | None, ...]]:
        """Each seat's win rate under each rule set, with None where the table is smaller."""
        return list(zip_longest(*(each.seat_win_rates for each in self.rule_sets)))

    def summary(self) -> Summary:
        sets = self.rule_sets
        rows = [
            ["players", *(f"{each.rules.players}{' in teams' * each.rules.teams}" for each in sets)],
            ["played to", *(f"{each.rules.target:,} points" if each.rules.target else "one hand" for each in sets)],
            ["fair share", *(f"{each.fair_share:.1%}" for each in sets)],
            *([f"seat {seat} wins", *map(_share, rates)] for seat, rates in enumerate(self.seats(), 1)),
            ["turns a hand, median", *(_turns(each.turns_per_hand.median) for each in sets)],
            ["turns a hand, 90th percentile", *(_turns(each.turns_per_hand.p90) for each in sets)],
            ["turns a game, median", *(_turns(each.turns_per_game.median) for each in sets)],
            ["turns a game, 90th percentile", *(_turns(each.turns_per_game.p90) for each in sets)],
            ["blocked hands", *(_share(each.blocked) for each in sets)],
            ["hands cut short", *(_share(each.cut_short) for each in sets)],
            ["strong agent wins", *(_share(each.strong_win_rate) for each in sets)],
            ["skill", *(_share(each.skill) for each in sets)],
        ]
        return Summary(
            "Rule sets compared",
            f"{self.games:,} games of each with {self.agent} in every seat, and as many of {self.strong} "
            f"(strong) against {self.weak} (weak). Seed {self.seed}, 95% intervals.",
            [*_side_by_side([["", *(_shortened(each.name) for each in sets)], *rows])],
            " ".join(self._findings()) if len(sets) > 1 else "",
            self._notes(),
        )

    def _notes(self) -> list[str]:
        teams = any(each.rules.teams for each in self.rule_sets)
        notes = [
            f"Seat 1 is on the first dealer's left{', and partners win together' * teams}. "
            "A turn is one seat's go, however many cards it plays or draws.",
            f"Skill is how often {self.strong} wins, of the games won by it or by one given "
            f"opponent{' or team' * teams}. At every table, 50% is pure luck.",
        ]
        spelt_out = (
            each
            for each in self.rule_sets
            if _shortened(each.name) not in (each.rules.name, each.rules.name.split()[0])
        )
        return [*notes, *(f"{each.name} is {each.rules.name}." for each in spelt_out)]

    def _findings(self) -> Iterator[str]:
        """A rule set is named only if its interval lies clear of all the others."""
        if shortest := self._apart(lambda each: each.turns_per_game.median, -1):
            yield f"Games are shortest under {shortest}."
        most = self._apart(lambda each: each.skill, 1)
        yield f"Skill counts most under {most}." if most else "These games do not show where skill counts most."

    def _apart(self, figure: Callable[[RuleSet], Estimate], sign: int) -> str | None:
        ends = [sorted((sign * figure(each).ci_low, sign * figure(each).ci_high)) for each in self.rule_sets]
        best = ends.index(max(ends))
        is_clear = all(high < ends[best][0] for place, (_, high) in enumerate(ends) if place != best)
        return self.rule_sets[best].name if is_clear else None


def _share(share: Estimate | None) -> str:
    return number(Estimate(*(100 * each for each in vars(share).values()))).replace(" ", "% ") if share else ""


def _turns(turns: Estimate) -> str:
    return f"{turns.value:,.0f} ±{turns.margin:,.0f}"


def _shortened(name: str) -> str:
    half = LONGEST_HEADING // 2
    return name if len(name) <= LONGEST_HEADING else f"{name[: half - 1]}…{name[-half:]}"


def _side_by_side(rows: list[list[str]]) -> Iterator[Grid]:
    """As few tables as fit a terminal, each with the first column. The first row has the headings."""
    labels, *columns = zip(*rows, strict=True)
    tables = [[labels]]
    for column in columns:
        if sum(max(map(len, each)) + COLUMN_GAP for each in [*tables[-1], column]) > TERMINAL_WIDTH + COLUMN_GAP:
            tables.append([labels])
        tables[-1].append(column)
    for table in tables:
        headings, *lines = map(list, zip(*table, strict=True))
        yield Grid(headings, [line for line in lines if any(line[1:])])
