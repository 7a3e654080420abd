from pathlib import Path
from typing import Annotated

import typer

from crazy_eights.envs.record import Record
from crazy_eights.envs.render.transcript import transcript
from crazy_eights.evaluation.luck import luck_of


def replay(
    file: Annotated[Path, typer.Argument(metavar="RECORD", help="A game record (JSON).")],
    step: Annotated[bool, typer.Option("--step", help="Wait for Enter after each move.")] = False,
    luck_adjusted: Annotated[
        bool, typer.Option("--luck-adjusted", help="End with each seat's result less the luck of the cards.")
    ] = False,
) -> None:
    """Show a recorded game move by move, with every card open."""
    record = Record.load(file)
    luck = luck_of(record) if luck_adjusted else None
    for passage in transcript(record):
        if step:
            input(passage)
        else:
            print(passage)
    for seat, figures in enumerate(zip(luck.results, luck.luck, luck.adjusted, strict=True) if luck else ()):
        print("seat {} won {:.0%}, with luck of {:+.1%}, which leaves {:.1%}".format(seat, *figures))
