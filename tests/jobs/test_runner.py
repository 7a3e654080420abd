import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from crazy_eights.jobs import JobFailed, run_jobs, this_worker

posix_only = pytest.mark.skipif(os.name != "posix", reason="sends SIGKILL")


def test_a_job_that_raises_loses_no_other():
    results = dict(run_jobs(lambda number: 6 // number, [2, 0, 3]))
    assert (results[0], results[2]) == (3, 2)
    assert isinstance(results[1], JobFailed)
    assert "ZeroDivisionError" in str(results[1]) and "6 // number" in results[1].details


@posix_only
def test_a_dead_worker_loses_no_other_job_and_its_own_is_tried_again(tmp_path):
    def work(job):
        with (tmp_path / job).open("a") as attempts:
            attempts.write("x")
        if job == "always dies" or (job == "dies once" and (tmp_path / job).read_text() == "x"):
            os.kill(os.getpid(), signal.SIGKILL)
        assert this_worker() in [(0, 2), (1, 2)]  # also one that stands in for a dead one
        return job.upper(), os.getpid()

    jobs = ["a", "dies once", "always dies", "b", "c"]
    results = dict(run_jobs(work, jobs, workers=2))
    assert "died" in str(results.pop(2))
    assert {index: text for index, (text, _) in results.items()} == {0: "A", 1: "DIES ONCE", 3: "B", 4: "C"}
    assert os.getpid() not in [pid for _, pid in results.values()]
    assert [len((tmp_path / job).read_text()) for job in jobs] == [1, 2, 2, 1, 1]


def test_workers_know_their_numbers():
    workers = dict(run_jobs(lambda _: this_worker(), "ab", workers=2))
    assert workers == {0: (0, 2), 1: (1, 2)} and this_worker() == (0, 1)


@posix_only
def test_workers_do_not_outlive_a_killed_caller():
    script = (
        "import os, time; from crazy_eights.jobs import run_jobs;"
        "list(run_jobs(lambda _: (print(os.getpid(), flush=True), time.sleep(600)), [0], workers=2))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as caller:
        worker = psutil.Process(int(caller.stdout.readline()))
        caller.kill()

    def alive():
        try:
            return worker.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 30
    while alive() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not alive()
