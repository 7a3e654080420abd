"""`sweep`: train a grid of runs, and show how they did."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from crazy_eights.agents.spec import split_agents
from crazy_eights.cli.options import RayOption, StepsOption, whole_option
from crazy_eights.cli.train import MinutesOption, SetOption, given_settings
from crazy_eights.common.limits import MAX_RUNS, MAX_WORKERS
from crazy_eights.common.terminal import plain_console, progress_bar
from crazy_eights.evaluation import curves
from crazy_eights.evaluation.statistics import ROUNDING
from crazy_eights.evaluation.summary import as_table, fair_share_note, percent
from crazy_eights.training import sweeps
from crazy_eights.training.display import with_interval
from crazy_eights.training.recipes.recipe import dotted
from crazy_eights.training.recipes.sweep_plan import digest, plan_runs, read_sweep
from crazy_eights.training.runs import Run
from crazy_eights.training.sweeps import Sweep


def sweep(
    file: Annotated[
        Path | None, typer.Argument(metavar="[SWEEP]", help="A YAML file with settings and a grid; or use the flags.")
    ] = None,
    algo: Annotated[str | None, typer.Option(metavar="A,B", help="Algorithms to compare, such as ppo,dqn.")] = None,
    rules: Annotated[str | None, typer.Option(metavar="R,S", help="Rules to train under, each on its own.")] = None,
    seeds: Annotated[int | None, whole_option("--seeds", help="How many seeds, from 0.", most=MAX_RUNS)] = None,
    steps: StepsOption = None,
    minutes: MinutesOption = None,
    changes: SetOption = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="By default runs/ and the file's name.")] = None,
    workers: Annotated[
        int | None, whole_option("--workers", help="Local processes; by default one a core.", most=MAX_WORKERS)
    ] = None,
    ray: RayOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the runs, and stop.")] = False,
) -> None:
    axes: dict[str, Any] = {"algo": algo and split_agents(algo), "rules": rules and split_agents(rules)}
    axes = {name: values for name, values in (axes | {"seed": seeds and list(range(seeds))}).items() if values}
    if not (file or axes):
        raise ValueError("name a sweep file, or a grid such as --algo ppo,dqn --rules mau_mau --seeds 5")
    fixed = dotted(given_settings({"changes": changes, "steps": steps, "minutes": minutes}))
    plan = read_sweep(file or {})
    plan["settings"] = {name: value for name, value in dotted(plan["settings"]).items() if name not in axes} | fixed
    plan["grid"] = {name: values for name, values in plan["grid"].items() if name not in fixed} | axes
    if dry_run:
        print(*(run.name for run in plan_runs(read_sweep(plan))), sep="\n")
        return

    # The same command finds the same folder, and so carries on.
    out = out or Path("runs", file.stem if file else f"sweep-{digest(plan['settings'])}")
    with _progress() as progress:
        result = sweeps.sweep(plan, out, workers=workers, ray=ray, progress=progress)
    _print_sweep(result)
    if result.failed:
        raise ValueError(
            f"{len(result.failed)} of {len(result.planned)} runs failed; {Path(result)} has the details, "
            "and the same command tries them again"
        )


@contextmanager
def _progress() -> Iterator[Callable[[Sweep, str | None], None]]:
    console = plain_console(stderr=True)

    def show(sweep: Sweep, name: str | None) -> None:
        done, planned = len(sweep.runs) + len(sweep.failed), len(sweep.planned)
        update(done, planned, f"{done} of {planned} runs")
        if name is None:
            console.print(f"{planned} runs in {sweep.path}, {len(sweep.runs)} of them already finished")
            if changed := ", ".join(sweep.changed):
                console.print(f"Runs that were not made with today's {changed} stay, and are left out.")
        elif name in sweep.failed:
            console.print(f"{name} failed: {sweep.failed[name]}")
        else:
            console.print(f"{name}: {_outcome(sweep.runs[name])}{fair_share_note(sweep.runs[name].recipe.fair_share)}")

    with progress_bar(console) as update:
        yield show


def _outcome(run: Run) -> str:
    """Of the same policy as the table, and from its matches if there are any."""
    opponent = run.curve["opponent"]
    if run.final:
        opponent = opponent if opponent in run.final else [*run.final][-1]
        return f"{run.best_policy} wins {with_interval(run.final[opponent])} against {opponent}"
    point = [point for point in run.curve["points"] if point["steps"] == run.best_steps][-1]
    return f"{run.best_policy} wins {with_interval(point)} of the curve's games against {opponent}"


def _print_sweep(sweep: Sweep) -> None:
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
    plain_console().print(table)
    print("Win rates of each run's best policy, with 95% intervals over seeds (over games, for a single seed).")
    if aggregates := stored.benchmarks():
        print()
        (console := plain_console()).print(as_table(curves.score_grid(aggregates), console), crop=False)
        print(f"A score is 0 for the fair share of wins, and 1 for all. Those of each run: {sweep.csv}")
    print(f"Plot of the policies as they trained: {sweep.plot}")


def with_margin(scores: list[curves.Score]) -> str:
    """A margin that would reach past 0% or 100% gives way to the interval's ends."""
    if not scores:
        return ""
    mean = curves.over_seeds(scores)
    fits = mean.margin < min(mean.value, 1 - mean.value) - ROUNDING
    return f"{mean.value:.1%} ±{100 * mean.margin:.1f}" if fits else percent(mean)
