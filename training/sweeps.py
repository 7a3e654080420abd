"""Trains a grid of runs, on this machine or on a cluster, and gathers their results."""

import io
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from crazy_eights.agents.digests import digests_of
from crazy_eights.agents.loading import load_agent, names_code
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.user_code import require_class
from crazy_eights.agents.user_code.snapshot import CodeSnapshot
from crazy_eights.common.files import PathLike, write_atomic
from crazy_eights.common.formats import SWEEP_VERSION
from crazy_eights.common.outputs import SWEEP
from crazy_eights.common.parsing import numbered
from crazy_eights.common.threads import usable_cores
from crazy_eights.envs.rules import Rules
from crazy_eights.evaluation import curves
from crazy_eights.evaluation.benchmark_results import Benchmark
from crazy_eights.evaluation.curves import SWEEP_FILE
from crazy_eights.evaluation.reports.curve_plots import plot_sweep
from crazy_eights.evaluation.reports.spreadsheet import to_csv, to_rows
from crazy_eights.jobs import JobFailed, run_jobs
from crazy_eights.training.launch import advance_run
from crazy_eights.training.recipes.recipe import ANY_GPU, Recipe
from crazy_eights.training.recipes.rule_grid import name_of_variations
from crazy_eights.training.recipes.sources import starting_policy
from crazy_eights.training.recipes.sweep_plan import PlannedRun, digest, plan_runs, read_sweep
from crazy_eights.training.runs import Run
from crazy_eights.training.runs.folder import Digests, RunFolder, require_empty, sole_writer, write_json

# A run on a cluster sends its folder back after this many checkpoints' time, so a lost node costs no more.
CHECKPOINTS_PER_JOB = 5


@dataclass
class Sweep:
    """What a sweep has found so far. It stands for its `sweep.json` wherever a path does."""

    path: Path
    planned: list[PlannedRun] = field(repr=False)
    runs: dict[str, Run] = field(default_factory=dict, repr=False)  # the finished ones, by name
    failed: dict[str, JobFailed] = field(default_factory=dict)
    changed: list[str] = field(default_factory=list)  # code and policies of which the folder has other runs too

    def __fspath__(self) -> str:
        return os.fspath(self.path / SWEEP_FILE)

    @property
    def plot(self) -> Path:
        return self.path / "curves.png"

    @property
    def csv(self) -> Path:
        return self.path / "scores.csv"

    @property
    def scores(self) -> dict[str, Benchmark]:
        """Each learner over all its rules and seeds, as `benchmark` would sum it up."""
        return curves.Sweep.load(self).benchmarks()

    def to_dict(self) -> dict[str, Any]:
        runs = [self._entry(plan, self.runs[plan.name]) for plan in self.planned if plan.name in self.runs]
        failed = [{"name": name, "reason": str(why), "details": why.details} for name, why in self.failed.items()]
        return {"version": SWEEP_VERSION, "kind": "sweep", "runs": runs, "failed": failed}

    def _entry(self, plan: PlannedRun, run: Run) -> dict[str, Any]:
        recipe, (trained_on, measured_on) = plan.recipe, self._labels
        place = {"algo": recipe.algo, "rules": trained_on[tuple(recipe.rules)], "seed": recipe.seed}
        settings = dict(plan.settings)
        if settings.get("evaluation.rules"):
            settings["evaluation.rules"] = measured_on[tuple(recipe.evaluation.rules or ())]
        found = {name: getattr(run, name) for name in ("steps", "seconds", "best_steps", "chosen_by", "curve", "final")}
        return {"name": plan.name, **place, "settings": settings, **found}

    @cached_property
    def _labels(self) -> tuple[dict[tuple[Rules, ...], str], ...]:
        recipes = [plan.recipe for plan in self.planned]
        return _labelled(each.rules for each in recipes), _labelled(each.evaluation.rules for each in recipes)


def _labelled(lists: Iterable[list[Rules] | None]) -> dict[tuple[Rules, ...], str]:
    """Rules that differ only in their effects have the same name, and get numbers."""
    names = {each: name_of_variations(each) for each in dict.fromkeys(tuple(each) for each in lists if each)}
    apart = (name_of_variations(each, (other for other in names if names[other] == names[each])) for each in names)
    return dict(zip(names, numbered(apart), strict=True))


