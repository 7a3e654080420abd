"""Checks the actions that are given for many tables, since the engine does not."""

import numpy as np
from numpy.typing import ArrayLike

from crazy_eights.envs.actions import checked_action
from crazy_eights.envs.engine.batch import first_illegal


def whole_numbers(actions: ArrayLike, count: int) -> np.ndarray:
    given = np.asarray(actions)
    if given.shape != (count,) or (given.dtype.kind not in "iu" and given.size):
        raise ValueError(f"expected {count} whole-number actions, not {given.dtype} of shape {given.shape}")
    return given.astype(np.int64)


def checked_actions(actions: ArrayLike, legal: np.ndarray, tables: np.ndarray | None = None) -> np.ndarray:
    """One action from each of the `legal` sets, as the engine takes them. `tables` numbers the sets."""
    numbers = whole_numbers(actions, len(legal))
    if (place := first_illegal(legal, numbers)) >= 0:
        checked_action(int(numbers[place]), int(legal[place]), f"table {place if tables is None else tables[place]}: ")
    return numbers
