"""How far a person gets with rules that fit in the head: `counter`, and a rule for when to draw by choice.

python -m results.rules_of_thumb
"""

import crazy_eights as ce
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from results.study import SEED, Row, measure_all, options, write_rows

FULL_HAND, LOW_STOCK = 20, 15  # cards; chosen on other deals than the study's
FEWER_BY_RULE = 10  # times fewer games, since the rule is asked in Python
NEVER, BY_RULE, FREELY = "never", "by the rule", "as it likes"
MATCHES = [
    *(("online", agent, NEVER, "hard") for agent in ("counter", "expert")),
    *(("classic", agent, draws, "expert") for agent in ("counter", "hard(brisk=on)") for draws in (NEVER, BY_RULE)),
    ("classic", "hard", FREELY, "expert"),
]


class DrawsByRule:
    """Fills its hand while the stock is large, and leaves every other choice to an agent that never draws by choice."""

    def __init__(self, agent: str) -> None:
        self.agent = ce.load_agent(agent)

    def act(self, view: ce.View) -> int:
        is_wanted = len(view.hand) < FULL_HAND and view.stock_size > LOW_STOCK
        return ce.DRAW if is_wanted and ce.DRAW in view.legal_actions() else self.agent.act(view)


def measure(case: tuple[str, str, str, str, int]) -> Row:
    rules, agent, draws, opponent, games = case
    player, games = (DrawsByRule(agent), max(games // FEWER_BY_RULE, 2)) if draws == BY_RULE else (agent, games)
    match = ce.evaluate(player, opponent, rules, games, SEED)
    row = {"rules": rules, "agent": agent, "draws": draws, "opponent": opponent, "games": match.games, "seed": SEED}
    return row | interval_columns({"win_rate": match.standings[0].win_rate})


def main(args: list[str] | None = None) -> None:
    given = options(__doc__, games=40_000).parse_args(args)
    rows = measure_all(measure, [(*match, given.games) for match in MATCHES], given.workers)
    write_rows(given.out / "rules_of_thumb.csv", rows)


if __name__ == "__main__":
    main()
