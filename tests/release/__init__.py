"""Holds the package to its releases. What they wrote is in `tests/stored/`, and is never written again."""

import pytest

from tests.support.checkout import ROOT

STORED = ROOT / "tests" / "stored"
FIRST = STORED / "1"  # of commit 2cdeb2a
SECOND = STORED / "2"  # of commit 914f667
NEWER = STORED / "newer"  # written since the latest release
RELEASES = sorted(path for path in STORED.iterdir() if path.name.isdigit())
each_release = pytest.mark.parametrize("folder", RELEASES, ids=lambda path: path.name)


def holds(now, stored):
    """Later versions may add fields."""
    if isinstance(stored, dict):
        return all(holds(now[name], value) for name, value in stored.items() if name != "version")
    if isinstance(stored, list):
        return all(holds(*pair) for pair in zip(now, stored, strict=True))
    return now == stored
