"""`train` and `collect`: train a policy, or store decisions to learn from elsewhere."""

from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from rich.table import Table

from crazy_eights.agents.default_rules import choose_rules
from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.spec import split_agents
from crazy_eights.agents.tables.opponents import opponents_in
from crazy_eights.agents.user_code import require_class
from crazy_eights.cli.evaluate import games_progress
from crazy_eights.cli.options import (
    ForceFlag,
    GamesOption,
    OptionalRules,
    OptionalSeed,
    PlayersOption,
    SeedOption,
    StepsOption,
    TargetOption,
    ThreadsOption,
    rule_overrides,
    whole_option,
)
from crazy_eights.common.parsing import quote
from crazy_eights.common.terminal import plain_console
from crazy_eights.envs.engine.tokens import MAX_HISTORY
from crazy_eights.training import collection
from crazy_eights.training.algorithms import ALGORITHMS
from crazy_eights.training.display import with_interval
from crazy_eights.training.launch import choose_recipe, train_recipe
from crazy_eights.training.recipes.sources import SETTINGS, settings_of
from crazy_eights.training.runs import Run

MinutesOption = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="Minutes to train, or 90s or 2h; with --steps, until either runs out."),
]
OutOption = Annotated[Path | None, typer.Option(metavar="DIR", help="The run's folder; by default a new one in runs/.")]
ResumeOption = Annotated[bool, typer.Option("--resume", help="Carry on with the run in --out.")]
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
    partner: Annotated[
        str | None, typer.Option(metavar="AGENT", help="With teams, who plays with the learner; by default, itself.")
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
    chosen = choose_recipe(recipe, given_settings(context.params), out, resume)
    if dry_run:
        chosen.require_readable({name: load_agent(name) for name in chosen.agent_names})  # a mistyped name shows too
        for name in chosen.code_names:
            require_class(name)
        print(chosen.to_yaml(), end="")
    else:
        _print_run(train_recipe(chosen, out, resume, True, {}))


def _print_run(run: Run) -> None:
    print(f"\n{run.recipe.label}: {run.steps:,} steps in {run.seconds:,.0f} s, saved in {run.path}")
    print(f"The best by {run.chosen_by} is {run.best_policy}{':' if run.final else '.'}")
    table = Table(box=None, pad_edge=False)
    table.add_column("against", overflow="fold")
    for heading in ("win rate (95% interval)", "fair share", "games"):
        table.add_column(heading, justify="right", no_wrap=True)
    for opponent, match in run.final.items():
        table.add_row(opponent, with_interval(match), f"{match['fair_share']:.1%}", f"{match['games']:,}")
    if run.final:
        plain_console().print(table)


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


def collect(
    agent: Annotated[str, typer.Argument(metavar="AGENT", help="Whose decisions to store.")],
    opponent: Annotated[
        str, typer.Argument(metavar="OPPONENT", help="One agent, one for each other seat, weights, or self.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE.npz", help="The file to write.")],
    games: GamesOption = 10_000,
    rules: OptionalRules = None,
    players: PlayersOption = None,
    target: TargetOption = None,
    seed: SeedOption = 0,
    reward: Annotated[str, typer.Option(metavar="win|points", help="What the returns count.")] = "win",
    history: Annotated[
        int, whole_option("--history", help="Also store so many history tokens.", least=0, most=MAX_HISTORY)
    ] = 0,
    observation: Annotated[
        str | None, typer.Option(metavar="v0|v1", help="By default, the one that AGENT reads, or that the rules need.")
    ] = None,
    sample: Annotated[bool, typer.Option("--sample", help="AGENT draws its moves, if it is a policy.")] = False,
    force: ForceFlag = False,
) -> None:
    with games_progress() as show:
        agents: list[AgentLike] = [agent, *opponents_in(opponent)]
        table = choose_rules(rules, agents, "classic", **rule_overrides(players, target))
        contents: dict[str, Any] = {"reward": reward, "history": history, "observation": observation, "sample": sample}
        path = collection.collect(agent, opponent, table, games, seed, out=out, progress=show, force=force, **contents)
    with np.load(path) as stored, stored.zip.open("actions.npy") as actions:  # its header alone, since it may be huge
        np.lib.format.read_magic(actions)
        (decisions,), *_ = np.lib.format.read_array_header_1_0(actions)
    size = f"{path.stat().st_size / 1e6:,.1f} MB"
    print(f"Wrote {out}: {decisions:,} decisions from {games:,} games of {table.name}, {size}.")
