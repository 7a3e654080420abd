"""How much stronger `master` is than `hard`.

python -m results.master --workers 2

A hand's gain is the sum of the advantages of the moves at which `master` leaves `hard`'s choice. Its mean is the
difference in win rate (the performance difference lemma), and has far less noise than the hands' results.
"""

from itertools import islice
from math import ceil

import numpy as np

import crazy_eights as ce
from crazy_eights.agents.arena import Arena
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from crazy_eights.evaluation.statistics import mean_of
from results.analysis import real_choices, replayed, seeds_of
from results.study import SEED, Row, measure_all, options, write_rows

SHARES = {"online": 1, "classic": 1 / 4}  # of the hands; one of `classic` has four times the choices
HANDS_A_JOB, REPLAYS = 20, 128


def play(job: tuple[str, int, int]) -> Row:
    """`master` changes seats with each hand, so that `hard` in its place would win half."""
    preset, number, hands = job
    rules, hard, master = ce.Rules.load(preset), ce.load_agent("hard"), ce.load_agent("master", number)
    arena, gains, results = Arena(rules, REPLAYS, [hard]), [], []
    for seat, seed in zip([0, 1] * hands, islice(seeds_of(number), hands), strict=False):
        gains.append(0.0)
        for game, action in real_choices(rules, [hard, master] if seat else [master, hard], iter([seed])):
            if game.player == seat and action != (usual := int(hard.act(view := game.view()))):
                ours, theirs = (
                    replayed(game, each, arena, np.random.default_rng([seed, len(view.log)]))
                    for each in (action, usual)
                )
                gains[-1] += ours - theirs
        results.append((seat in game.winners) / len(game.winners))
    return {"gains": gains, "results": results}


def measure(preset: str, hands: int, workers: int) -> Row:
    jobs = [(preset, first, min(HANDS_A_JOB, hands - first)) for first in range(0, hands, HANDS_A_JOB)]
    parts = measure_all(play, jobs, workers)
    gains, results = (np.concatenate([part[name] for part in parts]) for name in ("gains", "results"))
    measures = {"win_rate": mean_of(0.5 + gains), "hands_won": mean_of(results)}
    return {"preset": preset, "hands": hands, "seed": SEED} | interval_columns(measures)


def main(args: list[str] | None = None) -> None:
    given = options(__doc__, games=600).parse_args(args)
    rows = [measure(preset, 2 * ceil(share * given.games / 2), given.workers) for preset, share in SHARES.items()]
    write_rows(given.out / "master.csv", rows)


if __name__ == "__main__":
    main()
