"""How long hands last at a table of `hard`, beside tables of `hard_v1` and of `greedy`.

python -m results.company [--agent AGENT]
"""

import itertools

import numpy as np

import crazy_eights as ce
from crazy_eights.agents.arena import Arena
from crazy_eights.common.seeds import game_seeds
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from crazy_eights.evaluation.statistics import mean_of
from results.study import SEED, Row, measure_all, options, share_of, write_rows

LONG, ENDLESS = 300, 1_000  # actions
WEB_GAMES = ("online", "online+draw_one", "online+online_actions", "online+draw_one+online_actions")
FEWER_FOR_SCALE = 5


def measure(job: tuple[str, str, bool, int, int, int]) -> Row:
    agent, preset, by_choice, players, hands, seed = job
    rules = ce.Rules.load(preset, players=players, voluntary_draw=by_choice, max_moves=ENDLESS + 1)
    arena = Arena(rules, hands, [ce.load_agent(agent, seed)])
    arena.start(np.arange(hands), np.zeros(players, int), game_seeds(seed, hands))
    while arena.ask_agents():
        pass
    moves = arena.seatings["moves"]
    measures = {"moves_per_hand": mean_of(moves.tolist())}
    for limit in (LONG, ENDLESS):
        measures[f"over_{limit}"] = share_of(int((moves > limit).sum()), hands)
    row = {"agent": agent, "preset": preset, "by_choice": by_choice, "players": players, "games": hands, "seed": seed}
    return row | interval_columns(measures)


def main(args: list[str] | None = None) -> None:
    parser = options(__doc__, games=20_000)
    parser.add_argument("--agent", default="hard")
    given = parser.parse_args(args)
    tables = [*itertools.product([given.agent], WEB_GAMES, (False, True), (2, 3, 4), [given.games])]
    for agent, by_choice in (("hard_v1", False), ("hard_v1", True), ("greedy", False)):
        tables += [(agent, "online", by_choice, players, given.games // FEWER_FOR_SCALE) for players in (2, 3, 4)]
    jobs = [(*table, SEED + number) for number, table in enumerate(tables)]
    write_rows(given.out / "company.csv", measure_all(measure, jobs, given.workers))


if __name__ == "__main__":
    main()
