"""Goes through a game from one seat, with only what that seat knew."""

import math
from collections.abc import Sequence
from statistics import fmean, pvariance
from typing import NamedTuple

from crazy_eights.agents.asking import with_act
from crazy_eights.agents.default_rules import hard_policy
from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.play_style import CARELESS
from crazy_eights.agents.search.core import Move
from crazy_eights.analysis.analyst import Analyst, Opponents
from crazy_eights.analysis.moves import cards_to_add, first_twins, table_after, whole_move
from crazy_eights.analysis.reasons import Cast
from crazy_eights.analysis.results import Decision, Review
from crazy_eights.analysis.seen_game import GameSource, SeenGame, seen_game
from crazy_eights.analysis.study import BEYOND_NOISE, Progress, Study, halfway_to, study_of
from crazy_eights.analysis.swings import largest_swings
from crazy_eights.analysis.values import USUAL_PRECISION, deadline_in
from crazy_eights.common.limits import MAX_PLAYER_NAME, MAX_REVIEWED_DECISIONS
from crazy_eights.envs.cards import JOKER, SUITS
from crazy_eights.envs.engine.legal import suit_is_open
from crazy_eights.envs.engine.native.clock import working_time
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View
from crazy_eights.evaluation.statistics import Estimate, Z
from crazy_eights.evaluation.trial import read_precision

USUAL_SECONDS = 25
LARGE_LOSS = 0.1


class Choice(NamedTuple):
    number: int
    view: View
    played: list[Move]  # a wild card with every suit, unless one was named at once


def review(
    record: GameSource,
    seat: int = 0,
    *,
    policy: AgentLike | None = None,
    opponent: Opponents = None,
    partner: AgentLike | None = None,
    precision: float | str = USUAL_PRECISION,
    seconds: float | str | None = None,
    seed: int | None = 0,
    threads: int | None = None,
    progress: Progress | None = None,
    names: Sequence[str] | None = None,
    strict: bool = True,
) -> Review:
    """The loss of each of a seat's decisions in a game. `precision` is for each loss, and `seconds` for all.

    The game is a record, or what one seat saw: its last view of each hand, read leniently unless `strict`, or a text
    with a line for each turn. A path may hold any of them.

    By default it takes 25 seconds at most, unless a first look at every decision takes longer. If `seconds` are given
    and are too few for that, it looks at an even sample of the decisions.
    """
    precision, deadline = read_precision(precision), deadline_in(USUAL_SECONDS if seconds is None else seconds)
    game = seen_game(record, seat, strict)
    choices, names = choices_in(game), _checked_names(names, game)
    if opponent is None and partner is None and hard_policy().knows(game.rules):
        policy, opponent = _at_the_levels_of(game, policy)
    analyst = Analyst(game.rules, policy, opponent, seed, threads, partner, names)
    if game.rules.target:
        analyst.rollouts.pool.fill(deadline=halfway_to(deadline))
    start, decisions, gains = analyst.rollouts.before_the_deal(), list[Decision](), list[Estimate]()
    views, is_done = list[View](), game.result is not None
    schedule = Schedule(deadline, may_skip=seconds is not None)
    for done, choice in enumerate(choices):
        left, now = len(choices) - done, working_time()
        if schedule.has_room(left, now) or (left == 1 and not is_done):  # which gives the chance now
            usual = whole_move(with_act(analyst.players[0]), choice.view)
            study = study_of(analyst, choice.view, precision, [*choice.played, usual])
            study.run(schedule.deadline_for(left, now))
            schedule.first_looks.append(study.first_round_ended - now)
            decision, move = _decision(study, choice)
            decisions.append(decision)
            views.append(choice.view)
            gains.append(study.loss(usual, move))
        if progress:
            progress((done + 1) / len(choices))

    result = game.result if game.result is not None else decisions[-1].win_chance if decisions else start
    skipped, cast = len(choices) - len(decisions), Cast(game.rules, game.seat, names)
    skill, skill_margin = _total_of(gains, len(choices))
    return Review(
        **analyst.about(),
        seat=game.seat,
        decisions=decisions,
        finished=is_done,
        result=result,
        start=start,
        skill=skill,
        skill_margin=skill_margin,
        luck=result - start - skill,
        skipped=skipped,
        names=names,
        hands=game.hands,
        swings=[] if skipped else largest_swings(decisions, views, start, game, cast),
    )


