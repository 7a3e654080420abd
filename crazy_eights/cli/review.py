"""`review`: the loss of each decision in a game, or the win rate without luck over many."""

from pathlib import Path
from typing import Annotated, Any

import typer

from crazy_eights.analysis import review as reviewing
from crazy_eights.analysis.game_file import GameFile, holds_games
from crazy_eights.analysis.review_games import review_games
from crazy_eights.analysis.saved_games import read_games
from crazy_eights.cli.analyse import SECONDS_HELP, OpponentOption, PartnerOption, PolicyOption, progress_shown
from crazy_eights.cli.options import (
    ForceFlag,
    JsonFlag,
    SeedOption,
    ThreadsOption,
    file_ending_in,
    refuse_flags,
    whole_option,
)
from crazy_eights.common.files import write_atomic
from crazy_eights.common.limits import MAX_SAVED_GAMES
from crazy_eights.common.outputs import JSON_RESULTS, REVIEW_PAGE, check_output
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.envs.record import Record
from crazy_eights.evaluation.summary import show

_SECONDS_HELP = (
    f"{SECONDS_HELP} By default {reviewing.USUAL_SECONDS} s, or as long as one look at every decision takes."
)


def review(
    file: Annotated[
        Path,
        typer.Argument(metavar="GAME", help="A record, a seat's views, a typed game, or the page's file of all games."),
    ],
    game: Annotated[
        int | None, whole_option("--game", help="In a file of all games: just this one, from 1.", most=MAX_SAVED_GAMES)
    ] = None,
    seat: Annotated[int, whole_option("--seat", help="Whose play to review.", least=0, most=MAX_PLAYERS - 1)] = 0,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", parser=file_ending_in(".html", ".json"), help="Also write a .html page or a .json file."
        ),
    ] = None,
    names: Annotated[str | None, typer.Option(metavar="NAME,NAME", help="What to call each seat.")] = None,
    lenient: Annotated[bool, typer.Option("--lenient", help="Take a view's events as evidence only.")] = False,
    policy: PolicyOption = None,
    opponent: OpponentOption = None,
    partner: PartnerOption = None,
    precision: Annotated[str, typer.Option(metavar="MARGIN", help="Work until each loss is this close.")] = "1%",
    seconds: Annotated[str | None, typer.Option(metavar="TIME", help=_SECONDS_HELP)] = None,
    seed: SeedOption = 0,
    threads: ThreadsOption = None,
    as_json: JsonFlag = False,
    force: ForceFlag = False,
) -> None:
    source: GameFile | Record
    if not holds_games((source := GameFile.read(file)).content):
        refuse_flags({"--game": game}, "a single game")
    elif game is None:
        of_one = {"--out": out, "--names": names, "--opponent": opponent, "--partner": partner, "--seconds": seconds}
        changed = {"--precision": None if precision == "1%" else precision, "--lenient": lenient or None}
        refuse_flags({**of_one, **changed}, "many games; add --game N")
        with progress_shown("Reviewing", in_lines=True) as progress:
            standing = review_games(
                source, seat, policy=policy or "hard", seed=seed, threads=threads, progress=progress
            )
        return print(standing.to_json()) if as_json else show(standing)
    elif game > len(games := read_games(source)):
        raise ValueError(f"--game is {game}, but {file} has {len(games):,}")
    else:
        source = games[game - 1].record
    for path in out or ():
        check_output(path, JSON_RESULTS["review"] if path.suffix.lower() == ".json" else REVIEW_PAGE, [file], force)
    work: dict[str, Any] = {"precision": precision, "seconds": seconds, "seed": seed, "threads": threads}
    work |= {"names": names and [name.strip() for name in names.split(",")], "strict": not lenient}
    with progress_shown("Reviewing", in_lines=True) as progress:
        result = reviewing.review(
            source, seat, policy=policy, opponent=opponent, partner=partner, progress=progress, **work
        )
    for path in out or ():
        if path.suffix.lower() == ".json":
            result.save(path)
        else:
            from crazy_eights.analysis.page import review_page

            write_atomic(path, review_page(result))
    if as_json:
        print(result.to_json())
    else:
        show(result)
