"""How each preset changes the game: length, first-player advantage, blocked hands, and how much skill counts.

    python -m results.variations

The first three come from a table of `hard`. Skill is the win rate of one `hard` against a table of `random`.
"""

import crazy_eights as ce
from crazy_eights.envs.rules.presets import STANDARD_PRESETS
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from results.study import SEED, Row, chart, measure_all, options, write_rows

OF_THE_TABLE = ("moves_per_hand", "hands_per_game", "first_player_win_rate", "blocked", "cut_short")


def measure(case: tuple[str, int, int]) -> Row:
    preset, players, games = case
    rules = ce.Rules.load(preset, players=players)
    # Between equals every rotation is the same game, so only deals add information.
    equals = ce.evaluate("hard", "hard", rules, games * players // 2, SEED)
    skill = ce.evaluate("hard", "random", rules, games, SEED)
    measures = {name: getattr(equals, name) for name in OF_THE_TABLE} | {"skill": skill.standings[0].win_rate}
    row = {"preset": preset, "players": players, "deals": equals.games // players, "skill_games": skill.games}
    return row | {"seed": SEED} | interval_columns(measures)


def main(args: list[str] | None = None) -> None:
    given = options(__doc__, games=40_000).parse_args(args)
    tables = [(preset, players) for players in (2, 4) for preset in (*STANDARD_PRESETS, "sets", "pesten")]
    cases = [(*table, given.games) for table in (*tables, ("partners", 4), ("big_table", 6))]
    rows = measure_all(measure, cases, given.workers)
    write_rows(given.out / "variations.csv", rows)
    titles = {
        "actions a hand": "moves_per_hand",
        "first player wins": "first_player_win_rate",
        "blocked hands": "blocked",
        "hard wins against random": "skill",
    }
    labelled = [row | {"players": f"{row['players']} players"} for row in rows]
    panels = {title: (name, bool, None) for title, name in titles.items()}
    chart(given.out / "variations.png", labelled, "preset", "players", panels)


if __name__ == "__main__":
    main()
