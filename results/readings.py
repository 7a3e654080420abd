"""The browser's bot at a site that reads the rules its own way, or has no history to give.

python -m results.readings --workers 2

The site is `web/tests/site_engine.mjs`, which throws at an illegal move. The bot plays against its house player.
"""

from pathlib import Path

from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from results.in_node import ask_the_bot
from results.study import SEED, Row, measure_all, options, share_of, write_rows

ENGINE = Path(__file__).parents[1] / "web" / "tests" / "site_engine.mjs"
READINGS = ("ours", "early_reshuffle", "starter_effect", "no_reverse_skip", "penalised_goes_on", "keeps_drawn_card")
# A reading, the history that is given, and whether the bot is strict
CASES = [
    ("ours", "whole", True),
    *((reading, "whole", False) for reading in READINGS[1:]),
    *(("ours", history, False) for history in ("recent", "discards", "none")),
    ("no_reverse_skip", "told", True),
]
PLAY = f'(await import("{ENGINE.as_uri()}")).playHands(bot, given)'


def measure(job: tuple[str, str, bool, int]) -> Row:
    reading, history, strict, hands = job
    case = {"reading": reading, "history": history, "strict": strict, "players": 2, "hands": hands, "seed": SEED}
    tally = ask_the_bot(PLAY, case)
    counts = {name: tally[name] for name in ("moves", "unfinished")}
    return case | counts | interval_columns({"win_rate": share_of(tally["wins"], hands)})


def main(args: list[str] | None = None) -> None:
    given = options(__doc__, games=10_000).parse_args(args)
    jobs = [(*case, given.games) for case in CASES]
    write_rows(given.out / "readings.csv", measure_all(measure, jobs, given.workers))


if __name__ == "__main__":
    main()
