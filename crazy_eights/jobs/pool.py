"""What every place that runs jobs shares, and the simplest such place."""

import traceback
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


class JobFailed(ValueError):
    """Returned in place of a result. Raise it to stop; `details` holds the job's traceback."""

    def __init__(self, reason: str, details: str = "") -> None:
        super().__init__(reason)
        self.details = details


def attempt_job(function: Callable[[Job], Result], job: Job) -> Result | JobFailed:
    """Failures travel as text, because not every exception survives the trip between processes."""
    try:
        return function(job)
    except (Exception, SystemExit) as error:
        return as_failure(error)


def as_failure(error: BaseException) -> JobFailed:
    reason = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
    return JobFailed(reason, "".join(traceback.format_exception(error)))


class Pool:
    """Somewhere to run jobs; this one is the calling process."""

    capacity = 1
    deaths: tuple[type[BaseException], ...] = ()  # what a future raises when its worker was lost

    def submit(self, function: Callable[[Any], Any], job: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(attempt_job(function, job))
        return future

    def close(self) -> None:
        """Stop whatever still runs."""
