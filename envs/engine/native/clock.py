"""A clock for time limits, which stands still while the engine is compiled or read from the cache."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

_stopped_for = 0.0


def working_time() -> float:
    """Seconds, from an arbitrary start."""
    return time.monotonic() - _stopped_for


@contextmanager
def clock_stopped() -> Iterator[None]:
    global _stopped_for
    reading = working_time()
    try:
        yield
    finally:
        _stopped_for = time.monotonic() - reading
