"""What people wait for, in seconds, beside a released commit: the commands, an analysis, and a policy that wins 66%.

    python -m benchmarks.waiting [COMMIT] [--only WORDS]

The sides take turns. It needs git, an idle machine, and a quarter of an hour.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.speed import machine, table
from benchmarks.timing import FEWEST_ROUNDS, summary
from benchmarks.trees import CHECKOUT, LATEST_RELEASE, by_turns, side, tree_of

# Runs in either tree, and so uses only what both have. It answers each line with the seconds of that call.
SIDE = """
import json, math, sys, tempfile, time
import crazy_eights as ce
from results.analysis import some_position

def analysis(number):
    view, started = some_position(number), time.perf_counter()
    ce.analyse(view, seconds=60)
    return time.perf_counter() - started

def to_66_percent(seed):
    # After every twentieth of the run the policy is measured on new deals, off the clock. Most need only a glance.
    reached, looks, off_the_clock = math.inf, 0, 0.0

    def wins(agent, games):
        return ce.evaluate(agent, "greedy", "online", games, seed=8888 + 100 * seed + looks).win_rate

    def measure(run):
        nonlocal reached, looks, off_the_clock
        if run.status.progress >= min((looks + 1) / 20, 1):
            looks, started = looks + 1, time.perf_counter()
            if wins(run.agent, 30_000) >= 0.654 and wins(run.agent, 200_000) >= 0.66:
                reached = run.status.seconds - off_the_clock
                run.stop()
            off_the_clock += time.perf_counter() - started

    with tempfile.TemporaryDirectory() as out:
        ce.train(out=out, seed=seed, progress=False, callback=measure, evaluation={"final_opponents": None})
    return reached

ce.train(steps=70_000, out=tempfile.mkdtemp(), progress=False)
analysis(0)
for line in sys.stdin:
    print(json.dumps(eval(line)), flush=True)
"""

Turns = list[tuple[float, float]]  # the seconds now, and then


def seconds_of(tree: Path, is_cold: bool, words: str) -> float:
    """A whole process, in an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        variables = os.environ | {"PYTHONPATH": str(tree)} | ({"NUMBA_CACHE_DIR": folder} if is_cold else {})
        variables.pop("PYTHONDONTWRITEBYTECODE", None)
        command, started = [sys.executable, "-m", "crazy_eights", *words.split()], time.perf_counter()
        subprocess.run(command, cwd=folder, env=variables, capture_output=True, check=True)
        return time.perf_counter() - started


def command(words: str, released: Path, is_cold: bool = False) -> Turns:
    now, then = (partial(seconds_of, tree, is_cold) for tree in (CHECKOUT, released))
    warming = 0 if is_cold else 1
    return by_turns(now, then, [words] * (warming + FEWEST_ROUNDS))[warming:]


def calls(function: str, count: int, released: Path) -> Turns:
    with side(CHECKOUT, "-c", SIDE) as now, side(released, "-c", SIDE) as then:
        now("0"), then("0")  # until both have started
        return by_turns(now, then, [f"{function}({number})" for number in range(count)])


WORKS: dict[str, Callable[[Path], Turns]] = {
    "`--help`": partial(command, "--help"),
    "`evaluate greedy random --games 100`": partial(command, "evaluate greedy random --games 100"),
    "`export hard`": partial(command, "export hard --out bot"),
    "`train`, with an empty compile cache": partial(command, "train", is_cold=True),
    "the default recipe until it wins 66%, seeds 0 to 5": partial(calls, "to_66_percent", FEWEST_ROUNDS),
    "a position analysed to ±1 point": partial(calls, "analysis", 12),
}


def row_of(name: str, turns: Turns) -> list[str]:
    now, then = np.transpose(turns)
    seconds = [summary(each, "{:.3g}".format) for each in (now, then)]
    return [name, *seconds, f"{np.median(then) / np.median(now):.2f}x"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("commit", nargs="?", default=LATEST_RELEASE)
    parser.add_argument("--only", default="", help="the works whose names hold these words")
    given = parser.parse_args()
    print(f"{machine()}. Medians against {given.commit}, with 95% intervals.\n", flush=True)
    with tree_of(given.commit) as released:
        rows = [row_of(name, work(released)) for name, work in WORKS.items() if given.only in name]
    print(table(["seconds", "now", "released", "ratio of the medians"], rows))


if __name__ == "__main__":
    main()
