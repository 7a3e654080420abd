"""Moved to `envs/tokens.py`."""

from crazy_eights.envs.tokens import *  # noqa: F403
