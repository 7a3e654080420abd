"""Learning curves: a run's `curve.json` and a sweep's `sweep.json`."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict

from crazy_eights.common.files import PathLike
from crazy_eights.common.formats import CURVE_VERSION, SWEEP_VERSION
from crazy_eights.evaluation.stored import Share, read_stored

CURVE_FILE, SWEEP_FILE = "curve.json", "sweep.json"


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


class Score(_Stored):
    """The headline of a match."""

    win_rate: Share
    ci_low: Share
    ci_high: Share
    games: int


class Point(Score):
    steps: int
    seconds: float


class Curve(_Stored):
    label: str
    opponent: str
    points: list[Point]

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """A run folder, or its `curve.json`."""
        return read_stored(_file(path, CURVE_FILE), {"curve": (cls, CURVE_VERSION)})

    def column(self, name: str) -> np.ndarray:
        return np.array([getattr(point, name) for point in self.points])


class Run(_Stored):
    name: str
    algo: str
    rules: Any
    seed: int
    settings: dict[str, Any] = {}
    curve: Curve
    final: dict[str, Score] = {}  # by opponent


class Sweep(_Stored):
    runs: list[Run]

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """A sweep's folder, or its `sweep.json`."""
        return read_stored(_file(path, SWEEP_FILE), {"sweep": (cls, SWEEP_VERSION)})

    def groups(self) -> dict[str, dict[str, list[Run]]]:
        """Runs that differ only in their seed, by rules and then by learner."""
        groups: dict[str, dict[str, list[Run]]] = defaultdict(lambda: defaultdict(list))
        for run in self.runs:
            peers = [other.settings for other in self.runs if other.algo == run.algo]
            varied = [
                f"{key}={_text(value)}"
                for key, value in run.settings.items()
                if any(peer.get(key) != value for peer in peers)
            ]
            groups[_text(run.rules)][" ".join([run.algo, *varied])].append(run)
        return {rules: dict(learners) for rules, learners in groups.items()}


def _file(path: PathLike, name: str) -> Path:
    path = Path(path).expanduser()
    return path / name if path.is_dir() else path


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
