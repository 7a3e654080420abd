"""Measures a learner, during its run and at the end, on deals that it never trains on."""

import copy
import math
import warnings
from collections.abc import Mapping
from statistics import fmean
from typing import Any

import numpy as np

from crazy_eights.agents.arena import reads_views
from crazy_eights.agents.networks.policy import UntrainedRulesWarning
from crazy_eights.agents.protocol import Agent
from crazy_eights.common.formats import RESULT_VERSION
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.evaluation.match import evaluate
from crazy_eights.evaluation.results import Match
from crazy_eights.solving.strategies import strategy_of
from crazy_eights.solving.tree import tree_of
from crazy_eights.training.recipes.recipe import Recipe

# To size evaluations by: a hand holds about ten decisions, and playing one costs a quarter of learning from it.
STEPS_PER_HAND_PLAYED = 100
STEPS_PER_MINUTE = 2_000_000
POINTS_PER_HAND = 15
VIEW_READER_COST = 20  # an opponent without `act_batch` plays one game at a time


class Examiner:
    def __init__(self, recipe: Recipe, agents: Mapping[str, Agent]) -> None:
        self._settings, self._agents, self._seed = recipe.evaluation, agents, recipe.seed
        self.rules = recipe.measured_rules
        if len(self.rules) > self._settings.variations:
            chosen = np.random.default_rng(0).choice(len(self.rules), self._settings.variations, replace=False)
            self.rules = [self.rules[index] for index in sorted(chosen)]
        self._trees = [tree_of(each) for each in self.rules] if self._settings.exploitability else []
        self._mixes = recipe.algo != "dqn"  # whose scores are values, and give no chances

        steps = min(recipe.steps, (recipe.minutes or math.inf) * STEPS_PER_MINUTE)
        hands_per_game = np.mean([max(1, (each.target or 0) / POINTS_PER_HAND) for each in self.rules])
        games = steps / STEPS_PER_HAND_PLAYED / hands_per_game
        self._usual_games = np.clip(games / self._settings.times, 100, 50_000)
        self._usual_final_games = np.clip(games * 0.4, 2_000 / hands_per_game, 100_000)

    def check_up(self, agent: Agent) -> dict[str, Any]:
        """A point of the learning curve. Every point has the same deals, which keeps luck out of the slope."""
        return self._play(agent, self._settings.opponent, Purpose.CURVE)

    def exploitability(self, agent: Any) -> dict[str, float]:
        """If the recipe asks for it: exactly, of the policy as it trains, and of its likeliest moves alone."""
        figures, sampler = {}, copy.copy(agent)
        sampler.sample = self._mixes
        for name, player in (("exploitability", sampler), ("likeliest_exploitability", agent)) if self._trees else ():
            figures[name] = fmean(tree.exploitability(strategy_of(player, tree)) for tree in self._trees)
        return figures

    def play_off(self, agent: Agent) -> float:
        """A second opinion on fresh deals, since the highest point of a curve is partly luck."""
        return self._play(agent, self._settings.opponent, Purpose.PLAY_OFF)["win_rate"]

    def final(self, agent: Agent) -> dict[str, dict[str, Any]]:
        """The result against each final opponent, on deals that chose nothing."""
        with warnings.catch_warnings():
            if self._settings.rules:  # other rules are the very point
                warnings.simplefilter("ignore", UntrainedRulesWarning)
            return {name: self._play(agent, name, Purpose.FINAL) for name in self._settings.final_opponents}

    def _games(self, opponent: str, purpose: int) -> int:
        if asked := self._settings.games if purpose == Purpose.CURVE else self._settings.final_games:
            return asked
        usual = self._usual_games if purpose == Purpose.CURVE else self._usual_final_games
        agent = self._agents[opponent]
        return int(usual / (VIEW_READER_COST if reads_views(agent) else 1))

    def _play(self, agent: Agent, opponent: str, purpose: int) -> dict[str, Any]:
        games = self._games(opponent, purpose)
        seeds = game_seeds(self._seed, len(self.rules), purpose) >> 32  # short enough to type
        matches = [
            evaluate(
                agent,
                self._agents[opponent],
                rules,
                max(games // len(self.rules), 2 * rules.players),
                int(seed),
                held_out=purpose != Purpose.FINAL,
            )
            for rules, seed in zip(self.rules, seeds, strict=True)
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
