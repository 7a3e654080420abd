"""One self-contained HTML page of results and learning curves."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from crazy_eights.common.files import PathLike
from crazy_eights.common.formats import CURVE_VERSION, SWEEP_VERSION
from crazy_eights.common.limits import MAX_REPORT_INPUTS
from crazy_eights.common.parsing import numbered
from crazy_eights.evaluation.base_result import Result
from crazy_eights.evaluation.benchmark_results import Benchmark
from crazy_eights.evaluation.curves import (
    CURVE_FILE,
    SWEEP_FILE,
    Curve,
    Run,
    Sweep,
    best_steps,
    over_seeds,
    score_grid,
    told_apart,
)
from crazy_eights.evaluation.reports.benchmark_plots import plot_profiles
from crazy_eights.evaluation.reports.curve_plots import plot_curves, plot_exploitability, plot_sweep
from crazy_eights.evaluation.reports.html import render
from crazy_eights.evaluation.reports.plots import plot_head_to_head, plot_ratings
from crazy_eights.evaluation.reports.rule_plots import plot_rule_sets
from crazy_eights.evaluation.results import RESULT_KINDS, AnyResult, Tournament
from crazy_eights.evaluation.rule_results import RuleComparison
from crazy_eights.evaluation.stored import read_stored
from crazy_eights.evaluation.summary import Grid, Summary, fair_share_note, percent

Subject = AnyResult | Curve | Sweep
Picture = tuple[Callable[..., Any], object, str]  # a plot, its subject and a description
Section = tuple[Summary, list[list[Picture]]]

_KINDS = RESULT_KINDS | {"curve": (Curve, CURVE_VERSION), "sweep": (Sweep, SWEEP_VERSION)}


def report(inputs: Iterable[Subject | PathLike], title: str = "Crazy Eights results") -> str:
    """The page for results, run folders and sweeps, given as objects or paths. Runs share one plot."""
    given: list[Any] = [inputs] if isinstance(inputs, str | Path | Result) else list(inputs)
    if not 1 <= len(given) <= MAX_REPORT_INPUTS:
        raise ValueError(f"a report takes 1 to {MAX_REPORT_INPUTS} inputs, not {len(given):,}")
    subjects: list[Any] = [each if isinstance(each, Result | Curve | Sweep) else _load(each) for each in given]
    sections = [_result(each) for each in subjects if not isinstance(each, Curve | Sweep)]
    sections += _leaderboards([each for each in subjects if isinstance(each, Benchmark)])
    if runs := [place for place, each in enumerate(subjects) if isinstance(each, Curve)]:
        sections.append(_curves(told_apart([subjects[run] for run in runs], [given[run] for run in runs])))
    sections += [_sweep(each) for each in subjects if isinstance(each, Sweep)]
    return render(Path(__file__).with_name("report.html"), title=title, sections=sections)


def _load(source: PathLike) -> Subject:
    path = Path(source).expanduser()
    if path.is_dir():
        if not (found := [path / name for name in (SWEEP_FILE, CURVE_FILE) if (path / name).is_file()]):
            raise ValueError(f"{source} holds no {CURVE_FILE} or {SWEEP_FILE}; name a run, a sweep or a result's file")
        path = found[0]
    return read_stored(path, _KINDS)


def _result(result: AnyResult) -> Section:
    if isinstance(result, Benchmark):
        return result.summary(), [[(plot_profiles, result, "The share of scores above each threshold")]]
    if isinstance(result, RuleComparison):
        return result.summary(), [[(plot_rule_sets, result, "Win rates, skill and lengths under each rule set")]]
    pictures: list[Picture] = [
        (plot_head_to_head, result, "Heat map of head-to-head win rates"),
        (plot_ratings, result, "Ratings with their intervals"),
    ]
    return result.summary(), [pictures] if isinstance(result, Tournament) else []


def _leaderboards(results: list[Benchmark]) -> Iterator[Section]:
    """For each suite that has several results."""
    for title in dict.fromkeys(each.title for each in results):
        ranked = sorted((each for each in results if each.title == title), key=lambda each: -each.score)
        if len(named := dict(zip(numbered(each.agent for each in ranked), ranked, strict=True))) > 1:
            summary = Summary(f"All on {title}", "Intervals and bands are 95%.", [score_grid(named, "agent")], "")
            yield summary, [[(plot_profiles, named, "The share of each agent's scores above each threshold")]]


def _curves(curves: list[Curve]) -> Section:
    rows = [
        [curve.label, curve.opponent, f"{last.steps:,}", f"{last.seconds:,.0f}", _score(curve), f"{last.games:,}"]
        for curve in curves
        for last in curve.points[-1:]
    ]
    grid = Grid(["run", "opponent", "decisions", "seconds", "last win rate", "games"], rows)
    method = "Every point of a curve plays the same deals, which training never sees; bands are 95% intervals."
    picture, learners = (plot_curves, curves, "Win rate over training"), {curve.label: [curve] for curve in curves}
    return Summary("Learning curves", method, [grid], ""), [[picture], *_exploitability(learners)]


def _sweep(sweep: Sweep) -> Section:
    opponents = list(dict.fromkeys(opponent for run in sweep.runs for opponent in run.final))
    grid = Grid(["rules", "learner", "seeds", "best at step", *(f"against {each}" for each in opponents)], [])
    curves = {}
    for rules, learners in sweep.groups().items():
        for learner, runs in learners.items():
            scores = [_over_seeds(runs, opponent) for opponent in opponents]
            table = rules + fair_share_note(runs[0].curve.fair_share)
            grid.rows.append([table, learner, str(len(runs)), best_steps(runs), *scores])
            curves[f"{learner} on {rules}"] = [run.curve for run in runs]
    method = (
        "Thin lines are seeds and bold lines their mean. The table gives the win rates of each run's best policy, "
        "with 95% intervals: over the training seeds where there are several, and over the deals where there is one."
    )
    picture = plot_sweep, sweep, "Win rate over training, for each of the rules"
    grids = [grid, *([score_grid(results)] if (results := sweep.benchmarks()) else [])]
    return Summary(f"Sweep of {len(sweep.runs)} runs", method, grids, ""), [[picture], *_exploitability(curves)]


def _exploitability(learners: dict[str, list[Curve]]) -> list[list[Picture]]:
    measured = {name: curves for name, curves in learners.items() if all(each.has_exploitability for each in curves)}
    return [[(plot_exploitability, measured, "Exact exploitability over training")]] if measured else []


def _over_seeds(runs: list[Run], opponent: str) -> str:
    scores = [run.final[opponent] for run in runs if opponent in run.final]
    return percent(over_seeds(scores)) if scores else ""


def _score(curve: Curve) -> str:
    return percent(over_seeds(curve.points[-1:])) + fair_share_note(curve.fair_share)
