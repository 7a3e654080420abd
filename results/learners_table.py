"""Copy a finished sweep of `learners/sweep.yaml` into that folder, with its plot and a table.

crazy-eights sweep results/learners/sweep.yaml --out runs/learners
python -m results.learners_table runs/learners
"""

import argparse
import json
from pathlib import Path

from crazy_eights.common.files import write_atomic
from crazy_eights.evaluation.curves import SWEEP_FILE, Sweep
from crazy_eights.evaluation.reports.curve_plots import plot_sweep
from crazy_eights.training.sweep_display import with_margin

OPPONENTS = ("greedy", "random", "uniform")
HEADLINE = ("win_rate", "ci_low", "ci_high", "games", "fair_share", "seed")

PAGE = """\
# PPO and DQN on ten variations

Each learner trains against `greedy` for {steps:,} decisions, with the settings in [sweep.yaml](sweep.yaml), from
{seeds} seeds. Its best policy then plays {games:,} unseen games against each baseline. A figure is the mean win rate
over seeds, with its 95% margin (Student's t, and never less than the games alone allow). The fair share is 50%, and
16.7% at the big table of six. [sweep.json](sweep.json) has every run.

{table}

![Learning curves](curves.png)

To make this page again:

```sh
crazy-eights sweep results/learners/sweep.yaml --out runs/learners
python -m results.learners_table runs/learners
```
"""


def table(sweep: Sweep) -> str:
    columns = [(algo, opponent) for opponent in OPPONENTS for algo in ("ppo", "dqn")]
    rows = [["rules", *(f"{algo.upper()} v `{opponent}`" for algo, opponent in columns)], ["---"] * (1 + len(columns))]
    for rules, learners in sweep.groups().items():
        scores = ([run.final[opponent] for run in learners.get(algo, [])] for algo, opponent in columns)
        rows.append([f"`{rules}`", *map(with_margin, scores)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main(args: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sweep", type=Path, help="the sweep's folder")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent / "learners", help="the folder to write to")
    given = parser.parse_args(args)

    data, sweep = json.loads((given.sweep / SWEEP_FILE).read_text("utf-8")), Sweep.load(given.sweep)
    for run in data["runs"]:
        run["final"] = {name: {key: match[key] for key in HEADLINE} for name, match in run["final"].items()}
    write_atomic(given.out / SWEEP_FILE, json.dumps(data) + "\n")
    plot_sweep(sweep).savefig(given.out / "curves.png", dpi=100, metadata={"Software": None})
    page = PAGE.format(
        steps=round(min(run["steps"] for run in data["runs"]), -3),
        seeds=len({run.seed for run in sweep.runs}),
        games=min(run.final["greedy"].games for run in sweep.runs),
        table=table(sweep),
    )
    write_atomic(given.out / "README.md", page)


if __name__ == "__main__":
    main()
