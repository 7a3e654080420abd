"""A result in words and tables, the same for the terminal, a notebook and a report."""

import io
from dataclasses import dataclass
from math import floor, log10
from typing import TYPE_CHECKING

from crazy_eights.evaluation.results import AnyResult, Comparison, Match, Tournament
from crazy_eights.evaluation.statistics import Estimate

if TYPE_CHECKING:
    from rich.console import Console


@dataclass(frozen=True)
class Grid:
    """A table of plain text. The first column names the rows."""

    headings: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Summary:
    title: str
    method: str
    grids: list[Grid]
    verdict: str


def percent(estimate: Estimate, sign: str = "") -> str:
    """Such as `62.1% (61.8 to 62.4)`, with as many decimals as the interval can bear."""
    value, low, high = (100 * each for each in (estimate.value, estimate.ci_low, estimate.ci_high))
    digits = min(max(_decimals(high - low), 1), 3)
    return f"{value:{sign}z.{digits}f}% ({low:{sign}z.{digits}f} to {high:{sign}z.{digits}f})"


def number(estimate: Estimate, sign: str = "") -> str:
    """Such as `25.3 ±0.4`, for a measure whose interval is symmetric."""
    digits = min(_decimals(estimate.margin / 3), 3)
    return f"{estimate.value:{sign}z.{digits}f} ±{estimate.margin:.{digits}f}"


def _decimals(width: float) -> int:
    return max(-floor(log10(width)), 0) if width > 1e-9 else 1


def summarise(result: AnyResult) -> Summary:
    if isinstance(result, Tournament):
        return _tournament(result)
    return _comparison(result) if isinstance(result, Comparison) else _match(result)


def _match(match: Match) -> Summary:
    fair, points = f"{match.fair_share:.1%}", _points_heading(match)
    standings = [
        [each.name + (f" (each of {each.seats})" if each.seats > 1 else ""), percent(each.win_rate), fair]
        for each in match.standings
    ]
    for row, each in zip(standings, match.standings, strict=True):
        row.append(number(each.points_per_hand))
    play = [
        ["lead in points a hand", number(match.points_lead, "+")],
        *([["hands a game", number(match.hands_per_game)]] if match.rules.target else []),
        ["actions a hand", number(match.moves_per_hand)],
        ["blocked hands", percent(match.blocked)],
        ["hands cut short", percent(match.cut_short)],
        ["first player's win rate", percent(match.first_player_win_rate)],
    ]
    agent, *others = (each.name for each in match.standings)
    return Summary(
        f"{agent} against {', '.join(others)}",
        _method(match),
        [Grid(["agent", "win rate", "fair share", points], standings), Grid(["the games", ""], play)],
        _verdict(agent, "its fair share", match.standings[0].win_rate, match.fair_share),
    )


def _comparison(comparison: Comparison) -> Summary:
    first, second = comparison.matches
    rows = [
        [match.lineup[0], percent(match.standings[0].win_rate), number(match.points_lead, "+")]
        for match in comparison.matches
    ]
    rows.append(
        ["paired difference", percent(comparison.win_difference, "+"), number(comparison.points_difference, "+")]
    )
    opponents = ", ".join(each.name for each in first.standings[1:])
    return Summary(
        f"{first.lineup[0]} and {second.lineup[0]}, each against {opponents}",
        _method(first, " each"),
        [Grid(["agent", f"win rate (fair share {first.fair_share:.1%})", "lead in points a hand"], rows)],
        _verdict(first.lineup[0], second.lineup[0], comparison.win_difference, 0),
    )


def _tournament(result: Tournament) -> Summary:
    order, names, players = result.ranking, result.agents, result.rules.players
    gaps = [result.rating_gaps[place][below] for place, below in zip(order, order[1:] + order[-1:], strict=True)]
    ratings = [
        [f"{rank} {names[place]}", number(result.ratings[place], "+"), number(gap, "+") if gap else ""]
        for rank, (place, gap) in enumerate(zip(order, gaps, strict=True), 1)
    ]
    matrix = [
        [row[0], *(_cell(result.head_to_head[place][other]) for other in order)]
        for row, place in zip(ratings, order, strict=True)
    ]
    against = "at tables with" if result.mixed else "against" if players == 2 else f"against {players - 1} of"
    tables = f" at each of {len(result.matches)} tables" if len(result.matches) > 1 else ""
    leader, runner_up = names[order[0]], names[order[1]]
    clear = gaps[0] is not None and gaps[0].ci_low > 0
    return Summary(
        f"{'Mixed tables' if result.mixed else 'Round robin'} of {len(names)} agents",
        f"{_method(result, tables)} The fair share is {1 / players:.1%}.",
        [
            Grid(["agent", "rating (Elo)", "lead over the next"], ratings),
            Grid([f"% won {against}", *(str(rank) for rank in range(1, len(order) + 1))], matrix),
        ],
        f"{leader} rates above all the others." if clear else f"These games do not separate {leader} from {runner_up}.",
    )


def _cell(rate: Estimate | None) -> str:
    return f"{100 * rate.value:.1f} ±{100 * rate.margin:.1f}" if rate else ""


def _points_heading(match: Match) -> str:
    return "penalty points a hand" if match.rules.scoring == "penalty" else "points a hand"


def _method(result: Match | Tournament, each: str = "") -> str:
    rules = result.rules
    return (
        f"{rules.name}: {result.games:,} games{each} ({result.games // rules.players:,} deals from every seat), "
        f"seed {result.seed}, 95% intervals."
    )


def _verdict(agent: str, yardstick: str, estimate: Estimate, even: float) -> str:
    if estimate.ci_low <= even <= estimate.ci_high:
        return f"These games do not show that {agent} wins more or less than {yardstick}."
    return f"{agent} wins {'more' if estimate.value > even else 'less'} than {yardstick}."


def show(result: AnyResult, console: "Console | None" = None) -> None:
    """Print the tables. Names stay text, whatever brackets or control characters they hold."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def plain(text: str, style: str = "") -> Text:
        return Text("".join(letter if letter.isprintable() else " " for letter in text), style)

    summary, console = summarise(result), console or Console()
    console.print(plain(summary.title, "bold"))
    console.print(plain(summary.method, "dim"))
    for grid in summary.grids:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for column, heading in enumerate(grid.headings):
            table.add_column(plain(heading), justify="right" if column else "left", overflow="fold")
        for row in grid.rows:
            table.add_row(*map(plain, row))
        console.print()
        # A table that is wider than the terminal keeps its figures whole.
        table.width = console.measure(table, options=console.options.update_width(1000)).maximum
        console.print(table, crop=False)
    console.print()
    console.print(plain(summary.verdict, "bold"))


def as_text(result: AnyResult) -> str:
    from rich.console import Console

    text = io.StringIO()
    show(result, Console(file=text, width=110, force_jupyter=False, color_system=None))
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
