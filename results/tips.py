"""What each tip is worth: `expert` with that one switch turned, against a table of unchanged `expert`.

    python -m results.tips

A figure is the gain from following the tip, also for the tips that `expert` leaves off.
"""

import crazy_eights as ce
from crazy_eights.agents.bots.tips import DEFAULT_TIPS, HOUSE_TIPS, TIPS
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from crazy_eights.evaluation.statistics import Estimate
from results.study import SEED, Row, chart, measure_all, options, write_rows

# The rules, and how many hands to count a game as
SETTINGS = {
    "online": (ce.Rules.load("online"), 1),
    "online, four players": (ce.Rules.load("online", players=4), 1),
    "online with action cards, to 100": (ce.Rules.load("online+online_actions", target=100), 4),
    "classic": (ce.Rules.load("classic"), 1),
    "draw_one": (ce.Rules.load("draw_one"), 1),
}


def gain(result: Estimate, even: float, tip_was_dropped: bool) -> Estimate:
    value, low, high = (each - even for each in (result.value, result.ci_low, result.ci_high))
    return Estimate(-value, -high, -low) if tip_was_dropped else Estimate(value, low, high)


def measure(case: tuple[str, str, int]) -> Row:
    tip, setting, games = case
    (rules, hands), dropped = SETTINGS[setting], tip in DEFAULT_TIPS
    agent = f"expert({tip}={'off' if dropped else 'on'})"
    match = ce.evaluate(agent, "expert", rules, games // hands, SEED)
    gains = {
        "win_gain": gain(match.standings[0].win_rate, match.fair_share, dropped),
        "points_gain": gain(match.points_lead, 0, dropped),
    }
    return {"tip": tip, "setting": setting, "agent": agent, "games": match.games, "seed": SEED} | interval_columns(
        gains
    )


def main(args: list[str] | None = None) -> None:
    given = options(__doc__, games=200_000).parse_args(args)
    cases = [(tip, setting, given.games) for tip in TIPS if tip not in HOUSE_TIPS for setting in SETTINGS]
    rows = measure_all(measure, cases, given.workers)
    write_rows(given.out / "tips.csv", rows)

    def fits(row: Row) -> bool:
        return row["tip"] != "draw_to_save_wild"  # it would flatten the scale

    panels = {"gain in win rate": ("win_gain", fits, 0), "gain in lead, points a hand": ("points_gain", fits, 0)}
    chart(given.out / "tips.png", list(filter(fits, rows)), "tip", "setting", panels)


if __name__ == "__main__":
    main()
