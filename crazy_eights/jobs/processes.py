"""Local processes as a place to run jobs."""

import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any, NamedTuple

from crazy_eights.jobs.pool import Pool, attempt_job


class Worker(NamedTuple):
    """One of the processes that share this machine."""

    number: int = 0
    workers: int = 1


_this_worker = Worker()


def this_worker() -> Worker:
    return _this_worker


class Processes(Pool):
    """An executor for each worker, because a death breaks an executor with every job in it."""

    deaths = (BrokenExecutor,)

    def __init__(self, workers: int) -> None:
        self.capacity = workers
        self._executors: dict[int, Any] = {}  # by their workers' numbers
        self._latest_jobs: dict[int, Future[Any]] = {}

    def submit(self, function: Callable[[Any], Any], job: Any) -> Future[Any]:
        from loky import ProcessPoolExecutor  # unlike the standard one, it works from notebooks and bare scripts

        number = next((number for number, latest in self._latest_jobs.items() if latest.done()), len(self._latest_jobs))
        if number not in self._executors:
            worker = Worker(number, self.capacity)
            self._executors[number] = ProcessPoolExecutor(1, initializer=_serve, initargs=(os.getpid(), worker))
        try:
            self._latest_jobs[number] = self._executors[number].submit(attempt_job, function, job)
        except BrokenExecutor:
            del self._executors[number]
            return self.submit(function, job)
        return self._latest_jobs[number]

    def close(self) -> None:
        for number, executor in self._executors.items():
            executor.shutdown(kill_workers=not self._latest_jobs[number].done())


def _serve(parent: int, worker: Worker) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    global _this_worker
    _this_worker = worker

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
