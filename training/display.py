"""What a run shows in the terminal."""

import shlex
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Table

from crazy_eights.evaluation.summary import fair_share_note
from crazy_eights.training.budget import Status
from crazy_eights.training.recipes.recipe import Recipe
from crazy_eights.training.runs import Run
from crazy_eights.training.runs.folder import RunFolder


def plain_console(stderr: bool = False) -> Console:
    """One that shows names and paths as they are."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def with_interval(result: Mapping[str, Any]) -> str:
    return f"{result['win_rate']:.1%} ({result['ci_low']:.1%} to {result['ci_high']:.1%})"


@contextmanager
def progress_bar(recipe: Recipe, shown: bool) -> Iterator[Callable[[RunFolder, Status, str], None] | None]:
    """A bar, with a line for each evaluation. A log file gets only the lines."""
    if not shown:
        yield None
        return
    console = plain_console(stderr=True)
    columns = (BarColumn(), TaskProgressColumn(), TextColumn("{task.description}", markup=False), TimeRemainingColumn())
    bar = Progress(*columns, console=console, transient=True, refresh_per_second=4, redirect_stdout=False)
    task = bar.add_task("", total=1)
    run: RunFolder | None = None
    told = 0

    def show(folder: RunFolder, status: Status, backend: str) -> None:
        nonlocal run, told
        if run is None:
            run, told = folder, len(status.points) - 1
            verb = "Resuming" if status.steps else "Training"
            against = ", ".join(dict.fromkeys(recipe.opponent_names))
            line = f"{verb} {recipe.label} against {against}, on the {backend} back end, in {folder.path}"
            console.print(line, soft_wrap=True)
            if console.is_terminal or console.is_jupyter:
                bar.start()
        for point in status.points[told:]:
            wins = f"wins {with_interval(point)} against {recipe.curve_opponent}{fair_share_note(recipe.fair_share)}"
            wins += f", exploitability {point['exploitability']:.4f}" if "exploitability" in point else ""
            console.print(f"{point['steps']:>13,} steps {point['seconds']:6.0f} s  {wins}", soft_wrap=True)
        told = len(status.points)
        doing = f"{status.steps:,} steps, {status.steps / max(status.seconds, 1):,.0f} a second"
        bar.update(task, completed=status.progress, description=doing if status.progress < 1 else "final games")

    try:
        yield show
    except KeyboardInterrupt:
        if run:
            console.print(
                f"Stopped. To carry on: crazy-eights train --resume --out {shlex.quote(str(run.path))}", soft_wrap=True
            )
        raise
    finally:
        if bar.live.is_started:
            bar.stop()


def print_run(run: Run) -> None:
    console = plain_console()
    console.print(
        f"\n{run.recipe.label}: {run.steps:,} steps in {run.seconds:,.0f} s, saved in {run.path}", soft_wrap=True
    )
    console.print(f"The best by {run.chosen_by} is {run.best_policy}{':' if run.final else '.'}", soft_wrap=True)
    table = Table(box=None, pad_edge=False)
    table.add_column("against", overflow="fold")
    for heading in ("win rate (95% interval)", "fair share", "games"):
        table.add_column(heading, justify="right", no_wrap=True)
    for opponent, match in run.final.items():
        table.add_row(opponent, with_interval(match), f"{match['fair_share']:.1%}", f"{match['games']:,}")
    if run.final:
        console.print(table)
