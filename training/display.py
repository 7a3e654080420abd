"""What a run shows while it trains."""

import shlex
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from crazy_eights.common import terminal
from crazy_eights.evaluation.summary import fair_share_note
from crazy_eights.training.budget import Status
from crazy_eights.training.recipes.recipe import Recipe
from crazy_eights.training.runs.folder import RunFolder


def with_interval(result: Mapping[str, Any]) -> str:
    return f"{result['win_rate']:.1%} ({result['ci_low']:.1%} to {result['ci_high']:.1%})"


@contextmanager
def progress_bar(recipe: Recipe, shown: bool) -> Iterator[Callable[[RunFolder, Status, str], None] | None]:
    """A bar, with a line for each evaluation. A log file gets only the lines."""
    if not shown:
        yield None
        return
    console = terminal.plain_console(stderr=True)
    run: RunFolder | None = None
    printed = 0

    def show(folder: RunFolder, status: Status, backend: str) -> None:
        nonlocal run, printed
        if run is None:
            run, printed = folder, len(status.points) - 1
            verb = "Resuming" if status.steps else "Training"
            against = ", ".join(dict.fromkeys(recipe.opponent_names))
            console.print(f"{verb} {recipe.label} against {against}, on the {backend} back end, in {folder.path}")
        for point in status.points[printed:]:
            wins = f"wins {with_interval(point)} against {recipe.curve_opponent}{fair_share_note(recipe.fair_share)}"
            wins += f", exploitability {point['exploitability']:.4f}" if "exploitability" in point else ""
            console.print(f"{point['steps']:>13,} steps {point['seconds']:6.0f} s  {wins}")
        printed = len(status.points)
        speed = f"{status.steps:,} steps, {status.steps / max(status.seconds, 1):,.0f} a second"
        update(status.progress, 1, speed if status.progress < 1 else "final games")

    try:
        with terminal.progress_bar(console) as update:
            yield show
    except KeyboardInterrupt:
        if run:
            console.print(f"Stopped. To carry on: crazy-eights train --resume --out {shlex.quote(str(run.path))}")
        raise