def sweep(
    source: PathLike | Mapping[str, Any],
    out: PathLike,
    *,
    workers: int | None = None,
    ray: str | None = None,
    progress: Callable[[Sweep, str | None], None] | None = None,
) -> Sweep:
    """Train a grid of runs. It is a sweep file or the same as a mapping, and runs that `out` holds finished are kept.

    Broken runs resume, and a run that fails does not stop the others. By default there is a worker for each core.
    `progress` is called at the start, and then with the name of each run that ends.
    """
    path = Path(out).expanduser()
    first_defaults = any(RunFolder(each).has_first_defaults for each in path.glob("*/"))  # then all its runs are alike
    planned = plan_runs(read_sweep(source), first_defaults)
    digests = digests_of((name for plan in planned for name in plan.recipe.supplied_names), {})
    result = _placed(path, planned, digests)
    folders = {plan.name: RunFolder(result.path / plan.name) for plan in result.planned}
    if not (Path(result).is_file() and SWEEP.matches(Path(result))):
        require_empty(result.path)
    for plan in result.planned:
        folders[plan.name].check(plan.recipe, resume=True, digests={})
        if folders[plan.name].finished:
            result.runs[plan.name] = Run.load(folders[plan.name].path)
    waiting = [plan for plan in result.planned if plan.name not in result.runs]
    jobs = dict(_jobs(path, waiting, digests, travels=ray is not None))
    threads = max((plan.recipe.threads or 1 for plan in waiting), default=1)
    workers = workers or max(1, min(usable_cores() // threads, len(waiting)))

    def note(name: str | None) -> None:
        write_json(Path(result), result.to_dict())
        if progress:
            progress(result, name)

    with sole_writer(result.path):
        note(None)
        while waiting:
            if ray is not None:
                jobs = {plan.name: replace(jobs[plan.name], folder=folders[plan.name].files()) for plan in waiting}
            with closing(run_jobs(_train, [jobs[plan.name] for plan in waiting], workers=workers, ray=ray)) as outcomes:
                for index, files in outcomes:
                    name = waiting[index].name
                    if isinstance(files, JobFailed):
                        result.failed[name] = files
                    else:
                        folders[name].write_files(files)
                        if not folders[name].finished:
                            continue
                        result.runs[name] = Run.load(folders[name].path)
                    note(name)
            waiting = [plan for plan in waiting if plan.name not in result.runs | result.failed]
        if result.runs:
            picture = io.BytesIO()
            plot_sweep(result).savefig(picture, format="png", dpi=110)
            write_atomic(result.plot, picture.getvalue())
            if rows := [row for each in result.scores.values() for row in to_rows(each)]:
                write_atomic(result.csv, to_csv(rows))
    return result


def _placed(path: Path, planned: list[PlannedRun], digests: Digests) -> Sweep:
    """Changed code is another experiment. It gets folders of its own, and the earlier runs stay beside them."""
    result = Sweep(path, [])
    for plan in planned:
        name, own = plan.name, _digests_for(plan.recipe, digests)
        # A run of version 1 has no digests, so it may be of any code.
        while changed := [*own] if (folder := RunFolder(path / name)).has_first_defaults else folder.changed(own):
            result.changed += [each for each in changed if each not in result.changed]
            name += f"-{digest(own)}"
        result.planned.append(replace(plan, name=name))
    return result


def _digests_for(recipe: Recipe, digests: Digests) -> Digests:
    return {name: digests[name] for name in recipe.supplied_names if name in digests}


@dataclass(frozen=True)
class _Job:
    """A run with its folder's path or, for another machine, with all that it would have read from this one."""

    recipe: Recipe
    folder: Path | dict[str, bytes]
    code: Sequence[CodeSnapshot] = ()
    digests: Digests | None = None
    agents: dict[str, Agent] = field(default_factory=dict)
    start: Policy | None = None

    @property
    def needs_gpu(self) -> bool:
        return self.recipe.device.strip().lower().startswith(ANY_GPU)


def _jobs(path: Path, plans: list[PlannedRun], digests: Digests, travels: bool) -> Iterator[tuple[str, _Job]]:
    """Loading finds a wrong name before anything has trained. Code is read once, so that every run meets the same."""
    load, start_of, snapshot = cache(load_agent), cache(starting_policy), cache(CodeSnapshot.take)
    for plan in plans:
        recipe = plan.recipe
        agents = {name: load(name, 0) for name in recipe.agent_names}
        recipe.require_readable(agents)
        for name in recipe.code_names:
            require_class(name)
        code = [snapshot(name) for name in [*recipe.code_names, *filter(names_code, agents)]]
        start = start_of(recipe.start_from) if recipe.start_from else None
        job = _Job(recipe, (path / plan.name).resolve(), code, _digests_for(recipe, digests))
        sent = {name: each for name, each in agents.items() if not names_code(name)}
        yield plan.name, replace(job, agents=sent, start=start) if travels else job


def _train(job: _Job) -> dict[str, bytes]:
    """Train in a worker, and return the files that the caller does not have."""
    advance = partial(advance_run, job.recipe, resume=True, objects=job.agents, start=job.start, digests=job.digests)
    with ExitStack() as stack:
        for snapshot in job.code:
            stack.enter_context(snapshot.opened())
        if isinstance(job.folder, Path):
            advance(RunFolder(job.folder))
            return {}
        folder = RunFolder(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.write_files(job.folder)
        advance(folder, seconds=CHECKPOINTS_PER_JOB * job.recipe.checkpoint_seconds)
        return {name: content for name, content in folder.files().items() if content != job.folder.get(name)}
