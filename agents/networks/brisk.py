"""A brisk policy keeps hands short, by playing as if the rules did not allow drawing by choice.

With `brisk="auto"` it holds back only where that is needed. A hand without a reshuffle cannot go round in circles, and
one in which an opponent draws by choice is lost by a player who does not.

One that was trained to be brisk is also told how late the hand is, and has learnt to bring a late one to an end.
That number takes the observation's byte `to_act`, which is otherwise zero for a seat that is to act.

`compiled/choices.py`, `export/brisk_onnx.py` and `web/bot/play_style.mjs` are twins, which tests hold to this.
"""

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from crazy_eights.envs.actions import DRAW, NAME_SUIT
from crazy_eights.envs.layout import SLICES

Briskness: TypeAlias = bool | Literal["auto"]

BY_CHOICE, PENALTY, LATENESS = (SLICES[name].start for name in ("voluntary_draw", "penalty", "to_act"))
TARGET, RESHUFFLE, SURPRISES = SLICES["target"].start, SLICES["reshuffle"].start, SLICES["surprises"]
# A hand is late from this many actions on, and one step later after every so many more. Stored policies rely on these.
LATE_FROM, LATER_EVERY, LATEST = 150, 50, 4
# One hand of a game to a target is a small stake, which a late policy gives up too readily. So in play, though not for
# a learner, such a hand counts as this many actions younger.
GRACE = 50


def lateness(moves: ArrayLike) -> np.ndarray:
    return ((np.asarray(moves, np.int64) - LATE_FROM) // LATER_EVERY + 1).clip(0, LATEST)


def moves_in_play(observations: np.ndarray, moves: ArrayLike) -> np.ndarray:
    return np.asarray(moves, np.int64) - GRACE * (observations[:, TARGET] > 0)


def holds_back(observations: np.ndarray, brisk: Briskness) -> np.ndarray | bool:
    """The rows in which it does not draw by choice. Only a player who drew by choice can play a surprise."""
    if brisk == "auto":
        return (observations[:, RESHUFFLE] > 0) & ~observations[:, SURPRISES].any(1)
    return brisk


def make_brisk(
    observations: np.ndarray, masks: np.ndarray, moves: ArrayLike | None = None, where: np.ndarray | bool = True
) -> None:
    """In place. `moves` are the actions of each hand so far, and only the rows `where` lose their draws by choice."""
    observations[:, BY_CHOICE] *= np.logical_not(where)
    masks[:, DRAW] *= ~(where & masks[:, :NAME_SUIT].any(1) & (observations[:, PENALTY] == 0))
    if moves is not None:
        observations[:, LATENESS] = lateness(moves)


def as_brisk(
    observations: np.ndarray, masks: np.ndarray, moves: ArrayLike | None = None, brisk: Briskness = True
) -> tuple[np.ndarray, np.ndarray]:
    """Copies, as a policy is shown them in play."""
    observations, masks = np.array(observations), np.array(masks)
    moves = None if moves is None else moves_in_play(observations, moves)
    make_brisk(observations, masks, moves, holds_back(observations, brisk))
    return observations, masks
