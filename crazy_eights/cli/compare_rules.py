"""`compare-rules`: how rule sets differ in play."""

import re
from pathlib import Path
from typing import Annotated

import typer

from crazy_eights.cli.evaluate import CsvOption, SampleOption, check_outputs, deliver, games_progress
from crazy_eights.cli.options import (
    ForceFlag,
    JsonFlag,
    OptionalGames,
    PlayersOption,
    RayOption,
    SeedOption,
    TargetOption,
    ThreadsOption,
    WorkersOption,
    file_ending_in,
    rule_overrides,
    warn_of_idle_options,
)
from crazy_eights.common.files import replacing
from crazy_eights.common.outputs import PLOT, PLOT_TITLE, check_output
from crazy_eights.evaluation import rule_sets as measuring
from crazy_eights.evaluation.reports.rule_plots import plot_rule_sets
from crazy_eights.evaluation.rule_results import RuleComparison

PICTURES = (".png", ".svg")
_OUT = file_ending_in(".json", ".csv", ".html", *PICTURES)


def compare_rules(
    rule_sets: Annotated[list[str], typer.Argument(metavar="RULES...", help="Each is presets joined by +, or a file.")],
    players: PlayersOption = None,
    target: TargetOption = None,
    games: OptionalGames = None,
    seed: SeedOption = 0,
    agent: Annotated[str, typer.Option("--agent", metavar="AGENT", help="It plays in every seat.")] = "greedy",
    strong: Annotated[str, typer.Option(metavar="AGENT", help="Skill is its success against --weak.")] = "expert",
    weak: Annotated[str, typer.Option(metavar="AGENT", help="It has the other seats, or the other team.")] = "random",
    sample: SampleOption = False,
    threads: ThreadsOption = None,
    workers: WorkersOption = 1,
    ray: RayOption = None,
    as_json: JsonFlag = False,
    as_csv: CsvOption = False,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            parser=_OUT,
            help="Also write a .json, .csv or .html file, or the plot as .png or .svg. May be repeated.",
        ),
    ] = None,
    force: ForceFlag = False,
) -> None:
    pictures = [path for path in out or () if path.suffix.lower() in PICTURES]
    others = [path for path in out or () if path not in pictures]
    check_outputs(RuleComparison.kind, [agent, strong, weak], as_json, as_csv, others, force)
    for path in pictures:
        check_output(path, PLOT, force=force)
    rule_sets = re.sub(r"\0*\+\0*", "+", "\0".join(rule_sets)).split("\0")  # `online + sets` is three words
    with games_progress() as progress:
        result = measuring.compare_rules(
            rule_sets,
            games,
            seed,
            agent=agent,
            strong=strong,
            weak=weak,
            sample=sample,
            threads=threads,
            workers=workers,
            ray=ray,
            progress=progress,
            **rule_overrides(players, target),
        )
    warn_of_idle_options(*(each.rules for each in result.rule_sets))
    deliver(result, as_json, as_csv, others)
    for path in pictures:
        with replacing(path) as file:
            plot_rule_sets(result).savefig(file, format=path.suffix[1:].lower(), metadata={"Title": PLOT_TITLE})
