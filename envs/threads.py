"""Shares a compiled loop over tables between threads."""

import functools
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from crazy_eights.envs.spelling import quote

MAX_TABLES = 1_000_000
MAX_THREADS = 256
TABLES_WORTH_A_THREAD = 1024
HEAD_START = 768  # the tables that the caller gets through while another thread wakes


def checked_count(value: Any, what: str, limit: int) -> int:
    if not hasattr(value, "__index__") or not 1 <= value <= limit:
        raise ValueError(f"{what} must be a whole number from 1 to {limit:,}, not {quote(value)}")
    return int(value)


def share_out(loop: Callable[..., None], tables: int, threads: int, *arguments: Any) -> None:
    """Call `loop(start, stop, *arguments)` on ranges that together cover the tables."""
    parts = min(threads, tables // TABLES_WORTH_A_THREAD)
    if parts <= 1:
        loop(0, tables, *arguments)
        return
    edges = [HEAD_START + (tables - HEAD_START) * part // parts for part in range(parts + 1)]
    pool = _pool(os.getpid())
    others = [pool.submit(loop, edges[part], edges[part + 1], *arguments) for part in range(1, parts)]
    loop(0, edges[1], *arguments)
    for other in others:
        other.result()


@functools.cache
def _pool(_process: int) -> ThreadPoolExecutor:
    """One for each process, because threads do not survive a fork."""
    return ThreadPoolExecutor(MAX_THREADS, "crazy-eights")
