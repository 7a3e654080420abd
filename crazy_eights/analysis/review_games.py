"""A person's win rate against the bot, with the luck taken out.

A game counts for the chance that the policy would have had in the person's seat, plus what each of the person's moves
gained or lost on the policy's own. That has the mean of the game's result, and far less noise.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import ClassVar, NamedTuple

from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.play_style import CARELESS
from crazy_eights.agents.protocol import name_of
from crazy_eights.agents.search.core import Move
from crazy_eights.analysis.analyst import Analyst
from crazy_eights.analysis.moves import first_twins, whole_move
from crazy_eights.analysis.review import choices_in
from crazy_eights.analysis.saved_games import GamesSource, read_games
from crazy_eights.analysis.seen_game import SeenGame, seen_game
from crazy_eights.analysis.study import Progress, first_round
from crazy_eights.common.formats import GAMES_VERSION
from crazy_eights.common.parsing import prefixed
from crazy_eights.common.seeds import Purpose, checked_seed, game_seeds
from crazy_eights.envs.record import Record, StoredRules
from crazy_eights.envs.views.view import View
from crazy_eights.evaluation.base_result import Result
from crazy_eights.evaluation.statistics import SHARE, Estimate, mean_of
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
    against_others: int  # and so are those against another policy

    def summary(self) -> Summary:
        rows = [[each.level, each.rules.name, *each.standing.cells] for each in self.settings]
        games = self.overall.games
        method = f"The bot's policy is {self.policy}. Intervals are 95%, over the games; seed {self.seed}."
        left_out = {"Unfinished games": self.unfinished, "Games against another policy": self.against_others}
        method += "".join(f" {which} are left out: {count:,}." for which, count in left_out.items() if count)
        verdict = f"With the luck taken out, you win {percent(self.overall.luck_adjusted)}"
        return Summary(
            f"Your {games:,} game{'s' * (games > 1)} against the bot",
            method,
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

    `policy` is the trained bot that held the other seats, at the levels that the records name. Of the page's
    games, only those against it count.
    """
    saved, seed = read_games(games), checked_seed(seed)
    if not isinstance(bot := load_agent(policy, seed), PolicyAgent):
        raise ValueError(f"the page's bot is a trained policy, and {name_of(bot)} is not")
    checksum, finished, against_others = bot.policy.checksum, list[tuple[Record, SeenGame]](), 0
    for number, (record, stated) in enumerate(saved, 1):
        if stated not in (None, checksum):
            against_others += 1
            continue
        with prefixed(f"game {number}: "):
            if (game := seen_game(record, seat, True)).result is not None:
                finished.append((record, game))
            if record.levels and record.levels[seat]:
                raise ValueError(f"seat {seat} is a bot's")
            bot.check_rules(record.rules)
    if not finished:
        remedy = f" against {bot.name}; give the page's policy.bin as --policy"
        raise ValueError(f"there is no finished game{remedy if against_others else ' to review'}")

    groups = defaultdict(list)
    for done, game_seed in enumerate(game_seeds(seed, len(finished), Purpose.ANALYSIS).tolist(), 1):
        record, game = finished[done - 1]
        level = ", ".join(dict.fromkeys(game.other_levels))
        groups[level, record.rules].append(_outcome(record, game, bot, game_seed, threads))
        if progress:
            progress(done / len(finished))
    settings = [Setting(*key, _standing(outcomes)) for key, outcomes in groups.items()]
    overall = _standing([outcome for outcomes in groups.values() for outcome in outcomes])
    return GamesReview(bot.name, seed, overall, settings, len(saved) - len(finished) - against_others, against_others)


def _outcome(record: Record, game: SeenGame, bot: PolicyAgent, seed: int, threads: int | None) -> Outcome:
    """`master` is too slow for playouts. So it plays them as the policy, and what its moves changed counts too."""

    def analyst_for(seen: SeenGame) -> Analyst:
        levels = seen.other_levels
        lower = {level: PolicyAgent(bot.policy).styled(level) for level in levels if CARELESS.get(level)}
        return Analyst(record.rules, bot, [lower.get(level, bot) for level in levels], seed, threads)

    analyst = analyst_for(game)
    rollouts = analyst.rollouts
    if record.rules.target:
        rollouts.pool.fill()
    chance = rollouts.before_the_deal(batches=0.25)
    masters = [seen_game(record, seat, True) for seat, level in enumerate(game.levels) if level == "master"]
    for seen, mover in [(game, analyst), *((each, analyst_for(each)) for each in masters)]:
        for view, moves in _departures(seen, bot):
            # One round of playouts will do, since its noise averages out.
            sample = mover.belief(view).sample(first_round(rollouts))
            usual, played = rollouts.to_the_end(view, sample, moves, share_tails=True, seat=game.seat).chances.mean(0)
            chance += float(played - usual)
    return Outcome(1 / record.rules.sides, game.result or 0, chance)


def _departures(game: SeenGame, policy: PolicyAgent) -> Iterator[tuple[View, tuple[Move, Move]]]:
    """Where the policy would have played otherwise: its move, and the one that was made."""
    for _, view, (played, *other_suits) in choices_in(game):
        moves = whole_move(policy, view), whole_move(policy, view, played.action) if other_suits else played
        if len({*map(first_twins(view, moves).get, moves)}) > 1:
            yield view, moves


def _standing(outcomes: Sequence[Outcome]) -> Standing:
    shares, results, adjusted = zip(*outcomes, strict=True)
    without_luck = mean_of(adjusted) if len(outcomes) > 1 else Estimate(adjusted[0], *SHARE)
    return Standing(len(outcomes), fmean(shares), mean_of(results, SHARE), without_luck.within(SHARE))
