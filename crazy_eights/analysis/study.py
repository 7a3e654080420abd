"""The search of one position, with a budget of precision and time. `web/bot/analysis/study.mjs` is the twin."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple, replace
from functools import partial
from typing import Any

import numpy as np

from crazy_eights.agents.search.core import Determinizations, Move, Ranking, Search
from crazy_eights.agents.search.endgame import ANALYSIS_NODES, Line, OverBudget, Solver, is_endgame
from crazy_eights.agents.search.evaluators import AgentRollouts
from crazy_eights.agents.search.tally import Outcomes, Tally
from crazy_eights.analysis.analyst import Analyst
from crazy_eights.analysis.facts import Fact, endgame_fact, facts_for
from crazy_eights.analysis.moves import first_twins
from crazy_eights.analysis.prospects import prospect_facts
from crazy_eights.analysis.reasons import MOST_FACTS, reason
from crazy_eights.analysis.results import Analysis, Belief, MoveValue
from crazy_eights.envs.cards import SUIT_NAMES, SUITS
from crazy_eights.envs.engine.native.clock import working_time
from crazy_eights.envs.engine.state import OF_SUIT
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View
from crazy_eights.evaluation.statistics import DIFFERENCE, SHARE, Estimate, Z

Progress = Callable[[float], None]  # is told the share of the work that is done

FIRST_ROUND, FIRST_ROUND_IF_SLOW, FEWEST = 256, 16, 768  # determinizations
POOLED_HANDS = 4  # for each determinization, between players that differ
FINEST_WITH_SHARED_TAILS = 0.0075
BEYOND_NOISE = 1.5  # margins, which is three standard errors: a review compares many moves, many times


def halfway_to(deadline: float) -> float:
    return (working_time() + deadline) / 2


def first_round(rollouts: AgentRollouts) -> int:
    is_slow = rollouts.is_slow or (rollouts.rules.target and rollouts.pool.is_long)
    return FIRST_ROUND_IF_SLOW if is_slow else FIRST_ROUND


def study_of(analyst: Analyst, view: View, precision: float, focus: Sequence[Move] = ()) -> "Study":
    """Given moves to `focus` on, only losses need be precise, and others may be dropped."""
    twins = first_twins(view, focus)
    if is_endgame(view) and analyst.may_solve:
        with suppress(OverBudget):
            solver = Solver(view, ANALYSIS_NODES)
            lines = [*map(solver.line, dict.fromkeys(twins.values()))]
            return (AssuredStudy if analyst.known else ExactStudy)(lines, analyst, view, precision, twins, ())
    return Study(analyst, view, precision, twins, focus)


class Study:
    """`twins` are the moves, each with the one that is tried for it."""

    is_solved = False

    def __init__(
        self, analyst: Analyst, view: View, precision: float, twins: dict[Move, Move], focus: Sequence[Move]
    ) -> None:
        self.analyst, self.view, self._precision, self._has_focus = analyst, view, precision, bool(focus)
        self._rollouts = analyst.rollouts if analyst.known else analyst.rollouts.for_position(view)
        tried = list(dict.fromkeys(twins.values()))
        self._places = {move: tried.index(twin) for move, twin in twins.items()}
        self._belief = analyst.belief(view, self._rollouts)
        ranking = Ranking(BEYOND_NOISE, kept={self._places[move] for move in focus or twins}, is_cautious=True)
        self._search = Search(self._belief, self._evaluate, tried, ranking)
        self._tally = self._search.tally
        self.first_round_ended = math.inf

    def run(self, deadline: float, progress: Progress | None = None) -> None:
        self._search.run(partial(self._rounds, deadline, progress))

    @property
    def best(self) -> Move:
        return self._search.moves[self._search.best]

    def _evaluate(self, view: View, sample: Determinizations, moves: Sequence[Move]) -> Outcomes:
        return self._rollouts.to_the_end(view, sample, moves, self._precision >= FINEST_WITH_SHARED_TAILS)

    def _rounds(self, deadline: float, progress: Progress | None, search: Search) -> Iterator[int]:
        """The budget: as many determinizations as the precision seems to need, while there is time for them."""
        rollouts, started, has_target = self._rollouts, working_time(), bool(self.view.rules.target)
        first = count = first_round(rollouts)
        while count > 0:
            done = search.tally.determinizations + count
            if has_target and not self._has_focus:  # a loss hardly feels the noise of the pool
                rollouts.pool.fill(done * (1 if rollouts.are_alike else POOLED_HANDS), halfway_to(deadline))
            yield count
            now, best, live = working_time(), self.best, [search.moves[at] for at in search.live]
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
        return self._places[move] == self._places[self.best]

    def chance(self, move: Move) -> Estimate:
        tally, place = self._tally, self._places[move]
        return _estimate(tally.chances[place], tally.chance_margins[place]).within(SHARE)

    def loss(self, move: Move, against: Move) -> Estimate:
        tally, pair = self._tally, (self._places[against], self._places[move])
        return _estimate(tally.leads[pair], tally.margins[pair]).within(DIFFERENCE)

    def values(self) -> dict[Move, MoveValue]:
        """Best first."""
        return {move: self._value(move) for move in sorted(self._places, key=self._order)}

    def _order(self, move: Move) -> tuple[float, ...]:
        return not self.is_best(move), self.loss(move, self.best).value

    def _value(self, move: Move) -> MoveValue:
        return MoveValue(move.name, *astuple(self.chance(move)), *astuple(self.loss(move, self.best)))

    def why(self, other: Move) -> tuple[str, list[Fact]]:
        """The best move against this one."""
        lead = self.loss(other, self.best)
        facts = self._facts(other, lead)[:MOST_FACTS]
        return reason(self.best.name, other.name, lead, facts, self.view, self.analyst.names), facts

    def _facts(self, other: Move, lead: Estimate) -> list[Fact]:
        if lead.ci_low <= 0:
            return []
        found = facts_for(self.view, self.best, other, self._belief.held, lead.value)
        return found or prospect_facts(self._rollouts, self._belief, self.best, other, lead.value)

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
            solved=self.is_solved,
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


class SolvedStudy(Study):
    """Of an endgame, with a line of best play for each move that is tried."""

    is_solved = True

    def __init__(self, lines: list[Line], *arguments: Any) -> None:
        super().__init__(*arguments)
        self._lines = lines

    def _with_best_play(self, sample: Determinizations) -> Outcomes:
        return self._rollouts.after_hands(self.view, sample, [line.end for line in self._lines])

    def _line(self, move: Move) -> Line:
        return self._lines[self._places[move]]


class AssuredStudy(SolvedStudy):
    """Against a named opponent, a move is worth its playouts, or else what best play assures if that is more."""

    _assured: np.ndarray | None = None

    def _evaluate(self, view: View, sample: Determinizations, moves: Sequence[Move]) -> Outcomes:
        played, best_play = super()._evaluate(view, sample, moves), self._with_best_play(sample).chances
        if self._assured is None:
            self._assured = (best_play.mean(0) >= played.chances.mean(0)) | (best_play.min(0) == 1)
        return played._replace(chances=np.where(self._assured, best_play, played.chances))

    def _facts(self, other: Move, lead: Estimate) -> list[Fact]:
        best, worse = self._line(self.best), self._line(other)
        return [endgame_fact(self.view, best, worse)] if best.value > worse.value else super()._facts(other, lead)


class ExactStudy(SolvedStudy):
    """The playouts only rank the moves of equal value, by how often the policy goes wrong after them."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._tally = Tally(len(self._lines), is_cautious=False)

    @property
    def best(self) -> Move:
        return min(self._search.moves, key=self._order)

    def _evaluate(self, view: View, sample: Determinizations, moves: Sequence[Move]) -> Outcomes:
        self._tally.add([*range(len(moves))], self._with_best_play(sample))
        return super()._evaluate(view, sample, moves)

    def _order(self, move: Move) -> tuple[float, ...]:
        return -self._line(move).value, -self._search.tally.chances[self._places[move]], self._places[move]

    def _value(self, move: Move) -> MoveValue:
        value = self._line(move).value
        goes_on = not self._line(move).end["winners"][0]
        return replace(super()._value(move), exact=True, points=value if goes_on else None)

    def _facts(self, other: Move, lead: Estimate) -> list[Fact]:
        played, pair = self._search.tally, (self._places[self.best], self._places[other])
        is_safer = bool(played.leads[pair] > played.margins[pair])
        return [endgame_fact(self.view, self._line(self.best), self._line(other)) | {"is_safer": is_safer}]


def _estimate(value: float, margin: float) -> Estimate:
    return Estimate(float(value), float(value - margin), float(value + margin))
