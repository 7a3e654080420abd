from crazy_eights.jobs import Worker, this_worker

__all__ = ["Worker", "this_worker"]
