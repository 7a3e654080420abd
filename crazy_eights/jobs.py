"""Independent jobs on this process, on local processes or on a Ray cluster. Nothing here knows of cards."""

import logging
import os
import signal
import socket
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import closing
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

from crazy_eights.common.limits import MAX_WORKERS, checked_count
from crazy_eights.common.parsing import quote

Job = TypeVar("Job")
Result = TypeVar("Result")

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
                    yield index, _as_failure(error) if error else future.result()
                elif attempt < ATTEMPTS:
                    waiting.appendleft((index, job, attempt + 1))
                else:
                    yield index, JobFailed(f"its worker died {ATTEMPTS} times; was it out of memory?", str(error))


def _pool(workers: int, ray: str | None) -> "Pool":
    if ray is not None:
        return Cluster(ray)
    return Pool() if workers == 1 else Processes(workers)


def _attempt(function: Callable[[Job], Result], job: Job) -> Result | JobFailed:
    """Failures travel as text, because not every exception survives the trip between processes."""
    try:
        return function(job)
    except (Exception, SystemExit) as error:
        return _as_failure(error)


def _as_failure(error: BaseException) -> JobFailed:
    reason = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
    return JobFailed(reason, "".join(traceback.format_exception(error)))


class Pool:
    """Somewhere to run jobs; this one is the calling process."""

    capacity = 1
    deaths: tuple[type[BaseException], ...] = ()  # what a future raises when its worker was lost

    def submit(self, function: Callable[[Any], Any], job: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(_attempt(function, job))
        return future

    def close(self) -> None:
        """Stop whatever still runs."""


class Worker(NamedTuple):
    """One of the processes that share this machine."""

    number: int = 0
    workers: int = 1


_this_worker = Worker()


def this_worker() -> Worker:
    return _this_worker


class Processes(Pool):
    """Local processes. Each has its own executor, because a death breaks an executor with every job in it."""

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
            self._executors[number] = ProcessPoolExecutor(1, initializer=_start_worker, initargs=(os.getpid(), worker))
        try:
            self._latest_jobs[number] = self._executors[number].submit(_attempt, function, job)
        except BrokenExecutor:
            del self._executors[number]
            return self.submit(function, job)
        return self._latest_jobs[number]

    def close(self) -> None:
        for number, executor in self._executors.items():
            executor.shutdown(kill_workers=not self._latest_jobs[number].done())


def _start_worker(parent: int, worker: Worker) -> None:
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


class Cluster(Pool):
    """Jobs and results travel through Ray, so no disk is shared."""

    capacity = sys.maxsize  # Ray keeps the queue, and can grow the cluster when it sees one

    def __init__(self, address: str) -> None:
        try:
            import ray
        except ModuleNotFoundError:
            raise ValueError("a cluster needs Ray: pip install 'crazy-eights[cluster]'") from None
        self._ray = ray
        self._connected_here = not ray.is_initialized()
        if self._connected_here:
            _require_reachable(address.strip())
            ray.init(address.strip(), logging_level=logging.ERROR, log_to_driver=False)
        self.deaths = (ray.exceptions.WorkerCrashedError, ray.exceptions.NodeDiedError, ray.exceptions.OutOfMemoryError)
        self._task: Any = ray.remote(max_retries=0)(_attempt)
        self._unfinished: dict[Future[Any], Any] = {}

    def submit(self, function: Callable[[Any], Any], job: Any) -> Future[Any]:
        """A job whose `needs_gpu` is true reserves one. The others see none, though Ray would show them all."""
        reserves = getattr(job, "needs_gpu", False) and "GPU" in self._ray.cluster_resources()
        share = {"num_gpus": 1} if reserves else {"runtime_env": {"env_vars": {"CUDA_VISIBLE_DEVICES": ""}}}
        reference = self._task.options(**share).remote(function, job)
        future = reference.future()
        self._unfinished[future] = reference
        future.add_done_callback(self._unfinished.pop)
        return future

    def close(self) -> None:
        for reference in self._unfinished.copy().values():  # Ray's threads take entries out
            self._ray.cancel(reference, force=True)
        if self._connected_here:
            self._ray.shutdown()


def _require_reachable(address: str) -> None:
    """Left to itself, Ray retries a wrong address for minutes, and takes an empty one as a call for a new cluster."""
    if address == "auto":
        return
    parts = urlsplit(address if "://" in address else f"//{address}")
    if not (parts.hostname and parts.port):
        raise ValueError(f"a Ray address is HOST:PORT, ray://HOST:PORT or auto, not {quote(address)}")
    try:
        socket.create_connection((parts.hostname, parts.port), timeout=10).close()
    except OSError as error:
        raise ValueError(f"no Ray cluster answers at {address} ({error.strerror or error})") from None
