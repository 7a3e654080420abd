"""Holds a folder against other processes."""

import errno
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

LOCK, LEASE = ".lock", ".lease"
LEASE_SECONDS = 15  # every process must agree on this
_NO_FLOCK = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system lets go of a lock when its holder dies, however it dies.

    Many cluster disks have no locks. There the holder keeps renewing a lease, which runs out if its node is lost.
    """
    from filelock import FileLock, SoftFileLease, Timeout  # slow to import, and a program that only plays needs none

    with ExitStack() as held:
        try:
            try:
                held.enter_context(FileLock(folder / LOCK, timeout=1, fallback_to_soft=False))
            except OSError as error:
                if error.errno not in _NO_FLOCK:
                    raise
                lease = SoftFileLease(folder / LEASE, lease_duration=LEASE_SECONDS, timeout=1.5 * LEASE_SECONDS)
                held.enter_context(lease)
        except Timeout:
            raise ValueError(f"another process is writing to {folder}") from None
        yield
