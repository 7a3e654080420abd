"""`rules`: list the presets, and explain rules."""

from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from crazy_eights.cli.options import (
    ForceFlag,
    OptionalRules,
    PlayersOption,
    TargetOption,
    rule_overrides,
    warn_of_idle_options,
)
from crazy_eights.common.outputs import check_output
from crazy_eights.common.terminal import plain_console
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.explain import explain
from crazy_eights.envs.rules.presets import OTHER_NAMES, PRESETS, preset_file


def rules(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[RULES]", help="Presets joined by +, or a YAML file.")
    ] = None,
    flag: OptionalRules = None,
    players: PlayersOption = None,
    target: TargetOption = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write them as a rules file.")] = None,
    force: ForceFlag = False,
) -> None:
    if words and flag:
        raise ValueError("name the rules once, with or without --rules")
    source = " ".join(words) if words else flag
    if all(given is None for given in (source, players, target, save)):
        _show("Presets", {name: _describe(name) for name in PRESETS})
        print("\nJoin presets with +, and have them explained: crazy-eights rules online+draw_one --players 3")
        return
    chosen = Rules.load("classic" if source is None else source, **rule_overrides(players, target))
    warn_of_idle_options(chosen)
    if save:
        check_output(save, None, force=force)
        chosen.save(save)
    _show(chosen.name, explain(chosen))


def _describe(preset: str) -> str:
    others = "".join(f" Also called {other}." for other, name in OTHER_NAMES.items() if name == preset)
    return preset_file(preset)["description"] + others


def _show(title: str, rows: dict[str, str]) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(max_width=100)
    for row in rows.items():
        table.add_row(*row)
    console = plain_console()
    console.print(title, style="bold underline")
    console.print(table)
