"""What drawing by choice is worth to `hard`, with and without a reshuffle, and against players that hoard.

python -m results.hoarding [--agent AGENT]
"""

import re

import numpy as np

import crazy_eights as ce
from crazy_eights.envs.cards import JOKER
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from results.study import SEED, Row, measure_all, options, write_rows

MAX_MOVES = 1_000
ALWAYS, NEVER, HOARDER = "hard(brisk=on)", "hard(brisk=off)", "hoarding hard_v1"
SCRIPTED = ("hoarder", "hoarder(cards=12)", "staller", "staller(actions=1000)")
MATCHES = [
    *(("classic", agent, "expert") for agent in ("hard", ALWAYS)),
    *(("reshuffle", agent, "expert") for agent in ("hard", NEVER)),
    *(("reshuffle", agent, opponent) for opponent in (HOARDER, "hard_v1", NEVER) for agent in ("hard", ALWAYS)),
    ("classic", "hard", HOARDER),
    *((preset, "hard", opponent) for preset in ("classic", "reshuffle") for opponent in SCRIPTED),
]


class Hoarder:
    """Draws through the first stock until it has seen every eight. Otherwise it plays as `hard_v1(brisk=on)`."""

    name = HOARDER

    def __init__(self) -> None:
        self.agent = ce.load_agent("hard_v1(brisk=on)")

    def act_batch(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        parts = ce.unpack(observations)
        seen = (parts["hand"] + parts["discards"])[:, :JOKER].reshape(-1, 4, 13)
        misses_one = ((seen == 0) * parts["wild_rank"][:, None]).any((1, 2))
        has_first_stock = (parts["stock_size"][:, 0] > 0) & ~parts["recycled"].any(1)
        draws = misses_one & has_first_stock & (masks[:, ce.DRAW] > 0)
        return np.where(draws, ce.DRAW, self.agent.act_batch(observations, masks))  # type: ignore[attr-defined]


def seated(name: str, policy: str) -> Hoarder | str:
    return Hoarder() if name == HOARDER else re.sub(r"^hard\b", lambda _: policy, name)


def measure(job: tuple[str, str, str, str, int, int]) -> Row:
    policy, preset, agent, opponent, players, games = job
    rules = ce.Rules.load(preset, players=players, max_moves=MAX_MOVES)
    match = ce.evaluate(seated(agent, policy), seated(opponent, policy), rules, games, SEED)
    row = {"preset": preset, "agent": agent, "opponent": opponent, "players": players}
    measures = {"win_rate": match.standings[0].win_rate, "moves_per_hand": match.moves_per_hand}
    return row | {"games": match.games, "seed": SEED} | interval_columns(measures | {"cut_short": match.cut_short})


def main(args: list[str] | None = None) -> None:
    parser = options(__doc__, games=8_000)
    parser.add_argument("--agent", default="hard", help="a trained policy, to take the place of `hard`")
    given = parser.parse_args(args)
    jobs = [(given.agent, *match, players, given.games) for match in MATCHES for players in (2, 4)]
    write_rows(given.out / "hoarding.csv", measure_all(measure, jobs, given.workers))


if __name__ == "__main__":
    main()
