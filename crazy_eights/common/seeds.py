"""From the seed that a user gives to the seeds of games."""

import operator
import secrets
from enum import IntEnum, unique
from typing import SupportsIndex

import numpy as np

from crazy_eights.common.limits import MAX_SEED
from crazy_eights.common.parsing import quote


@unique
class Purpose(IntEnum):
    """The sequences of `game_seeds`. A number is part of what a seed means, so it never changes and is never reused."""

    NEXT_RESET = 1
    SAMPLED_ACTIONS = 2

    TRAINING_DEALS = 10
    TRAINING_LINEUPS = 11
    CURVE = 12
    PLAY_OFF = 13
    FINAL = 14
    FIRST_WEIGHTS = 15
    LEARNING = 16
    MIXTURES = 17
    TRAINING_TABLES = 18

    # Models are picked on one sequence of deals and judged on another.
    EVALUATION = 20
    SELECTION = 21

    TERMINAL_AGENTS = 30
    REFIT = 31
    CALIBRATION = 32
    COLLECTION = 33
    ANALYSIS = 34
    BENCHMARK = 35
    DECISION_LOSS = 36


@unique
class MatchPart(IntEnum):
    """The sequences within `EVALUATION` and `SELECTION`."""

    DEALS = 0
    AGENT_SEEDS = 1


def checked_seed(seed: SupportsIndex | None) -> int:
    """A seed that the engine can hold. None gives a fresh one."""
    if seed is None:
        return secrets.randbits(63)
    if not hasattr(seed, "__index__") or (number := operator.index(seed)) < 0:
        raise ValueError(f"a seed is a whole number from 0 up, not {quote(seed)}")
    return number if number <= MAX_SEED else int(game_seeds(number, 1)[0])


def game_seeds(seed: int, count: int, *purpose: int) -> np.ndarray:
    """`count` unrelated seeds. Asking for more leaves the first ones as they were.

    Each `purpose` has a sequence of its own, which keeps training and evaluation on different deals.
    """
    state = np.random.SeedSequence(seed, spawn_key=purpose).generate_state(count, np.uint64)
    return (state >> np.uint64(1)).astype(np.int64)
