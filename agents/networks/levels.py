"""Easier opponents from the same policy. `web/bot/play_style.mjs` is the twin."""

import numpy as np

from crazy_eights.agents.asking import Extra, act_on_view
from crazy_eights.agents.networks.policy import ScoringAgent, assessed
from crazy_eights.envs.actions import ACTIONS, DRAW, NAME_SUIT, PASS
from crazy_eights.envs.cards import JOKER
from crazy_eights.envs.layout import unpack
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.views.view import View

CARELESS = {"easy": 0.95, "medium": 0.5, "hard": 0.0}  # the share of its moves that a level makes without a thought
LURE_OF_A_WILD = 3  # a careless player picks a wild card this many times as often as another


def sensible_moves(observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """The legal ones that play a card, name a suit of the hand, call or catch; all of them if there is no such one."""
    parts, sensible = unpack(np.asarray(observations)), np.array(masks, bool)
    plain = parts["hand"][:, :JOKER].reshape(-1, 4, 13) * (1 - parts["wild_rank"][:, None])
    sensible[:, NAME_SUIT:DRAW] &= plain.any(2)
    sensible[:, [DRAW, PASS]] = False
    return np.where(sensible.any(1, keepdims=True), sensible, np.asarray(masks, bool))


def _wild_cards(observations: np.ndarray) -> np.ndarray:
    """By action."""
    wild = np.zeros((len(observations), ACTIONS), bool)
    wild[:, :JOKER], wild[:, JOKER] = np.tile(unpack(np.asarray(observations))["wild_rank"], 4), True
    return wild


class Casual:
    """Makes only sensible moves: a careless one is any of them, and the others are the policy's best."""

    brisk = True

    def __init__(self, agent: ScoringAgent, level: str, seed: int | None = None) -> None:
        self.agent, self.level, self.name = agent, level, agent.name
        self.history_length, self.trained_on = agent.history_length, agent.trained_on
        self.seed(seed)

    def seed(self, seed: int | None) -> None:
        self._generator = np.random.default_rng(seed)

    def check_rules(self, rules: Rules) -> None:
        self.agent.check_rules(rules)

    def probabilities_batch(
        self, observations: np.ndarray, masks: np.ndarray, history: Extra = None, moves: Extra = None
    ) -> np.ndarray:
        scores, sensible = (
            assessed(self.agent, observations, masks, history, moves)[0],
            sensible_moves(observations, masks),
        )
        lures = sensible * np.where(_wild_cards(observations), LURE_OF_A_WILD, 1)
        chances = CARELESS[self.level] * lures / lures.sum(1, keepdims=True)
        chances[np.arange(len(chances)), np.where(sensible, scores, -np.inf).argmax(1)] += 1 - CARELESS[self.level]
        return chances

    def act_batch(
        self, observations: np.ndarray, masks: np.ndarray, history: Extra = None, moves: Extra = None
    ) -> np.ndarray:
        totals = self.probabilities_batch(observations, masks, history, moves).cumsum(1)
        return (totals > self._generator.random((len(totals), 1)) * totals[:, -1:]).argmax(1)

    def act(self, view: View) -> int:
        self.check_rules(view.rules)
        return act_on_view(self, view)

    def __repr__(self) -> str:
        return f"<agent {self.name}>"