def _checked_names(given: Sequence[str] | None, game: SeenGame) -> list[str]:
    if given is None:
        return [*game.names]
    if isinstance(given, str) or len(given) != game.rules.players:
        raise ValueError(f"names needs one for each of {game.rules.players} seats")
    if not all(isinstance(name, str) and 0 < len(name) <= MAX_PLAYER_NAME for name in given):
        raise ValueError(f"each of the names is a text of 1 to {MAX_PLAYER_NAME} characters")
    return [*given]


def _at_the_levels_of(game: SeenGame, policy: AgentLike | None) -> tuple[AgentLike | None, Opponents]:
    """The seat's policy and its opponents. Against `master` that is the measure, or its gains would pass for luck."""
    levels = game.other_levels
    if any(map(CARELESS.get, levels)):
        return policy, [level if level in CARELESS else "hard" for level in levels]
    return "master" if policy is None and {*levels} == {"master"} else policy, None


def _total_of(sample: list[Estimate], count: int) -> tuple[float, float]:
    """The sum of `count` gains, and its margin, from some or all of them."""
    values, noise = [each.value for each in sample], math.hypot(*(each.margin for each in sample))
    if len(sample) == count:
        return sum(values), noise
    # Large losses are rare, and a sample that has met none does not rule them out.
    spread = math.sqrt((len(values) * pvariance(values) + LARGE_LOSS**2) / max(len(values) - 1, 1))
    unseen = Z * spread * math.sqrt(count * (count - len(sample)) / len(sample))
    return count * fmean(values), math.hypot(noise * count / len(sample), unseen)


def choices_in(game: SeenGame) -> list[Choice]:
    choices, covered = list[Choice](), 0
    for number, view, (action, *later) in game.moments:
        if number <= covered or len(set((twins := first_twins(view)).values())) == 1:
            continue
        if len(choices) == MAX_REVIEWED_DECISIONS:
            raise ValueError(f"a review takes at most {MAX_REVIEWED_DECISIONS:,} decisions, and this seat has more")
        played = [move for move in twins if move.action == action]
        if later and (whole := Move(action, later[0])).naming and whole in played:
            played, covered = [whole], number + 1
        elif action <= JOKER and not view.rules.is_wild(action):
            if (whole_set := _set_in(view, [action, *later])) is None:
                break
            played, covered = [whole_set], number + len(whole_set.rest)
        choices.append(Choice(number, view, played))
    return choices


def _set_in(view: View, actions: list[int]) -> Move | None:
    """The cards with which these actions begin. None if they stop before the set has ended."""
    for length in range(1, len(actions) + 1):
        if not cards_to_add(table_after(view, actions[:length])):
            return Move(actions[0], rest=tuple(actions[1:length]))
    return None


def _decision(study: Study, choice: Choice) -> tuple[Decision, Move]:
    """A wild card whose suit is a decision of its own counts with its best suit here."""
    values, view = study.values(), choice.view
    move = next(each for each in values if each in choice.played)
    best = move if study.is_best(move) else study.best
    loss, value = study.loss(move, best), values[move]
    decision = Decision(
        number=choice.number,
        hand_number=view.hand_number,
        hand=[card.name for card in view.hand],
        top=view.top.name,
        suit=None if suit_is_open(view.to_table()[0], variation_of(view.rules)[0]) else SUITS[view.suit],
        penalty=view.penalty,
        hand_sizes=list(view.hand_sizes),
        played=value.move,
        best=values[best].move,
        win_chance=value.win_chance,
        loss=value.loss,
        loss_low=value.loss_low,
        loss_high=value.loss_high,
        mistake=loss.value > BEYOND_NOISE * loss.margin,
        reason="" if move == best else study.why(move)[0],
        moves=list(values.values()),
    )
    return decision, move


SHARES_OF_TIME = 2  # that a decision may take, since most need less than theirs


class Schedule:
    """`left` counts the decisions that are still to come, with the present one."""

    def __init__(self, deadline: float, may_skip: bool) -> None:
        self._deadline, self._may_skip, self._credit = deadline, may_skip, 0.0
        self.first_looks: list[float] = []  # the seconds that each decision took for its first round

    def has_room(self, left: int, now: float) -> bool:
        """If the time is too short for a first look at each, the decisions that get one are evenly spread."""
        if not (self._may_skip and self.first_looks):
            return True
        self._credit += min(max(self._deadline - now, 0) / (left * fmean(self.first_looks)), 1)
        has_room = self._credit >= 1
        self._credit -= has_room
        return has_room

    def deadline_for(self, left: int, now: float) -> float:
        """The first looks at the later decisions come before any more work on this one."""
        first_look = fmean(self.first_looks or [0])
        spare = self._deadline - now - left * first_look
        return now + first_look + spare * SHARES_OF_TIME / (left + SHARES_OF_TIME - 1)
