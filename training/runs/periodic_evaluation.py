"""Measures a learner, during its run and at the end, on deals that it never trains on."""

import copy
import math
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from statistics import fmean
from typing import Any

import numpy as np

from crazy_eights.agents.arena import reads_views
from crazy_eights.agents.networks.policy import UntrainedRulesWarning
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.tables.opponents import SELF
from crazy_eights.common.formats import RESULT_VERSION
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.envs.rules import Rules
from crazy_eights.evaluation.match import evaluate
from crazy_eights.evaluation.results import Match
from crazy_eights.solving.exact import strategy_of
from crazy_eights.solving.tree import tree_of
from crazy_eights.training.budget import Status
from crazy_eights.training.recipes.recipe import POOL, Recipe

# To size evaluations by: a hand holds about ten decisions, and playing one costs a quarter of learning from it.
STEPS_PER_HAND_PLAYED = 100
STEPS_PER_MINUTE = 10_000_000
POINTS_PER_HAND = 15
VIEW_READER_COST = 20  # an opponent without `act_batch` plays one game at a time


class Evaluator:
    def __init__(self, recipe: Recipe, agents: Mapping[str, Agent], threads: int = 1) -> None:
        self._settings, self._agents, self._seed, self._threads = recipe.evaluation, agents, recipe.seed, threads
        self._recipe, self.rules = recipe, recipe.measured_rules
        self._trees = [tree_of(each) for each in self.rules] if self._settings.exploitability else []
        self._mixes = recipe.algo != "dqn"  # whose scores are values, and give no chances
        # That is what self-play trains for. A best response to others may well be exploitable.
        is_self_play = not {SELF, POOL}.isdisjoint(recipe.opponent_names)
        self._by_exploitability = bool(self._trees) and is_self_play and recipe.selection_rules == self.rules
        names = dict.fromkeys("itself" if name == SELF else name for name in chain(*recipe.selection_opponents))
        self.chosen_by = "exploitability" if self._by_exploitability else f"win rate against {', '.join(names)}"

        steps = min(recipe.steps, (recipe.minutes or math.inf) * STEPS_PER_MINUTE)
        hands_per_game = np.mean([max(1, (each.target or 0) / POINTS_PER_HAND) for each in self.rules])
        games = steps / STEPS_PER_HAND_PLAYED / hands_per_game
        self._usual_games = np.clip(games / self._settings.times, 100, 50_000)
        self._usual_final_games = np.clip(games * 0.4, 2_000 / hands_per_game, 100_000)

    def curve_point(self, agent: Agent) -> dict[str, Any]:
        """A point of the learning curve. Every point has the same deals, which keeps luck out of the slope."""
        return self._play(agent, [self._agents[self._recipe.curve_opponent]], self.rules, Purpose.CURVE)

    def exploitability(self, agent: Any) -> dict[str, float]:
        """If the recipe asks for it: exactly, of the policy as it trains, and of its likeliest moves alone."""
        if not self._trees:
            return {}
        figures, sampler = {}, copy.copy(agent)
        sampler.style = replace(agent.style, sample=self._mixes)
        for name, player in (("exploitability", sampler), ("likeliest_exploitability", agent)):
            figures[name] = fmean(tree.exploitability(strategy_of(player, tree)) for tree in self._trees)
        return figures

    def improves(self, agent: Agent, best: Agent, status: Status) -> bool:
        """Whether the policy of the curve's latest point is as good as the best so far, at what the run trains for."""
        recipe, point = self._recipe, status.points[-1]
        held = next(each for each in status.points if each["steps"] == status.best_steps)
        if self._by_exploitability:
            return point["exploitability"] <= held["exploitability"]
        if ([*recipe.selection_opponents], recipe.selection_rules) == ([(recipe.curve_opponent,)], self.rules):
            return point["win_rate"] >= held["win_rate"]
        return self.play_off(agent, best, Purpose.CURVE) >= self.play_off(best, best, Purpose.CURVE)

    def wins_play_off(self, last: Agent, best: Agent) -> bool:
        """A second opinion on fresh deals, since the best so far was partly lucky. Exploitability is exact."""
        return not self._by_exploitability and self.play_off(last, best) >= self.play_off(best, best)

    def play_off(self, agent: Agent, best: Agent, purpose: int = Purpose.PLAY_OFF) -> float:
        """The win rate against the opponents of training, with the best policy so far in the learner's other seats."""
        agents, rules = {**self._agents, SELF: best}, self._recipe.selection_rules
        return sum(
            share * self._play(agent, [agents[name] for name in lineup], rules, purpose, share)["win_rate"]
            for lineup, share in self._recipe.selection_opponents.items()
        )

    def final(self, agent: Agent) -> dict[str, dict[str, Any]]:
        """The result against each final opponent, on deals that chose nothing."""
        with warnings.catch_warnings():
            if self._settings.rules:  # other rules are the very point
                warnings.simplefilter("ignore", UntrainedRulesWarning)
            names = self._settings.final_opponents
            return {name: self._play(agent, [self._agents[name]], self.rules, Purpose.FINAL) for name in names}

    def _games(self, lineup: Sequence[Agent], purpose: int) -> int:
        if asked := self._settings.games if purpose == Purpose.CURVE else self._settings.final_games:
            return asked
        usual = self._usual_games if purpose == Purpose.CURVE else self._usual_final_games
        return int(usual / (VIEW_READER_COST if any(map(reads_views, lineup)) else 1))

    def _play(
        self, agent: Agent, lineup: Sequence[Agent], variations: Sequence[Rules], purpose: int, share: float = 1
    ) -> dict[str, Any]:
        games = int(share * self._games(lineup, purpose))
        seeds = game_seeds(self._seed, len(variations), purpose) >> 32  # short enough to type
        partner = self._agents[name] if (name := self._recipe.named_partner) else None
        matches = [
            evaluate(
                agent,
                lineup,
                rules,
                max(games // len(variations), 2 * rules.players),
                int(seed),
                partner=partner if rules.teams else None,
                threads=self._threads,
                held_out=purpose != Purpose.FINAL,
            )
            for rules, seed in zip(variations, seeds, strict=True)
        ]
        return matches[0].to_dict() if len(matches) == 1 else _mean(matches)


def _mean(matches: list[Match]) -> dict[str, Any]:
    """The variations count equally. Their deals are independent, so their margins add in squares."""
    count = len(matches)
    win_rate = sum(match.win_rate for match in matches) / count
    return {
        "version": RESULT_VERSION,
        "kind": "matches",
        "win_rate": win_rate,
        "ci_low": win_rate - math.hypot(*(match.win_rate - match.ci_low for match in matches)) / count,
        "ci_high": win_rate + math.hypot(*(match.ci_high - match.win_rate for match in matches)) / count,
        "games": sum(match.games for match in matches),
        "fair_share": sum(match.fair_share for match in matches) / count,
        "matches": [match.to_dict() for match in matches],
    }
