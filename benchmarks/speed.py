"""The environments' speed beside their peers', as Markdown tables: `python -m benchmarks.speed`."""

import os
import platform
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from typing import Annotated

import numpy as np
import typer
from llvmlite.binding import get_host_cpu_name

import crazy_eights as ce
from benchmarks import peers, workloads
from benchmarks.timing import FEWEST_ROUNDS, Work, rates, summary

HEAVIEST = ce.Rules.load("online+action_cards+jokers_wild+last_card", players=7, target=10_000)
VARIATIONS = {
    "`online`, two players": ce.Rules.load("online"),
    "`classic`, four players": ce.Rules.load(players=4),
    "`classic`, seven players": ce.Rules.load(players=7),
    "heaviest": HEAVIEST,
}
SIZES = (64, 1024, 16_384, 100_000)


def against_peers(rounds: int, seconds: float) -> str:
    batch, in_place = workloads.vector_steps(), ("OpenSpiel, in-place observer", peers.open_spiel_steps(in_place=True))
    contests: list[tuple[str, Work, str, Work]] = [
        ("vectorized steps, 1,024 tables", batch, "OpenSpiel, `observation_tensor()`", peers.open_spiel_steps()),
        ("the same, with v0", batch, *in_place),
        ("the same, with v1", workloads.vector_steps(observation="v1"), *in_place),
        ("random playouts", workloads.playouts(), "OpenSpiel, `evaluate_bots`", peers.open_spiel_playouts()),
        ("AEC loop", workloads.aec_steps(), "RLCard's Uno", peers.rlcard_steps()),
        ("AEC loop, `space.sample`", workloads.aec_steps(True), "Uno, `RandomAgent`", peers.rlcard_steps(True)),
        (
            "two threads, 16,384 tables",
            workloads.vector_steps(tables=16_384, threads=2),
            "our one thread",
            workloads.vector_steps(tables=16_384),
        ),
    ]
    rows = []
    for work, our_work, peer, their_work in contests:
        ours, theirs = rates({"ours": our_work, "theirs": their_work}, rounds, seconds).values()
        medians = [per_second(float(np.median(each))) for each in (ours, theirs)]
        rows.append([work, medians[0], peer, medians[1], summary(ours / theirs, times)])
    return table(["work", "a second", "peer", "a second", "ratio"], rows)


def by_variation(rounds: int, seconds: float) -> str:
    steps = rates({name: workloads.vector_steps(rules) for name, rules in VARIATIONS.items()}, rounds, seconds)
    actions = rates({name: workloads.playouts(rules) for name, rules in VARIATIONS.items()}, rounds, seconds)
    rows = [[name, summary(steps[name], per_second), summary(actions[name], per_second)] for name in VARIATIONS]
    return table(["rules", "vectorized steps a second", "playout actions a second"], rows)


def by_size(rounds: int, seconds: float) -> str:
    steps = rates({f"{size:,}": workloads.vector_steps(tables=size) for size in SIZES}, rounds, seconds)
    rows = [
        [name, summary(1e9 / steps[name], "{:.0f}".format), f"{workloads.bytes_per_table(size):,.0f}"]
        for name, size in zip(steps, SIZES, strict=True)
    ]
    return table(["tables", "nanoseconds a step", "bytes a table"], rows)


def other_figures(rounds: int, seconds: float) -> str:
    works = {"one table": workloads.learner_decisions(1), "1,024 tables": workloads.learner_decisions(1024)}
    rows = [
        [f"Gymnasium decisions a second, {name}", summary(measured, per_second)]
        for name, measured in rates(works, rounds, seconds).items()
    ]
    starts = np.array([workloads.seconds_to_first_step() for _ in range(rounds)])
    return table(["measure", "result"], [*rows, ["seconds to import and step", summary(starts, "{:.2f}".format)]])


def per_second(rate: float) -> str:
    return f"{rate / 1e6:.1f}M" if rate >= 1e6 else f"{rate / 1e3:.0f}k"


def times(ratio: float) -> str:
    return f"{ratio:.3g}x"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def machine() -> str:
    packages = ", ".join(f"{name} {version(name)}" for name in ("numba", "numpy", "open-spiel", "rlcard"))
    processor = f"{os.cpu_count()} logical cores ({get_host_cpu_name()})"
    return f"{platform.system()}, {processor}, Python {platform.python_version()}, {packages}"


def main(
    rounds: Annotated[int, typer.Option(min=FEWEST_ROUNDS, help="Measurements behind each median.")] = 9,
    seconds: Annotated[float, typer.Option(min=0, help="Length of one measurement against a peer.")] = 0.3,
) -> None:
    """Measure speed and memory. Run it on an idle machine."""
    print(f"{machine()}. Medians of {rounds} rounds, with 95% intervals.", flush=True)
    print(f"\n{against_peers(rounds, seconds)}", flush=True)
    for section in (by_variation, by_size, other_figures):
        print(f"\n{section(rounds, seconds / 2)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
