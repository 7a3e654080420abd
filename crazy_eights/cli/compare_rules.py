"""`compare-rules`: how rule sets differ in play."""

import re
from typing import Annotated

import typer

from crazy_eights.cli.evaluate import CsvOption, OutOrPlotOption, SampleOption, check_outputs, deliver, games_progress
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
    rule_overrides,
    warn_of_idle_options,
)
from crazy_eights.evaluation import rule_sets as measuring
from crazy_eights.evaluation.rule_results import RuleComparison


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
    out: OutOrPlotOption = None,
    force: ForceFlag = False,
) -> None:
    check_outputs(RuleComparison.kind, [agent, strong, weak], as_json, as_csv, out, force)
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
    deliver(result, as_json, as_csv, out)
