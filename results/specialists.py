"""`hard` against policies that were each trained by self-play on one preset.

python -m results.specialists runs/specialists

It first trains those that the folder lacks, by `specialist.yaml`.
"""

from pathlib import Path

import crazy_eights as ce
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from results.study import SEED, Row, measure_all, options, write_rows

RECIPE = Path(__file__).with_name("specialist.yaml")
PRESETS = ("classic", "sets", "partners", "pesten")


def measure(job: tuple[str, str, Path, int]) -> Row:
    agent, preset, folder, games = job
    run = ce.train(RECIPE, rules=preset, out=folder / preset, resume=True, progress=False)
    match = ce.evaluate(agent, run.path, preset, games, SEED)
    row = {"preset": preset, "steps": run.steps, "games": match.games, "seed": SEED}
    return row | interval_columns({"win_rate": match.standings[0].win_rate})


def main(args: list[str] | None = None) -> None:
    parser = options(__doc__, games=200_000)
    parser.add_argument("folder", type=Path, help="for the specialists' runs")
    parser.add_argument("--agent", default="hard")
    given = parser.parse_args(args)
    jobs = [(given.agent, preset, given.folder, given.games) for preset in PRESETS]
    write_rows(given.out / "specialists.csv", measure_all(measure, jobs, given.workers))


if __name__ == "__main__":
    main()
