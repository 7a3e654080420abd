"""What the winners of many games come to for a seat."""

import numpy as np
from numpy.typing import ArrayLike

from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.scoring import win_share


def win_shares(winners: ArrayLike, variations: np.ndarray, seats: ArrayLike, variation: ArrayLike = 0) -> np.ndarray:
    """Each seat's part of the win, or its team's, and zero where nobody has won yet. The arguments broadcast.

    `variations` is the record of the rules, or an array of them from which `variation` picks.
    """
    zeros = np.zeros(np.broadcast(winners, seats, variation).shape, np.int64)
    winners, seats, variation = (np.add(zeros, each).ravel() for each in (winners, seats, variation))
    shares = np.zeros(zeros.shape)
    _share_wins(np.atleast_1d(variations), winners, seats, variation, shares.ravel())
    return shares


def win_chances(values: np.ndarray, sides: int | np.ndarray) -> np.ndarray:
    """From expected `win` rewards, among so many players or teams."""
    return (values * (sides - 1) + 1) / sides


@compiled
def _share_wins(
    variations: np.ndarray, winners: np.ndarray, seats: np.ndarray, variation: np.ndarray, shares: np.ndarray
) -> None:
    for game in range(len(shares)):
        if winners[game]:
            shares[game] = win_share(winners[game], variations[variation[game]], seats[game])
