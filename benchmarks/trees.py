"""Runs the same work in this checkout and in an earlier commit, each in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).parents[1]
LATEST_RELEASE = "914f667"

Side = Callable[[str], Any]  # sends a line, and returns the line of JSON that answers it


@contextmanager
def tree_of(commit: str) -> Iterator[Path]:
    archive = subprocess.run(["git", "archive", commit], cwd=CHECKOUT, capture_output=True)
    if archive.returncode:
        sys.exit(archive.stderr.decode().strip())
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "--extract"], input=archive.stdout, cwd=folder, check=True)
        yield Path(folder)


@contextmanager
def side(tree: Path, *arguments: str, **variables: str) -> Iterator[Side]:
    """Python with these arguments and environment variables, importing from this tree alone."""
    command, environment = [sys.executable, "-P", *arguments], os.environ | variables | {"PYTHONPATH": str(tree)}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=tree, env=environment, stdin=pipe, stdout=pipe, text=True) as process:

        def ask(line: str) -> Any:
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask


def by_turns(now: Side, then: Side, lines: Iterable[str]) -> list[tuple[Any, Any]]:
    """Both sides' answers to each line. Each goes first in every other round."""
    return [
        (now(line), then(line)) if number % 2 else (then(line), now(line))[::-1] for number, line in enumerate(lines)
    ]
