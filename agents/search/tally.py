"""Adds up the results of several moves: each one's chance, and the paired differences, with 95% margins."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

GROUPS = 128
Z = NormalDist().inv_cdf(0.975)


class Outcomes(NamedTuple):
    chances: np.ndarray  # by determinization and move
    groups: np.ndarray  # by determinization. Different groups are independent of each other, so each is one sample
    cut_short: int = 0


class Tally:
    """`leads[a, b]` is how far move a is ahead of move b, in the rounds that tried both, within `margins[a, b]`."""

    def __init__(self, moves: int, is_cautious: bool) -> None:
        # By pair and group. A last move that never wins is added, since the lead over it is a move's own chance.
        self._sums, self._counts = np.zeros((2, moves + 1, moves + 1, GROUPS))
        self._unseen = Z**2 / 2 * is_cautious  # the variance of Agresti and Coull's pseudo-samples
        self.determinizations = self.rollouts = self.cut_short = 0

    def add(self, moves: list[int], outcomes: Outcomes) -> None:
        """The first round must have every move."""
        sums = np.array([*(np.bincount(outcomes.groups, each, GROUPS) for each in outcomes.chances.T), [0] * GROUPS])
        pairs = np.ix_([*moves, -1], [*moves, -1])
        self._sums[pairs] += sums[:, None] - sums
        self._counts[pairs] += np.bincount(outcomes.groups, minlength=GROUPS)
        self.determinizations += len(outcomes.groups)
        self.rollouts += outcomes.chances.size
        self.cut_short += outcomes.cut_short

        means, margins = self._means_and_margins()
        np.fill_diagonal(margins, 0)
        self.leads, self.margins = means[:-1, :-1], margins[:-1, :-1]
        self.chances, self.chance_margins = means[:-1, -1], margins[:-1, -1]

    def _means_and_margins(self) -> tuple[np.ndarray, np.ndarray]:
        sums, counts = self._sums, self._counts
        sizes, groups = counts.sum(2), (counts > 0).sum(2)
        means = sums.sum(2) / sizes
        # A group that holds much of the sample pulls the mean to itself, which would hide its own noise.
        squares = (sums - means[..., None] * counts) ** 2 / np.maximum(1 - counts / sizes[..., None], 1e-9)
        variances = np.where(groups > 1, squares.sum(2), (sizes / 2) ** 2)
        student = Z + (Z**3 + Z) / (4 * np.maximum(groups, 2) - 7.5)  # close enough, and SciPy is slow to import
        return means, student * np.sqrt(variances + self._unseen) / sizes
