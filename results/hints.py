"""How near the browser's `analyse` comes to Python's, which plays each position out thousands of times.

python -m results.hints --workers 2

Each position is one real choice from another game that `hard` plays against itself.
"""

from random import Random

import numpy as np

import crazy_eights as ce
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from crazy_eights.evaluation.statistics import mean_of
from results.analysis import UNHURRIED, real_choices
from results.in_node import ask_the_bot
from results.study import SEED, Row, measure_all, options, write_rows

SETTINGS = [("online", 2, None), ("online", 2, 100), ("online+online_actions", 4, None)]
SETTINGS += [("mau_mau", 2, None), ("classic", 2, None)]
PRECISION = 0.015


def measure(job: tuple[str, int, int | None, int]) -> Row:
    preset, players, target, positions = job
    rules, agents, views = ce.Rules.load(preset, players=players, target=target), [ce.load_agent("hard")] * players, []
    for seed in range(SEED * 10**6, SEED * 10**6 + positions):
        seen = [view for game, _ in real_choices(rules, agents, iter([seed])) if (view := game.view()).playable[1:]]
        views += Random(seed).sample(seen, min(len(seen), 1))
    answers = ask_the_bot("given.map((view) => bot.analyse(view).moves)", [view.to_json() for view in views])

    measures: dict[str, list[float]] = {"chance_gap": [], "loss_gap": [], "loss": [], "hint_loss": []}
    for view, moves in zip(views, answers, strict=True):
        theirs = {each.move: each for each in ce.analyse(view, precision=PRECISION, seed=SEED, **UNHURRIED).moves}
        pairs = [(each, theirs[" ".join(filter(None, (each["move"], each["naming"])))]) for each in moves]
        hinted = pairs[0][1]
        losses = np.array([(ours["loss"], hinted.win_chance - other.win_chance) for ours, other in pairs[1:]])
        measures["chance_gap"].append(np.mean([abs(ours["winChance"] - other.win_chance) for ours, other in pairs]))
        measures["loss_gap"].append(np.abs(losses[:, 0] - losses[:, 1]).mean())
        measures["loss"].append(np.abs(losses[:, 1]).mean())
        measures["hint_loss"].append(hinted.loss)
    row = {"preset": preset, "players": players, "target": target, "positions": len(views), "seed": SEED}
    return row | interval_columns({name: mean_of(values) for name, values in measures.items()})


def main(args: list[str] | None = None) -> None:
    given = options(__doc__, games=60).parse_args(args)
    jobs = [(*setting, given.games) for setting in SETTINGS]
    write_rows(given.out / "hints.csv", measure_all(measure, jobs, given.workers))


if __name__ == "__main__":
    main()
