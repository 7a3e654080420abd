from crazy_eights.jobs import run_jobs

__all__ = ["run_jobs"]
