"""The value of each move in a position: the search, with a budget of precision and time."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple
from functools import partial
from typing import Any

import numpy as np

from crazy_eights.agents.default_rules import default_policy, hard_policy
from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.protocol import name_of, require_turn
from crazy_eights.agents.search.core import Move, Ranking, Search
from crazy_eights.agents.search.evaluators import AgentRollouts
from crazy_eights.agents.spec import read_agents
from crazy_eights.agents.tables.opponents import other_seats, require_fit
from crazy_eights.analysis.facts import MOST_FACTS, Fact, facts_for, reason
from crazy_eights.analysis.moves import first_twins, in_words
from crazy_eights.analysis.results import Analysis, Belief, MoveValue
from crazy_eights.common.limits import MAX_ANALYSIS_SECONDS
from crazy_eights.common.parsing import duration, quote
from crazy_eights.common.seeds import Purpose, checked_seed, game_seeds
from crazy_eights.common.threads import default_threads
from crazy_eights.envs.cards import SUIT_NAMES, SUITS
from crazy_eights.envs.engine.native.clock import working_time
from crazy_eights.envs.engine.state import OF_SUIT
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View
from crazy_eights.evaluation.statistics import DIFFERENCE, SHARE, Estimate, Z
from crazy_eights.evaluation.trial import read_precision

Progress = Callable[[float], None]  # is told the share of the work that is done
Opponents = AgentLike | Sequence[AgentLike] | None

USUAL_PRECISION, USUAL_SECONDS = 0.01, 10
FIRST_ROUND, FIRST_ROUND_IF_SLOW, FEWEST = 256, 16, 768  # determinizations
POOLED_HANDS = 4  # for each determinization, between players that differ
FINEST_WITH_SHARED_TAILS = 0.0075
BEYOND_NOISE = 1.5  # margins, which is three standard errors: a review compares many moves, many times


def analyse(
    view: View,
    *,
    policy: AgentLike | None = None,
    opponent: Opponents = None,
    partner: AgentLike | None = None,
    precision: float | str = USUAL_PRECISION,
    seconds: float | str = USUAL_SECONDS,
    seed: int | None = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """Each legal move's chance of winning. It works until all are within `precision` or the time is up.

    `policy` plays on for the seat, and for the others unless `opponent` or `partner` names them. By default it is
    `hard`, or `expert` under rules that `hard` was not trained on. With teams, a chance is the team's.
    """
    require_turn(view)
    precision, deadline = read_precision(precision), deadline_in(seconds)
    study = Study(Analyst(view.rules, policy, opponent, seed, threads, partner), view, precision)
    study.run(deadline, progress)
    return study.analysis()


def deadline_in(given: float | str) -> float:
    if not 0 < (seconds := duration(given)) <= MAX_ANALYSIS_SECONDS:
        raise ValueError(f"seconds should be above 0 and at most {MAX_ANALYSIS_SECONDS:,}, not {quote(given)}")
    return working_time() + seconds


def halfway_to(deadline: float) -> float:
    return (working_time() + deadline) / 2


class Analyst:
    """The players of the rollouts, for any number of positions under the same rules."""

    def __init__(
        self,
        rules: Rules,
        policy: AgentLike | None,
        opponent: Opponents,
        seed: int | None,
        threads: int | None,
        partner: AgentLike | None = None,
    ) -> None:
        self.seed = checked_seed(seed)
        seeds = iter(game_seeds(self.seed, 2 + rules.players, Purpose.ANALYSIS).tolist())
        self.generator, loaded = np.random.default_rng(next(seeds)), dict[object, Any]()

        def load(source: AgentLike) -> Any:
            """The same name gives the same object, which can then play many seats in one batch."""
            key = source if isinstance(source, str) else id(source)
            return loaded.get(key) or loaded.setdefault(key, load_agent(source, next(seeds)))

        if policy is None:
            loaded["hard"], policy = hard_policy(), default_policy(rules)
        listed = read_agents(opponent) if isinstance(opponent, str) else opponent
        opponents: Sequence[Any] = listed if isinstance(listed, list | tuple) else [opponent]
        require_fit(len(opponents), rules, names_partner=partner is not None)
        named = [None, *other_seats(opponents, partner, rules)]
        self.known = [place for place, source in enumerate(named) if source is not None]
        agents = [load(policy if source is None else source) for source in named]
        self.rollouts = AgentRollouts(rules, agents, next(seeds), default_threads() if threads is None else threads)

    def about(self) -> dict[str, Any]:
        """The fields of an `Appraisal`, but its seat."""
        rules, (policy, *against) = self.rollouts.rules, map(name_of, self.rollouts.agents)
        stake = "game" if rules.target else "hand"
        return {"rules": rules, "chance_of": stake, "policy": policy, "against": against, "seed": self.seed}


class Study:
    """The search of one position. Given moves to `focus` on, only losses need be precise, and others may be dropped."""

    def __init__(self, analyst: Analyst, view: View, precision: float, focus: Sequence[Move] = ()) -> None:
        self.analyst, self.view, self._precision, self._has_focus = analyst, view, precision, bool(focus)
        twins, rollouts = first_twins(view, focus), analyst.rollouts
        tried = list(dict.fromkeys(twins.values()))
        self._places = {move: tried.index(twin) for move, twin in twins.items()}
        seed = int(analyst.generator.integers(2**63))
        self._belief = rollouts.belief(view, seed, analyst.known)
        evaluator = partial(rollouts.to_the_end, share_tails=precision >= FINEST_WITH_SHARED_TAILS)
        ranking = Ranking(BEYOND_NOISE, kept={self._places[move] for move in focus or twins}, is_cautious=True)
        self._search = Search(self._belief, evaluator, tried, ranking)
        self.first_round_ended = math.inf

    def run(self, deadline: float, progress: Progress | None = None) -> None:
        self.best = self._search.run(partial(self._rounds, deadline, progress))

    def _rounds(self, deadline: float, progress: Progress | None, search: Search) -> Iterator[int]:
        """The budget: as many determinizations as the precision seems to need, while there is time for them."""
        rollouts, started, has_target = self.analyst.rollouts, working_time(), bool(self.view.rules.target)
        is_slow = rollouts.is_slow or (has_target and rollouts.pool.is_long)
        first = count = FIRST_ROUND_IF_SLOW if is_slow else FIRST_ROUND
        while count > 0:
            done = search.tally.determinizations + count
            if has_target and not self._has_focus:  # a loss hardly feels the noise of the pool
                rollouts.pool.fill(done * (1 if rollouts.are_alike else POOLED_HANDS), halfway_to(deadline))
            yield count
            now, best, live = working_time(), search.moves[search.best], [search.moves[at] for at in search.live]
            margin = max((self.loss(move, best) if self._has_focus else self.chance(move)).margin for move in live)
            self.first_round_ended = min(self.first_round_ended, now)
            needed = max(done * (margin / self._precision) ** 2, FEWEST)
            affordable = done * (deadline - now) / (now - started)
            if progress:
                progress(min(done / max(min(needed, done + affordable), done), 1))
            most = min(4 * done, rollouts.arena.size * 2 // len(live), affordable)
            count = int(min(max(1.03 * needed - done, first), most)) if needed > done else 0

    def is_best(self, move: Move) -> bool:
        """Or its twin."""
        return self._places[move] == self._search.best

    def chance(self, move: Move) -> Estimate:
        tally, place = self._search.tally, self._places[move]
        return _estimate(tally.chances[place], tally.chance_margins[place]).within(SHARE)

    def loss(self, move: Move, against: Move) -> Estimate:
        tally, pair = self._search.tally, (self._places[against], self._places[move])
        return _estimate(tally.leads[pair], tally.margins[pair]).within(DIFFERENCE)

    def values(self) -> dict[Move, MoveValue]:
        """Best first."""
        moves = sorted(self._places, key=lambda move: (not self.is_best(move), self.loss(move, self.best).value))
        return {
            move: MoveValue(move.name, *astuple(self.chance(move)), *astuple(self.loss(move, self.best)))
            for move in moves
        }

    def why(self, other: Move) -> tuple[str, list[Fact]]:
        """The best move against this one."""
        best, rules, lead = self.best, self.view.rules, self.loss(other, self.best)
        facts = facts_for(self.view, best, other, self._belief.held)[:MOST_FACTS] if lead.ci_low > 0 else []
        return reason(in_words(best.name, rules), in_words(other.name, rules), lead, facts, rules), facts

    def analysis(self) -> Analysis:
        values, tally = self.values(), self._search.tally
        rival = next((move for move in values if not self.is_best(move)), None)
        words, facts = self.why(rival) if rival else ("There is no other move.", [])
        return Analysis(
            **self.analyst.about(),
            seat=self.view.seat,
            view=self.view,
            moves=list(values.values()),
            too_close_to_call=bool(rival and not values[rival].is_clearly_worse),
            reason=words,
            facts=facts,
            beliefs=self._beliefs(),
            playouts=tally.rollouts,
            choices_read=self._belief.choices_read,
            choices_made=self._belief.choices_made,
            cut_short=tally.cut_short / tally.rollouts,
        )

    def _beliefs(self) -> list[Belief]:
        rules, held, wild = self.view.rules, self._belief.held, variation_of(self.view.rules)["wild"][0]
        margin = Z / 2 / math.sqrt(len(held) * self._belief.effective_share)
        suits = {SUIT_NAMES[suit]: OF_SUIT[suit] & ~wild for suit in map(SUITS.index, rules.suits)}

        def holds(seat: int, cards: int) -> float:
            return float(np.mean(held[:, seat] & cards > 0))

        return [
            Belief(seat, {name: holds(seat, cards) for name, cards in suits.items()}, holds(seat, wild), margin)
            for seat in range(rules.players)
            if seat != self.view.seat
        ]


def _estimate(value: float, margin: float) -> Estimate:
    return Estimate(float(value), float(value - margin), float(value + margin))
