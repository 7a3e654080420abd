"""Adds up the playouts of several moves, and gives each one's chance and the paired differences."""

import numpy as np

from crazy_eights.agents.search.equity import MOST_GROUPS
from crazy_eights.agents.search.playouts import Outcomes
from crazy_eights.evaluation.statistics import DIFFERENCE, SHARE, Estimate, Z


class Tally:
    """A group of worlds is one sample. A move may be left out of later rounds."""

    def __init__(self, moves: int) -> None:
        self._sums = np.empty((0, moves, MOST_GROUPS))  # by round; not a number where a move was left out
        self._counts = np.empty((0, MOST_GROUPS))
        self.playouts = self.cut_short = 0

    @property
    def worlds(self) -> int:
        return int(self._counts.sum())

    def add(self, moves: list[int], outcomes: Outcomes) -> None:
        sums = np.full((1, *self._sums.shape[1:]), np.nan)
        sums[0, moves] = [np.bincount(outcomes.groups, column, MOST_GROUPS) for column in outcomes.chances.T]
        self._sums = np.concatenate([self._sums, sums])
        self._counts = np.vstack([self._counts, np.bincount(outcomes.groups, minlength=MOST_GROUPS)])
        self.playouts += outcomes.chances.size
        self.cut_short += outcomes.cut_short

    def chance(self, move: int) -> Estimate:
        return self._mean(self._sums[:, move]).within(SHARE)

    def loss(self, move: int, against: int) -> Estimate:
        if move == against:
            return Estimate(0.0, 0.0, 0.0)
        return self._mean(self._sums[:, against] - self._sums[:, move]).within(DIFFERENCE)

    def _mean(self, by_round: np.ndarray) -> Estimate:
        rounds = ~np.isnan(by_round[:, 0])
        sums, counts = by_round[rounds].sum(0), self._counts[rounds].sum(0)
        worlds, groups = counts.sum(), max(int(np.count_nonzero(counts)), 2)
        mean = sums.sum() / worlds
        # A group that holds much of the sample pulls the mean to itself, which would hide its own noise.
        variance = ((sums - mean * counts) ** 2 / np.maximum(1 - counts / worlds, 1e-9)).sum()
        variance = variance if counts.max() < worlds else (worlds / 2) ** 2
        student = Z + (Z**3 + Z) / (4 * groups - 7.5)  # close enough, and SciPy is slow to import
        margin = student * np.sqrt(variance + Z**2 / 2) / worlds  # what never came up is not ruled out
        return Estimate(float(mean), float(mean - margin), float(mean + margin))
