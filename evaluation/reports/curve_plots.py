"""Figures of learning curves, for runs and for sweeps."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from crazy_eights.common.files import PathLike
from crazy_eights.evaluation.curves import Curve, Sweep
from crazy_eights.evaluation.reports.plots import COLOURS, as_percent, literal, new_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Axis = Literal["steps", "seconds"]


def plot_curves(curves: Iterable[Curve | PathLike], x: Axis = "steps") -> "Figure":
    """A line with its 95% band for each curve, run folder or file."""
    loaded = [curve if isinstance(curve, Curve) else Curve.load(curve) for curve in curves]
    figure = new_figure(7.5, 4)
    axes = figure.subplots()
    opponents = {curve.opponent for curve in loaded}
    lines = [_draw(axes, [curve], x, COLOURS[place % len(COLOURS)]) for place, curve in enumerate(loaded)]
    labels = [curve.label + (f" against {curve.opponent}" if len(opponents) > 1 else "") for curve in loaded]
    axes.legend(lines, map(literal, labels), frameon=False)
    axes.set(xlabel=_X_LABELS[x], ylabel=_y_label(opponents))
    return figure


def plot_sweep(sweep: Sweep | PathLike, x: Axis = "steps") -> "Figure":
    """A panel for each of the rules. A learner's seeds are thin lines, and their mean is a bold one."""
    sweep = sweep if isinstance(sweep, Sweep) else Sweep.load(sweep)
    if not (groups := sweep.groups()):
        raise ValueError("the sweep has no finished runs")
    learners = list(dict.fromkeys(learner for panel in groups.values() for learner in panel))
    columns = min(len(groups), 2 if len(groups) == 4 else 3 if len(groups) < 10 else 4)
    rows = ceil(len(groups) / columns)
    figure = new_figure(max(2.7 * columns, 7.5), max(2.2 * rows, 3.2) + 0.8)
    lines = {}
    for place, (rules, panel) in enumerate(groups.items(), 1):
        axes = figure.add_subplot(rows, columns, place)
        axes.set_title(literal(rules), fontsize="medium")
        for learner, runs in panel.items():
            colour = COLOURS[learners.index(learner) % len(COLOURS)]
            lines[learner] = _draw(axes, [run.curve for run in runs], x, colour)
    figure.legend(lines.values(), map(literal, lines), loc="outside upper center", ncols=3, frameon=False)
    figure.supxlabel(_X_LABELS[x], fontsize="medium")
    figure.supylabel(_y_label({run.curve.opponent for run in sweep.runs}), fontsize="medium")
    return figure


_X_LABELS = {"steps": "decisions learned from", "seconds": "seconds of training"}


def _y_label(opponents: set[str]) -> str:
    return literal(f"win rate against {next(iter(opponents))}") if len(opponents) == 1 else "win rate"


def _draw(axes: "Axes", curves: Sequence[Curve], x: Axis, colour: str) -> Any:
    """Draw the seeds of one learner, and return the line for the legend."""
    from matplotlib.ticker import EngFormatter, MaxNLocator

    axes.xaxis.set_major_locator(MaxNLocator(5))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    as_percent(axes.yaxis)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)

    curves = [curve for curve in curves if curve.points] or curves[:1]
    places, rates = curves[0].column(x), curves[0].column("win_rate")
    if len(curves) == 1:
        band = curves[0].column("ci_low"), curves[0].column("ci_high")
        axes.fill_between(places, *band, color=colour, alpha=0.18, linewidth=0)
    else:
        for curve in curves:
            axes.plot(curve.column(x), curve.column("win_rate"), color=colour, alpha=0.35, linewidth=0.8)
        # Seeds may be measured at different moments; the mean stops where the shortest one does.
        places = np.unique(np.minimum(places, min(curve.column(x).max() for curve in curves)))
        rates = np.mean([np.interp(places, curve.column(x), curve.column("win_rate")) for curve in curves], axis=0)
    return axes.plot(places, rates, color=colour, linewidth=2, marker="o" if len(places) == 1 else None)[0]
