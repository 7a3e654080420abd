"""Independent jobs on this process, on local processes or on a Ray cluster."""

import os
import signal
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import closing
from typing import Any, TypeVar

from crazy_eights.common.threads import checked_count

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 1024
ATTEMPTS = 2  # a job that has taken down two workers is probably the cause


class JobFailed(ValueError):
    """Returned in place of a result. Raise it to stop; `details` holds the job's traceback."""

    def __init__(self, reason: str, details: str = "") -> None:
        super().__init__(reason)
        self.details = details


def run_jobs(
    function: Callable[[Job], Result], jobs: Iterable[Job], *, workers: int = 1, ray: str | None = None
) -> Generator[tuple[int, Result | JobFailed], None, None]:
    """Yield each job's index and `function(job)`, in the order in which they finish.

    One worker means this process, and `ray` is a cluster's address. A job that raises gives a `JobFailed`; a job
    whose worker dies is tried once more. Workers serve many jobs, and stop when the iterator is closed.
    """
    checked_count(workers, "workers", MAX_WORKERS)
    waiting = deque((index, job, 1) for index, job in enumerate(jobs))
    running: dict[Future[Any], tuple[int, Job, int]] = {}
    with closing(_pool(workers, ray)) as pool:
        while waiting or running:
            while waiting and len(running) < pool.capacity:
                entry = waiting.popleft()
                running[pool.submit(function, entry[1])] = entry
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                index, job, attempt = running.pop(future)
                if not isinstance(error := future.exception(), pool.deaths):
                    yield index, _failure(error) if error else future.result()
                elif attempt < ATTEMPTS:
                    waiting.appendleft((index, job, attempt + 1))
                else:
                    yield index, JobFailed(f"its worker died {ATTEMPTS} times; was it out of memory?", str(error))


def attempt_job(function: Callable[[Job], Result], job: Job) -> Result | JobFailed:
    """Failures travel as text, because not every exception survives the trip between processes."""
    try:
        return function(job)
    except Exception as error:
        return _failure(error)


def _failure(error: BaseException) -> JobFailed:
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


class _Processes(Pool):
    """An executor for each worker, because a death breaks an executor with every job in it."""

    deaths = (BrokenExecutor,)

    def __init__(self, workers: int) -> None:
        self.capacity = workers
        self._latest_jobs: dict[Any, Future[Any]] = {}

    def submit(self, function: Callable[[Any], Any], job: Any) -> Future[Any]:
        from loky import ProcessPoolExecutor  # unlike the standard one, it works from notebooks and bare scripts

        idle = next((executor for executor, latest in self._latest_jobs.items() if latest.done()), None)
        executor = idle or ProcessPoolExecutor(1, initializer=_serve, initargs=(os.getpid(),))
        try:
            self._latest_jobs[executor] = executor.submit(attempt_job, function, job)
        except BrokenExecutor:
            del self._latest_jobs[executor]
            return self.submit(function, job)
        return self._latest_jobs[executor]

    def close(self) -> None:
        for executor, latest in self._latest_jobs.items():
            executor.shutdown(kill_workers=not latest.done())


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


def _pool(workers: int, ray: str | None) -> Pool:
    if ray is not None:
        from crazy_eights.jobs.cluster import Cluster

        return Cluster(ray)
    return Pool() if workers == 1 else _Processes(workers)
