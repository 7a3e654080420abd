import json
from typing import Annotated

import typer

from crazy_eights.cli.options import OptionalGames, PlayersOption, RulesOption, SeedOption, TargetOption, load_rules
from crazy_eights.evaluation import match


def evaluate(
    agent: Annotated[str, typer.Argument(help="A name, a run folder, a policy file or file.py:Class.")],
    opponents: Annotated[list[str] | None, typer.Argument(help="One for all other seats, or one for each.")] = None,
    rules: RulesOption = "classic",
    players: PlayersOption = None,
    target: TargetOption = None,
    games: OptionalGames = None,
    seed: SeedOption = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Measure an agent against opponents, on the same deals from every seat."""
    result = match.evaluate(agent, opponents or "greedy", load_rules(rules, players, target), games, seed)
    print(json.dumps(result.to_dict()) if as_json else result)
