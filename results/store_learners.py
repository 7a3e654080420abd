"""Copy a finished sweep of `learners/sweep.yaml` into that folder, with its plot.

crazy-eights sweep results/learners/sweep.yaml --out runs/learners
python -m results.store_learners runs/learners
"""

import argparse
import json
from pathlib import Path

from crazy_eights.common.files import write_atomic
from crazy_eights.evaluation.curves import SWEEP_FILE, Sweep
from crazy_eights.evaluation.reports.curve_plots import plot_sweep
from results.study import FOLDER, write_figure

HEADLINE = ("win_rate", "ci_low", "ci_high", "games", "fair_share", "seed")


def main(args: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sweep", type=Path, help="the sweep's folder")
    parser.add_argument("--out", type=Path, default=FOLDER / "learners", help="the folder to write to")
    given = parser.parse_args(args)

    data, sweep = json.loads((given.sweep / SWEEP_FILE).read_text("utf-8")), Sweep.load(given.sweep)
    for run in data["runs"]:
        run["final"] = {name: {key: match[key] for key in HEADLINE} for name, match in run["final"].items()}
    write_atomic(given.out / SWEEP_FILE, json.dumps(data) + "\n")
    write_figure(given.out / "curves.png", plot_sweep(sweep))


if __name__ == "__main__":
    main()
