"""What briskness costs `hard` where it may draw by choice: against `expert`, and against players that hoard.

python -m results.hoarding
"""

import crazy_eights as ce
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from results.study import SEED, Row, measure_all, options, write_rows

MAX_MOVES = 1_000
BRISK, FREE, HOARDER = "hard", "hard(brisk=off)", "hard_v1"
MATCHES = [(BRISK, "expert"), (FREE, "expert"), (HOARDER, "expert"), (BRISK, FREE), (BRISK, HOARDER), (FREE, HOARDER)]


def measure(job: tuple[str, str, int, int]) -> Row:
    agent, opponent, players, games = job
    rules = ce.Rules.load("online", players=players, voluntary_draw=True, max_moves=MAX_MOVES)
    match = ce.evaluate(agent, opponent, rules, games, SEED)
    row = {"agent": agent, "opponent": opponent, "players": players, "games": match.games, "seed": SEED}
    measures = {"moves_per_hand": match.moves_per_hand, "cut_short": match.cut_short}
    return row | interval_columns({"win_rate": match.standings[0].win_rate} | measures)


def main(args: list[str] | None = None) -> None:
    given = options(__doc__, games=8_000).parse_args(args)
    jobs = [(*match, players, given.games) for match in MATCHES for players in (2, 4)]
    write_rows(given.out / "hoarding.csv", measure_all(measure, jobs, given.workers))


if __name__ == "__main__":
    main()
