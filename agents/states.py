"""What an agent with a memory keeps for each player: a row of numbers, by table and seat."""

import numpy as np

from crazy_eights.agents.asking import Context
from crazy_eights.envs.cards import MAX_PLAYERS


class States:
    def __init__(self, size: int) -> None:
        self._kept = np.zeros((0, MAX_PLAYERS, size), np.float32)

    def of(self, context: Context | None) -> np.ndarray:
        """Zero at a player's first decision of a game."""
        if context is None:
            raise ValueError("a recurrent policy also needs the context of each row")
        if (missing := context.tables.max(initial=-1) + 1 - len(self._kept)) > 0:
            self._kept = np.pad(self._kept, ((0, missing), (0, 0), (0, 0)))
        return np.where(context.first[:, None], np.float32(0), self._kept[context.tables, context.seats])

    def keep(self, context: Context, states: np.ndarray) -> None:
        self._kept[context.tables, context.seats] = states
