"""Every baseline against a table of `greedy`, on every preset, at two and four players.

    python -m results.ladder [AGENT...]

The agents named are measured again; other rows of ladder.csv stay.
"""

import crazy_eights as ce
from crazy_eights.agents.arena import reads_views
from crazy_eights.common.parsing import whole_number
from crazy_eights.envs.rules.presets import STANDARD_PRESETS
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from results.study import SEED, Row, chart, measure_all, options, read_rows, write_rows

BASELINES = ("uniform", "random", "expert", "search", "hard")
SETTINGS = [(preset, players) for players in (2, 4) for preset in STANDARD_PRESETS]
HANDS_IN_A_GAME = 4  # roughly, where a preset has a target


def measure(case: tuple[str, int, int]) -> Row:
    agent, setting, games = case
    preset, players = SETTINGS[setting]
    rules, seed = ce.Rules.load(preset, players=players), SEED + setting  # fresh deals, so that rows can be pooled
    match = ce.evaluate(agent, "greedy", rules, games // HANDS_IN_A_GAME if rules.target else games, seed)
    row = {"agent": agent, "preset": preset, "players": players, "games": match.games, "seed": seed}
    return row | interval_columns({"win_rate": match.standings[0].win_rate, "points_lead": match.points_lead})


def main(args: list[str] | None = None) -> None:
    parser = options(__doc__, games=100_000)
    parser.add_argument("agents", nargs="*", default=BASELINES, metavar="AGENT")
    parser.add_argument("--slow-games", type=whole_number, default=600, help="for agents like search (%(default)s)")
    given = parser.parse_args(args)
    cases = []
    for agent in given.agents:
        games = given.slow_games if reads_views(ce.load_agent(agent)) else given.games
        cases += [(agent, setting, games) for setting in range(len(SETTINGS))]
    measured, table = measure_all(measure, cases, given.workers), given.out / "ladder.csv"
    rows = [row for row in (read_rows(table) if table.exists() else ()) if row["agent"] not in given.agents] + measured
    write_rows(table, rows)
    panels = {
        "win rate against greedy": ("win_rate", lambda row: int(row["players"]) == 2, 1 / 2),
        "win rate against three greedy": ("win_rate", lambda row: int(row["players"]) == 4, 1 / 4),
    }
    chart(given.out / "ladder.png", rows, "preset", "agent", panels)


if __name__ == "__main__":
    main()
