"""`benchmark` and `loss`: score an agent by a fixed protocol."""

from typing import Annotated

import typer

from crazy_eights.agents.default_rules import choose_rules
from crazy_eights.analysis.decision_loss import decision_loss
from crazy_eights.cli.evaluate import (
    AGENT_HELP,
    CsvOption,
    OutOrPlotOption,
    SampleOption,
    check_outputs,
    deliver,
    games_progress,
)
from crazy_eights.cli.options import (
    ForceFlag,
    JsonFlag,
    OptionalRules,
    PlayersOption,
    RayOption,
    SeedOption,
    ThreadsOption,
    WorkersOption,
    agents_in,
    rule_overrides,
    whole_option,
)
from crazy_eights.common.limits import MAX_GAMES, MAX_REVIEWED_DECISIONS
from crazy_eights.evaluation import benchmark as scoring
from crazy_eights.evaluation.suites import SUITES
from crazy_eights.evaluation.summary import show

_RUNS = f"{AGENT_HELP} Several, or a sweep's folder, are the seeds of one method."


def benchmark(
    agents: Annotated[list[str], typer.Argument(metavar="AGENT...", help=_RUNS)],
    suite: Annotated[str, typer.Option(metavar="NAME", help=f"One of {', '.join(SUITES)}.")] = "presets",
    split: Annotated[
        str | None, typer.Option(metavar="NAME", help="For unseen: train or validation, in place of test.")
    ] = None,
    games: Annotated[
        int | None, whole_option("--games", help="For each task, in place of the suite's own number.", most=MAX_GAMES)
    ] = None,
    seed: SeedOption = 0,
    sample: SampleOption = False,
    threads: ThreadsOption = None,
    workers: WorkersOption = 1,
    ray: RayOption = None,
    as_json: JsonFlag = False,
    as_csv: CsvOption = False,
    out: OutOrPlotOption = None,
    force: ForceFlag = False,
) -> None:
    check_outputs("benchmark", agents := agents_in(agents), as_json, as_csv, out, force)
    with games_progress() as progress:
        result = scoring.benchmark(
            agents,
            suite,
            split=split,
            games=games,
            seed=seed,
            sample=sample,
            threads=threads,
            workers=workers,
            ray=ray,
            progress=progress,
        )
    deliver(result, as_json, as_csv, out)


def loss(
    agent: Annotated[str, typer.Argument(metavar="AGENT", help=AGENT_HELP)],
    rules: OptionalRules = None,
    players: PlayersOption = None,
    decisions: Annotated[
        int, whole_option("--decisions", help="Positions to ask it about.", least=2, most=MAX_REVIEWED_DECISIONS)
    ] = 200,
    seed: SeedOption = 0,
    threads: ThreadsOption = None,
    as_json: JsonFlag = False,
) -> None:
    chosen = choose_rules(rules, [agent], "online", **rule_overrides(players))
    with games_progress("decisions") as progress:
        result = decision_loss(agent, chosen, decisions, seed, threads=threads, progress=progress)
    if as_json:
        print(result.to_json())
    else:
        show(result)
