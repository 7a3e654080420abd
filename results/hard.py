"""The model card of `hard`: against each baseline, and against `expert` in every setting of the web game.

python -m results.hard [--agent AGENT]
"""

from typing import NamedTuple

import crazy_eights as ce
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from crazy_eights.export.positions import web_settings
from results.study import SEED, Row, chart, measure_all, options, write_rows

BASELINES, WEB = "baselines", "the 36 settings"
QUEEN_SKIPS = {"effects": {"J": {}, "Q": {"skip": True}}}
BY_CHOICE = {"voluntary_draw": True}
READINGS = {WEB: {}, "Q skips": QUEEN_SKIPS, "draw by choice": BY_CHOICE, "both": QUEEN_SKIPS | BY_CHOICE}
# A longer game costs more, and shows more of a lead.
GAMES_DIVIDED_BY = {None: 1, 100: 4, 200: 8}


class Case(NamedTuple):
    reading: str
    opponent: str
    rules: ce.Rules

    def games(self, usual: int) -> int:
        """More for the two headline figures, and where there is least room for skill, so that a small lead shows."""
        rules = self.rules
        if self.opponent == "greedy" and not rules.target and rules.players in (2, 4):
            usual *= 10
        if rules.max_draws == 1 and rules.players == 4:
            usual *= 5
        return usual // GAMES_DIVIDED_BY[rules.target]


def cases() -> list[Case]:
    found = [
        Case(BASELINES, opponent, ce.Rules.load("online", players=players, target=target))
        for opponent in ("random", "greedy")
        for target in (None, 100)
        for players in (2, 3, 4)
    ]
    for reading, changes in READINGS.items():
        settings = [rules for rules in web_settings() if rules.effects or "effects" not in changes]
        found += [Case(reading, "expert", ce.Rules.load(rules, **changes)) for rules in settings]
    return found


def setting_name(rules: ce.Rules) -> str:
    drawing = "draw one" if rules.max_draws == 1 else "draw until playable"
    length = f"to {rules.target}" if rules.target else "one hand"
    return f"{drawing}, {'action cards, ' if rules.effects else ''}{length}"


def measure(job: tuple[str, Case, int, int]) -> Row:
    agent, (reading, opponent, rules), games, seed = job
    match = ce.evaluate(agent, opponent, rules, games, seed)
    row = {"reading": reading, "opponent": opponent, "setting": setting_name(rules), "players": rules.players}
    measures = {"win_rate": match.standings[0].win_rate, "cut_short": match.cut_short}
    return row | {"games": match.games, "seed": seed} | interval_columns(measures)


def table(rows: list[Row]) -> str:
    """Markdown: a line for each opponent and setting, and a column for each table size."""
    lines: dict[str, list[str]] = {}
    for row in rows:
        margin = max(row["win_rate"] - row["win_rate_low"], row["win_rate_high"] - row["win_rate"])
        cells = lines.setdefault(f"`{row['opponent']}` | {row['setting']}", [])
        cells.append(f"{row['win_rate']:.1%} ±{100 * margin:.1f}")
    head = "| Against | Setting | 2 players | 3 players | 4 players |\n|---|---|---|---|---|\n"
    return head + "".join(f"| {label} | {' | '.join(cells)} |\n" for label, cells in lines.items())


def main(args: list[str] | None = None) -> None:
    parser = options(__doc__, games=20_000)
    parser.add_argument("--agent", default="hard")
    given = parser.parse_args(args)
    jobs = [(given.agent, case, case.games(given.games), SEED + number) for number, case in enumerate(cases())]
    rows = measure_all(measure, jobs, given.workers)
    write_rows(given.out / "hard.csv", rows)
    print(table([row for row in rows if row["reading"] in (BASELINES, WEB)]))
    panels = {
        f"{players} players": ("win_rate", lambda row, players=players: row["players"] == players, 1 / players)
        for players in (2, 3, 4)
    }
    chart(given.out / "hard.png", [row for row in rows if row["reading"] != BASELINES], "setting", "reading", panels)


if __name__ == "__main__":
    main()
