"""Figures for reports and notebooks. They bypass pyplot, so they need no display and leave no state behind."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from crazy_eights.evaluation.reports.lettering import LONGEST_LABEL, literal, literals, width_of
from crazy_eights.evaluation.results import Tournament
from crazy_eights.evaluation.statistics import Estimate
from crazy_eights.evaluation.summary import fair_share_note

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure

# Told apart with any kind of colour vision (Okabe and Ito's, with two more)
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333", "#882255", "#999933")
NARROW = 3.7  # inches: a figure that keeps the size of its text on a phone
# Agents in a heat map: with room for margins, on a phone and elsewhere, and with room for names on a phone
FEW_IF_NARROW, FEW, SOME = 4, 12, 13


def new_figure(width: float, height: float) -> "Figure":
    from matplotlib.figure import Figure  # slow to import

    return Figure((width, height), layout="constrained")


def as_percent(axis: "Axis") -> None:
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda share, _: f"{round(100 * share, 6) + 0:g}%")


def plot_estimates(
    estimates: Mapping[str, Estimate], label: str, reference: float = 0, percent: bool = False, *, narrow: bool = False
) -> "Figure":
    """Named estimates with their intervals. They stand from the top down, beside a line at `reference`."""
    figure = new_figure(NARROW if narrow else 7, 0.9 + 0.36 * len(estimates))
    axes = figure.subplots()
    rows, shown = range(len(estimates)), estimates.values()
    axes.axvline(reference, color="grey", linewidth=1, linestyle=":")
    axes.hlines(rows, [each.ci_low for each in shown], [each.ci_high for each in shown], COLOURS[0], linewidth=2)
    axes.plot([each.value for each in shown], rows, "o", color=COLOURS[0], markersize=5)
    axes.set_yticks(rows, literals(estimates, 18 if narrow else LONGEST_LABEL))
    axes.set(xlabel=literal(label), ylim=(len(estimates) - 0.5, -0.5))
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    if percent:
        as_percent(axes.xaxis)
    return figure


def plot_ratings(result: Tournament, *, narrow: bool = False) -> "Figure":
    """A tournament's ratings."""
    ratings = {result.agents[place]: result.ratings[place] for place in result.ranking}
    return plot_estimates(ratings, "rating (Elo scale, mean 0)", narrow=narrow)


def plot_head_to_head(result: Tournament, *, narrow: bool = False) -> "Figure":
    """A tournament's heat map. It has each row's win rate against each column, and is white at the fair share."""
    is_crowded = len(result.agents) > (FEW_IF_NARROW if narrow else FEW)
    return (_crowded_heat_map if is_crowded else _roomy_heat_map)(result, narrow)


def _roomy_heat_map(result: Tournament, narrow: bool) -> "Figure":
    names = literals((result.agents[place] for place in result.ranking), 12 if narrow else LONGEST_LABEL)
    side, longest = max(0.8 * len(names), 2.6), max(map(width_of, names))
    figure = new_figure(NARROW if narrow else side + 1 + 0.08 * longest, 0.75 * side + 0.7 + 0.04 * longest)
    axes = figure.subplots()
    for column, row, cell, ink in _paint_cells(axes, result):
        axes.text(column, row, f"{cell.value:.1%}", ha="center", va="bottom", color=ink)
        axes.text(column, row + 0.06, f"±{100 * cell.margin:.1f}", ha="center", va="top", size=8, color=ink)
    axes.set_xticks(range(len(names)), names, rotation=30, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(names)), names)
    axes.set_ylabel("win rate of")
    axes.set_title(fair_share_note(result.fair_share).strip(" ()"), size="medium")
    return figure


def _crowded_heat_map(result: Tournament, narrow: bool) -> "Figure":
    """A page would shrink a larger figure's text, so this has whole percentages, and numbers for its columns."""
    names = literals((result.agents[place] for place in result.ranking), 12 if narrow else 30)
    numbers, size = [str(place + 1) for place in range(len(names))], 8 if narrow else 10
    figure = new_figure(NARROW if narrow else 10, 1.1 + (0.24 if narrow else 0.33) * len(names))
    axes = figure.subplots()
    for column, row, cell, ink in _paint_cells(axes, result):
        axes.text(column, row, f"{100 * cell.value:.0f}", ha="center", va="center", size=size, color=ink)
    named = [f"{name} ({number})" for name, number in zip(names, numbers, strict=True)]
    axes.set_xticks(range(len(names)), numbers, size=size)
    axes.set_yticks(range(len(names)), numbers if narrow and len(names) > SOME else named, size=size)
    note = fair_share_note(result.fair_share).strip(" ()")
    axes.set_title(f"each row's win rate in %, by rank\n{note}".strip(), size="medium")
    return figure


def _paint_cells(axes: "Axes", result: Tournament) -> list[tuple[int, int, Estimate, str]]:
    """Returns each cell's column, row and win rate, and a colour for text on it."""
    order, fair = result.ranking, result.fair_share
    cells = [[result.head_to_head[row][column] for column in order] for row in order]
    rates = np.array([[cell.value if cell else np.nan for cell in row] for row in cells])
    reach = max(np.nanmax(abs(rates - fair)), 0.02)
    axes.imshow(rates, cmap="RdBu", vmin=fair - 1.15 * reach, vmax=fair + 1.15 * reach, aspect="auto")
    axes.set(facecolor="#e8e8e8", xlabel=result.meeting)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return [
        (column, row, cell, "white" if abs(cell.value - fair) > 0.65 * reach else "black")
        for row, line in enumerate(cells)
        for column, cell in enumerate(line)
        if cell
    ]
