"""Sums up runs over tasks, after Agarwal and others, "Deep Reinforcement Learning at the Edge of the Statistical
Precipice" (2021): the interquartile mean and the performance profile, with intervals from a stratified bootstrap.

A stratum is the tasks that the same runs have played. They are resampled together, since a good run is good at all.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from crazy_eights.evaluation.statistics import SHARE, Estimate, Z, student

RESAMPLES = 2000
SCORES = (-1.0, 1.0)
THRESHOLDS = np.linspace(*SCORES, 81).round(3)

Statistic = Callable[[np.ndarray], np.ndarray]  # from (samples, scores) to (samples, figures)


class Stratum(NamedTuple):
    """Both are (runs, tasks)."""

    scores: np.ndarray
    margins: np.ndarray  # of their 95% intervals

    @classmethod
    def of(cls, scores: Sequence[Sequence[Estimate]]) -> "Stratum":
        values = [[each.value for each in run] for run in scores]
        return cls(np.array(values), np.array([[(each.ci_high - each.ci_low) / 2 for each in run] for run in scores]))


@dataclass(frozen=True)
class ProfilePoint:
    """The share of all runs' scores at all tasks that are above a threshold."""

    threshold: float
    share: Estimate


def normalised(win_rate: Estimate, fair_share: float) -> Estimate:
    """0 for the fair share and 1 for winning every game. It is the mean of the `win` reward."""
    ends = (win_rate.value, win_rate.ci_low, win_rate.ci_high)
    return Estimate(*((each - fair_share) / (1 - fair_share) for each in ends))


def interquartile_mean(strata: Sequence[Stratum]) -> Estimate:
    from scipy.stats import trim_mean  # slow to import

    return _bootstrap(strata, lambda scores: trim_mean(scores, 0.25, axis=1)[:, None])[0].within(SCORES)


def mean(strata: Sequence[Stratum]) -> Estimate:
    return _bootstrap(strata, lambda scores: scores.mean(1, keepdims=True))[0].within(SCORES)


def profile(strata: Sequence[Stratum]) -> tuple[ProfilePoint, ...]:
    shares = _bootstrap(strata, lambda scores: np.stack([(scores > each).mean(1) for each in THRESHOLDS], 1))
    return tuple(
        ProfilePoint(*each) for each in zip(THRESHOLDS.tolist(), (s.within(SHARE) for s in shares), strict=True)
    )


def _bootstrap(strata: Sequence[Stratum], statistic: Statistic) -> list[Estimate]:
    """A few runs can agree by luck, and one cannot differ from itself, so the noise of their games sets a floor."""
    generator = np.random.default_rng(0)

    def deviations(resampled: Callable[[Stratum], np.ndarray]) -> np.ndarray:
        figures = statistic(np.hstack([resampled(each).reshape(RESAMPLES, -1) for each in strata]))
        return np.quantile(figures - figures.mean(0), [0.025, 0.975], axis=0)

    def other_games(stratum: Stratum) -> np.ndarray:
        return generator.normal(stratum.scores, stratum.margins / Z, (RESAMPLES, *stratum.scores.shape))

    def other_runs(stratum: Stratum) -> np.ndarray:
        return stratum.scores[generator.integers(len(stratum.scores), size=(RESAMPLES, len(stratum.scores)))]

    # Few runs show too little of their spread, so the interval is made as wide as Student's. Of several strata, only
    # half may have a part in an interquartile mean.
    runs = np.mean([len(each.scores) for each in strata])
    widening = (runs / (runs - 1)) ** 0.5 * student((runs - 1) * max(len(strata) / 2, 1)) / Z if runs > 1 else 0
    of_games, of_runs = deviations(other_games), deviations(other_runs) * widening
    values = statistic(np.concatenate([each.scores.ravel() for each in strata])[None])[0]
    lows, highs = values + np.minimum(of_games[0], of_runs[0]), values + np.maximum(of_games[1], of_runs[1])
    return [Estimate(*each) for each in np.column_stack([values, lows, highs]).tolist()]
