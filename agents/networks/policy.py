"""Plays a trained policy with numpy alone."""

import warnings
from functools import lru_cache

import numpy as np

from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.protocol import require_turn
from crazy_eights.common.files import PathLike
from crazy_eights.envs.layout import OBSERVATION_SIZE
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.view import View

ROWS_AT_ONCE = 1024  # keeps the working arrays in the processor's cache


class UntrainedRulesWarning(UserWarning):
    """A policy is playing rules that it was not trained on."""


class PolicyAgent:
    """Plays the policy's likeliest move, or draws from its probabilities if `sample` is set."""

    def __init__(self, policy: Policy, seed: int | None = None, sample: bool = False, name: str = "policy") -> None:
        self.policy, self.sample, self.name = policy, sample, name
        self._checked_rules = set(policy.rules)
        self.seed(seed)

    @classmethod
    def load(cls, source: PathLike, seed: int | None = None, sample: bool = False) -> "PolicyAgent":
        return cls(Policy.load(source), seed, sample, name=str(source))

    def seed(self, seed: int | None) -> None:
        self._generator = np.random.default_rng(seed)

    def check_rules(self, rules: Rules) -> None:
        """Warns once of rules that the policy was not trained on."""
        if rules in self._checked_rules:
            return
        self._checked_rules.add(rules)
        if _as_observed(rules) not in map(_as_observed, self.policy.rules):
            first, *others = self.policy.rules
            listed = f"{first.name} and {len(others)} more" if others else first.name
            message = f"{self.name} was trained on {listed}, not on {rules.name}; it may play badly"
            warnings.warn(message, UntrainedRulesWarning, stacklevel=3)

    def assess(self, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each action's score, hugely negative if it is illegal, and each position's expected reward."""
        observations, masks = np.asarray(observations, np.uint8), np.asarray(masks, bool)
        if observations.shape != (len(masks), OBSERVATION_SIZE):
            raise ValueError(f"expected observations of shape {len(masks), OBSERVATION_SIZE}, not {observations.shape}")
        scores, values = np.empty(masks.shape, np.float32), np.empty(len(masks), np.float32)
        architecture, weights = self.policy.architecture, self.policy.weights
        for start in range(0, len(masks), ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            scores[rows], values[rows] = architecture.assess(weights, observations[rows], masks[rows])
        return scores, values

    def act_batch(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        scores, _ = self.assess(observations, masks)
        return (scores + self._generator.gumbel(size=scores.shape) if self.sample else scores).argmax(1)

    def act(self, view: View) -> int:
        require_turn(view)
        self.check_rules(view.rules)
        observation, mask = view.observe()
        return int(self.act_batch(observation[None], mask[None])[0])

    def __repr__(self) -> str:
        return f"<agent {self.name}>"


@lru_cache(maxsize=2048)
def _as_observed(rules: Rules) -> Rules:
    """No observation shows the move limit, so it changes nothing that a policy does."""
    return Rules.load(rules, max_moves=Rules.model_fields["max_moves"].default)
