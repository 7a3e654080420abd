"""The Hint's chance of winning, as bot.mjs works it out."""

import numpy as np

from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.envs.cards import JOKER


def win_chances(policy: Policy, observations: np.ndarray, scores: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Training pays (n * share - 1) / (n - 1) for a share of the win among n players."""
    if policy.reward != "win":
        raise ValueError("a policy that was trained for points has no estimate of its chance of winning")
    parts = policy.architecture.layout.unpack(observations)
    players, target, hand_size = (parts[name][:, 0] for name in ("players", "target", "hand_sizes"))
    wins_now = (target == 0) & (hand_size == 1) & (scores.argmax(1) <= JOKER)
    return np.where(wins_now, 1, np.clip((values * (players - 1) + 1) / players, 0, 1))
