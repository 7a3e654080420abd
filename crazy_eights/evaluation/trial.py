"""Runs a plan, in chunks and in flat memory, and reads measures off its counts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import TypeVar

import numpy as np

from crazy_eights.common.limits import MAX_GAMES, MAX_KEPT_DEALS, MAX_THREADS, MAX_WORKERS, checked_count
from crazy_eights.common.parsing import real_number, whole_number
from crazy_eights.common.threads import default_threads
from crazy_eights.evaluation.copies import can_be_sent
from crazy_eights.evaluation.deals import WINS, Plan, play_deals
from crazy_eights.evaluation.referee import AgentError
from crazy_eights.evaluation.statistics import SHARE, Estimate, Moments
from crazy_eights.jobs import JobFailed, run_jobs, this_worker

DEFAULT_GAMES = 10_000
PILOT_DEALS = 128
MOST_GROWTH = 16  # from one round to the next, because a small pilot's variance is a rough guide

Progress = Callable[[int, int], None]  # games played, and games planned
T = TypeVar("T")


def checked_games(games: int | None) -> int:
    return checked_count(DEFAULT_GAMES if games is None else whole_number(games), "games", MAX_GAMES)


def read_precision(given: float | str) -> float:
    text = str(given).strip().removeprefix("±")
    precision = real_number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not 0 < precision < 0.25:
        raise ValueError(f"precision should be a margin below 25%, written as 0.5% or 0.005, not {text}")
    return precision


@dataclass
class Trial:
    """A plan and what has been counted so far. One deal, over all tables and rotations, is one sample."""

    plan: Plan
    workers: int = 1
    ray: str | None = None
    progress: Progress | None = None
    per_deal: bool = False
    threads: int | None = None  # of each worker

    def __post_init__(self) -> None:
        self.kept: list[np.ndarray] = []  # with `per_deal`, each chunk's counts
        self.moments = Moments(len(self.plan.tables) * self.plan.counts_a_table)
        elsewhere = checked_count(self.workers, "workers", MAX_WORKERS) > 1 or self.ray is not None
        if elsewhere and not all(can_be_sent(entrant.source, entrant.name) for entrant in self.plan.entrants):
            self.workers, self.ray = 1, None
        if self.threads is None:
            is_alone = self.workers == this_worker().workers == 1 and self.ray is None
            self.threads = default_threads() if is_alone else 1
        self.plan = replace(self.plan, threads=checked_count(self.threads, "threads", MAX_THREADS))

    def play(self, games: int | None) -> None:
        """So many at each table, rounded up to whole deals."""
        self._play_up_to(max(ceil(checked_games(games) / self.plan.rotations), 2))  # an interval needs two samples

    def run(self, games: int | None, precision: float | str | None, margin: Callable[[], float]) -> None:
        """Play `games` at each table, or else until `margin()` is within `precision`."""
        rotations = self.plan.rotations
        if precision is None:
            self.play(games)
            return
        if games is not None:
            raise ValueError("give games or precision, not both: the precision picks the number of games")
        precision = read_precision(precision)
        # No interval is narrower than about 1 / deals, even when the results never vary.
        deals = max(PILOT_DEALS, 1 / precision)
        # With luck to take out, a whole chunk would take most of a minute.
        step = min(self.plan.chunk, PILOT_DEALS) if self.plan.luck_adjusted else self.plan.chunk
        while deals * rotations <= MAX_GAMES:
            self._play_up_to(ceil(deals / step) * step)
            if (ratio := margin() / precision) <= 1:
                return
            deals = self.moments.count * ratio**2
            if deals * rotations <= MAX_GAMES:
                deals = min(deals, self.moments.count * MOST_GROWTH)
        raise ValueError(f"a precision of {precision:g} would take more than the limit of {MAX_GAMES:,} games")

    @property
    def games(self) -> int:
        """At each table."""
        return self.moments.count * self.plan.rotations

    def count(self, table: int, *rows: int) -> np.ndarray:
        """The weights that pick one of a table's counts, or the sum of several."""
        weights = np.zeros((len(self.plan.tables), self.plan.counts_a_table))
        weights[table, rows] = 1
        return weights.ravel()

    def wins(self, table: int, positions: Iterable[int]) -> np.ndarray:
        return self.count(table, *(WINS + position for position in positions))

    def points(self, table: int, positions: Iterable[int]) -> np.ndarray:
        return self.count(table, *(WINS + self.plan.rules.players + position for position in positions))

    def failure_rate(self, table: int, positions: Sequence[int]) -> Estimate | None:
        """None unless these positions have been asked for replies."""
        if not self.plan.entrants[self.plan.tables[table][positions[0]]].may_fail:
            return None
        players = self.plan.rules.players
        replies, failures = (
            self.count(table, *(WINS + kind * players + each for each in positions)) for kind in (2, 3)
        )
        return self.moments.ratio(failures, replies, SHARE) if replies @ self.moments.totals else None

    def chunks(self, play: Callable[[Plan, range], T | AgentError], done: int, deals: int) -> Iterator[T]:
        """What `play` gives for each chunk of the deals from `done` up to `deals`."""
        size = self.plan.chunk
        chunks = [range(max(first, done), min(first + size, deals)) for first in range(done - done % size, deals, size)]
        finished: dict[int, T | AgentError | JobFailed] = {}
        with closing(run_jobs(partial(play, self.plan), chunks, workers=self.workers, ray=self.ray)) as results:
            # In order, so that neither rounding nor the failure reported depends on the workers.
            for due in range(len(chunks)):
                while due not in finished:
                    finished.update([next(results)])
                if isinstance(result := finished.pop(due), AgentError | JobFailed):
                    raise result.saved() if isinstance(result, AgentError) else result
                yield result

    def _play_up_to(self, deals: int) -> None:
        plan, moments = self.plan, self.moments
        if self.per_deal and deals > MAX_KEPT_DEALS:
            raise ValueError(f"this takes {deals:,} deals, and the limit for a result of each is {MAX_KEPT_DEALS:,}")
        games_a_deal = len(plan.tables) * plan.rotations
        for counts in self.chunks(play_deals, moments.count, deals):
            moments.add(counts)
            if self.per_deal:
                self.kept.append(counts)
            if self.progress:
                self.progress(moments.count * games_a_deal, deals * games_a_deal)
