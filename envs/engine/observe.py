"""Moved to `envs/layout/`."""

from crazy_eights.envs.layout import DEFAULT_LAYOUT, observe  # noqa: F401

blank_observations = DEFAULT_LAYOUT.blank
