"""What a benchmark returns, and what a sweep's learner comes to by the same measure."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import Field

from crazy_eights.common.formats import BENCHMARK_VERSION
from crazy_eights.evaluation import aggregate
from crazy_eights.evaluation.aggregate import ProfilePoint, Stratum
from crazy_eights.evaluation.base_result import Result
from crazy_eights.evaluation.statistics import Estimate
from crazy_eights.evaluation.summary import Grid, Summary, percent


@dataclass(frozen=True)
class Outcome:
    """Of one run at one task."""

    run: str
    games: int
    win_rate: Estimate
    failure_rate: Estimate | None = None  # of a `TextAgent`


@dataclass(frozen=True)
class Task:
    """`score` is the mean over the runs."""

    name: str  # of its rules
    opponent: str
    partner: str | None
    fair_share: float
    score: float
    ci_low: float
    ci_high: float
    runs: Annotated[tuple[Outcome, ...], Field(min_length=1)]

    @classmethod
    def of(cls, name: str, opponent: str, partner: str | None, fair_share: float, runs: Iterable[Outcome]) -> "Task":
        runs = tuple(runs)
        mean = aggregate.mean([Stratum.of([[aggregate.normalised(each.win_rate, fair_share)] for each in runs])])
        return cls(name, opponent, partner, fair_share, mean.value, mean.ci_low, mean.ci_high, runs)

    @property
    def scores(self) -> list[Estimate]:
        return [aggregate.normalised(each.win_rate, self.fair_share) for each in self.runs]

    @property
    def win_rate(self) -> Estimate:
        ends = (self.score, self.ci_low, self.ci_high)
        return Estimate(*(self.fair_share + each * (1 - self.fair_share) for each in ends))


def strata_of(tasks: Iterable[Task]) -> list[Stratum]:
    by_runs = defaultdict(list)
    for task in tasks:
        by_runs[tuple(each.run for each in task.runs)].append(task.scores)
    return [Stratum.of([*zip(*scores, strict=True)]) for scores in by_runs.values()]


def in_figures(score: Estimate) -> str:
    return f"{score.value:z.3f} ({score.ci_low:z.3f} to {score.ci_high:z.3f})"


@dataclass(frozen=True, repr=False)
class Benchmark(Result):
    """One method on one suite. `score` is the interquartile mean of all its runs' scores at all tasks."""

    kind = "benchmark"
    version: ClassVar[int] = BENCHMARK_VERSION

    suite: str
    agent: str
    score: float
    ci_low: float
    ci_high: float
    mean: Estimate
    tasks: Annotated[tuple[Task, ...], Field(min_length=1)]
    profile: tuple[ProfilePoint, ...]
    seed: int | None = None
    split: str | None = None

    @classmethod
    def of(cls, suite: str, agent: str, tasks: Iterable[Task], **about: Any) -> "Benchmark":
        strata = strata_of(tasks := tuple(tasks))
        score, mean, profile = aggregate.interquartile_mean(strata), aggregate.mean(strata), aggregate.profile(strata)
        return cls(suite, agent, score.value, score.ci_low, score.ci_high, mean, tasks, profile, **about)

    @property
    def interquartile_mean(self) -> Estimate:
        return Estimate(self.score, self.ci_low, self.ci_high)

    @property
    def title(self) -> str:
        return f"{self.suite}{f' ({self.split})' if self.split else ''}, version {self.version}"

    def summary(self) -> Summary:
        (first, *_), partners = self.tasks, dict.fromkeys(task.partner for task in self.tasks)
        opponents, lines = dict.fromkeys(task.opponent for task in self.tasks), defaultdict[str, dict[str, str]](dict)
        for task in self.tasks:
            lines[task.name + f", with {task.partner or 'itself'}" * (len(partners) > 1)][task.opponent] = _cell(task)
        rows = [[name, *(cells.get(each, "") for each in opponents)] for name, cells in lines.items()]
        runs = "1 run" if len(first.runs) == 1 else f"{len(first.runs)} runs"
        notes = [f"A score is 0 for the fair share of wins, and 1 for all. The mean is {in_figures(self.mean)}."]
        for label, is_copy in (("With itself", True), ("With other partners", False)) if len(partners) > 1 else ():
            tasks = (task for task in self.tasks if (task.partner is None) == is_copy)
            notes.append(f"{label}: {in_figures(aggregate.interquartile_mean(strata_of(tasks)))}.")
        if rates := [each.failure_rate for task in self.tasks for each in task.runs if each.failure_rate]:
            notes.append(f"Its replies failed in {percent(aggregate.mean([Stratum.of([rates])]))} of its decisions.")
        return Summary(
            f"{self.agent} on {self.title}",
            f"{runs} at {len(self.tasks)} tasks, {first.runs[0].games:,} games each, seed {self.seed}, 95% intervals.",
            [Grid(["rules", *(f"score against {each}" for each in opponents)], rows)],
            f"The interquartile mean of the scores is {in_figures(self.interquartile_mean)}.",
            notes,
        )


def _cell(task: Task) -> str:
    return f"{task.score:z.3f} ±{max(task.score - task.ci_low, task.ci_high - task.score):.3f}"
