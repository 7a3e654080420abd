"""`play` and `replay`: a game at the terminal, and a recorded one."""

import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, get_args

import typer

from crazy_eights.agents.default_rules import choose_rules
from crazy_eights.agents.loading import built_in_name, load_agent
from crazy_eights.agents.protocol import check_rules, trained_on
from crazy_eights.agents.tables.opponents import other_seats
from crazy_eights.cli.options import (
    ForceFlag,
    OptionalRules,
    OptionalSeed,
    PlayersOption,
    TargetOption,
    agents_in,
    refuse_flags,
    rule_overrides,
    whole_option,
)
from crazy_eights.cli.terminal_table import TerminalTable
from crazy_eights.common.outputs import check_output
from crazy_eights.common.parsing import normalise
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.envs.game import Game
from crazy_eights.envs.record import BotLevel, Record
from crazy_eights.envs.render.text import transcript
from crazy_eights.evaluation.luck import luck_of
from crazy_eights.evaluation.match import table_for


def play(
    opponents: Annotated[
        list[str] | None,
        typer.Argument(
            help="One agent for all other seats, partners too, or one for each. By default expert; with --web, hard."
        ),
    ] = None,
    rules: OptionalRules = None,
    players: PlayersOption = None,
    target: TargetOption = None,
    seed: OptionalSeed = None,
    hint: Annotated[
        str, typer.Option(metavar="AGENT", help="Who gives the hints. Only search gives values and a reason.")
    ] = "search",
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the game's record in a new file.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Carry on from a record, and update it.")] = None,
    web: Annotated[bool, typer.Option("--web", help="Play a trained policy in the browser instead.")] = False,
    port: Annotated[int | None, whole_option("--port", help="For --web (8000).", least=0, most=65535)] = None,
    force: ForceFlag = False,
) -> None:
    names = agents_in(opponents or [])
    setup = {"--rules": rules, "--players": players, "--target": target, "--seed": seed}
    if web:
        from crazy_eights.export.serve import serve

        refuse_flags({**setup, "--save": save, "--resume": resume}, "--web: the page has its own settings")
        if len(names) > 1:
            raise ValueError("--web takes one agent, which plays every other seat")
        return serve(names[0] if names else "hard", 8000 if port is None else port)
    refuse_flags({"--port": port}, "the terminal: add --web")

    names, called = names or ["expert"], None
    if resume:
        refuse_flags(setup, "--resume: the record decides it")
        game, called = (record := Record.load(resume)).replay(), record.names
    else:
        players = players or table_for(len(names), rules, names).get("players")
        # An opponent for any rules is met in the first game of its training.
        usual = rules or next(iter(trained_on(load_agent(names[0], 0))), "classic")
        game = Game(choose_rules(rules, [*names, hint], usual, **rule_overrides(players, target)), seed)
    if kept := save or resume:
        check_output(kept, None, force=force or kept == resume, advice="carry on with --resume, choose another name")
    built_in = map(built_in_name, other_seats(names, names[0], game.rules))
    levels = [None, *(name if name in get_args(BotLevel) else None for name in built_in)]
    record_of = partial(Record.of, names=called, levels=levels if any(levels) else None)
    _play_and_keep(_seat(game, names, hint), kept, record_of)


def _seat(game: Game, names: list[str], hint: str) -> TerminalTable:
    sources = [None if normalise(hint) == "search" else hint, *other_seats(names, names[0], game.rules)]
    seeds = game_seeds(game.seed, len(sources), Purpose.TERMINAL_AGENTS).tolist()
    agents = [None if source is None else load_agent(source, seed) for source, seed in zip(sources, seeds, strict=True)]
    for agent in agents:
        check_rules(agent, game.rules)
    return TerminalTable(game, agents)


def _play_and_keep(table: TerminalTable, path: Path | None, record_of: Callable[[Game], Record]) -> None:
    """A game that stops early, for whatever reason, is saved even if nobody asked."""
    game = table.game
    try:
        for _ in table.turns():
            if path:
                record_of(game).save(path)
    finally:
        if not path and table.moved and not game.done:
            handle, name = tempfile.mkstemp(".json", "crazy-eights-game-")
            os.close(handle)
            path = Path(name)
        if path:
            record_of(game).save(path)
            sequel = "`crazy-eights replay` shows it" if game.done else "give it to --resume to carry on"
            print(f"\nSaved as {path}; {sequel}.")


def replay(
    file: Annotated[Path, typer.Argument(metavar="RECORD", help="A game record (JSON).")],
    step: Annotated[bool, typer.Option("--step", help="Wait for Enter after each move.")] = False,
    luck_adjusted: Annotated[
        bool, typer.Option("--luck-adjusted", help="End with each seat's result less the luck of the cards.")
    ] = False,
) -> None:
    record = Record.load(file)
    luck = luck_of(record) if luck_adjusted else None
    for passage in transcript(record):
        if step:
            input(passage)
        else:
            print(passage)
    for seat, figures in enumerate(zip(luck.results, luck.luck, luck.adjusted, strict=True) if luck else ()):
        print("seat {} won {:.0%}, with luck of {:+.1%}, which leaves {:.1%}".format(seat, *figures))
