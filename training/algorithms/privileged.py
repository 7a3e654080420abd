"""What training may know of each sample, but no policy: whose decision it was, and what every hand held."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from crazy_eights.agents.asking import Context
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.envs.cards import CARD_KINDS, MAX_PLAYERS
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.native.memory import copy


class Privileged:
    """If it `observes`, it also keeps the observations, which a network's features need not hold."""

    def __init__(self, tables: LearnerTables, samples: int, device: torch.device, observes: bool = False) -> None:
        self.device, self.layout, self._arena, self._players = device, tables.layout, tables.arena, tables.players
        self._context = Context(*np.zeros((2, samples), np.int64), np.zeros(samples, bool))  # type: ignore[call-arg]
        self._hands = np.zeros((samples, MAX_PLAYERS, CARD_KINDS), np.uint8)
        self._observations = np.zeros((samples, self.layout.size * observes), self.layout.dtype)

    def start_with(self, kept: np.ndarray) -> None:
        for each in (*self._context, self._hands, self._observations):
            each[: len(kept)] = each[kept]

    def before_step(self, first: int, rows: np.ndarray) -> None:
        """The tables at these `rows` have the samples from `first` on."""
        context = self._arena.context(rows)
        for column, values in zip(self._context, context, strict=True):
            column[first : first + len(rows)] = values
        _copy_hands(self._arena.tables, rows, context.seats, self._players, self._hands[first:])
        if self._observations.size:
            self._arena.observe(rows, into=self._observations[first:])

    def context(self, samples: np.ndarray) -> Context:
        return Context._make(column[samples] for column in self._context)

    def hidden_hands(self, samples: np.ndarray) -> Tensor:
        """(N, 7, 53) floats, upwards from the seat that decides. Absent seats hold nothing."""
        return torch.as_tensor(self._hands[samples], device=self.device).float()

    def observations(self, samples: np.ndarray) -> Any:
        return self.layout.present(torch.as_tensor(self._observations[samples], device=self.device))


@compiled
def _copy_hands(
    tables: np.ndarray, rows: np.ndarray, seats: np.ndarray, players: np.ndarray, hands: np.ndarray
) -> None:
    for sample, row in enumerate(rows):
        hands[sample, players[row] :] = 0
        for place in range(players[row]):
            copy(tables[row].hands[(seats[sample] + place) % players[row]], hands[sample, place])
