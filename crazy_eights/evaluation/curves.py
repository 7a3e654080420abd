"""Learning curves: a run's `curve.json` and a sweep's `sweep.json`."""

import itertools
import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from crazy_eights.common.files import PathLike
from crazy_eights.common.formats import CURVE_VERSION, SWEEP_VERSION
from crazy_eights.common.parsing import numbered
from crazy_eights.evaluation.benchmark_results import Benchmark, Outcome, Task, in_figures
from crazy_eights.evaluation.statistics import SHARE, Estimate, mean_of
from crazy_eights.evaluation.stored import read_stored
from crazy_eights.evaluation.summary import Grid

CURVE_FILE, SWEEP_FILE = "curve.json", "sweep.json"
Share = Annotated[float, Field(ge=0, le=1)]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


class Score(_Stored):
    """The headline of a match."""

    win_rate: Share
    ci_low: Share
    ci_high: Share
    games: int


def over_seeds(scores: Sequence[Score]) -> Estimate:
    """The mean win rate of several runs. A few seeds can agree by luck, so their games alone set a floor."""
    if len(scores) == 1:
        return Estimate(scores[0].win_rate, scores[0].ci_low, scores[0].ci_high)
    mean = mean_of([score.win_rate for score in scores])
    margin = max(mean.margin, math.hypot(*((score.ci_high - score.ci_low) / 2 for score in scores)) / len(scores))
    return Estimate(mean.value, mean.value - margin, mean.value + margin).within(SHARE)


class Point(Score):
    steps: int
    seconds: float
    exploitability: Share | None = None
    likeliest_exploitability: Share | None = None


class Curve(_Stored):
    """A learning curve."""

    label: str
    opponent: str
    points: list[Point]
    fair_share: Share | None = None  # earlier files lack it

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """A run folder, or its `curve.json`."""
        return read_stored(_file(path, CURVE_FILE), {"curve": (cls, CURVE_VERSION)})

    @property
    def has_exploitability(self) -> bool:
        return bool(self.points) and all(point.exploitability is not None for point in self.points)

    def column(self, name: str) -> np.ndarray:
        return np.array([getattr(point, name) for point in self.points])


def told_apart(curves: Sequence[Curve], sources: Sequence[Curve | PathLike]) -> list[Curve]:
    """The curves, each with a label of its own. Runs of one recipe get their folders' names, or else numbers."""
    labels = [curve.label for curve in curves]
    for label in {label for label in labels if labels.count(label) > 1}:
        places = [place for place, curve in enumerate(curves) if curve.label == label]
        for place, folder in zip(places, _unique_path_ends([sources[place] for place in places]), strict=True):
            labels[place] += f" ({folder})" if folder else ""
    return [curve.model_copy(update={"label": label}) for curve, label in zip(curves, numbered(labels), strict=True)]


def _unique_path_ends(sources: Sequence[Curve | PathLike]) -> list[str]:
    """The end of each one's path, as much as it takes to tell them apart."""
    files = [Path() if isinstance(each, Curve) else _file(each, CURVE_FILE).absolute() for each in sources]
    paths = [file.parent.parts if file.name == CURVE_FILE else file.parts for file in files]
    length = next(length for length in itertools.count(1) if len({path[-length:] for path in paths}) == len(set(paths)))
    return ["/".join(path[-length:]) for path in paths]


class Run(_Stored):
    name: str
    algo: str
    rules: Any
    seed: int
    settings: dict[str, Any] = {}
    curve: Curve
    final: dict[str, Score] = {}  # the best policy's, by opponent
    best_steps: int | None = None


def best_steps(runs: Sequence[Run]) -> str:
    """The steps at which the runs had their best policies, such as `900,000 to 1,000,000`."""
    steps = sorted({run.best_steps for run in runs if run.best_steps is not None})
    ends = steps if len(steps) < 2 else [steps[0], steps[-1]]
    return " to ".join(f"{each:,}" for each in ends)


def score_grid(results: Mapping[str, Benchmark], heading: str = "learner") -> Grid:
    rows = []
    for name, each in results.items():
        opponents = ", ".join(dict.fromkeys(task.opponent for task in each.tasks))
        rows.append([name, opponents, in_figures(each.interquartile_mean), in_figures(each.mean)])
    return Grid([heading, "against", "interquartile mean of its scores", "mean"], rows)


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

    def benchmarks(self) -> dict[str, Benchmark]:
        """By learner, with a task for each of the rules: against the curve's opponent, if that had a final match."""
        tasks = defaultdict(list)
        for rules, learners in self.groups().items():
            for learner, runs in learners.items():
                curve, met = runs[0].curve, [name for name in runs[0].final if all(name in run.final for run in runs)]
                opponents = [curve.opponent] if curve.opponent in met else met
                for opponent in opponents if curve.fair_share else ():
                    scores = ((run.name, run.final[opponent]) for run in runs)
                    outcomes = (Outcome(name, score.games, over_seeds([score])) for name, score in scores)
                    tasks[learner].append(Task.of(rules, opponent, None, curve.fair_share or 0, outcomes))
        return {learner: Benchmark.of("sweep", learner, own) for learner, own in tasks.items()}


def _file(path: PathLike, name: str) -> Path:
    path = Path(path).expanduser()
    return path / name if path.is_dir() else path


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
