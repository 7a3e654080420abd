"""The speed of training and of trained policies, as ratios to a released commit's.

    python -m benchmarks.network [COMMIT] [--only ppo dqn self-play policy]

Each side runs in a process of its own, and they take turns. It needs git, and an idle machine for half an hour.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import ttest_1samp

from benchmarks.speed import machine, table
from benchmarks.timing import FEWEST_ROUNDS
from benchmarks.trees import CHECKOUT, FIRST_RELEASE, by_turns, side, tree_of

WORK = str(Path(__file__).with_name("network_work.py"))
SEEDS = range(5)
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")

Pairs = Sequence[tuple[Any, Any]]  # now, and then


def measure(released: Path, warm_up: str, lines: list[str], **variables: str) -> Pairs:
    with side(CHECKOUT, WORK, **variables) as now, side(released, WORK, **variables) as then:
        return by_turns(now, then, [warm_up, *lines])[1:]


def mean_of(values: np.ndarray, show: Callable[[float], str]) -> str:
    """With its 95% interval, by Student's t."""
    low, high = ttest_1samp(values, 0).confidence_interval()
    return f"{show(values.mean())} ({show(low)} to {show(high)})"


def speed_row(name: str, pairs: Pairs, in_seconds: bool = False) -> list[str]:
    """Each side's median, and the geometric mean of the rounds' ratios."""
    now, then = np.transpose(pairs)
    medians = (f"{np.median(each):.1f} s" if in_seconds else f"{np.median(each):,.0f}" for each in (now, then))
    gains = np.log(then / now if in_seconds else now / then)
    return [name, *medians, mean_of(gains, lambda gain: f"{np.exp(gain):.1f}x")]


def part_of(runs: Pairs, key: str) -> Pairs:
    return [(now[key], then[key]) for now, then in runs]


def run_rows(name: str, runs: Pairs) -> Iterator[list[str]]:
    yield speed_row(f"{name}, decisions a second", part_of(runs, "rate"))
    now, then = np.transpose(part_of(runs, "wins"))
    difference = mean_of(now - then, lambda gain: f"{100 * gain:+.1f}")
    yield ["its wins against `greedy`", *(mean_of(each, "{:.1%}".format) for each in (now, then)), difference]


def ppo(released: Path) -> Iterator[list[str]]:
    runs = measure(released, "whole_run('default', 99, steps=1)", [f"default_run({seed})" for seed in SEEDS])
    yield from run_rows("`crazy-eights train`", runs)
    yield speed_row("its time to reach 65%", part_of(runs, "seconds_to_goal"), in_seconds=True)


def dqn(released: Path) -> Iterator[list[str]]:
    lines = [f"whole_run('dqn', {seed})" for seed in SEEDS]
    yield from run_rows("`--algo dqn`", measure(released, "whole_run('dqn', 99, steps=10_000)", lines))


def self_play(released: Path) -> Iterator[list[str]]:
    rates = measure(released, "self_play(99, steps=1)", [f"self_play({seed})" for seed in SEEDS])
    yield speed_row("the recipe `hard_v1`, decisions a second", rates)


def policy(released: Path) -> Iterator[list[str]]:
    for name, work in (
        ("`evaluate` of `hard_v1`, games a second", "evaluation"),
        ("`act(view)`, moves a second", "single_moves"),
    ):
        lines = [f"{work}({seed})" for seed in range(2 * FEWEST_ROUNDS)]
        yield speed_row(name, measure(released, f"{work}(99)", lines, **ONE_THREAD))


PARTS = {"ppo": ppo, "dqn": dqn, "self-play": self_play, "policy": policy}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("commit", nargs="?", default=FIRST_RELEASE)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, type=str.lower)
    given = parser.parse_args()
    with tree_of(given.commit) as released:
        print(f"{machine()}. Against {given.commit}, with 95% intervals.\n")
        print(table(["work", "now", "released", "gain"], []), flush=True)
        for name in given.only:
            for row in PARTS[name](released):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
