from crazy_eights.jobs import JobFailed

__all__ = ["JobFailed"]
