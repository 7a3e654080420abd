"""A person's win rate against the bot, with the luck taken out.

A game counts for the chance that the policy would have had in the person's seat, plus what each of the person's moves
gained or lost on the policy's own. That has the mean of the game's result, and far less noise.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, ClassVar, NamedTuple

import numpy as np

from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.play_style import CARELESS
from crazy_eights.agents.protocol import name_of
from crazy_eights.analysis.analyst import Analyst
from crazy_eights.analysis.moves import first_twins, whole_move
from crazy_eights.analysis.review import choices_in
from crazy_eights.analysis.saved_games import GamesSource, read_games
from crazy_eights.analysis.seen_game import SeenGame, seen_game
from crazy_eights.analysis.study import Progress, Study
from crazy_eights.common.formats import GAMES_VERSION
from crazy_eights.common.parsing import prefixed
from crazy_eights.common.seeds import Purpose, checked_seed, game_seeds
from crazy_eights.envs.record import Record, StoredRules
from crazy_eights.evaluation.base_result import Result
from crazy_eights.evaluation.statistics import SHARE, Estimate, Moments, mean_of
from crazy_eights.evaluation.summary import Grid, Summary, percent


@dataclass(frozen=True)
class Standing:
    """Of finished games."""

    games: int
    fair_share: float
    win_rate: Estimate
    luck_adjusted: Estimate  # of a single game, its interval is from 0 to 1

    @property
    def cells(self) -> list[str]:
        return [f"{self.games:,}", f"{self.fair_share:.0%}", percent(self.win_rate), percent(self.luck_adjusted)]


@dataclass(frozen=True)
class Setting:
    level: str
    rules: StoredRules
    standing: Standing


@dataclass(frozen=True, repr=False)
class GamesReview(Result):
    """What `review_games` returns."""

    kind = "games_review"
    version: ClassVar[int] = GAMES_VERSION

    policy: str
    seed: int
    overall: Standing
    settings: list[Setting]
    unfinished: int  # games, which are left out

    def summary(self) -> Summary:
        rows = [[each.level, each.rules.name, *each.standing.cells] for each in self.settings]
        games = self.overall.games
        method = f"The bot's policy is {self.policy}. Intervals are 95%, over the games; seed {self.seed}."
        verdict = f"With the luck taken out, you win {percent(self.overall.luck_adjusted)}"
        return Summary(
            f"Your {games:,} game{'s' * (games > 1)} against the bot",
            method + f" Unfinished games are left out: {self.unfinished:,}." * bool(self.unfinished),
            [Grid(["level", "rules", "games", "fair share", "won", "without luck"], rows)],
            f"{verdict}, where the fair share is {self.overall.fair_share:.0%}.",
        )


class Outcome(NamedTuple):
    fair_share: float
    result: float
    luck_adjusted: float


def review_games(
    games: GamesSource,
    seat: int = 0,
    *,
    policy: AgentLike = "hard",
    seed: int | None = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> GamesReview:
    """A seat's win rate with the luck taken out, from the page's file of all games, or from a list of records.

    `policy` is the trained bot that held the other seats, at the levels that the records name.
    """
    records, seed = read_games(games), checked_seed(seed)
    if not isinstance(bot := load_agent(policy, seed), PolicyAgent):
        raise ValueError(f"the page's bot is a trained policy, and {name_of(bot)} is not")
    finished = list[tuple[Record, SeenGame]]()
    for number, record in enumerate(records, 1):
        with prefixed(f"game {number}: "):
            if (game := seen_game(record, seat, True)).result is not None:
                finished.append((record, game))
            if record.levels and record.levels[seat]:
                raise ValueError(f"seat {seat} is a bot's")
            if not bot.layout.shows(record.rules):
                raise ValueError(f"{bot.name} cannot play its house rules; give the page's policy.bin as --policy")
            bot.check_rules(record.rules)
    if not finished:
        raise ValueError("there is no finished game to review")

    groups = defaultdict(list)
    for done, game_seed in enumerate(game_seeds(seed, len(finished), Purpose.ANALYSIS).tolist(), 1):
        record, game = finished[done - 1]
        level = ", ".join(dict.fromkeys(_levels_after(record, seat)))
        groups[level, record.rules].append(_outcome(record, game, bot, game_seed, threads))
        if progress:
            progress(done / len(finished))
    settings = [Setting(*key, _standing(outcomes)) for key, outcomes in groups.items()]
    overall = _standing([outcome for outcomes in groups.values() for outcome in outcomes])
    return GamesReview(bot.name, seed, overall, settings, len(records) - len(finished))


def _levels_after(record: Record, seat: int) -> list[Any]:
    levels = [level or "hard" for level in record.levels or [None] * record.rules.players]
    return levels[seat + 1 :] + levels[:seat]


def _outcome(record: Record, game: SeenGame, bot: PolicyAgent, seed: int, threads: int | None) -> Outcome:
    """`master` is too slow for playouts. So it plays them as the policy, and what its moves gained counts too."""

    def analyst_for(own: int) -> Analyst:
        levels = _levels_after(record, own)
        lower = {level: PolicyAgent(bot.policy).styled(level) for level in levels if CARELESS.get(level)}
        return Analyst(record.rules, bot, [lower.get(level, bot) for level in levels], seed, threads)

    seat, sides = game.seat, record.rules.sides
    analyst = analyst_for(seat)
    if record.rules.target:
        analyst.rollouts.pool.fill()
    chance = analyst.rollouts.before_the_deal(batches=0.25) + sum(_gains(analyst, game))
    for other, level in enumerate(record.levels or ()):
        if level == "master" and other != seat:
            share = -1 / (sides - 1) if (other - seat) % sides else 1
            chance += share * sum(_gains(analyst_for(other), seen_game(record, other, True)))
    return Outcome(1 / sides, game.result or 0, chance)


def _gains(analyst: Analyst, game: SeenGame) -> Iterator[float]:
    """Of each move that the policy would not have made. One round of playouts will do, since its noise averages out."""
    policy = analyst.rollouts.agents[0]
    for _, view, (played, *other_suits) in choices_in(game):
        moves = whole_move(policy, view), whole_move(policy, view, played.action) if other_suits else played
        twin_of = first_twins(view, moves)
        twins = {move: twin_of[move] for move in moves}
        if len({*twins.values()}) > 1:
            (study := Study(analyst, view, 1, twins, moves)).run(deadline=0)
            yield study.loss(*moves).value


def _standing(outcomes: Sequence[Outcome]) -> Standing:
    shares, results, adjusted = zip(*outcomes, strict=True)
    (moments := Moments(1)).add(np.array([results], float))
    without_luck = mean_of(adjusted) if len(outcomes) > 1 else Estimate(adjusted[0], *SHARE)
    win_rate = moments.estimate(fmean(results), np.ones(1), SHARE)
    return Standing(len(outcomes), fmean(shares), win_rate, without_luck.within(SHARE))
