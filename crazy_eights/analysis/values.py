"""The value of each move in a position, by playing it out in many guesses at the hidden cards."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.protocol import name_of, require_turn
from crazy_eights.agents.search.playouts import Move, Playouts
from crazy_eights.agents.spec import read_agents
from crazy_eights.analysis.facts import Fact, facts_for
from crazy_eights.analysis.moves import first_twins, in_words, moves_of
from crazy_eights.analysis.reasons import MOST_FACTS, reason
from crazy_eights.analysis.results import Analysis, Belief, MoveValue
from crazy_eights.analysis.tally import Tally
from crazy_eights.common.limits import MAX_ANALYSIS_SECONDS
from crazy_eights.common.parsing import duration, quote
from crazy_eights.common.seeds import Purpose, checked_seed, game_seeds
from crazy_eights.common.threads import usable_cores
from crazy_eights.envs.cards import SUIT_NAMES, SUITS
from crazy_eights.envs.engine.native import jit
from crazy_eights.envs.engine.state import OF_SUIT
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.variation import variation_of
from crazy_eights.envs.views.view import View
from crazy_eights.evaluation.statistics import Estimate, Z
from crazy_eights.evaluation.trial import read_precision

Progress = Callable[[float], None]  # is told the share of the work that is done
Opponents = AgentLike | Sequence[AgentLike] | None

USUAL_PRECISION, USUAL_SECONDS = 0.01, 10
FIRST_WORLDS, FIRST_WORLDS_IF_SLOW, FEWEST_WORLDS = 256, 16, 768
WORLDS_FOR_BELIEFS, HANDS_A_WORLD = 20_000, 4
FINEST_WITH_SHARED_TAILS = 0.0075
BEYOND_NOISE = 1.5  # margins, which is three standard errors: a review compares many moves, many times


def analyse(
    view: View,
    *,
    policy: AgentLike | None = None,
    opponent: Opponents = None,
    precision: float | str = USUAL_PRECISION,
    seconds: float | str = USUAL_SECONDS,
    seed: int | None = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """Each legal move, best first, until all chances are within `precision` or the time is up.

    `policy` plays on for the seat, and for the others unless `opponent` names them. By default it is `hard`, or
    `expert` under rules that `hard` was not trained on.
    """
    require_turn(view)
    precision, deadline = read_precision(precision), jit.working_time() + read_seconds(seconds)
    study = Study(Analyst(view.rules, policy, opponent, seed, threads), view)
    study.work(precision, deadline, progress=progress)
    return study.analysis()


def read_seconds(given: float | str) -> float:
    if not 0 < (seconds := duration(given)) <= MAX_ANALYSIS_SECONDS:
        raise ValueError(f"seconds should be above 0 and at most {MAX_ANALYSIS_SECONDS:,}, not {quote(given)}")
    return seconds


def halfway_to(deadline: float) -> float:
    return (jit.working_time() + deadline) / 2


class Analyst:
    """The players of the playouts, for any number of positions under the same rules."""

    def __init__(
        self, rules: Rules, policy: AgentLike | None, opponent: Opponents, seed: int | None, threads: int | None
    ) -> None:
        self.seed, self.knows_opponents = checked_seed(seed), opponent is not None
        seeds = iter(game_seeds(self.seed, 2 + rules.players, Purpose.ANALYSIS).tolist())
        self.generator, loaded = np.random.default_rng(next(seeds)), dict[object, Any]()

        def load(source: AgentLike) -> Any:
            """The same name gives the same object, which can then play many seats in one batch."""
            key = source if isinstance(source, str) else id(source)
            return loaded.get(key) or loaded.setdefault(key, load_agent(source, next(seeds)))

        if policy is None:
            policy = "hard" if _hard().knows(rules) else "expert"
            loaded["hard"] = _hard()
        listed = read_agents(opponent) if isinstance(opponent, str) else opponent
        others: list[Any] = list(listed) if isinstance(listed, list | tuple) else [opponent or policy]
        if len(others) not in (1, rules.players - 1):
            raise ValueError(f"{len(others)} opponents do not fit {rules.players} players; name one, or one a seat")
        agents = [load(each) for each in [policy, *others * ((rules.players - 1) // len(others))]]
        self.playouts = Playouts(rules, agents, next(seeds), usable_cores() if threads is None else threads)

    def about(self, seat: int) -> dict[str, Any]:
        """The fields of an `Appraisal`."""
        rules, (policy, *against) = self.playouts.rules, map(name_of, self.playouts.agents)
        stake = "game" if rules.target else "hand"
        return {
            "rules": rules,
            "seat": seat,
            "chance_of": stake,
            "policy": policy,
            "against": against,
            "seed": self.seed,
        }


class Study:
    """The work on one position."""

    def __init__(self, analyst: Analyst, view: View) -> None:
        self.analyst, self.view = analyst, view
        listed = moves_of(view)
        twins = first_twins(listed, view.rules)
        self._tried = list(dict.fromkeys(twins))
        self.columns = {move: self._tried.index(twin) for move, twin in zip(listed, twins, strict=True)}
        self.tally, self._live = Tally(len(self._tried)), list(range(len(self._tried)))
        seed = int(analyst.generator.integers(2**63))
        self._guesses = analyst.playouts.guesses(view, seed, are_known=analyst.knows_opponents)
        self._held, self.first_round_ended = np.empty((0, view.rules.players), np.int64), math.inf

    def work(
        self, precision: float, deadline: float, on: Sequence[Move] = (), progress: Progress | None = None
    ) -> None:
        """Given moves to work `on`, only their losses need be precise, and others that fall behind are dropped."""
        playouts, started, has_target = self.analyst.playouts, jit.working_time(), bool(self.view.rules.target)
        is_slow = playouts.is_slow or (has_target and playouts.equity.is_long)
        first = worlds = FIRST_WORLDS_IF_SLOW if is_slow else FIRST_WORLDS
        while worlds > 0:
            if has_target and not on:  # a loss hardly feels the noise of these hands
                hands = (self.tally.worlds + worlds) * (1 if playouts.are_alike else HANDS_A_WORLD)
                playouts.equity.stock_up(hands, halfway_to(deadline))
            self._play_round(worlds, share_tails=precision >= FINEST_WITH_SHARED_TAILS)
            margin = self._narrow_down({self.columns[move] for move in on}) if on else self._widest_margin()
            done, now = self.tally.worlds, jit.working_time()
            self.first_round_ended = min(self.first_round_ended, now)
            needed = max(done * (margin / precision) ** 2, FEWEST_WORLDS)
            affordable = done * (deadline - now) / (now - started)
            if progress:
                progress(min(done / max(min(needed, done + affordable), done), 1))
            most = min(4 * done, playouts.arena.size * 2 // len(self._live), affordable)
            worlds = int(min(max(1.03 * needed - done, first), most)) if needed > done else 0

    @property
    def best(self) -> Move:
        return self._tried[max(self._live, key=lambda column: self.tally.chance(column).value)]

    def loss(self, move: Move, against: Move) -> Estimate:
        return self.tally.loss(self.columns[move], self.columns[against])

    def values(self) -> dict[Move, MoveValue]:
        """Best first."""
        best, values = self.best, {}
        for move, column in self.columns.items():
            chance, loss = self.tally.chance(column), self.loss(move, best)
            values[move] = MoveValue(" ".join(move.actions), *vars(chance).values(), *vars(loss).values())
        return dict(sorted(values.items(), key=lambda pair: (pair[1].loss_high != 0, pair[1].loss)))

    def why(self, other: Move) -> tuple[str, list[Fact]]:
        """The best move against this one."""
        best, rules = self.best, self.view.rules
        lead = self.loss(other, best)
        facts = facts_for(self.view, best, other, self._held)[:MOST_FACTS] if lead.ci_low > 0 else []
        names = (in_words(" ".join(move.actions), rules) for move in (best, other))
        return reason(next(names), next(names), lead, facts, rules), facts

    def analysis(self) -> Analysis:
        values, best = self.values(), self.best
        rival = next((move for move in values if self.columns[move] != self.columns[best]), None)
        words, facts = self.why(rival) if rival else ("There is no other move.", [])
        return Analysis(
            **self.analyst.about(self.view.seat),
            view=self.view,
            moves=list(values.values()),
            too_close_to_call=bool(rival and not values[rival].is_clearly_worse),
            reason=words,
            facts=facts,
            beliefs=self._beliefs(),
            playouts=self.tally.playouts,
            choices_read=self._guesses.choices_read,
            choices_made=self._guesses.choices_made,
            cut_short=self.tally.cut_short / self.tally.playouts,
        )

    def _play_round(self, count: int, share_tails: bool) -> None:
        worlds, moves = self._guesses.worlds(count), [self._tried[column] for column in self._live]
        self.tally.add(self._live, self.analyst.playouts.to_the_end(self.view, worlds, moves, share_tails))
        if len(self._held) < WORLDS_FOR_BELIEFS:
            self._held = np.concatenate([self._held, worlds.tables["held"][:, : self.view.rules.players]])

    def _widest_margin(self) -> float:
        return max(self.tally.chance(column).margin for column in self._live)

    def _narrow_down(self, kept: set[int]) -> float:
        """Returns the widest margin of a loss."""
        best = self.columns[self.best]
        losses = {column: self.tally.loss(column, best) for column in self._live}
        self._live = [column for column, loss in losses.items() if column in kept or not is_beyond_noise(loss)]
        return max(losses[column].margin for column in self._live)

    def _beliefs(self) -> list[Belief]:
        rules, wild = self.view.rules, variation_of(self.view.rules)["wild"][0]
        margin = Z / 2 / math.sqrt(len(self._held) * self._guesses.hands_a_world)
        suits = {SUIT_NAMES[suit]: OF_SUIT[suit] & ~wild for suit in map(SUITS.index, rules.suits)}
        return [
            Belief(
                seat,
                {name: float(np.mean(held & cards > 0)) for name, cards in suits.items()},
                float(np.mean(held & wild > 0)),
                margin,
            )
            for seat, held in enumerate(self._held.T)
            if seat != self.view.seat
        ]


def is_beyond_noise(loss: Estimate) -> bool:
    return loss.value > BEYOND_NOISE * loss.margin


@cache
def _hard() -> Any:
    return load_agent("hard")
