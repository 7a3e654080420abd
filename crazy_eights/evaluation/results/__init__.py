"""What evaluations return, and how to read it back."""

from typing import Any

from crazy_eights.common.files import PathLike
from crazy_eights.common.formats import RESULT_VERSION
from crazy_eights.evaluation.results.base import Result
from crazy_eights.evaluation.results.comparison import Comparison
from crazy_eights.evaluation.results.match import Match, Standing
from crazy_eights.evaluation.results.tournament import Tournament
from crazy_eights.evaluation.stored import read_stored

__all__ = ["RESULT_KINDS", "AnyResult", "Comparison", "Match", "Result", "Standing", "Tournament", "load_result"]

AnyResult = Match | Comparison | Tournament
RESULT_KINDS: dict[str, tuple[Any, int]] = {
    each.kind: (each, RESULT_VERSION) for each in (Match, Comparison, Tournament)
}


def load_result(path: PathLike) -> AnyResult:
    return read_stored(path, RESULT_KINDS)
