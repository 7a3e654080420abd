from pathlib import Path
from typing import Annotated

import typer

from crazy_eights.cli.options import ForceFlag
from crazy_eights.common.files import write_atomic
from crazy_eights.common.outputs import REPORT_PAGE, check_output


def report(
    inputs: Annotated[
        list[Path], typer.Argument(metavar="INPUT...", help="Results saved as JSON, run folders and sweep folders.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The page to write.")] = Path("report.html"),
    title: Annotated[str, typer.Option(help="The page's heading.")] = "Crazy Eights results",
    force: ForceFlag = False,
) -> None:
    """Make one self-contained HTML page with heat maps, ratings and learning curves."""
    from crazy_eights.evaluation.reports import page as pages

    if out.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"--out should be a file that ends in .html, not {out}")
    check_output(out, REPORT_PAGE, inputs, force)
    write_atomic(out, pages.report(inputs, title))
    print(f"Wrote {out}")
