"""Text and progress for a terminal or a redirected stream, whose code page may lack some of our symbols."""

import codecs
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # rich is slow to import
    from rich.console import Console

SPELL_OUT = "crazy-eights-spell-out"  # for `errors=`
_AS_MOVES_ARE_TYPED = str.maketrans({"♣": "C", "♦": "D", "♥": "H", "♠": "S", "→": "->"})
_ESCAPE_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


def _spell_out(error: Any) -> tuple[str, int]:
    from anyascii import anyascii  # slow to import

    return anyascii(error.object[error.start : error.end].translate(_AS_MOVES_ARE_TYPED)), error.end


codecs.register_error(SPELL_OUT, _spell_out)


def printable(text: str) -> str:
    """`text` as standard output can take it: `8♥` becomes `8H` where there is no heart."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, SPELL_OUT).decode(encoding)


def on_one_line(message: object) -> str:
    """Without the colours and line breaks that other people's errors bring along."""
    text = _ESCAPE_CODE.sub("", str(message))
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def plain_console(stderr: bool = False) -> "Console":
    """One that shows names and paths as they are. Standard error is a log, so its lines are not broken."""
    from rich.console import Console

    return Console(stderr=stderr, soft_wrap=stderr, markup=False, highlight=False, emoji=False)


@contextmanager
def progress_bar(console: "Console") -> Iterator[Callable[[float, float, str], None]]:
    """Gives a function that takes the work done, the work planned and a caption. A log file gets no bar."""
    from rich import progress

    caption = progress.TextColumn("{task.description}", markup=False)
    times = (progress.TimeElapsedColumn(), "<", progress.TimeRemainingColumn())
    columns = (progress.BarColumn(), progress.TaskProgressColumn(), caption, *times)
    hidden = not (console.is_terminal or console.is_jupyter)
    with progress.Progress(
        *columns, console=console, transient=True, refresh_per_second=4, redirect_stdout=False, disable=hidden
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, planned, text: bar.update(task, completed=done, total=planned, description=text)
