"""Estimates with 95% intervals, from samples that are too many to keep."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

import numpy as np

Z = NormalDist().inv_cdf(0.975)
SHARE, DIFFERENCE = (0.0, 1.0), (-1.0, 1.0)  # the ranges of bounded measures
ROUNDING = 1e-12  # as a share of the sums that went into a figure


@dataclass(frozen=True)
class Estimate:
    """A measured value and its 95% interval."""

    value: float
    ci_low: float
    ci_high: float

    @property
    def margin(self) -> float:
        """The distance to the interval's further end."""
        return max(self.value - self.ci_low, self.ci_high - self.value)

    def within(self, bounds: tuple[float, float]) -> "Estimate":
        """Cut to what the measure can be."""
        return Estimate(*(min(max(each, bounds[0]), bounds[1]) for each in (self.value, self.ci_low, self.ci_high)))


class Moments:
    """Sums and cross-products of independent samples: enough for any ratio of weighted totals."""

    def __init__(self, measures: int) -> None:
        self.count = 0
        self.totals = np.zeros(measures)
        self._products = np.zeros((measures, measures))

    def add(self, samples: np.ndarray) -> None:
        """A row for each measure and a column for each sample."""
        self.count += samples.shape[1]
        self.totals += samples.sum(axis=1)
        self._products += samples @ samples.T

    def scatter(self, weights: np.ndarray) -> float:
        """The sum over samples of the squared deviation of `weights @ sample` from its mean."""
        used = np.flatnonzero(weights)
        squares = weights[used] @ self._products[np.ix_(used, used)] @ weights[used]
        return max(float(squares - (weights @ self.totals) ** 2 / self.count), 0.0)

    def ratio(self, top: np.ndarray, bottom: np.ndarray, bounds: tuple[float, float] | None = None) -> Estimate:
        value, influence = self.linearised(top, bottom)
        return self.estimate(value, influence, bounds)

    def linearised(self, top: np.ndarray, bottom: np.ndarray) -> tuple[float, np.ndarray]:
        """A ratio of totals, and the weights whose mean over samples varies as it does (the delta method)."""
        base, total = bottom @ self.totals, top @ self.totals
        # Totals that cancel must give exactly zero, or an interval of no width would leave zero out.
        value = float(total / base) if abs(total) > ROUNDING * (abs(top) @ abs(self.totals)) else 0.0
        return value, (top - value * bottom) * (self.count / base)

    def estimate(
        self, value: float, influence: np.ndarray, bounds: tuple[float, float] | None = None, unseen: float = 0
    ) -> Estimate:
        """The interval around a value that varies as the mean of `influence @ sample` does.

        `unseen` is added to the scatter, for outcomes that are possible and may not have come up.
        """
        count, scatter = self.count, self.scatter(influence) + unseen
        if bounds is None:
            margin = student(count - 1) * sqrt(scatter / (count - 1) / count)
            return Estimate(value, value - margin, value + margin)
        # Agresti and Coull's pseudo-samples at both ends: an outcome that never came up is not ruled out.
        (least, most), extra = bounds, Z**2 / 2
        centre = (count * value + extra * (least + most)) / (count + 2 * extra)
        scatter += count * (value - centre) ** 2 + extra * ((least - centre) ** 2 + (most - centre) ** 2)
        margin = Z * sqrt(scatter) / (count + 2 * extra)
        return Estimate(value, centre - margin, centre + margin).within(bounds)


def mean_of(samples: Sequence[float], bounds: tuple[float, float] | None = None) -> Estimate:
    """The mean of a few independent figures, such as the results of several training seeds or of games."""
    moments = Moments(1)
    moments.add(np.array([samples], float))
    return moments.estimate(float(np.mean(samples)), np.ones(1), bounds)


def quantile(counts: Mapping[int, int], share: float) -> Estimate:
    """The least value that this share of independent samples do not exceed, from how often each value came up.

    The interval runs between two order statistics, so it holds for any distribution.
    """
    from scipy.stats import binom  # slow to import

    values = sorted(counts)
    ranks = np.cumsum([counts[value] for value in values])
    low, high = binom.interval(0.95, ranks[-1], share)
    if low < 1 or high >= ranks[-1]:
        raise ValueError(f"{ranks[-1]} samples are too few for an interval of the quantile at {share:g}")
    return Estimate(*(float(values[place]) for place in np.searchsorted(ranks, [share * ranks[-1], low, high + 1])))


def student(freedom: float) -> float:
    """What takes the place of `Z` with few samples."""
    from scipy.special import stdtrit  # slow to import

    return float(stdtrit(freedom, 0.975))
