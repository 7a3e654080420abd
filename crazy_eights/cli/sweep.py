from pathlib import Path
from typing import Annotated, Any

import typer

from crazy_eights.agents.spec import split_agents
from crazy_eights.cli.options import StepsOption, whole_option
from crazy_eights.cli.parallel import RayOption
from crazy_eights.cli.train import MinutesOption, SetOption, given_settings
from crazy_eights.common.limits import MAX_RUNS, MAX_WORKERS
from crazy_eights.training import sweeps
from crazy_eights.training.recipes.recipe import dotted
from crazy_eights.training.recipes.sweep_plan import digest, plan_runs, read_sweep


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
    """Train a grid of algorithms, rules, settings and seeds, and plot it. Run it again to carry on."""
    from crazy_eights.training.sweep_display import print_sweep, sweep_progress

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
    with sweep_progress() as progress:
        result = sweeps.sweep(plan, out, workers=workers, ray=ray, progress=progress)
    print_sweep(result)
    if result.failed:
        raise ValueError(
            f"{len(result.failed)} of {len(result.planned)} runs failed; {Path(result)} has the details, "
            "and the same command tries them again"
        )
