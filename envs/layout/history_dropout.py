"""Moved to the `Layout`."""

from crazy_eights.envs.layout.v0 import forget_discards, forget_moves  # noqa: F401
