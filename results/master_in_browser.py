"""Whether `master` is as strong in JavaScript, where it has fewer playouts, as in Python.

python -m results.master_in_browser --workers 2

Both choose in the same positions, and the analysis values the moves on which they differ. A hand's gain is that of a
choice, times the choices that a seat has in a hand.
"""

from itertools import islice
from math import ceil

import numpy as np

import crazy_eights as ce
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from crazy_eights.evaluation.statistics import mean_of
from results.analysis import UNHURRIED, real_choices, seeds_of
from results.in_node import ask_the_bot
from results.master import SHARES
from results.study import SEED, Row, measure_all, options, write_rows

POSITIONS_A_JOB, EVERY = 50, 7  # so that they come from many hands
PRECISION = 0.015


def compare(job: tuple[str, int, int]) -> Row:
    preset, number, positions = job
    hard, master, views, hands = ce.load_agent("hard"), ce.load_agent("master", number), [], set()
    for game, _ in islice(real_choices(preset, [hard, hard], seeds_of(number)), 0, EVERY * positions, EVERY):
        views.append(game.view())
        hands.add(game.seed)
    actions = ask_the_bot("given.map((view) => bot.choose(view).action)", [view.to_json() for view in views], "master")
    gains = [_lead(view, action, int(master.act(view))) for view, action in zip(views, actions, strict=True)]
    return {"gains": gains, "hands": len(hands)}


def _lead(view: ce.View, action: int, other: int) -> float:
    """A wild card counts with its best suit."""
    if action == other:
        return 0
    moves = ce.analyse(view, opponent="hard", precision=PRECISION, seed=SEED, **UNHURRIED).moves
    ours, theirs = (
        next(move for move in moves if move.move.split()[0] == ce.action_name(each)) for each in (action, other)
    )
    return theirs.loss - ours.loss


def measure(preset: str, positions: int, workers: int) -> Row:
    jobs = [(preset, first, min(POSITIONS_A_JOB, positions - first)) for first in range(0, positions, POSITIONS_A_JOB)]
    parts = measure_all(compare, jobs, workers)
    gains, seats = np.concatenate([part["gains"] for part in parts]), 2 * sum(part["hands"] for part in parts)
    measures = {"a_choice": mean_of(gains), "a_hand": mean_of(gains * EVERY * positions / seats)}
    return {"preset": preset, "positions": positions, "seed": SEED} | interval_columns(measures)


def main(args: list[str] | None = None) -> None:
    given = options(__doc__, games=500).parse_args(args)
    rows = [measure(preset, ceil(share * given.games), given.workers) for preset, share in SHARES.items()]
    write_rows(given.out / "master_in_browser.csv", rows)


if __name__ == "__main__":
    main()
