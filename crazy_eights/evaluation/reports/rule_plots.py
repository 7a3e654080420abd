"""The figure of a comparison of rule sets."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from crazy_eights.evaluation.reports.lettering import literals
from crazy_eights.evaluation.reports.plots import COLOURS, NARROW, as_percent, new_figure
from crazy_eights.evaluation.rule_results import RuleComparison
from crazy_eights.evaluation.statistics import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MARKERS = "osD^vP*"


def plot_rule_sets(result: RuleComparison, *, narrow: bool = False) -> "Figure":
    """A comparison of rule sets: seats, skill, lengths and blocked hands, with a row for each rule set."""
    sets, seats = result.rule_sets, result.seats()
    lengths = {"turns in a hand": [each.turns_per_hand for each in sets]}
    if any(each.rules.target for each in sets):
        lengths["turns in a game"] = [each.turns_per_game for each in sets]
    columns, panels = 1 if narrow else 2, 3 + len(lengths)
    rows = -(-panels // columns)
    figure = new_figure(NARROW if narrow else 10, rows * (1.2 + (0.2 + 0.08 * len(seats)) * len(sets)))
    grid = figure.add_gridspec(rows, columns, hspace=0.1, wspace=0.05)
    all_axes = [figure.add_subplot(grid[place]) for place in range(panels)]
    wins, skill, *turns, endings = all_axes

    _plot_series(wins, {f"seat {seat}": rates for seat, rates in enumerate(seats, 1)}, narrow)
    middles = np.arange(len(sets))
    wins.vlines([each.fair_share for each in sets], middles - 0.5, middles + 0.5, "grey", ":", linewidth=1)
    wins.set_xlabel("win rate (dotted: fair share)")
    _plot_series(
        skill,
        {" against ".join(literals([result.strong, result.weak], 14)): [each.skill for each in sets]},
        narrow,
    )
    skill.axvline(0.5, color="grey", linewidth=1, linestyle=":")
    skill.set_xlabel("skill (50% is pure luck)")
    for axes, (label, found) in zip(turns, lengths.items(), strict=True):
        _plot_series(
            axes, {"median": [each.median for each in found], "90th percentile": [each.p90 for each in found]}, narrow
        )
        axes.set(xlabel=label, xlim=(0, 1.05 * axes.get_xlim()[1]))
    _plot_series(
        endings, {"blocked": [each.blocked for each in sets], "cut short": [each.cut_short for each in sets]}, narrow
    )
    most = max(endings.get_xlim()[1], 0.01)
    endings.set(xlabel="share of hands", xlim=(-0.03 * most, most))

    for axes in (wins, skill, endings):
        as_percent(axes.xaxis)
    for place, axes in enumerate(all_axes):
        axes.set_yticks(middles, literals((each.name for each in sets), 14 if narrow else 30))
        axes.set_yticks(middles[1:] - 0.5, minor=True)
        axes.set_ylim(len(sets) - 0.5, -0.5)
        axes.tick_params("y", which="both", length=0, labelleft=place % columns == 0)
        axes.grid(axis="x", alpha=0.25)
        axes.grid(axis="y", which="minor", alpha=0.5)
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def _plot_series(axes: "Axes", series: Mapping[str, Sequence[Estimate | None]], narrow: bool) -> None:
    """Each series has an estimate for each rule set, and a line of its own within that row."""
    marks = []
    for place, estimates in enumerate(series.values()):
        shown = {row + 0.8 * ((place + 0.5) / len(series) - 0.5): each for row, each in enumerate(estimates) if each}
        values, lows, highs = zip(*(vars(each).values() for each in shown.values()), strict=True)
        axes.hlines([*shown], lows, highs, COLOURS[place], linewidth=2)
        marks += axes.plot(values, [*shown], MARKERS[place], color=COLOURS[place], markersize=4.5)
    spacing = {"handletextpad": 0, "columnspacing": 0.6, "borderaxespad": 0, "frameon": False, "fontsize": "small"}
    axes.legend(marks, series, loc="lower left", bbox_to_anchor=(0, 1), ncols=3 if narrow else 4, **spacing)
