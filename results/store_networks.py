"""Store the runs and the plot of the two finished sweeps of `networks/`.

crazy-eights sweep results/networks/decisions.yaml --out runs/networks/decisions
crazy-eights sweep results/networks/time.yaml --out runs/networks/time
python -m results.store_networks runs/networks
"""

import argparse
import json
from pathlib import Path

from crazy_eights.evaluation.curves import SWEEP_FILE
from crazy_eights.evaluation.reports.plots import COLOURS, as_percent, new_figure
from results.study import FOLDER, Row, write_figure, write_rows

BUDGETS = {"decisions": ("steps", "million decisions", 1e6), "time": ("seconds", "seconds on one thread", 1)}


def network_of(run: Row) -> str:
    return run["settings"]["network.kind"].rpartition(":")[2].removesuffix("_v1")


def rows_of(budget: str, runs: list[Row]) -> list[Row]:
    return [
        {"budget": budget, "network": network_of(run), "training_seed": run["seed"]}
        | {name: run[name] for name in ("steps", "seconds")}
        | {name: run["final"]["greedy"][name] for name in ("seed", "games", "win_rate", "ci_low", "ci_high")}
        for run in runs
    ]


def plot(path: Path, sweeps: dict[str, list[Row]]) -> None:
    figure, lines = new_figure(9, 3.6), {}
    networks = list(dict.fromkeys(network_of(run) for runs in sweeps.values() for run in runs))
    for axes, (budget, runs) in zip(figure.subplots(1, 2, sharey=True), sweeps.items(), strict=True):
        key, label, unit = BUDGETS[budget]
        for run in runs:
            points, network = run["curve"]["points"], network_of(run)
            places, rates = [point[key] / unit for point in points], [point["win_rate"] for point in points]
            (lines[network],) = axes.plot(places, rates, color=COLOURS[networks.index(network)], linewidth=1)
        axes.set(title=f"Equal {budget}", xlabel=label)
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
        as_percent(axes.yaxis)
    figure.supylabel("win rate against greedy", fontsize="medium")
    figure.legend(lines.values(), lines, loc="outside right center", frameon=False, title="a line for each seed")
    write_figure(path, figure)


def main(args: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sweeps", type=Path, help="the folder that holds both")
    parser.add_argument("--out", type=Path, default=FOLDER / "networks", help="the folder to write to")
    given = parser.parse_args(args)

    sweeps = {budget: json.loads((given.sweeps / budget / SWEEP_FILE).read_bytes())["runs"] for budget in BUDGETS}
    write_rows(given.out / "runs.csv", [row for budget, runs in sweeps.items() for row in rows_of(budget, runs)])
    plot(given.out / "curves.png", sweeps)


if __name__ == "__main__":
    main()
