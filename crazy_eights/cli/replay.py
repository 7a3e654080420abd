from pathlib import Path
from typing import Annotated

import typer

from crazy_eights.envs.record import Record
from crazy_eights.envs.render.transcript import transcript


def replay(
    file: Annotated[Path, typer.Argument(metavar="RECORD", help="A game record (JSON).")],
    step: Annotated[bool, typer.Option("--step", help="Wait for Enter after each move.")] = False,
) -> None:
    """Show a recorded game move by move, with every card open."""
    for passage in transcript(Record.load(file)):
        if step:
            input(passage)
        else:
            print(passage)
