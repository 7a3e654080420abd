"""The one rule for the files that commands write: only an earlier output of the same kind is replaced."""

import os
import re
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from crazy_eights.common.files import PathLike

HEAD_BYTES = 100_000  # enough for any header, with its rules


@dataclass(frozen=True)
class Kind:
    name: str  # it completes "the file is not ..."
    matches: Callable[[Path], bool]


def _starting_with(name: str, pattern: str) -> Kind:
    def matches(path: Path) -> bool:
        with path.open("rb") as file:
            return bool(re.match(pattern.encode(), file.read(HEAD_BYTES), re.DOTALL))

    return Kind(name, matches)


_JSON = r'\{"version": \d+, "kind": '
_CSV = r"version,rules,players,seed,games,table,[\w,]*"
_HTML = r'<!doctype html>\n.*?href="data:,">\n<title>[^<]*</title>\n<style>[^<]*</style>\n<h1>[^<]*</h1>\n'
_STRATEGY = r'.{8}\{"__metadata__":\{"crazy_eights_solution":.*?"iterations\\": '

# Both are by a result's `kind`.
JSON_RESULTS = {
    kind: _starting_with(f"a saved {kind.replace('_', ' ')}", f'{_JSON}"{kind}"')
    for kind in ("match", "comparison", "tournament", "rule_comparison", "benchmark", "review")
}
CSV_RESULTS = {
    kind: _starting_with(f"the CSV of a {kind}", rf"{_CSV}{last_measure}_high\r?\n")
    for kind, last_measure in (("match", "win_rate"), ("comparison", "points_difference"), ("tournament", "rating"))
}
CSV_RESULTS["rule_comparison"] = _starting_with("the CSV of a rule comparison", r"version,name,[\w,]*skill_high\r?\n")
CSV_RESULTS["benchmark"] = _starting_with("the CSV of a benchmark", r"version,suite,[\w,]*score_high[\w,]*\r?\n")
PLOT_SUBJECTS = {"rule_comparison": "rule sets", "benchmark": "performance profiles"}
PLOTS = {
    kind: _starting_with(f"a plot of {subject}", rf"(.PNG|<\?xml).*?[Tt]itle.Crazy Eights {subject}")
    for kind, subject in PLOT_SUBJECTS.items()
}
SWEEP = _starting_with("a sweep", r'\{\s*"version": \d+,\s*"kind": "sweep"')
DEALS = _starting_with("the CSV of a match's deals", r"version,agent,deal,seed,[\w,]*,hands[\w,]*\r?\n")
REPORT_PAGE = _starting_with("a report", f"{_HTML}<section>")
REVIEW_PAGE = _starting_with("the page of a review", f'{_HTML}<p class="(quiet|conclusion)">')
EQUILIBRIUM = _starting_with("a solution", f"{_STRATEGY}[1-9]")
BEST_RESPONSE = _starting_with("a best response", f"{_STRATEGY}0")
DECISIONS = _starting_with("a file of collected decisions", r"PK.{28}version\.npy.*?rules\.npy.*?opponents\.npy")


def check_output(
    out: PathLike,
    kind: Kind | None,
    inputs: Iterable[PathLike] = (),
    force: bool = False,
    advice: str = "choose another name",
) -> None:
    """Before the work, refuse a file that cannot be written, or without `force` one whose content would be lost.

    What a person writes or plays, such as a rules file or a game record, cannot be made again and has no `kind`.
    """
    path = Path(out).expanduser()
    _require_writable(path)
    if force or not path.exists():
        return
    remedy = f"{advice}, or add --force"
    if any(os.path.exists(each) and path.samefile(each) for each in map(os.path.expanduser, inputs)):  # noqa: PTH110 (pathlib raises on a very long name)
        raise ValueError(f"{out} is an input and would be lost; {remedy}")
    if path.stat().st_size and not (kind and kind.matches(path)):
        raise ValueError(f"{out} already exists{f' and is not {kind.name}' if kind else ''}; {remedy}")


def _require_writable(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise ValueError(f"cannot write {path}: it is a folder or a device, not a file")
    nearest = next(folder for folder in Path(os.path.realpath(path)).parents if folder.exists())
    if not nearest.is_dir():
        raise ValueError(f"cannot write {path}: {nearest} is a file, not a folder")
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror}") from None
