"""A result in words and tables, the same for the terminal, a notebook and a report."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, log10
from typing import TYPE_CHECKING, Protocol

from crazy_eights.common.terminal import plain_console
from crazy_eights.envs.rules import Rules
from crazy_eights.evaluation.statistics import Estimate

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text


@dataclass(frozen=True)
class Grid:
    """A table of plain text. The first column names the rows."""

    headings: list[str]
    rows: list[list[str]]
    labels: list[str] | None = None  # for the headings, where a cell stands apart from its table


@dataclass(frozen=True)
class Summary:
    title: str
    method: str
    grids: list[Grid]
    verdict: str
    notes: Sequence[str] = ()  # between the tables and the verdict


class Summarised(Protocol):
    def summary(self) -> Summary: ...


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


def fair_share_note(share: float | None) -> str:
    """To follow a win rate, which a reader would otherwise hold against 50%."""
    return "" if share in (None, 0.5) else f" (fair share {share:.1%})"


def method(rules: Rules, games: int, rotations: int, seed: int, each: str = "", luck_adjusted: bool = False) -> str:
    places = "every seat" if rotations == rules.players else "either side"
    return (
        f"{rules.name}: {games:,} games{each} ({games // rotations:,} deals from {places}), "
        f"seed {seed}, 95% intervals.{' Win rates have the luck of the cards taken out.' * luck_adjusted}"
    )


def verdict(agent: str, yardstick: str, estimate: Estimate, even: float) -> str:
    """Who wins more, and by how many percentage points."""
    value, low, high = (100 * (each - even) for each in (estimate.value, estimate.ci_low, estimate.ci_high))
    digits = min(max(_decimals(high - low), 1), 3)
    if low <= 0 <= high:
        lead = f"{value:+z.{digits}f} percentage points (95% interval {low:+z.{digits}f} to {high:+z.{digits}f})"
        return f"These games do not show that {agent} wins more or less than {yardstick}. The difference is {lead}."
    least, most = sorted((abs(low), abs(high)))
    margin = f"{abs(value):.{digits}f} percentage points (95% interval {least:.{digits}f} to {most:.{digits}f})"
    return f"{agent} wins {'more' if value > 0 else 'less'} than {yardstick}, by {margin}."


def show(result: Summarised, console: "Console | None" = None) -> None:
    """Print the tables. Names stay text, whatever brackets or control characters they hold."""
    summary, console = result.summary(), console or plain_console()
    console.print(_plain(summary.title, "bold"))
    console.print(_plain(summary.method, "dim"))
    for grid in summary.grids:
        console.print()
        console.print(as_table(grid, console), crop=False)
    for note in summary.notes:
        console.print()
        console.print(_plain(note))
    if summary.verdict:
        console.print()
        console.print(_plain(summary.verdict, "bold"))


def as_table(grid: Grid, console: "Console") -> "Table":
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column, heading in enumerate(grid.headings):
        table.add_column(_plain(heading), justify="right" if column else "left", overflow="fold")
    for row in grid.rows:
        table.add_row(*map(_plain, row))
    # A table that is wider than the terminal keeps its figures whole.
    table.width = console.measure(table, options=console.options.update_width(1000)).maximum
    return table


def _plain(text: str, style: str = "") -> "Text":
    from rich.text import Text

    return Text("".join(letter if letter.isprintable() else " " for letter in text), style)


def as_text(result: Summarised) -> str:
    from rich.console import Console

    text = io.StringIO()
    show(result, Console(file=text, width=110, force_jupyter=False, color_system=None))
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
