"""What measuring costs: a million hands through `evaluate`, beside bare playouts of the same bots.

python -m benchmarks.evaluation
"""

import argparse
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np

import crazy_eights as ce
from benchmarks.playouts import play_games
from benchmarks.timing import FEWEST_ROUNDS, summary
from crazy_eights.common.parsing import whole_number
from crazy_eights.common.seeds import game_seeds
from crazy_eights.envs.engine.state import TABLE
from crazy_eights.envs.rules.variation import variation_of

TABLES = [("classic", "greedy", "greedy", 2), ("online", "greedy", "random", 4)]


def bare_playouts(agent: str, opponent: str, rules: ce.Rules, hands: int) -> None:
    seated = [agent, *[opponent] * (rules.players - 1)]
    bots = np.concatenate([ce.load_agent(name).bot for name in seated])
    play_games(np.zeros(1, TABLE), variation_of(rules), bots, game_seeds(0, hands))


def processor_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=whole_number, default=1_000_000)
    hands = parser.parse_args().hands

    print(f"| {hands:,} hands | bare playouts | `evaluate` | ratio |\n|---|--:|--:|--:|")
    for preset, agent, opponent, players in TABLES:
        rules = ce.Rules.load(preset, players=players)
        ways = [partial(way, agent, opponent, rules) for way in (bare_playouts, ce.evaluate)]
        for way in ways:
            way(100)  # compiles and imports
        rounds = [[processor_seconds(partial(way, hands)) for way in ways] for _ in range(FEWEST_ROUNDS)]
        bare, measured = np.transpose(rounds)
        times, ratio = (
            f"{np.median(bare):.1f} s | {np.median(measured):.1f} s",
            summary(measured / bare, "{:.2f}".format),
        )
        print(f"| {agent} against {opponent}, {rules.name} | {times} | {ratio} |")
    for games in (hands // 10, hands):
        peak = peak_megabytes(partial(ce.evaluate, "greedy", games=games))
        print(f"Peak memory allocated for {games:,} hands: {peak:.1f} MB")


if __name__ == "__main__":
    main()
