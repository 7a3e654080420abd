"""`expert` and `search` under house rules: against `greedy`, and against an `expert` with one tip switched off.

python -m results.house_bots
"""

import crazy_eights as ce
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from results.study import SEED, Row, measure_all, options, write_rows

FEWER_FOR_SEARCH = 250  # times fewer games, since it is slow
MATCHES = [
    *(("expert", "greedy", rules) for rules in ("sets", "partners", "pesten", "online+sets", "online+partners")),
    *(("search", "greedy", rules) for rules in ("sets", "partners", "pesten")),
    ("expert", "expert(play_sets=off)", "online+sets"),
    ("expert", "expert(plan_sets=off)", "online+sets"),
    ("expert", "expert(help_partner=off)", "online+partners"),
    ("expert", "expert(help_partner=off)", "pesten+partners"),
    ("expert", "expert(keep_plain_last=off)", "pesten"),
]


def measure(case: tuple[str, str, str, int]) -> Row:
    agent, opponent, rules, games = case
    match = ce.evaluate(agent, opponent, rules, max(games // FEWER_FOR_SEARCH, 2) if agent == "search" else games, SEED)
    row = {"agent": agent, "opponent": opponent, "rules": rules, "games": match.games, "seed": SEED}
    return row | interval_columns({"win_rate": match.standings[0].win_rate})


def main(args: list[str] | None = None) -> None:
    given = options(__doc__, games=100_000).parse_args(args)
    rows = measure_all(measure, [(*match, given.games) for match in MATCHES], given.workers)
    write_rows(given.out / "house_bots.csv", rows)


if __name__ == "__main__":
    main()
