"""The stored results about `hard`, as `docs/hard.md` has them.

python -m results.hard_tables
"""

import json
import math
from itertools import groupby
from pathlib import Path
from statistics import fmean

from results import hard
from results.analysis_tables import table
from results.company import PRESETS
from results.study import Row, read_rows


def cell(row: Row, name: str = "win_rate", digits: int = 1) -> str:
    value, low, high = (100 * float(row[name + end]) for end in ("", "_low", "_high"))
    return f"{value:.{digits}f}% ±{max(value - low, high - value):.{digits}f}"


def above_the_fair_share(rows: list[Row]) -> str:
    return f"{sum(float(row['win_rate_low']) > 1 / int(row['players']) for row in rows)} of {len(rows)}"


def mean_cell(rows: list[Row]) -> str:
    """Their deals are independent, so their margins add in squares."""
    margin = math.hypot(*(float(row["win_rate_high"]) - float(row["win_rate"]) for row in rows)) / len(rows)
    return f"{fmean(float(row['win_rate']) for row in rows):.1%} ±{100 * margin:.1f}"


def strength(rows: list[Row], specialists: list[Row]) -> dict[str, str]:
    def part(name: str) -> list[Row]:
        return [row for row in rows if row["part"] == name]

    cells: dict[tuple[str, str], list[str]] = {}
    for row in part(hard.BASELINES) + part(hard.WEB):
        cells.setdefault((row["opponent"], row["setting"]), []).append(cell(row))
    on_online = [
        [f"`{opponent}`", game.capitalize(), *[*cells[opponent, f"draw until playable, {game}"], "", ""][:3]]
        for opponent in ("random", "greedy", "expert", "hard_v1")
        for game in ("one hand", "to 100")
    ]
    against_specialists = {row["preset"]: cell(row) for row in specialists}
    duels, (with_stock, least, with_discards) = (
        [row for row in part(hard.PRESETS) if row["players"] == "2"],
        part(hard.ALONE),
    )
    return {
        "online": table(["Against", "Game", "2 players", "3 players", "4 players"], on_online),
        "presets": table(
            ["Preset", "Against `expert`", "With `brisk=on`, against its specialist"],
            [
                *(
                    [f"`{row['setting']}`", cell(row), against_specialists.get(row["setting"], "")]
                    for row in part(hard.PRESETS)
                ),
                [f"Mean of the {len(duels)} for two players", mean_cell(duels), ""],
            ],
        ),
        "web": f"in {above_the_fair_share(part(hard.WEB))} settings",
        "mixtures": f"on {above_the_fair_share(part(hard.MIXTURES))} random rule sets",
        "alone": f"{cell(with_discards)} of hands against `greedy`. Without the discards it wins {cell(with_stock)}, "
        f"and {cell(least)} if it is not told the stock's size either",
        "levels": table(
            ["Level", "Against `greedy`"], [[f"`{row['setting']}`", cell(row)] for row in part(hard.LEVELS)]
        ),
    }


def company(rows: list[Row]) -> dict[str, str]:
    def label(row: Row) -> str:
        return f"`{row['agent']}`" + ", where it may draw by choice" * (row["by_choice"] == "True")

    shown = [row for row in rows if row["preset"] == "online" and not row["target"]]
    own = [row for row in rows if (row["agent"], row["by_choice"]) == ("hard", "False")]
    longest, endless = (max(own, key=lambda row: float(row[f"{name}_high"])) for name in ("over_300", "over_1000"))
    elsewhere = [row for row in rows if row["preset"] in PRESETS]
    worst, next_worst = sorted(elsewhere, key=lambda row: -float(row["over_300"]))[:2]
    return {
        "presets' hands": f"{cell(worst, 'over_300')}, on `{worst['preset']}` with {worst['players']} players, and the "
        f"next is {cell(next_worst, 'over_300')}",
        "company": table(
            ["A table of", "2 players", "3 players", "4 players"],
            [
                [name, *(f"{cell(row, 'over_300')}; {cell(row, 'over_1000', 2)}" for row in cells)]
                for name, cells in groupby(shown, label)
            ],
        ),
        "longest": f"{cell(longest, 'over_300')} and {cell(endless, 'over_1000', 2)}",
    }


def hoarding(rows: list[Row]) -> str:
    def actions(row: Row) -> str:
        value, high = float(row["moves_per_hand"]), float(row["moves_per_hand_high"])
        return f"{value:.0f} ±{high - value:.0f}"

    return table(
        ["Rules", "Agent", "Against", "Wins, 2 players", "Actions a hand", "Wins, 4 players", "Actions a hand"],
        [
            [*(f"`{name}`" for name in names), *(text for row in cells for text in (cell(row), actions(row)))]
            for names, cells in groupby(rows, lambda row: (row["preset"], row["agent"], row["opponent"]))
        ],
    )


def exploiter(path: Path) -> str:
    exploit = json.loads(path.read_bytes())
    found = {"win_rate": exploit["win_rate"], "win_rate_low": exploit["ci_low"], "win_rate_high": exploit["ci_high"]}
    return f"{exploit['steps'] / 1e6:.0f} million decisions, wins {cell(found)} of {exploit['games']:,} hands"


def passages(folder: Path = Path(__file__).parent) -> dict[str, str]:
    rows = {name: read_rows(folder / f"{name}.csv") for name in ("hard", "specialists", "company", "hoarding")}
    return {
        **strength(rows["hard"], rows["specialists"]),
        **company(rows["company"]),
        "hoarding": hoarding(rows["hoarding"]),
        "exploit": exploiter(folder / "exploit_hard.json"),
        "stronger exploit": exploiter(folder / "exploit_hard_stronger.json"),
    }


if __name__ == "__main__":
    print(*passages().values(), sep="\n\n")
