from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from crazy_eights.agents.default_rules import choose_rules
from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.tables.opponents import opponents_in
from crazy_eights.cli.measuring import watched
from crazy_eights.cli.options import (
    ForceFlag,
    GamesOption,
    OptionalRules,
    PlayersOption,
    SeedOption,
    TargetOption,
    rule_overrides,
    whole_option,
)
from crazy_eights.envs.tokens import MAX_HISTORY
from crazy_eights.training import collection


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
    sample: Annotated[bool, typer.Option("--sample", help="AGENT draws its moves, if it is a policy.")] = False,
    force: ForceFlag = False,
) -> None:
    """Store an agent's real decisions, with their returns and the hidden hands, as arrays."""
    with watched(as_json=False, as_csv=False) as show:
        agents: list[AgentLike] = [agent, *opponents_in(opponent)]
        table = choose_rules(rules, agents, "classic", **rule_overrides(players, target))
        path = collection.collect(
            agent,
            opponent,
            table,
            games,
            seed,
            out=out,
            reward=reward,
            history=history,
            sample=sample,
            progress=show,
            force=force,
        )
    with np.load(path) as stored, stored.zip.open("actions.npy") as actions:  # its header alone, since it may be huge
        np.lib.format.read_magic(actions)
        (decisions,), *_ = np.lib.format.read_array_header_1_0(actions)
    size = f"{path.stat().st_size / 1e6:,.1f} MB"
    print(f"Wrote {out}: {decisions:,} decisions from {games:,} games of {table.name}, {size}.")
