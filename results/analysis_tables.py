"""The stored results of `results.analysis`, as `docs/analysis.md` has them.

python -m results.analysis_tables
"""

from itertools import groupby
from pathlib import Path

from results.study import Row, read_rows


def cell(row: Row, name: str, form: str = "{:.1f}") -> str:
    value, low, high = (form.format(100 * float(row[name + end])) for end in ("", "_low", "_high"))
    return f"{value} ({low} to {high})"


def table(headings: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows))


def passages(folder: Path = Path(__file__).parent) -> dict[str, str]:
    parts = ("exact", "calibration", "tails", "ranking", "search")
    exact, calibration, (tails,), ranking, (search,) = (read_rows(folder / f"analysis_{each}.csv") for each in parts)
    signed, by_set = "{:+z.1f}", [[*rows] for _, rows in groupby(ranking, lambda row: row["set"])]
    to_100 = {row["tenth"]: cell(row, "replayed_gap", signed) for row in calibration if row["target"]}
    return {
        "exact": table(
            ["Opponent", "Chances", "Held, %", "Losses", "Held, %"],
            [
                [row["opponent"], row["chances"], cell(row, "chances_held"), row["losses"], cell(row, "losses_held")]
                for row in exact
            ],
        ),
        "calibration": table(
            ["Stated, %", "Positions", "What happened", "Replayed", "Replayed, game to 100"],
            [
                [
                    f"{10 * int(row['tenth'])} to {10 * int(row['tenth']) + 10}",
                    f"{int(row['positions']):,}",
                    *(cell(row, name, signed) for name in ("gap", "replayed_gap")),
                    to_100.get(row["tenth"], ""),
                ]
                for row in calibration
                if not row["target"]
            ],
        ),
        "tails": f"{cell(tails, 'chances_agree')} percent of {tails['chances']} chances and "
        f"{cell(tails, 'losses_agree')} percent of {tails['losses']} losses",
        "ranking": table(
            ["Agent", *(f"{what}, set {rows[0]['set']}" for rows in by_set for what in ("Loss", "Hands won"))],
            [
                [
                    f"`{rows[0]['agent']}`",
                    *(text for row in rows for text in (cell(row, "loss", "{:.2f}"), f"{float(row['win_rate']):.0%}")),
                ]
                for rows in zip(*by_set, strict=True)
            ],
        ),
        "search": f"{cell(search, 'win_rate')} percent of {int(search['games']):,} hands",
    }


if __name__ == "__main__":
    print(*passages().values(), sep="\n\n")
