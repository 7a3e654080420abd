"""Figures of learning curves, for runs and for sweeps."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from textwrap import wrap
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from crazy_eights.common.files import PathLike
from crazy_eights.evaluation.curves import Curve, Sweep, told_apart
from crazy_eights.evaluation.reports.lettering import LONGEST_LABEL, literal, literals
from crazy_eights.evaluation.reports.plots import COLOURS, NARROW, as_percent, new_figure
from crazy_eights.evaluation.summary import fair_share_note

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Axis = Literal["steps", "seconds"]

_DASHES = ("-", "--", ":", "-.")  # for when the colours run out
_X_LABELS = {"steps": "decisions learned from", "seconds": "seconds of training"}


def plot_curves(curves: Iterable[Curve | PathLike], x: Axis = "steps", *, narrow: bool = False) -> "Figure":
    """The learning curves of runs. Each curve, run folder or file is a line with its 95% band."""
    given = list(curves)
    loaded = told_apart([each if isinstance(each, Curve) else Curve.load(each) for each in given], given)
    figure = new_figure(NARROW, 2.8 + 0.22 * len(loaded)) if narrow else new_figure(7.5, 4)
    axes = figure.subplots()
    opponents = {curve.opponent for curve in loaded}
    lines = [draw_curves(axes, [curve], x, place) for place, curve in enumerate(loaded)]
    labels = [curve.label + (f" against {curve.opponent}" if len(opponents) > 1 else "") for curve in loaded]
    if narrow:
        figure.legend(lines, literals(labels, 36), loc="outside upper left", frameon=False)
    else:
        axes.legend(lines, literals(labels), frameon=False)
    axes.set(xlabel=_X_LABELS[x], ylabel=_y_label(opponents))
    _mark_fair_shares(axes, loaded)
    return figure


def plot_exploitability(learners: Mapping[str, Sequence[Curve]], *, narrow: bool = False) -> "Figure":
    """Exact exploitability over training, from lists of `Curve` by name. Seeds are thin, and their mean is bold."""
    figure = new_figure(NARROW, 2.8 + 0.22 * len(learners)) if narrow else new_figure(7.5, 4)
    axes = figure.subplots()
    lines = [
        draw_curves(axes, curves, "steps", place, "exploitability") for place, curves in enumerate(learners.values())
    ]
    labels = literals(learners, 36 if narrow else LONGEST_LABEL)
    figure.legend(lines, labels, loc="outside upper left", frameon=False)
    axes.set(xlabel=_X_LABELS["steps"], ylabel="exploitability", ylim=(0, None))
    return figure


def plot_sweep(sweep: Sweep | PathLike, x: Axis = "steps", *, narrow: bool = False) -> "Figure":
    """The learning curves of a sweep. Each of the rules has a panel; seeds are thin, and their mean is bold."""
    sweep = sweep if isinstance(sweep, Sweep) else Sweep.load(sweep)
    if not (groups := sweep.groups()):
        raise ValueError("the sweep has no finished runs")
    learners = list(dict.fromkeys(learner for panel in groups.values() for learner in panel))
    columns = 1 if narrow else min(len(groups), 2 if len(groups) == 4 else 3 if len(groups) < 10 else 4)
    rows = ceil(len(groups) / columns)
    across, longest = (1, 36) if narrow else (3, LONGEST_LABEL)
    height = max(2.2 * rows, 3.2) + 0.6 + 0.2 * ceil(len(learners) / across)
    figure = new_figure(NARROW if narrow else max(2.7 * columns, 7.5), height)
    lines, opponents = {}, {run.curve.opponent for run in sweep.runs}
    for place, (rules, panel) in enumerate(zip(literals(groups, 2 * longest), groups.values(), strict=True), 1):
        axes = figure.add_subplot(rows, columns, place)
        title = wrap(rules, longest if columns < 3 else 30, break_long_words=False)
        axes.set_title("\n".join(title), fontsize="medium")
        for learner, runs in panel.items():
            label = learner + (f" against {runs[0].curve.opponent}" if len(opponents) > 1 else "")
            lines[label] = draw_curves(axes, [run.curve for run in runs], x, learners.index(learner))
        _mark_fair_shares(axes, [run.curve for runs in panel.values() for run in runs])
    labels = literals(lines, longest)
    figure.legend(lines.values(), labels, loc="outside upper center", ncols=across, frameon=False)
    figure.supxlabel(_X_LABELS[x], fontsize="medium")
    figure.supylabel(_y_label(opponents), fontsize="medium")
    return figure


def _y_label(opponents: set[str]) -> str:
    return literal(f"win rate against {next(iter(opponents))}") if len(opponents) == 1 else "win rate"


def _mark_fair_shares(axes: "Axes", curves: Sequence[Curve]) -> None:
    """Beside a larger table's, that of two players is marked too."""
    shares = sorted({curve.fair_share for curve in curves if curve.fair_share})
    for share in shares if any(map(fair_share_note, shares)) else ():
        axes.axhline(share, color="grey", linewidth=1, linestyle=":")
        note = f"fair share {share:.1%}"
        axes.text(0.99, share, note, transform=axes.get_yaxis_transform(), ha="right", va="bottom", size=8)


def draw_curves(axes: "Axes", curves: Sequence[Curve], x: Axis, place: int, measure: str = "win_rate") -> Any:
    """Draw the seeds of one learner, and return the line for the legend."""
    from matplotlib.ticker import EngFormatter, MaxNLocator

    axes.xaxis.set_major_locator(MaxNLocator(5))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    as_percent(axes.yaxis)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)

    colour, dashes = COLOURS[place % len(COLOURS)], _DASHES[place // len(COLOURS) % len(_DASHES)]
    curves = [curve for curve in curves if curve.points] or curves[:1]
    places, rates = curves[0].column(x), curves[0].column(measure)
    if len(curves) == 1 and measure == "win_rate":
        band = curves[0].column("ci_low"), curves[0].column("ci_high")
        axes.fill_between(places, *band, color=colour, alpha=0.18, linewidth=0)
    elif len(curves) > 1:
        for curve in curves:
            axes.plot(curve.column(x), curve.column(measure), color=colour, alpha=0.35, linewidth=0.8)
        # Seeds may be measured at different moments; the mean stops where the shortest one does.
        places = np.unique(np.minimum(places, min(curve.column(x).max() for curve in curves)))
        rates = np.mean([np.interp(places, curve.column(x), curve.column(measure)) for curve in curves], axis=0)
    return axes.plot(places, rates, color=colour, linewidth=2, ls=dashes, marker="o" if len(places) == 1 else None)[0]
