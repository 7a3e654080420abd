"""What `evaluate` and `tournament` share: options, the progress bar and the outputs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from crazy_eights.agents.spec import files_of
from crazy_eights.cli.options import file_ending_in, parser
from crazy_eights.common.files import write_atomic
from crazy_eights.common.outputs import CSV_RESULTS, JSON_RESULTS, REPORT_PAGE, check_output
from crazy_eights.evaluation.reports.spreadsheet import to_csv, to_rows
from crazy_eights.evaluation.results import AnyResult
from crazy_eights.evaluation.summary import show
from crazy_eights.evaluation.trial import Progress, read_precision

_PRECISION = parser(read_precision)
PrecisionOption = Annotated[
    float | None,
    typer.Option(metavar="MARGIN", parser=_PRECISION, help="Play until the interval is this close, such as 0.5%."),
]
SampleOption = Annotated[bool, typer.Option("--sample", help="Trained policies draw their moves.")]
CsvOption = Annotated[bool, typer.Option("--csv", help="Print CSV instead of tables.")]
_OUT = file_ending_in(".json", ".csv", ".html")
OutOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", parser=_OUT, help="Also write a .json, .csv or .html file. May be repeated."),
]


@contextmanager
def watched(as_json: bool, as_csv: bool) -> Iterator[Progress]:
    """Show progress on a terminal, and keep whatever agents print out of the result."""
    from rich import progress as bars
    from rich.console import Console

    if as_json and as_csv:
        raise ValueError("choose --json or --csv; --out writes further files")
    console = Console(stderr=True)
    columns = (bars.BarColumn(), bars.TextColumn("{task.completed:,} games"), bars.TimeRemainingColumn())
    bar = bars.Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with redirect_stdout(sys.stderr), bar:
        task = bar.add_task("", total=None)
        yield lambda played, planned: bar.update(task, completed=played, total=planned)


def check_outputs(out: list[Path] | None, kind: str, agents: list[str], force: bool) -> None:
    """For a result of this `kind`."""
    formats = {".json": JSON_RESULTS[kind], ".csv": CSV_RESULTS[kind], ".html": REPORT_PAGE}
    for path in out or ():
        check_output(path, formats[path.suffix.lower()], files_of(*agents), force)


def deliver(result: AnyResult, as_json: bool, as_csv: bool, out: list[Path] | None) -> None:
    if as_json:
        print(result.to_json())
    elif as_csv:
        print(to_csv(to_rows(result)), end="")
    else:
        show(result)
    for path in out or ():
        if path.suffix.lower() == ".json":
            result.save(path)
        elif path.suffix.lower() == ".csv":
            write_atomic(path, to_csv(to_rows(result)))
        else:
            from crazy_eights.evaluation.reports.page import report

            write_atomic(path, report([result]))
