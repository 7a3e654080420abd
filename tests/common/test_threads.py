import time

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
