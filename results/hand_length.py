"""How long hands last at a table of `hard`, in the web game and under other rules, beside `hard_v1` and `greedy`.

python -m results.hand_length [--agent AGENT]
"""

import itertools
from typing import Any

import numpy as np

import crazy_eights as ce
from crazy_eights.agents.arena import Arena
from crazy_eights.common.seeds import game_seeds
from crazy_eights.envs.rules.presets import HOUSE_PRESETS, STANDARD_PRESETS
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from crazy_eights.evaluation.statistics import Estimate, mean_of
from results.hard import unseen_with_house_rules
from results.study import SEED, Row, measure_all, options, share_of, write_rows

LONG, ENDLESS = 300, 1_000  # actions
WEB_GAMES = ("online", "online+draw_one", "online+online_actions", "online+draw_one+online_actions")
PRESETS = [name for name in STANDARD_PRESETS if name != "online"]
PRESETS += [f"{name}+reshuffle" for name in ("mau_mau", "switch", "ocho_loco", "action_cards", "jokers_wild")]
FEWER_FOR_SCALE = 5
TARGETS = (100, 200)


def of_single_hands(agent: str, rules: ce.Rules, hands: int, seed: int) -> dict[str, Estimate]:
    arena = Arena(rules, hands, [ce.load_agent(agent, seed)])
    arena.start(np.arange(hands), np.zeros(rules.players, int), game_seeds(seed, hands))
    while arena.ask_agents():
        pass
    moves = arena.seatings["moves"]
    shares = {f"over_{limit}": share_of(int((moves > limit).sum()), hands) for limit in (LONG, ENDLESS)}
    return {"moves_per_hand": mean_of(moves.tolist()), **shares}


def of_whole_games(agent: str, rules: ce.Rules, games: int, seed: int) -> dict[str, Estimate]:
    """A game keeps no count for each hand, so this is the share of hands that a limit cuts short."""
    matches = {
        limit: ce.evaluate(agent, agent, ce.Rules.load(rules, max_moves=limit), games, seed)
        for limit in (LONG, ENDLESS)
    }
    shares = {f"over_{limit}": match.cut_short for limit, match in matches.items()}
    return {"moves_per_hand": matches[ENDLESS].moves_per_hand, **shares}


def measure(job: tuple[str, str | ce.Rules, bool, int, int | None, int, int]) -> Row:
    agent, preset, by_choice, players, target, games, seed = job
    rules = ce.Rules.load(preset, players=players, target=target, voluntary_draw=by_choice, max_moves=ENDLESS + 1)
    row = {"agent": agent, "preset": str(preset), "by_choice": by_choice, "players": players, "target": target}
    measures = (of_whole_games if target else of_single_hands)(agent, rules, games, seed)
    return row | {"games": games, "seed": seed} | interval_columns(measures)


def main(args: list[str] | None = None) -> None:
    parser = options(__doc__, games=20_000)
    parser.add_argument("--agent", default="hard")
    given = parser.parse_args(args)
    sizes, fewer = (2, 3, 4), given.games // FEWER_FOR_SCALE
    tables: list[Any] = [*itertools.product([given.agent], WEB_GAMES, (False, True), sizes, [None], [given.games])]
    for agent, by_choice in (("hard_v1", False), ("hard_v1", True), ("greedy", False)):
        tables += [(agent, "online", by_choice, players, None, fewer) for players in sizes]
    for preset, target, players in itertools.product(WEB_GAMES, TARGETS, sizes):
        tables += [(given.agent, preset, False, players, target, players * max(fewer // 2, 2))]  # equals share deals
    for preset, players in itertools.product(PRESETS, sizes):
        tables += [(given.agent, preset, True, players, None, fewer)]
    for rules in (*map(ce.Rules.load, HOUSE_PRESETS), *unseen_with_house_rules()):  # each at its own table
        tables += [(given.agent, rules, rules.voluntary_draw, rules.players, None, fewer)]
    jobs = [(*table, SEED + number) for number, table in enumerate(tables)]
    write_rows(given.out / "hand_length.csv", measure_all(measure, jobs, given.workers))


if __name__ == "__main__":
    main()
