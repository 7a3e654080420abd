"""What a sweep shows in the terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.table import Table

from crazy_eights.evaluation import curves
from crazy_eights.evaluation.statistics import ROUNDING
from crazy_eights.evaluation.summary import fair_share_note, percent
from crazy_eights.training.display import plain_console, with_interval
from crazy_eights.training.runs import Run
from crazy_eights.training.sweeps import Sweep


@contextmanager
def sweep_progress() -> Iterator[Callable[[Sweep, str | None], None]]:
    console = plain_console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("")

        def show(sweep: Sweep, name: str | None) -> None:
            bar.update(task, total=len(sweep.planned), completed=len(sweep.runs) + len(sweep.failed))
            if name is None:
                line = f"{len(sweep.planned)} runs in {sweep.path}, {len(sweep.runs)} of them already finished"
                if sweep.changed:
                    line += f"\nRuns that were not made with today's {', '.join(sweep.changed)} stay, and are left out."
            elif name in sweep.failed:
                line = f"{name} failed: {sweep.failed[name]}"
            else:
                line = f"{name}: {_outcome(sweep.runs[name])}{fair_share_note(sweep.runs[name].recipe.fair_share)}"
            console.print(line, soft_wrap=True)

        yield show


def _outcome(run: Run) -> str:
    """Of the same policy as the table, and from its matches if there are any."""
    opponent = run.curve["opponent"]
    if run.final:
        opponent = opponent if opponent in run.final else [*run.final][-1]
        return f"{run.best_policy} wins {with_interval(run.final[opponent])} against {opponent}"
    point = [point for point in run.curve["points"] if point["steps"] == run.best_steps][-1]
    return f"{run.best_policy} wins {with_interval(point)} of the curve's games against {opponent}"


def print_sweep(sweep: Sweep) -> None:
    """A row for each learner under each of the rules, with its seeds pooled."""
    if not sweep.runs:
        return
    stored = curves.Sweep.load(sweep)
    opponents = list(dict.fromkeys(name for run in stored.runs for name in run.final))
    table = Table(box=None, pad_edge=False)
    for heading in ("rules", "learner", "seeds", "best at step", *opponents):
        table.add_column(heading, justify="left" if heading in ("rules", "learner") else "right", overflow="fold")
    for rules, learners in stored.groups().items():
        for learner, runs in learners.items():
            scores = ([run.final[name] for run in runs if name in run.final] for name in opponents)
            label = rules + fair_share_note(runs[0].curve.fair_share)
            table.add_row(label, learner, str(len(runs)), curves.best_steps(runs), *map(with_margin, scores))
    console = plain_console()
    console.print(table)
    note = "Win rates of each run's best policy, with 95% intervals over seeds (over games, for a single seed)."
    console.print(f"{note}\nPlot of the policies as they trained: {sweep.plot}", soft_wrap=True)


def with_margin(scores: list[curves.Score]) -> str:
    """A margin that would reach past 0% or 100% gives way to the interval's ends."""
    if not scores:
        return ""
    mean = curves.over_seeds(scores)
    fits = mean.margin < min(mean.value, 1 - mean.value) - ROUNDING
    return f"{mean.value:.1%} ±{100 * mean.margin:.1f}" if fits else percent(mean)
