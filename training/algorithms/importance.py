"""Importance sampling of a rollout. Most decisions teach little: the move was certain, or it went as expected."""

import numpy as np
import torch

# A sample's gradient grows with its advantage, and with the chance of another move. These floors stand for the parts
# of the entropy and of the value, which do not.
LEAST_ADVANTAGE, LEAST_DOUBT = 0.05, 0.2


def draw_by_importance(advantages: np.ndarray, log_chances: np.ndarray, share: float) -> tuple[np.ndarray, np.ndarray]:
    """The places of at most about that `share` of the samples, and their weights. `advantages` are normalized."""
    sizes = np.hypot(advantages, LEAST_ADVANTAGE) * np.hypot(np.expm1(log_chances), LEAST_DOUBT)
    chances = np.minimum(sizes * (share / sizes.mean()), 1)
    kept = np.flatnonzero(torch.rand(len(chances)).numpy() < chances)
    if len(kept) < 2:  # too few for a batch
        return np.arange(len(chances)), np.ones_like(chances)
    return kept, len(kept) / len(chances) / chances[kept]
