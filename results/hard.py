"""The strength of `hard`: against each baseline, under every preset and random rules, and without a history.

python -m results.hard [--agent AGENT] [--previous FILE]
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

import crazy_eights as ce
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.without_past import WithoutPast
from crazy_eights.envs.layout.dropout import without_moves
from crazy_eights.envs.rules.mixtures import mixtures
from crazy_eights.envs.rules.presets import HOUSE_PRESETS, STANDARD_PRESETS
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from crazy_eights.export.positions import web_settings
from results.study import SEED, Row, chart, measure_all, options, write_rows

BASELINES, WEB, PRESETS, MIXTURES, ALONE, LEVELS = "baselines", "web", "presets", "mixtures", "alone", "levels"
HOUSE_MIXTURES, PREVIOUS = "mixtures with house rules", "previous"
WITH_DISCARDS, WITH_THE_STOCK, THE_LEAST = "with the discards", "with the stock's size", "with neither"
MIXTURES_SEED = SEED + 1  # keep it out of the choice of any recipe
POINTS_A_HAND = 25  # roughly; a longer game costs more, and shows more of a lead


class Case(NamedTuple):
    part: str
    setting: str
    opponent: str
    rules: ce.Rules
    share_of_games: float = 1

    def games(self, usual: int) -> int:
        """More where there is least room for skill, so that a small lead shows."""
        rules = self.rules
        crowded = rules.players > 4 or (rules.players == 4 and (rules.max_draws or rules.target))
        hands = max((rules.target or 0) / POINTS_A_HAND, 1)
        return max(round(usual * self.share_of_games * (5 if crowded else 1 / hands)), 2 * rules.players)


class WithoutMoves(WithoutPast):
    """Sees what `ce.position` shows if it is told the discards and the stock's size, but far faster."""

    def forget(self, tables: np.ndarray) -> np.ndarray:
        return without_moves(tables)


class FromTheLeast:
    """Is told only its hand, the top card, the suit and the hands' sizes. For two players."""

    def __init__(self, agent: Any) -> None:
        self.agent = agent

    def act(self, view: ce.View) -> int:
        sizes = [view.hand_sizes[view.seat], view.hand_sizes[1 - view.seat]]
        suit = view.suit if view.decision == "turn" else None
        alone = ce.position(view.rules, view.hand, view.top, sizes, suit=suit, decision=view.decision)
        return int(self.agent.act(alone))


WITHOUT_A_HISTORY: dict[str, Callable[[Agent], Any]] = {
    WITH_DISCARDS: WithoutMoves,
    WITH_THE_STOCK: WithoutPast,
    THE_LEAST: FromTheLeast,
}


def unseen_with_house_rules() -> list[ce.Rules]:
    return mixtures(30, MIXTURES_SEED, house_rules=True)


def cases() -> list[Case]:
    online = ce.Rules.load("online")
    tables = [ce.Rules.load(online, players=players, target=target) for target in (None, 100) for players in (2, 3, 4)]
    found = [
        Case(BASELINES, setting_name(rules), opponent, rules, 1 if rules.target or opponent == "random" else 20)
        for opponent in ("random", "greedy", "hard_v1")
        for rules in tables
        if opponent != "hard_v1" or rules.players == 2
    ]
    found += [Case(WEB, setting_name(rules), "expert", rules) for rules in web_settings()]
    found += [Case(PRESETS, name, "expert", ce.Rules.load(name), 2) for name in STANDARD_PRESETS]
    found += [Case(MIXTURES, rules.name, "expert", rules) for rules in mixtures(20, MIXTURES_SEED)]
    found += [Case(ALONE, WITH_THE_STOCK, "greedy", online, 5), Case(ALONE, THE_LEAST, "greedy", online, 0.5)]
    found += [Case(LEVELS, level, "greedy", online, 5) for level in ("easy", "medium")]
    found += [Case(ALONE, WITH_DISCARDS, "greedy", online, 5)]
    found += [Case(PRESETS, name, "expert", ce.Rules.load(name), 2) for name in HOUSE_PRESETS]
    return found + [Case(HOUSE_MIXTURES, rules.name, "expert", rules) for rules in unseen_with_house_rules()]


def cases_against(previous: str) -> list[Case]:
    """A lead on `online` is small, so it takes the most games."""
    online = [ce.Rules.load("online", target=target) for target in (None, 100)]
    shares = dict.fromkeys(online, 10) | dict.fromkeys(map(ce.Rules.load, ("classic", "mau_mau", "switch")), 1)
    return [Case(PREVIOUS, rules.name, previous, rules, share) for rules, share in shares.items()]


def setting_name(rules: ce.Rules) -> str:
    drawing = "draw one" if rules.max_draws == 1 else "draw until playable"
    length = f"to {rules.target}" if rules.target else "one hand"
    return f"{drawing}, {'action cards, ' if rules.effects else ''}{length}"


def measure(job: tuple[str, Case, int, int]) -> Row:
    name, (part, setting, opponent, rules, _), games, seed = job
    wrapper = WITHOUT_A_HISTORY.get(setting)
    agent = wrapper(ce.load_agent(name)) if wrapper else f"{name}(level={setting})" if part == LEVELS else name
    match = ce.evaluate(agent, opponent, rules, games, seed)
    row = {"part": part, "opponent": PREVIOUS if part == PREVIOUS else opponent, "setting": setting}
    measures = {"win_rate": match.standings[0].win_rate, "cut_short": match.cut_short}
    return row | {"players": rules.players, "games": match.games, "seed": seed} | interval_columns(measures)


def main(args: list[str] | None = None) -> None:
    parser = options(__doc__, games=20_000)
    parser.add_argument("--agent", default="hard", help="a trained policy")
    parser.add_argument("--previous", metavar="FILE", help="the policy that it replaces")
    given = parser.parse_args(args)
    jobs = [
        (given.agent, case, case.games(given.games), seed)
        for seed, case in enumerate(cases() + (cases_against(given.previous) if given.previous else []), SEED)
    ]
    rows = measure_all(measure, jobs, given.workers)
    write_rows(given.out / "hard.csv", rows)
    panels = {
        f"{players} players": ("win_rate", lambda row, players=players: row["players"] == players, 1 / players)
        for players in (2, 3, 4)
    }
    in_the_web_game = [row | {"label": "against expert"} for row in rows if row["part"] == WEB]
    chart(given.out / "hard.png", in_the_web_game, "setting", "label", panels)


if __name__ == "__main__":
    main()
