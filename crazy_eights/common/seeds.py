"""From the seed that a user gives to the seeds of games."""

import operator
import secrets
from typing import SupportsIndex

import numpy as np

from crazy_eights.common.spelling import quote
from crazy_eights.envs.engine.chance import SEED_MASK


def checked_seed(seed: SupportsIndex | None) -> int:
    """A seed that the engine can hold. None gives a fresh one."""
    if seed is None:
        return secrets.randbits(63)
    if not isinstance(seed, SupportsIndex) or (number := operator.index(seed)) < 0:
        raise ValueError(f"a seed is a whole number from 0 up, not {quote(seed)}")
    return number if number <= SEED_MASK else int(game_seeds(number, 1)[0])


def game_seeds(seed: int, count: int, *purpose: int) -> np.ndarray:
    """`count` unrelated seeds. Asking for more leaves the first ones as they were.

    Each `purpose` has a sequence of its own, which keeps training and evaluation on different deals.
    """
    state = np.random.SeedSequence(seed, spawn_key=purpose).generate_state(count, np.uint64)
    return (state >> np.uint64(1)).astype(np.int64)
