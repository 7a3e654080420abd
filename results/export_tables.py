"""The stored results about the browser's bot, as `docs/export.md` has them.

python -m results.export_tables
"""

from pathlib import Path

from results.analysis_tables import table
from results.hard_tables import cell
from results.study import read_rows

SITES = {
    ("ours", "whole"): "Plays our rules, and asks strictly",
    ("early_reshuffle", "whole"): "Reshuffles as soon as the stock is empty",
    ("starter_effect", "whole"): "Applies the starter's effect",
    ("no_reverse_skip", "whole"): "Does not skip on a reverse",
    ("penalised_goes_on", "whole"): "Lets a penalised player go on",
    ("keeps_drawn_card", "whole"): "Lets a player keep a playable drawn card",
    ("ours", "recent"): "Gives the last 12 events and the stock's size",
    ("ours", "discards"): "Gives no events, but `gone` and the stock's size",
    ("ours", "none"): "Gives the least view",
    ("no_reverse_skip", "told"): "Does not skip on a reverse, says so with `effects: { A: null }`, and asks strictly",
}


def passages() -> dict[str, str]:
    readings, hints = (read_rows(Path(__file__).with_name(f"{name}.csv")) for name in ("readings", "hints"))
    gaps = [
        [
            f"`{row['preset']}`, {row['players']} players, {'to ' + row['target'] if row['target'] else 'one hand'}",
            *(cell(row, name).replace("%", "") for name in ("chance_gap", "loss_gap", "loss", "hint_loss")),
        ]
        for row in hints
    ]
    return {
        "readings": table(
            ["The site", "The bot wins"], [[SITES[r["reading"], r["history"]], cell(r)] for r in readings]
        ),
        "hints": table(["Rules", "A chance is off by", "A loss is off by", "A loss is", "The hint loses"], gaps),
    }


if __name__ == "__main__":
    print(*passages().values(), sep="\n\n")
