from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from crazy_eights.agents.default_rules import choose_rules
from crazy_eights.agents.spec import files_of, read_agents
from crazy_eights.cli.measuring import (
    CsvOption,
    OutOption,
    PrecisionOption,
    SampleOption,
    check_outputs,
    deliver,
    watched,
)
from crazy_eights.cli.options import (
    ForceFlag,
    JsonFlag,
    OptionalGames,
    OptionalRules,
    PlayersOption,
    SeedOption,
    TargetOption,
    rule_overrides,
)
from crazy_eights.cli.parallel import RayOption, WorkersOption
from crazy_eights.common.files import write_atomic
from crazy_eights.common.outputs import DEALS, check_output
from crazy_eights.evaluation import match
from crazy_eights.evaluation import tournament as round_robin
from crazy_eights.evaluation.reports.spreadsheet import deal_rows, to_csv

_AGENT = "A built-in name, a run folder, a policy file, module:Class or file.py:Class."


def evaluate(
    agent: Annotated[str, typer.Argument(metavar="AGENT", help=_AGENT)],
    opponents: Annotated[
        list[str] | None,
        typer.Argument(metavar="[OPPONENT]...", help="One for all other seats (greedy by default), or one for each."),
    ] = None,
    rules: OptionalRules = None,
    players: PlayersOption = None,
    target: TargetOption = None,
    games: OptionalGames = None,
    precision: PrecisionOption = None,
    seed: SeedOption = 0,
    compare: Annotated[
        str | None, typer.Option(metavar="RIVAL", help="Also play this agent in its place, for a paired difference.")
    ] = None,
    sample: SampleOption = False,
    workers: WorkersOption = 1,
    ray: RayOption = None,
    as_json: JsonFlag = False,
    as_csv: CsvOption = False,
    out: OutOption = None,
    luck_adjusted: Annotated[
        bool, typer.Option("--luck-adjusted", help="Take the luck of the cards out, at milliseconds a hand.")
    ] = False,
    per_deal: Annotated[Path | None, typer.Option(metavar="FILE", help="Write each deal's result as CSV.")] = None,
    force: ForceFlag = False,
) -> None:
    """Measure an agent against opponents, on the same deals from every seat (10,000 games by default)."""
    others = _listed(opponents or ["greedy"])
    if players is None and len(others) > 1:
        players = 1 + len(others)
    agents = [agent, *([] if compare is None else [compare]), *others]
    check_outputs(out, "match" if compare is None else "comparison", agents, force)
    if per_deal:
        check_output(per_deal, DEALS, files_of(*agents), force)
        if per_deal.expanduser().resolve() in [path.expanduser().resolve() for path in out or ()]:
            raise ValueError(f"--out and --per-deal both name {per_deal}; give each a file of its own")
    chosen = choose_rules(rules, agents, "classic", **rule_overrides(players, target))
    measure = partial(match.evaluate, agent) if compare is None else partial(match.compare, agent, compare)
    measure = partial(measure, luck_adjusted=luck_adjusted, per_deal=per_deal is not None)
    with watched(as_json, as_csv) as progress:
        result = measure(
            others, chosen, games, seed, precision=precision, sample=sample, workers=workers, ray=ray, progress=progress
        )
    if per_deal:
        write_atomic(per_deal, to_csv(deal_rows(result)))
    deliver(result, as_json, as_csv, out)


def tournament(
    agents: Annotated[list[str], typer.Argument(metavar="AGENT...", help=f"Two or more. {_AGENT}")],
    rules: OptionalRules = None,
    players: PlayersOption = None,
    target: TargetOption = None,
    games: OptionalGames = None,
    precision: PrecisionOption = None,
    seed: SeedOption = 0,
    mixed: Annotated[bool, typer.Option("--mixed", help="Seat a different agent in every seat.")] = False,
    sample: SampleOption = False,
    workers: WorkersOption = 1,
    ray: RayOption = None,
    as_json: JsonFlag = False,
    as_csv: CsvOption = False,
    out: OutOption = None,
    force: ForceFlag = False,
) -> None:
    """Play a round robin, for a head-to-head matrix and ratings (10,000 games a table by default)."""
    agents = _listed(agents)
    check_outputs(out, "tournament", agents, force)
    chosen = choose_rules(rules, agents, "classic", **rule_overrides(players, target))
    with watched(as_json, as_csv) as progress:
        play = partial(round_robin.tournament, mixed=mixed, precision=precision, sample=sample)
        result = play(agents, chosen, games, seed, workers=workers, ray=ray, progress=progress)
    deliver(result, as_json, as_csv, out)


def _listed(words: list[str]) -> list[str]:
    """Agents may be separated by spaces, commas or both. A path keeps its commas."""
    return [agent for word in words for agent in read_agents(word)]
