import time

import pytest

from crazy_eights.agents.networks.compiled.machine import WORK_OF_A_PASS
from crazy_eights.common import threads


def test_each_share_is_taken_once_though_threads_interrupt_each_other(monkeypatch):
    shares = threads._shares

    def slowly(*arguments):
        for share in shares(*arguments):
            time.sleep(0.001)  # lets another thread in, as a Python without an interpreter lock always does
            yield share

    monkeypatch.setattr(threads, "_shares", slowly)
    done, tables = [], 64 * threads.SMALLEST_SHARE
    threads.share_out(lambda start, stop: done.extend(range(start, stop)), tables, 4)
    assert sorted(done) == list(range(tables))


@pytest.mark.parametrize(("asked", "expected"), [("3", 3), ("0", 40), ("", 40), ("4,2", 40), ("9999", 256)])
def test_by_default_there_is_a_thread_for_each_core_that_the_job_was_given(asked, expected, monkeypatch):
    monkeypatch.setattr(threads, "usable_cores", lambda: 40)
    monkeypatch.setenv("OMP_NUM_THREADS", asked)
    assert threads.default_threads() == expected


def test_the_default_run_can_use_a_large_machine(monkeypatch):
    used = []
    monkeypatch.setattr(threads, "share_parts", lambda parts, count: used.append(count))
    threads.share_out(print, 4096, 64, work=WORK_OF_A_PASS)
    assert used == [64]
