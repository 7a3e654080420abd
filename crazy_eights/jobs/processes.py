"""Local processes as a place to run jobs."""

import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any

from crazy_eights.jobs.pool import Pool, attempt_job


class Processes(Pool):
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
