"""Runs independent jobs wherever they are sent, and tries again when a worker dies."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from typing import Any

from crazy_eights.common.limits import MAX_WORKERS, checked_count
from crazy_eights.jobs.cluster import Cluster
from crazy_eights.jobs.pool import Job, JobFailed, Pool, Result, as_failure
from crazy_eights.jobs.processes import Processes

ATTEMPTS = 2  # a job that has taken down two workers is probably the cause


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
                    yield index, as_failure(error) if error else future.result()
                elif attempt < ATTEMPTS:
                    waiting.appendleft((index, job, attempt + 1))
                else:
                    yield index, JobFailed(f"its worker died {ATTEMPTS} times; was it out of memory?", str(error))


def _pool(workers: int, ray: str | None) -> Pool:
    if ray is not None:
        return Cluster(ray)
    return Pool() if workers == 1 else Processes(workers)
