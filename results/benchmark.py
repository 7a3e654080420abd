"""The benchmark's leaderboard and learning curves, and the gap between training and test rules.

python -m results.benchmark [BOT ...] [--suites NAME ...]

The runs go to `--runs`, and the same command carries on with them. With bots or suites named, it scores only those,
and keeps the other rows.
"""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import crazy_eights as ce
from crazy_eights.common.parsing import whole_number
from crazy_eights.evaluation import aggregate
from crazy_eights.evaluation.benchmark_results import Benchmark, strata_of
from crazy_eights.evaluation.curves import Curve
from crazy_eights.evaluation.reports.benchmark_plots import draw_profiles
from crazy_eights.evaluation.reports.curve_plots import draw_curves
from crazy_eights.evaluation.reports.plots import new_figure
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from crazy_eights.evaluation.suites import SUITES, load_suite
from examples.recurrent_network import RECIPE
from results.study import SEED, Row, options, read_rows, write_figure, write_rows

BOTS = ("uniform", "random", "greedy", "counter", "expert", "hard")
SIZES = (1, 10, 100)  # training rule sets
REFERENCE = "counter"  # whose score shows how much a rule set lets skill count

BRIEFLY = {"times": 5, "final_opponents": []}
MIXED = {
    "opponents": {"self": 2, "greedy": 1, "counter": 1},
    "evaluation": BRIEFLY | {"opponent": "greedy", "games": 10_000},
}
RECIPES: dict[str, Any] = {
    "presets": MIXED | {"rules": {"suite": "presets"}},
    "unseen": "unseen",
    "memory": {"forgetful": 1, "evaluation": BRIEFLY},
    "teams": MIXED | {"rules": {"suite": "teams"}},
}
# They read the observation `memory`, and so are for that suite alone.
EXAMPLES = {"recurrent PPO": True, "the same without its state": False}


class Study:
    def __init__(self, given: Any) -> None:
        self.given = given

    def trained(self, name: str, recipe: Any, **settings: Any) -> list[Path]:
        given, settings = self.given, {"steps": self.given.steps} | settings
        plan = {"recipe": recipe, "settings": settings, "grid": {"seeds": given.seeds}}
        sweep = ce.sweep(plan, given.runs / name.replace(" ", "-"), workers=given.workers)
        if sweep.failed:
            raise next(iter(sweep.failed.values()))
        return [sweep.runs[plan.name].path for plan in sweep.planned]

    def learners(self, suite: str) -> dict[str, list[Path]]:
        found = {algo: self.trained(f"{suite} {algo}", RECIPES[suite], algo=algo.lower()) for algo in ("PPO", "DQN")}
        for name, remembers in EXAMPLES.items() if suite == "memory" else ():
            found[name] = self.trained(name, RECIPE | {"evaluation": BRIEFLY}, **{"network.remembers": remembers})
        return found

    def scored(self, agents: Any, suite: Any) -> Benchmark:
        return ce.benchmark(agents, suite, games=self.given.games, seed=SEED)

    def row(self, suite: str, name: str, agents: Sequence[Any]) -> tuple[Row, Benchmark]:
        started, result = time.perf_counter(), self.scored(agents, suite)
        seconds = round((time.perf_counter() - started) / len(agents))
        against_greedy = result.tasks[0].win_rate if suite == "memory" else None
        row = {"suite": suite, "agent": name, "runs": len(agents), "seed": SEED, "games": result.tasks[0].runs[0].games}
        row |= interval_columns({"score": result.interquartile_mean, "against_greedy": against_greedy})
        return row | {"seconds": seconds}, result

    def gap(self, size: int) -> Row:
        """Both scores are less the reference's under the same rules, since some rules leave more room than others."""
        rules = {"suite": "unseen", "first": size}
        runs = self.learners("unseen")["PPO"] if size == 100 else self.trained(f"unseen {size}", "unseen", rules=rules)
        train, test = load_suite("unseen", "train"), load_suite("unseen")
        train = replace(train, rules=dict(islice(train.rules.items(), size)), games=max(train.games, 40_000 // size))
        on_train, on_test = (self.lead(runs, suite) for suite in (train, test))
        gap = aggregate.Stratum(on_train.scores - on_test.scores, (on_train.margins**2 + on_test.margins**2) ** 0.5)
        leads = {"train": on_train, "test": on_test, "gap": gap}
        return {"rule_sets": size, "runs": len(runs), "seed": SEED} | interval_columns(
            {name: aggregate.mean([each]) for name, each in leads.items()}
        )

    def lead(self, runs: list[Path], suite: Any) -> aggregate.Stratum:
        """Each run's mean over the tasks."""
        (own,), reference = strata_of(self.scored(runs, suite).tasks), self.scored([REFERENCE] * len(runs), suite)
        (theirs,) = strata_of(reference.tasks)
        margins = (own.margins**2 + theirs.margins**2).sum(1, keepdims=True) ** 0.5 / len(suite.tasks)
        return aggregate.Stratum((own.scores - theirs.scores).mean(1, keepdims=True), margins)


def figure_of(suite: str, results: Mapping[str, Benchmark], runs: Mapping[str, list[Path]]) -> Any:
    """The learning curves beside the performance profiles."""
    figure, names = new_figure(8, 3.4), [*runs, "expert"]
    curves, profiles = figure.subplots(1, 2)
    # On `memory`, the curves of the others would be measured with the past in view.
    for name in EXAMPLES if suite == "memory" else runs:
        draw_curves(curves, [*map(Curve.load, runs[name])], "steps", names.index(name))
    curves.set(title=suite, xlabel="decisions learned from", ylabel="win rate against greedy")
    lines = draw_profiles(profiles, dict(enumerate(results[name] for name in names)))
    figure.legend(lines, names, loc="outside upper center", ncols=len(names), frameon=False)
    return figure


def replace_rows(path: Path, rows: list[Row]) -> None:
    scored = {(row["suite"], row["agent"]) for row in rows}
    earlier = read_rows(path) if path.exists() else []
    write_rows(path, [row for row in earlier if (row["suite"], row["agent"]) not in scored] + rows)


def main(args: Sequence[str] | None = None) -> None:
    parser = options(__doc__, games=None)
    parser.add_argument("bots", nargs="*")
    parser.add_argument("--suites", nargs="+", choices=SUITES, default=SUITES)
    parser.add_argument("--runs", type=Path, default=Path("runs/benchmark"), help="the folder for the runs")
    parser.add_argument("--seeds", type=whole_number, default=5)
    parser.add_argument("--steps", type=whole_number, default=2_000_000, help="of each run (%(default)s)")
    study = Study(given := parser.parse_args(args))
    for suite in given.suites:
        runs, rows, results = {} if given.bots else study.learners(suite), [], {}
        for name, agents in ({bot: [bot] for bot in given.bots or BOTS} | runs).items():
            row, results[name] = study.row(suite, name, agents)
            rows.append(row)
        replace_rows(given.out / "benchmark.csv", rows)
        if runs:
            write_figure(given.out / f"benchmark_{suite}.png", figure_of(suite, results, runs))
        if runs and suite == "unseen":
            write_rows(given.out / "benchmark_gap.csv", [*map(study.gap, SIZES)])


if __name__ == "__main__":
    main()
