"""What `--luck-adjusted` saves on `online`, whether it is biased, and how often its intervals hold.

python -m results.luck --workers 2
"""

import time
from pathlib import Path

import numpy as np
from scipy.stats import binomtest, bootstrap

import crazy_eights as ce
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from crazy_eights.evaluation.statistics import Estimate, mean_of
from results.study import SEED, Row, options, write_rows

EXAMPLE = Path(__file__).parents[1] / "examples" / "own_agent.py"
DEALS_AN_INTERVAL, TIMES_AS_MANY_PLAIN_GAMES = 50, 50  # coverage is measured in the first case alone
# The agent, its opponents, the options, and the share of the games that it gets
CASES = [
    ("hard_v1", "greedy", {}, 1),
    ("hard_v1", "expert", {}, 0.15),
    (f"{EXAMPLE}:RarestRankFirst", "greedy", {}, 0.15),
    ("hard_v1", "hard_v1(sample=on)", {}, 0.1),
    ("expert", "greedy", {}, 0.15),
    ("hard_v1", "greedy", {"players": 4}, 0.1),
    ("hard_v1", "greedy", {"target": 100}, 0.025),
]


def measure(agent: str, opponent: str, rules: ce.Rules, games: int, workers: int, covers: bool = True) -> Row:
    started = time.perf_counter()
    match = ce.evaluate(agent, opponent, rules, games, SEED, workers=workers, luck_adjusted=True, per_deal=True)
    cost = 1e3 * workers * (time.perf_counter() - started) / (match.games * match.hands_per_game.value)
    plain, adjusted = (np.array(match.deals[name]) for name in ("unadjusted_win_rate", "win_rate"))

    def share_needed(adjusted: np.ndarray, plain: np.ndarray) -> float:
        return adjusted.var() / plain.var()

    ends = bootstrap((adjusted, plain), share_needed, paired=True, n_resamples=1999, method="basic", rng=SEED)
    measures = {
        "games_needed": Estimate(share_needed(adjusted, plain), *ends.confidence_interval),
        "shift": mean_of(adjusted - plain),
        "coverage": None,
    }
    if covers:
        truth = ce.evaluate(agent, opponent, rules, TIMES_AS_MANY_PLAIN_GAMES * games, SEED + 1, workers=workers)
        parts = np.array_split(adjusted, max(len(adjusted) // DEALS_AN_INTERVAL, 1))
        held = binomtest(sum(holds(part, truth.win_rate) for part in parts), len(parts))
        measures["coverage"] = Estimate(held.statistic, *held.proportion_ci())
    about = {"agent": match.lineup[0], "opponent": opponent, "rules": rules.name, "games": match.games, "seed": SEED}
    return about | interval_columns(measures) | {"milliseconds_a_hand": cost}


def holds(deals: np.ndarray, truth: float) -> bool:
    """Whether the interval that a match of these deals would state holds the truth."""
    estimate = mean_of(deals.tolist())
    return estimate.ci_low <= truth <= estimate.ci_high


def main(args: list[str] | None = None) -> None:
    given = options(__doc__, games=40_000).parse_args(args)
    rows = []
    for agent, opponent, changes, share in CASES:
        rules, games = ce.Rules.load("online", **changes), max(round(share * given.games), 20)
        rows.append(measure(agent, opponent, rules, games, given.workers, covers=share == 1))
    write_rows(given.out / "luck.csv", rows)


if __name__ == "__main__":
    main()
