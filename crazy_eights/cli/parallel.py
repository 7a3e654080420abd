"""Where a command's jobs run."""

from typing import Annotated

import typer

from crazy_eights.cli.options import whole_option
from crazy_eights.common.limits import MAX_WORKERS

WorkersOption = Annotated[int, whole_option("--workers", help="Local processes to use.", most=MAX_WORKERS)]
RayOption = Annotated[str | None, typer.Option("--ray", metavar="ADDRESS", help="Use this Ray cluster instead.")]
