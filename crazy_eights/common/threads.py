"""Shares a compiled loop over tables between threads, and knows how many threads a process can use."""

import functools
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from crazy_eights.common.limits import MAX_THREADS

# The unit of work is one move with a small observation, about 70 ns. Waking a thread costs several hundred.
WORK_WORTH_A_THREAD, SMALLEST_SHARE = 1024, 1024


def usable_cores() -> int:
    from loky import cpu_count  # it knows a container's limits

    return min(cpu_count(), MAX_THREADS)


def default_threads() -> int:
    """Every core, or OMP_NUM_THREADS, which schedulers and Ray set for the jobs that share a machine."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return min(int(asked), MAX_THREADS) if asked.isdecimal() and int(asked) else usable_cores()


def share_out(loop: Callable[..., None], tables: int, threads: int, *arguments: Any, work: int = 1) -> None:
    """Call `loop(start, stop, *arguments)` on ranges that together cover the tables. Each takes so much `work`."""
    parts = min(threads, work * tables // WORK_WORTH_A_THREAD)
    if parts <= 1:
        loop(0, tables, *arguments)
        return
    share_parts((functools.partial(loop, *share, *arguments) for share in _shares(tables, parts, work)), parts)


def share_parts(parts: Iterator[Callable[[], None]], threads: int) -> None:
    """Call each part once, on whichever thread is free."""
    lock = threading.Lock()

    def next_part() -> Callable[[], None] | None:
        with lock:  # without an interpreter lock, an iterator can give two threads the same item
            return next(parts, None)

    def work() -> None:
        while part := next_part():
            part()

    others = [_pool(os.getpid()).submit(work) for _ in range(1, min(threads, MAX_THREADS))]
    work()
    for other in others:
        if not other.cancel():
            other.result()


def _shares(tables: int, threads: int, work: int) -> Iterator[tuple[int, int]]:
    """Ever smaller ranges, for whichever thread is free, so that one that wakes late or runs slowly holds nobody up."""
    start = 0
    while start < tables:
        stop = min(start + max((tables - start) // (2 * threads), SMALLEST_SHARE // work), tables)
        yield start, stop
        start = stop


@functools.cache
def _pool(_process: int) -> ThreadPoolExecutor:
    """One for each process, because threads do not survive a fork."""
    return ThreadPoolExecutor(MAX_THREADS, "crazy-eights")
