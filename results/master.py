"""How much stronger `master` is than `hard`, and whether it is as strong in JavaScript.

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
from results.analysis import UNHURRIED, real_choices, replayed, seeds_of
from results.in_node import ask_the_bot
from results.study import SEED, Row, measure_all, options, write_rows

SHARES = {"online": 1, "classic": 1 / 4}  # of the hands; one of `classic` has four times the choices
HANDS_A_JOB, REPLAYS = 20, 128
COMPARED_HANDS = 2  # of each job, since JavaScript is slower
PRECISION = 0.015


def play(job: tuple[str, int, int]) -> Row:
    """`master` changes seats with each hand, so that `hard` in its place would win half."""
    preset, number, hands = job
    rules, hard, master = ce.Rules.load(preset), ce.load_agent("hard"), ce.load_agent("master", number)
    arena, gains, results, choices = Arena(rules, REPLAYS, [hard]), [], [], []
    for seat, seed in zip([0, 1] * hands, islice(seeds_of(number), hands), strict=False):
        gains.append(0.0)
        choices.append([])
        for game, action in real_choices(rules, [hard, master] if seat else [master, hard], iter([seed])):
            if game.player == seat:
                choices[-1].append((view := game.view(), action))
                if action != (usual := int(hard.act(view))):
                    ours, theirs = (
                        replayed(game, each, arena, np.random.default_rng([seed, len(view.log)]))
                        for each in (action, usual)
                    )
                    gains[-1] += ours - theirs
        results.append((seat in game.winners) / len(game.winners))
    return {"gains": gains, "results": results, "gaps": [*map(_gap_in_javascript, choices[:COMPARED_HANDS])]}


def _gap_in_javascript(choices: list[tuple[ce.View, int]]) -> float:
    """What the bundle's moves in the same positions gain over Python's, by the analysis."""
    views = [view.to_json() for view, _ in choices]
    actions = ask_the_bot("given.map((view) => bot.choose(view).action)", views, "master")
    pairs = zip(choices, actions, strict=True)
    return sum(_lead(view, ours, theirs) for (view, theirs), ours in pairs if ours != theirs)


def _lead(view: ce.View, action: int, other: int) -> float:
    """A wild card counts with its best suit."""
    moves = ce.analyse(view, opponent="hard", precision=PRECISION, seed=SEED, **UNHURRIED).moves
    ours, theirs = (
        next(move for move in moves if move.move.split()[0] == ce.action_name(each)) for each in (action, other)
    )
    return theirs.loss - ours.loss


def measure(preset: str, hands: int, workers: int) -> Row:
    jobs = [(preset, first, min(HANDS_A_JOB, hands - first)) for first in range(0, hands, HANDS_A_JOB)]
    parts = measure_all(play, jobs, workers)
    gains, results, gaps = (np.concatenate([part[name] for part in parts]) for name in ("gains", "results", "gaps"))
    measures = {"win_rate": mean_of(0.5 + gains), "hands_won": mean_of(results), "javascript_gain": mean_of(gaps)}
    return {"preset": preset, "hands": hands, "compared": len(gaps), "seed": SEED} | interval_columns(measures)


def main(args: list[str] | None = None) -> None:
    given = options(__doc__, games=600).parse_args(args)
    rows = [measure(preset, 2 * ceil(share * given.games / 2), given.workers) for preset, share in SHARES.items()]
    write_rows(given.out / "master.csv", rows)


if __name__ == "__main__":
    main()
