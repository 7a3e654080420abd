"""How near the browser's hints and reviews come to Python's analysis.

python -m results.hints --workers 2

Each position is one real choice from another hand that `hard` plays against itself. The hands that are reviewed are
`greedy`'s against `hard`.
"""

from collections.abc import Callable
from itertools import islice
from random import Random
from typing import Any

import numpy as np

import crazy_eights as ce
from crazy_eights.agents.search.core import Move
from crazy_eights.analysis.moves import first_twins
from crazy_eights.envs.actions import parse_action
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from crazy_eights.evaluation.statistics import mean_of
from results.analysis import UNHURRIED, played_by, real_choices, seeds_of
from results.in_node import ask_the_bot
from results.study import SEED, Row, measure_all, options, write_rows

PRESETS = ("online", "classic", "mau_mau", "switch", "sets", "partners", "pesten")
PRECISION, CLEAR_LEAD = 0.012, 0.03
POSITIONS_A_REVIEW = 3


def _pythons_loss(view: ce.View) -> Callable[[dict[str, Any]], float]:
    """Of a move as the browser lists it, which may be a set in another order."""
    losses = {each.move: each.loss for each in ce.analyse(view, precision=PRECISION, seed=SEED, **UNHURRIED).moves}

    def loss_of(entry: dict[str, Any]) -> float:
        naming = parse_action(entry["naming"]) if entry["naming"] else 0
        move = Move(parse_action(entry["move"]), naming, tuple(map(parse_action, entry.get("rest", []))))
        return losses[first_twins(view, [move])[move].name]

    return loss_of


def compare_hints(case: tuple[str, int]) -> Row:
    preset, number = case
    agents = [ce.load_agent("hard")] * ce.Rules.load(preset).players
    for seed in seeds_of(number):
        choices = real_choices(preset, agents, iter([seed]))
        if seen := [view for game, _ in choices if (view := game.view()).playable[1:]]:
            break
    view = Random(seed).choice(seen)
    quick, refined = ask_the_bot("[bot.analyse(given), await bot.analyseAsync(given)]", view.to_json())
    loss_of, row = _pythons_loss(view), {}
    for look, (hinted, *others) in {"quick": quick["moves"], "refined": refined["moves"]}.items():
        hint_loss = loss_of(hinted)
        row[f"{look}_gap"] = np.mean([abs(each["loss"] - (loss_of(each) - hint_loss)) for each in others])
        row[f"{look}_loss"] = hint_loss
    lead = min((each["loss"] for each in refined["moves"] if each["lossHigh"] or each["exact"]), default=0)
    return row | {"reasons": [bool(refined["facts"])] * (lead >= CLEAR_LEAD)}


def confirm_mistakes(case: tuple[str, int]) -> Row:
    """A mistake is confirmed if the move that is called better is ahead in Python's analysis too."""
    preset, number = case
    names = ["greedy", *["hard"] * (ce.Rules.load(preset).players - 1)]
    record = ce.Record.of(played_by(names, preset, next(islice(seeds_of(number), 1000, None))))
    confirmed = []
    for mistake in ask_the_bot("(await bot.reviewAsync(given, 0)).decisions", record.to_json()):
        loss_of = _pythons_loss(ce.View.from_json(mistake["view"]))
        confirmed.append(loss_of(mistake["played"]) > loss_of(mistake["best"]))
    return {"mistakes": confirmed}


def measure(preset: str, positions: int, workers: int) -> Row:
    hints = measure_all(compare_hints, [(preset, number) for number in range(positions)], workers)
    hands = -(-positions // POSITIONS_A_REVIEW)
    reviews = measure_all(confirm_mistakes, [(preset, number) for number in range(hands)], workers)
    reasons = [has_fact for row in hints for has_fact in row.pop("reasons")]
    mistakes = [is_confirmed for row in reviews for is_confirmed in row["mistakes"]]
    row = {"preset": preset, "positions": positions, "hands": hands, "seed": SEED}
    row |= {"leads": len(reasons), "reasons": sum(reasons), "mistakes": len(mistakes), "confirmed": sum(mistakes)}
    return row | interval_columns({name: mean_of([hint[name] for hint in hints]) for name in hints[0]})


def main(args: list[str] | None = None) -> None:
    given = options(__doc__, games=24).parse_args(args)
    write_rows(given.out / "hints.csv", [measure(preset, given.games, given.workers) for preset in PRESETS])


if __name__ == "__main__":
    main()
