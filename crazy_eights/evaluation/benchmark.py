"""Runs an agent, or several runs of one method, through a suite."""

import os
import warnings
from collections.abc import Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from crazy_eights.agents.default_rules import load_agents
from crazy_eights.agents.loading import AgentLike, names_code
from crazy_eights.agents.networks.policy import UntrainedRulesWarning
from crazy_eights.agents.protocol import Agent, agents_within, check_rules, name_of, trained_on
from crazy_eights.agents.spec import read_agents
from crazy_eights.agents.without_past import without_past
from crazy_eights.common.limits import MAX_RUNS, checked_count
from crazy_eights.common.parsing import numbered
from crazy_eights.common.seeds import Purpose, checked_seed, game_seeds
from crazy_eights.envs.rules.mixtures import is_held_out
from crazy_eights.evaluation.benchmark_results import Benchmark, Outcome, Task
from crazy_eights.evaluation.curves import SWEEP_FILE, Sweep
from crazy_eights.evaluation.match import evaluate
from crazy_eights.evaluation.suites import TEST, Suite, load_suite
from crazy_eights.evaluation.trial import Progress, checked_games


def benchmark(
    agent: AgentLike | Sequence[AgentLike],
    suite: str | Suite = "presets",
    *,
    split: str | None = None,
    games: int | None = None,
    seed: int | None = 0,
    sample: bool = False,
    threads: int | None = None,
    workers: int = 1,
    ray: str | None = None,
    progress: Progress | None = None,
) -> Benchmark:
    """Score an agent on a frozen suite. Several agents, or a sweep's runs, count as the seeds of one method.

    `split` is `train` or `validation` in place of `test`, for `unseen`. `games` replaces the suite's own number for
    each task, for a slow agent. The other arguments are those of `evaluate`.
    """
    suite, seed = suite if isinstance(suite, Suite) else load_suite(suite, split), checked_seed(seed)
    games, loaded = suite.games if games is None else checked_games(games), load_agents(runs := _runs_of(agent), sample)
    names, outcomes = numbered(map(name_of, loaded)), {task: list[Outcome]() for task in suite.tasks}
    # Each run has deals of its own at each task, so that all the noise is independent.
    seeds, played = game_seeds(seed, matches := len(runs) * len(outcomes), Purpose.BENCHMARK) >> 32, 0

    def report(now: int, _: int) -> None:
        if progress:
            progress(played * games + min(now, games), matches * games)

    play = partial(evaluate, games=games, sample=sample, threads=threads, workers=workers, ray=ray, progress=report)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UntrainedRulesWarning)  # to meet other rules is what a suite is for
        seated = [_seated(*each, suite) for each in zip(runs, loaded, strict=True)]
        for (name, player), (rules, partner, opponent) in product(zip(names, seated, strict=True), suite.tasks):
            match = play(player, opponent, suite.rules[rules], seed=int(seeds[played]), partner=partner)
            own, played = match.standings[0], played + 1
            outcomes[rules, partner, opponent].append(Outcome(name, match.games, own.win_rate, own.failure_rate))

    tasks = (
        Task.of(rules, opponent, partner, 1 / suite.rules[rules].sides, found)
        for (rules, partner, opponent), found in outcomes.items()
    )
    method = names[0] if len(names) == 1 else f"{names[0]} and {len(names) - 1} more"
    return Benchmark.of(suite.name, method, tasks, seed=seed, split=suite.split)


def _runs_of(given: Any) -> list[Any]:
    listed = read_agents(given) or [given] if isinstance(given, str) else given
    runs = [run for each in (listed if isinstance(listed, list | tuple) else [listed]) for run in _in_sweep(each)]
    checked_count(len(runs), "the number of runs", MAX_RUNS)
    return runs


def _in_sweep(source: Any) -> list[Any]:
    """The source itself, unless it is a sweep."""
    if not isinstance(source, str | os.PathLike):
        return [source]
    file = Path(source).expanduser() if Path(source).name == SWEEP_FILE else Path(source, SWEEP_FILE).expanduser()
    if not os.path.isfile(file):  # noqa: PTH113 (pathlib raises on a very long name)
        return [source]
    sweep = Sweep.load(file)
    if sum(map(len, sweep.groups().values())) != 1:
        raise ValueError(f"the runs of {os.fspath(source)} must differ only in their seeds; name those of one method")
    return [file.parent / run.name for run in sweep.runs]


def _seated(source: AgentLike, agent: Agent, suite: Suite) -> AgentLike:
    """What plays for it. One that does not fit the suite is refused now, before any game."""
    check_rules(agent, *suite.rules.values())
    met = [rules for each in agents_within(agent) for rules in trained_on(each) if is_held_out(rules)]
    if suite.split == TEST and met:
        message = f"{name_of(agent)} was trained on {met[0].name}, whose options the test split keeps for itself"
        warnings.warn(f"{message}, so this does not measure unseen rules", stacklevel=3)
    if suite.hides_past:
        return without_past(agent)
    # A class that is named is made afresh for each run of games, where an object has to be copied.
    return source if isinstance(source, str) and names_code(source) else agent
