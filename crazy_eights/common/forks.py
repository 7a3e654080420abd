"""Knows whether this process was forked from one that had loaded torch."""

import os
import sys


def torch_can_use_threads() -> bool:
    """Not in a fork of a process that had loaded it: OpenMP would wait for ever for the parent's threads."""
    return _process_with_torch in (None, os.getpid())


def _note_torch() -> None:
    global _process_with_torch
    if _process_with_torch is None and "torch" in sys.modules:
        _process_with_torch = os.getpid()


_process_with_torch: int | None = None
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_note_torch)
