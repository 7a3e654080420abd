"""Scores an agent by what its decisions cost, which takes far fewer of them than a win rate takes games."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from crazy_eights.agents.asking import needs_of, with_act
from crazy_eights.agents.default_rules import choose_rules, load_agents
from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.protocol import Fallback, PlaysViews, agents_within, check_rules, has, name_of, reseed
from crazy_eights.analysis.analyst import Analyst
from crazy_eights.analysis.moves import checked_move, first_twins, whole_move
from crazy_eights.analysis.study import study_of
from crazy_eights.analysis.values import USUAL_SECONDS, deadline_in
from crazy_eights.common.formats import LOSS_VERSION
from crazy_eights.common.limits import MAX_REVIEWED_DECISIONS, checked_count
from crazy_eights.common.parsing import whole_number
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.envs.game import Game
from crazy_eights.envs.record import StoredRules
from crazy_eights.envs.rules import RulesLike
from crazy_eights.envs.views.view import View
from crazy_eights.evaluation.base_result import Result
from crazy_eights.evaluation.statistics import SHARE, Estimate, mean_of
from crazy_eights.evaluation.summary import Grid, Summary, percent

PRECISION = 0.04  # of each loss, whose noise averages out
VIEWS_AT_ONCE, GAMES_A_POSITION = 64, 20


@dataclass(frozen=True, repr=False)
class DecisionLoss(Result):
    """Losses are in chances of winning, against the best move, with `policy` playing on in every seat."""

    kind = "loss"
    version: ClassVar[int] = LOSS_VERSION

    agent: str
    rules: StoredRules
    policy: str
    seed: int
    loss_per_decision: float
    ci_low: float
    ci_high: float
    losses: tuple[float, ...]  # by position. The same rules and seed give the same positions, so these can be paired
    failure_rate: Estimate | None = None  # of a `TextAgent`

    def summary(self) -> Summary:
        loss = percent(Estimate(self.loss_per_decision, self.ci_low, self.ci_high))
        rows = [
            ["loss a decision", loss],
            *([["failed replies", percent(self.failure_rate)]] if self.failure_rate else []),
        ]
        return Summary(
            f"The decisions of {self.agent}",
            f"{self.rules.name}: {len(self.losses):,} positions from games of {self.policy}, seed {self.seed}, "
            "95% intervals.",
            [Grid([self.agent, ""], rows)],
            f"On average, a decision of {self.agent} gives away {loss} in chances of winning.",
        )

    def _headline(self) -> dict[str, Any]:
        return {"decisions": len(self.losses)}


def decision_loss(
    agent: AgentLike,
    rules: RulesLike | None = None,
    decisions: int = 200,
    seed: int | None = 0,
    *,
    policy: AgentLike | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> DecisionLoss:
    """An agent's mean loss a decision. Each position is from another game that `policy` plays against itself.

    Without `rules`, they are those that the agent is for, or else `online`. `policy` is as in `analyse`.
    """
    if (count := checked_count(whole_number(decisions), "decisions", MAX_REVIEWED_DECISIONS)) < 2:
        raise ValueError("an interval needs at least 2 decisions")
    player: Any = with_act(*load_agents([agent]))
    if any(needs_of(each).context for each in agents_within(player)):
        raise ValueError(f"{name_of(player)} has a memory, which single positions would leave empty; use evaluate")
    check_rules(player, rules := choose_rules(rules, [player], "online"))
    analyst = Analyst(rules, policy, None, seed, threads)
    reseed(player, analyst.seed)
    views, losses, failures = _positions(analyst, count), list[float](), list[bool]()
    for view, action in zip(views, _first_actions(player, views), strict=True):
        failures.append(isinstance(action, Fallback))
        losses.append(_loss_of(analyst, view, whole_move(player, view, action)))
        if progress:
            progress(len(losses), count)
    failure_rate = mean_of(failures, SHARE) if has(player, PlaysViews) else None
    about = name_of(player), rules, analyst.about()["policy"], analyst.seed
    return DecisionLoss(*about, *vars(mean_of(losses)).values(), tuple(losses), failure_rate)  # type: ignore[call-arg]


def _positions(analyst: Analyst, count: int) -> list[View]:
    """One turn with a real choice from each game's first hand."""
    rules, policy, views = analyst.rollouts.rules, with_act(analyst.players[0]), list[View]()
    for seed in game_seeds(analyst.seed, GAMES_A_POSITION * count, Purpose.DECISION_LOSS).tolist():
        game, turns = Game(rules, seed), []
        while not game.done and not game.hand_number:
            view = game.view()
            turns += [view] * (view.decision == "turn" and len(view.legal_actions()) > 1)
            game.apply(checked_move(policy, view))
        shuffled = (turns[place] for place in np.random.default_rng(seed).permutation(len(turns)))
        views += filter(None, [next((each for each in shuffled if len({*first_twins(each).values()}) > 1), None)])
        if len(views) == count:
            return views
    raise ValueError(f"{rules.name} leaves its players too few choices to score")


def _first_actions(player: Any, views: list[View]) -> Iterator[Any]:
    for start in range(0, len(views), VIEWS_AT_ONCE):
        part = views[start : start + VIEWS_AT_ONCE]
        yield from player.act_views(part) if has(player, PlaysViews) else map(player.act, part)


def _loss_of(analyst: Analyst, view: View, move: Any) -> float:
    """One study finds the best move and another measures it, since the luckiest of several looks too good."""
    (first := study_of(analyst, view, PRECISION, [move])).run(deadline_in(USUAL_SECONDS))
    if first.is_best(move):
        return 0.0
    (second := study_of(analyst, view, PRECISION, [move, first.best])).run(deadline_in(USUAL_SECONDS))
    return second.loss(move, first.best).value
