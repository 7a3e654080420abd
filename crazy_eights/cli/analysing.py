"""What `analyse` and `review` share: options, and showing how far the work is."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Annotated

import typer

from crazy_eights.analysis.values import Progress
from crazy_eights.cli.options import whole_option
from crazy_eights.common.limits import MAX_THREADS

PolicyOption = Annotated[
    str | None,
    typer.Option(metavar="AGENT", help="Who plays on: hard, or expert where a part of the deck is left out."),
]
OpponentOption = Annotated[
    str | None,
    typer.Option(
        "--opponent", "--against", metavar="AGENTS", help="Who holds the other seats, if known: one, or one for each."
    ),
]
SecondsOption = Annotated[str, typer.Option(metavar="TIME", help="Stop after this long in any case.")]
ThreadsOption = Annotated[int | None, whole_option("--threads", help="By default, every core.", most=MAX_THREADS)]


@contextmanager
def shown_progress(task: str, in_lines: bool = False) -> Iterator[Progress]:
    """A bar on a terminal, and elsewhere perhaps a line for each quarter. What agents print stays out of the result."""
    from rich import progress as bars
    from rich.console import Console

    console, quarters = Console(stderr=True), 0
    columns = (bars.TextColumn(task), bars.BarColumn(), bars.TaskProgressColumn(), bars.TimeElapsedColumn())
    bar = bars.Progress(*columns, console=console, transient=True, disable=not console.is_terminal)

    def show(share: float) -> None:
        nonlocal quarters
        bar.update(line, completed=share)
        if in_lines and not console.is_terminal and quarters < (quarters := int(4 * share)):
            print(f"{task}: {share:.0%}", file=sys.stderr)

    with redirect_stdout(sys.stderr), bar:
        line = bar.add_task("", total=1)
        yield show
