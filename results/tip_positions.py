"""A position for each strategy tip that players are taught, and what following the tip is worth there.

python -m results.tip_positions
"""

from functools import partial
from typing import Any

import crazy_eights as ce
from crazy_eights.analysis.moves import in_words
from crazy_eights.analysis.results import position_in_words
from crazy_eights.common.parsing import real_number
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from crazy_eights.evaluation.statistics import Estimate
from results.study import SEED, Row, measure_all, options, write_rows


def duel(hand: str, top: str, theirs: int, rules: Any = "online", **facts: Any) -> ce.View:
    return ce.position(rules, hand, top, [len(hand.split()), theirs], **facts)


def after_a_draw_on_hearts(theirs: str) -> ce.View:
    game = ce.Game.from_position("online", ["7H 6C 9H 4C 3D JS", theirs], "4H", stock="7C")
    for move in ("7H", "draw", "7C", "6C", "9C"):
        game.apply(move)
    return game.view()


def cases() -> dict[str, tuple[ce.View, str, str, str]]:
    """By the expert's switch: the position, what else is known, the move that follows the tip, and another."""
    to_100, drew = {"preset": "online", "target": 100}, "it drew on hearts two turns ago"
    no_eights = duel("8S 5H KC 3C", "9H", 1, lacks={1: "C"}, gone="8C 8D 8H")
    return {
        "save_wilds": (duel("5H 8S KD 3C 9C", "JH", 5), "", "5H", "8S clubs"),
        "keep_last_wild": (duel("8S 5H", "JH", 3), "", "5H", "8S hearts"),
        "steer_to_long_suit": (duel("7C 3C 9C JC 4H KD", "7H", 5), "", "7C", "4H"),
        "name_long_suit": (duel("8S 3C 9C JC KD", "4H", 4), "", "8S clubs", "8S diamonds"),
        "name_lacking_suit": (
            duel("8S 3C 9C KD", "4H", 3, lacks={1: "D"}),
            "it lacks diamonds",
            "8S diamonds",
            "8S clubs",
        ),
        "remember_draws": (after_a_draw_on_hearts("9C 2D 5S QS 10D"), drew, "9H", "4C"),
        "press_nearly_out": (after_a_draw_on_hearts("9C 2D"), drew, "9H", "4C"),
        "count_wilds": (no_eights, "it lacks clubs, and three eights are gone", "8S clubs", "5H"),
        "shed_high_cards": (
            duel("KH AH 5C 6D 4S", "9H", 1, to_100, scores=[50, 70]),
            "50 to 70 in a game to 100",
            "KH",
            "AH",
        ),
        "mix_suits": (duel("6H 6C 3C 9C KD", "6S", 5), "", "6C", "6H"),
        "draw_to_save_wild": (duel("8S 3C 9C KD 5D", "4H", 5, "classic"), "`classic`", "draw", "8S clubs"),
    }


def measure(tip: str, precision: float) -> Row:
    view, known, *moves = cases()[tip]
    analysis = ce.analyse(view, precision=precision, seconds=3_600, seed=SEED, threads=1)
    follows, other = (next(each for each in analysis.moves if each.move == move) for move in moves)
    # Two losses against the best are paired with each other too, so the sum of their margins is a cautious one.
    gain, margin = other.loss - follows.loss, sum(each.loss_high - each.loss for each in (follows, other))
    measures = {
        "chance": Estimate(follows.win_chance, follows.ci_low, follows.ci_high),
        "gain": Estimate(gain, gain - margin, gain + margin),
    }
    position = position_in_words(view).partition("; hand")[0].removeprefix("seat 0 holds ")
    about = {"tip": tip, "position": position, "theirs": view.hand_sizes[1], "known": known}
    about |= {
        name: in_words(move, view.rules, short=True) for name, move in zip(("following", "other"), moves, strict=True)
    }
    return about | {"seed": SEED, "playouts": analysis.playouts} | interval_columns(measures)


def main(args: list[str] | None = None) -> None:
    parser = options(__doc__, games=0)
    parser.add_argument("--precision", type=real_number, default=0.005)
    given = parser.parse_args(args)
    rows = measure_all(partial(measure, precision=given.precision), list(cases()), given.workers)
    write_rows(given.out / "tip_positions.csv", rows)


if __name__ == "__main__":
    main()
