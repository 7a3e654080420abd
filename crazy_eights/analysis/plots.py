"""The chart of a review."""

from itertools import groupby
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

from crazy_eights.analysis.results import Review
from crazy_eights.evaluation.reports.plots import COLOURS, NARROW, as_percent, new_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LABELLED_MISTAKES, MOST_LABELLED_HANDS = 5, 12


def plot_review(review: Review, *, narrow: bool = False) -> "Figure":
    """The chance of winning through a reviewed game. A mistake hangs from what the best move would have kept."""
    figure = new_figure(NARROW if narrow else 8, 2.8 if narrow else 3)
    axes, decisions = figure.subplots(), review.decisions
    chances = [review.start, *(each.win_chance for each in decisions), *[review.result] * review.finished]
    axes.axhline(1 / review.rules.sides, color="grey", linewidth=1, linestyle=":")
    axes.plot(chances, "o", color=COLOURS[0], markersize=2.5, clip_on=False)
    if not review.skipped:  # what lay between the decisions of a sample is not known
        losses = [0, *(each.loss for each in decisions), *[0] * review.finished]
        path = [(place, chance + drop) for place, chance in enumerate(chances) for drop in (losses[place], 0)]
        axes.plot(*zip(*path, strict=True), color=COLOURS[0], linewidth=1.4, clip_on=False)

    places = {each.number: place for place, each in enumerate(decisions, 1)}
    for rank, each in enumerate(review.mistakes):
        place, lost = places[each.number], each.win_chance + each.loss
        axes.vlines(place, each.win_chance, lost, COLOURS[1], linewidth=2.5, zorder=3)
        label = None if rank else "mistakes, by move"
        axes.plot(place, each.win_chance, "v", color=COLOURS[1], markersize=6, zorder=3, label=label)
        if rank < LABELLED_MISTAKES:
            height, offset = (each.win_chance, -13) if each.win_chance > 0.15 else (lost, 6)
            style: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "size": 8, "color": COLOURS[1]}
            axes.annotate(str(each.number), (place, height), (0, offset), **style)

    for letter, swing in zip(ascii_uppercase, review.swings, strict=False):
        place = places.get(swing.after, 0)
        ends = chances[place], chances[place] + swing.change
        axes.plot([place, place + 1], ends, color=COLOURS[2], linewidth=2.5, label="swings of luck" * (letter == "A"))
        box = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "edgecolor": COLOURS[2]}
        axes.text(place + 0.5, sum(ends) / 2, letter, ha="center", va="center", size=8, bbox=box, zorder=4)

    hands = [(number, [*within]) for number, within in groupby(decisions, lambda each: each.hand_number)]
    spans = {number + 1: (places[within[0].number], places[within[-1].number]) for number, within in hands}
    for first, last in [*spans.values()][1::2]:
        axes.axvspan(first - 0.5, last + 0.5, color="#f1f3f5", zorder=0)
    named = [*spans][:: 1 + len(spans) // MOST_LABELLED_HANDS] if review.rules.target else []
    axes.set_xticks([sum(spans[number]) / 2 for number in named], [*map(str, named)])
    sample = f" ({len(decisions)} of {len(decisions) + review.skipped:,} decisions)" * bool(review.skipped)
    axes.set(ylim=(0, 1), xlim=(0, max(len(chances) - 1, 1)))
    axes.set_xlabel(("hand" if named else "decisions, in order") + sample)
    axes.set_ylabel(f"chance of winning the {review.chance_of}")
    axes.tick_params(axis="x", length=0)
    axes.spines[["top", "right"]].set_visible(False)
    as_percent(axes.yaxis)
    if review.mistakes or review.swings:
        figure.legend(loc="outside upper right", ncols=2, frameon=False, fontsize="small")
    return figure
