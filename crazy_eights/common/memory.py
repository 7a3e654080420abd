"""How much memory a process can have. The system lets it allocate more, and kills it once that is used."""

from contextlib import suppress
from pathlib import Path

CGROUPS = Path("/sys/fs/cgroup")
MEMBERSHIP = Path("/proc/self/cgroup")


def memory_limit() -> int:
    """In bytes: the machine's with its swap, or less in a container or a scheduler's job."""
    import psutil  # slow to import

    limits = [psutil.virtual_memory().total + psutil.swap_memory().total]
    for file in _limit_files():
        with suppress(OSError, ValueError):  # no such file, or "max"
            limits.append(int(file.read_bytes()))
    return min(limits)


def gigabytes(size: float) -> str:
    return f"{size / 1e9:,.1f} GB"


def _limit_files() -> list[Path]:
    """Those of this process's control groups, in versions 2 and 1, and of the groups around them."""
    lines = MEMBERSHIP.read_text("utf-8").splitlines() if MEMBERSHIP.is_file() else []
    groups = {Path(line.partition("/")[2]) for line in lines}
    around = {each for group in groups for each in (group, *group.parents)}
    return [
        file
        for each in around
        for file in (CGROUPS / each / "memory.max", CGROUPS / "memory" / each / "memory.limit_in_bytes")
    ]
