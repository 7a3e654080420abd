"""What the studies in this folder share: options, running, the CSV and the chart."""

import argparse
import csv
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from rich.progress import track
from scipy.stats import binomtest

from crazy_eights.common.files import write_atomic
from crazy_eights.common.parsing import whole_number
from crazy_eights.evaluation.reports.plots import COLOURS, as_percent, new_figure
from crazy_eights.evaluation.reports.spreadsheet import to_csv
from crazy_eights.evaluation.statistics import Estimate
from crazy_eights.jobs import JobFailed, run_jobs

Row = dict[str, Any]
FOLDER = Path(__file__).parent
SEED = 8888  # used for nothing else, so no agent was tuned on these deals


def options(description: str, games: int | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("--games", type=whole_number, default=games, help="for each figure (%(default)s)")
    parser.add_argument("--workers", type=whole_number, default=1)
    parser.add_argument("--out", type=Path, default=FOLDER, help="the folder to write to")
    return parser


def measure_all(measure: Callable[[Any], Row], cases: Sequence[Any], workers: int) -> list[Row]:
    rows = {}
    for index, row in track(run_jobs(measure, cases, workers=workers), "Playing", len(cases), transient=True):
        if isinstance(row, JobFailed):
            raise row
        rows[index] = row
    return [rows[index] for index in range(len(cases))]


def share_of(count: int, total: int) -> Estimate:
    """With Wilson's interval."""
    test = binomtest(count, total)
    return Estimate(test.statistic, *test.proportion_ci(method="wilson"))


def write_rows(path: Path, rows: list[Row]) -> None:
    # A negative number that was read back as text would be quoted, as a formula is.
    numeric = [{name: _as_number(cell) for name, cell in row.items()} for row in rows]
    write_atomic(path, to_csv(numeric))
    print(f"Wrote {path}")


def _as_number(cell: Any) -> Any:
    return float(cell) if isinstance(cell, str) and re.fullmatch(r"-[\d.]+(e-?\d+)?", cell) else cell


def write_figure(path: Path, figure: Figure) -> None:
    figure.savefig(path, dpi=100, metadata={"Software": None})


def read_rows(path: Path) -> list[Row]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def chart(
    path: Path,
    rows: list[Row],
    down: str,
    series: str,
    panels: Mapping[str, tuple[str, Callable[[Row], bool], float | None]],
) -> None:
    """Dots with intervals: a line for each value of the column `down`, and a colour for each of `series`.

    A panel's title maps to its measure, a test for its rows, and where to draw a reference line.
    """
    lines, kinds = (list(dict.fromkeys(str(row[column]) for row in rows)) for column in (down, series))
    figure = new_figure(10, 1.1 + len(lines) * 0.11 * (len(kinds) + 1))
    marks = {}
    grid = figure.subplots(1, len(panels), sharey=True)
    for axes, (title, (measure, belongs, reference)) in zip(grid, panels.items(), strict=True):
        for row in filter(belongs, rows):
            kind = kinds.index(str(row[series]))
            height = lines.index(str(row[down])) + 0.7 * ((kind + 0.5) / len(kinds) - 0.5)
            value, low, high = (float(row[measure + end]) for end in ("", "_low", "_high"))
            axes.hlines(height, low, high, COLOURS[kind], linewidth=1.2)
            (marks[kind],) = axes.plot(value, height, "osD^v"[kind % 5], color=COLOURS[kind], markersize=3.5)
        for line in range(0, len(lines), 2):
            axes.axhspan(line - 0.5, line + 0.5, color="#f1f3f5", zorder=0)
        if reference is not None:
            axes.axvline(reference, color="grey", linewidth=1, zorder=1)
        if "points" not in measure and "moves" not in measure:
            as_percent(axes.xaxis)
        axes.set_title(title, fontsize="medium")
        axes.grid(axis="x", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    grid[0].set_yticks(range(len(lines)), lines)
    grid[0].set_ylim(len(lines) - 0.5, -0.5)
    order = sorted(marks)
    labels = [kinds[kind] for kind in order]
    figure.legend([marks[kind] for kind in order], labels, loc="outside upper center", ncols=5, frameon=False)
    write_figure(path, figure)
