"""How rule sets differ in play: who wins from which seat, how long it takes, and how much skill counts."""

import os
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.default_rules import load_agents
from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.tables.opponents import other_seats
from crazy_eights.common.limits import MAX_RULE_SETS, checked_count
from crazy_eights.common.parsing import numbered
from crazy_eights.common.seeds import checked_seed
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.evaluation.copies import enter
from crazy_eights.evaluation.deals import Plan, fresh_agents, globals_restored
from crazy_eights.evaluation.match import match_at
from crazy_eights.evaluation.referee import AgentError, play_hands
from crazy_eights.evaluation.rule_results import Lengths, RuleComparison, RuleSet
from crazy_eights.evaluation.statistics import SHARE, Estimate, Moments, quantile
from crazy_eights.evaluation.trial import Progress, Trial, checked_games

FEWEST_GAMES = 36  # with fewer, the interval of a 90th percentile has no upper end
TOTALS = ("hands", "blocked", "cut_short")  # of a `SEATING`


class SelfPlay(NamedTuple):
    """A chunk of games."""

    counts: np.ndarray  # a column for each game: a one, its `TOTALS`, and each seat's win from the first dealer's left
    hand_turns: Counter[int]
    game_turns: Counter[int]


def compare_rules(
    rule_sets: RulesLike | Sequence[RulesLike],
    games: int | None = None,
    seed: int | None = 0,
    *,
    agent: AgentLike = "greedy",
    strong: AgentLike = "expert",
    weak: AgentLike = "random",
    sample: bool = False,
    threads: int | None = None,
    workers: int = 1,
    ray: str | None = None,
    progress: Progress | None = None,
    **overrides: Any,
) -> RuleComparison:
    """Measure each seat's win rate, the lengths, the blocked hands and how much skill counts, for each rule set.

    `agent` plays `games` in every seat, 10,000 by default and 36 at least. For skill, `strong` plays as many against
    `weak`. The `overrides`, such as `players=4`, apply to every rule set. The other arguments are those of `evaluate`.
    """
    sources: list[Any] = [rule_sets] if isinstance(rule_sets, str | os.PathLike | Mapping | Rules) else [*rule_sets]
    checked_count(len(sources), "the number of rule sets", MAX_RULE_SETS)
    names, loaded = zip(*(_load(source, overrides) for source in sources), strict=True)
    games, seed = max(checked_games(games), FEWEST_GAMES), checked_seed(seed)
    seated, *rivals = load_agents([agent, strong, weak], sample)
    plans = [
        (
            Plan(rules, enter([agent], [seated], rules), ((0,) * rules.players,), seed),
            Plan(rules, enter([strong, weak], rivals, rules), ((0, *other_seats([1], 0, rules)),), seed),
        )
        for rules in loaded
    ]

    def trial(plan: Plan, earlier: int) -> Trial:
        def report(played: int, _: int) -> None:
            if progress:
                progress(earlier * games + min(played, games), 2 * len(plans) * games)

        return Trial(plan, workers, ray, report, threads=threads)

    measured = [
        _measure(name, trial(self_play, 2 * place), trial(match, 2 * place + 1), games)
        for place, (name, (self_play, match)) in enumerate(zip(numbered(names), plans, strict=True))
    ]
    own, stronger, weaker = (entrant.name for plan in plans[0] for entrant in plan.entrants)
    return RuleComparison(own, stronger, weaker, seed, games, tuple(measured))


def _load(source: RulesLike, overrides: Mapping[str, Any]) -> tuple[str, Rules]:
    """A rule set is called what its user called it."""
    name = str(source).strip() if isinstance(source, str | os.PathLike | Rules) else ""
    try:
        rules = Rules.load(source, **overrides)
    except ValueError as error:
        raise ValueError(str(error) if not name or f"{name}:" in str(error) else f"{name}: {error}") from None
    return name if isinstance(source, str | os.PathLike) else rules.name, rules


def _measure(name: str, self_play: Trial, match: Trial, games: int) -> RuleSet:
    rules, hand_turns, game_turns = match.plan.rules, Counter[int](), Counter[int]()
    moments = Moments(size := 1 + len(TOTALS) + rules.players)
    for chunk in self_play.chunks(play_itself, 0, games):
        moments.add(chunk.counts)
        hand_turns.update(chunk.hand_turns)
        game_turns.update(chunk.game_turns)
        if self_play.progress:
            self_play.progress(moments.count, games)
    game, hands, blocked, cut_short, *seats = np.eye(size)

    match.play(games)
    win_rate = match_at(match, 0).standings[0].win_rate
    return RuleSet(
        name,
        rules,
        tuple(moments.ratio(wins, game, SHARE) for wins in seats),
        turns_per_hand=_lengths(hand_turns),
        turns_per_game=_lengths(game_turns),
        blocked=moments.ratio(blocked, hands, SHARE),
        cut_short=moments.ratio(cut_short, hands, SHARE),
        strong_win_rate=win_rate,
        skill=_head_to_head(win_rate, rules.sides),
    )


def _lengths(turns: Counter[int]) -> Lengths:
    return Lengths(quantile(turns, 0.5), quantile(turns, 0.9))


def _head_to_head(win_rate: Estimate, sides: int) -> Estimate:
    """Against one of equal opponents. It rises with the win rate, so the interval's ends carry over."""
    return Estimate(*(rate / (rate + (1 - rate) / (sides - 1)) for rate in vars(win_rate).values()))


def play_itself(plan: Plan, deals: range) -> SelfPlay | AgentError:
    """The agent in every seat. Each deal is played once, since turning such a table changes nothing."""
    players, entrant, seeds = plan.rules.players, plan.entrants[0], plan.seeds(deals)
    counts, hand_turns, game_turns = [], Counter[int](), Counter[int]()
    with globals_restored(), redirect_stdout(sys.stderr):
        agents = fresh_agents(plan, [entrant] * players, deals, 0)
        arena = Arena(plan.rules, 1 if entrant.plays_one_game else len(seeds), agents)
        rows, seats, totals = np.arange(arena.size), np.arange(players), arena.seatings
        for batch in seeds.reshape(-1, arena.size):
            arena.start(rows, seats, batch, one_hand=True)
            dealers, turns = arena.tables["dealer"].copy(), np.zeros(arena.size, int)
            try:
                for finished in play_hands(arena, [entrant.name] * players):
                    hand_turns.update((totals["turns"] - turns)[finished].tolist())
                    turns = totals["turns"].copy()
            except AgentError as error:
                return error
            game_turns.update(turns.tolist())
            wins = arena.win_shares(rows, (dealers + 1 + seats[:, None]) % players)
            counts.append(np.array([np.ones(arena.size), *(totals[name] for name in TOTALS), *wins]))
    return SelfPlay(np.hstack(counts), hand_turns, game_turns)
