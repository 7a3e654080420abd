"""Measuring rates on a machine whose speed drifts."""

import time
from collections.abc import Callable, Mapping

import numpy as np
from scipy.stats import quantile_test

# Does a few milliseconds of work, and returns how many steps that was.
Work = Callable[[], int]

FEWEST_ROUNDS = 6  # for a median to have a 95% interval


def rate(work: Work, seconds: float) -> float:
    """Steps a second, by the wall clock."""
    work()  # back into the processor's cache
    steps, started = 0, time.perf_counter()
    while True:
        steps += work()
        if (elapsed := time.perf_counter() - started) >= seconds:
            return steps / elapsed


def rates(works: Mapping[str, Work], rounds: int, seconds: float) -> dict[str, np.ndarray]:
    """Each work's rate in each round. They take turns, so that a slow spell falls on all of them alike."""
    measured = np.array([[rate(work, seconds) for work in works.values()] for _ in range(rounds)])
    return dict(zip(works, measured.T, strict=True))


def summary(values: np.ndarray, show: Callable[[float], str]) -> str:
    """The median and its 95% interval, which assumes no distribution."""
    low, high = quantile_test(values).confidence_interval(0.95)
    return f"{show(float(np.median(values)))} ({show(low)} to {show(high)})"
