"""How long an analysis, a review and a decision of the guided search take, on `online`.

python -m benchmarks.analysis [--policy AGENT]
"""

import argparse
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import crazy_eights as ce
from benchmarks.timing import summary
from results.analysis import POLICY, played_by, seeds_of, some_position
from results.study import SEED


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def line(name: str, times: list[float], limit: float, unit: str, scale: float = 1) -> str:
    median, within = summary(scale * np.array(times), "{:.3g}".format), np.mean(np.array(times) <= limit)
    return (
        f"| {name} | {len(times):,} | {median} {unit} | {scale * max(times):.3g} {unit} | "
        f"{within:.0%} within {scale * limit:g} {unit} |"
    )


def main(args: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--policy", default=POLICY)
    given = parser.parse_args(args)
    policy = given.policy
    views, search = [*map(some_position, range(3 * given.positions))], ce.load_agent("search", SEED, policy=policy)
    to_100 = ce.Rules.load("online", target=100)
    games = [played_by(["expert", POLICY], to_100, next(seeds_of(game))) for game in range(given.games)]
    ce.review(games[0], policy=policy, seconds=0.1)  # loads the compiled code

    analyses = [timed(partial(ce.analyse, view, policy=policy, seconds=60)) for view in views[: given.positions]]
    print("| work | count | median | slowest | |\n|---|--:|---|--:|---|")
    print(line("a position to ±1 point", analyses, 2, "s"))
    reviews = [timed(partial(ce.review, game, policy=policy)) for game in games]
    print(line("a review of a game to 100", reviews, 30, "s"))
    decisions = [timed(partial(search.act, view)) for view in views]
    print(line(f"a real choice of `search(policy={policy})`, on one thread", decisions, 0.1, "ms", 1000))


if __name__ == "__main__":
    main()
