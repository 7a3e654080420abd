"""The performance profile of a benchmark."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from crazy_eights.evaluation.benchmark_results import Benchmark
from crazy_eights.evaluation.reports.lettering import LONGEST_LABEL, literals
from crazy_eights.evaluation.reports.plots import COLOURS, NARROW, as_percent, new_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def plot_profiles(results: Benchmark | Mapping[str, Benchmark], *, narrow: bool = False) -> "Figure":
    """The performance profiles of benchmarks, by name. Each is the share of scores above a threshold."""
    named = {results.agent: results} if isinstance(results, Benchmark) else results
    figure = new_figure(NARROW, 2.8 + 0.22 * len(named)) if narrow else new_figure(7.5, 4)
    lines = draw_profiles(figure.subplots(), dict(enumerate(named.values())))
    labels = literals(named, 36 if narrow else LONGEST_LABEL)
    figure.legend(lines, labels, loc="outside upper left", ncols=1 if narrow else 3, frameon=False)
    return figure


def draw_profiles(axes: "Axes", results: Mapping[int, Benchmark]) -> list[Any]:
    """Their keys pick the colours."""
    lines: list[Any] = []
    for place, result in results.items():
        thresholds, colour = [point.threshold for point in result.profile], COLOURS[place % len(COLOURS)]
        shares, lows, highs = np.array([[*vars(point.share).values()] for point in result.profile]).T
        lines += axes.plot(thresholds, shares, color=colour)
        axes.fill_between(thresholds, lows, highs, color=colour, alpha=0.15, linewidth=0)
    scores = [score.value for result in results.values() for task in result.tasks for score in task.scores]
    axes.axvline(0, color="grey", linewidth=1, linestyle=":")
    axes.set(xlabel="score (0 is the fair share)", ylabel="scores above it", ylim=(-0.02, 1.02))
    axes.set_xlim(max(min(*scores, 0) - 0.05, -1), min(max(*scores, 0) + 0.05, 1))
    as_percent(axes.yaxis)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    return lines
