"""For callers that have not moved to `agents/play_style.py`."""
# ruff: noqa

from crazy_eights.agents.play_style import (
    BY_CHOICE,
    GRACE,
    LATE_FROM,
    LATENESS,
    LATER_EVERY,
    LATEST,
    PENALTY,
    RESHUFFLE,
    SLICES,
    TARGET,
    Briskness,
    PlayStyle,
    lateness,
)

SURPRISES = SLICES["surprises"]


def moves_in_play(observations, moves):
    return moves - GRACE * (observations[:, TARGET] > 0)


def as_brisk(observations, masks, moves=None, brisk=True):
    return PlayStyle(brisk=brisk, hurries=True).apply(observations, masks, moves)
