"""A brisk policy never hoards, because it plays as if the rules did not allow drawing by choice.

One that was trained so is also told how late the hand is, and has learnt to bring a late one to an end. That number
takes the observation's byte `to_act`, which is otherwise zero for a seat that is to act.

`compiled/choices.py`, `export/brisk_onnx.py` and `export/web/bot/manner.mjs` are twins, which tests hold to this.
"""

import numpy as np
from numpy.typing import ArrayLike

from crazy_eights.envs.actions import DRAW, NAME_SUIT
from crazy_eights.envs.layout import SLICES

BY_CHOICE, PENALTY, LATENESS = (SLICES[name].start for name in ("voluntary_draw", "penalty", "to_act"))
TARGET = SLICES["target"].start
# A hand is late from this many actions on, and one step later after every so many more. Stored policies rely on these.
LATE_FROM, LATER_EVERY, LATEST = 150, 50, 4
# One hand of a game to a target is a small stake, which a late policy gives up too readily. So in play, though not for
# a learner, such a hand counts as this many actions younger.
GRACE = 50


def lateness(moves: ArrayLike) -> np.ndarray:
    return ((np.asarray(moves, np.int64) - LATE_FROM) // LATER_EVERY + 1).clip(0, LATEST)


def moves_in_play(observations: np.ndarray, moves: ArrayLike) -> np.ndarray:
    return np.asarray(moves, np.int64) - GRACE * (observations[:, TARGET] > 0)


def make_brisk(
    observations: np.ndarray, masks: np.ndarray, moves: ArrayLike | None = None, where: np.ndarray | bool = True
) -> None:
    """In place. `moves` are the actions of each hand so far, and only the rows `where` lose their draws by choice."""
    observations[:, BY_CHOICE] *= np.logical_not(where)
    masks[:, DRAW] *= ~(where & masks[:, :NAME_SUIT].any(1) & (observations[:, PENALTY] == 0))
    if moves is not None:
        observations[:, LATENESS] = lateness(moves)


def as_brisk(
    observations: np.ndarray, masks: np.ndarray, moves: ArrayLike | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Copies, as a policy is shown them in play."""
    observations, masks = np.array(observations), np.array(masks)
    make_brisk(observations, masks, None if moves is None else moves_in_play(observations, moves))
    return observations, masks
