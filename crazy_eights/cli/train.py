from pathlib import Path
from typing import Annotated, Any

import typer

from crazy_eights.agents.loading import load_agent
from crazy_eights.agents.spec import split_agents
from crazy_eights.agents.user_code import require_class
from crazy_eights.cli.options import OptionalRules, OptionalSeed, PlayersOption, StepsOption, TargetOption, whole_option
from crazy_eights.common.limits import MAX_THREADS
from crazy_eights.common.parsing import quote
from crazy_eights.training.algorithms import ALGORITHMS
from crazy_eights.training.launch import choose_recipe, train_recipe
from crazy_eights.training.recipes.sources import SETTINGS, settings_of

MinutesOption = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="Minutes to train, or 90s or 2h; with --steps, until either runs out."),
]
OutOption = Annotated[Path | None, typer.Option(metavar="DIR", help="The run's folder; by default a new one in runs/.")]
ResumeOption = Annotated[bool, typer.Option("--resume", help="Carry on with the run in --out.")]
ThreadsOption = Annotated[
    int | None, whole_option("--threads", help="CPU threads; by default, torch's choice.", most=MAX_THREADS)
]
DeviceOption = Annotated[str | None, typer.Option(metavar="NAME", help="cpu, cuda, cuda:1, mps or auto.")]
StartOption = Annotated[str | None, typer.Option(metavar="POLICY", help="Begin with a saved policy's weights.")]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Any setting of a recipe, such as ppo.learning_rate=3e-4."),
]


def train(
    context: typer.Context,
    recipe: Annotated[
        str | None,
        typer.Argument(metavar="[RECIPE]", help="A packaged recipe, such as default or dqn, or a YAML file."),
    ] = None,
    rules: OptionalRules = None,
    players: PlayersOption = None,
    target: TargetOption = None,
    algo: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{', '.join(ALGORITHMS)}, or file.py:Class.")
    ] = None,
    opponents: Annotated[
        str | None,
        typer.Option(metavar="AGENTS", help="One agent; one for each other seat: a,b; or weights: self=3,pool=1."),
    ] = None,
    reward: Annotated[str | None, typer.Option(metavar="win|points", help="What the learner plays for.")] = None,
    steps: StepsOption = None,
    minutes: MinutesOption = None,
    seed: OptionalSeed = None,
    start_from: StartOption = None,
    out: OutOption = None,
    resume: ResumeOption = False,
    threads: ThreadsOption = None,
    device: DeviceOption = None,
    changes: SetOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the resolved recipe, and stop.")] = False,
) -> None:
    """Train a policy, and report its win rate against each baseline."""
    from crazy_eights.training.display import print_run

    chosen = choose_recipe(recipe, given_settings(context.params), out, resume)
    if dry_run:
        for name in chosen.agent_names:
            load_agent(name)  # so that a mistyped name shows now
        for name in chosen.code_names:
            require_class(name)
        print(chosen.to_yaml(), end="")
    else:
        print_run(train_recipe(chosen, out, resume, True, {}))


def given_settings(flags: dict[str, Any]) -> dict[str, Any]:
    """Each given flag that is a setting, and each `--set` in `changes`, as overrides for a recipe."""
    settings = {name: value for name, value in flags.items() if name in SETTINGS and value is not None}
    for change in flags["changes"] or []:
        name, equals, value = (part.strip() for part in change.partition("="))
        if not (name and equals and value):
            raise ValueError(f"--set takes NAME=VALUE, such as ppo.learning_rate=3e-4, not {quote(change)}")
        if name in settings:
            raise ValueError(f"{name} is given twice")
        settings[name] = split_agents(value.strip("[]")) if value[0] == "[" else value
    return settings_of(settings)
