"""A Ray cluster as a place to run jobs. Jobs and results travel through Ray, so no disk is shared."""

import logging
import socket
import sys
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any
from urllib.parse import urlsplit

from crazy_eights.common.parsing import quote
from crazy_eights.jobs.pool import Pool, attempt_job


class Cluster(Pool):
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
        self._task: Any = ray.remote(max_retries=0)(attempt_job)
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
