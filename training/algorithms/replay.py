"""DQN's replay buffer: each decision stored once, and linked to the same seat's next one."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch

from crazy_eights.agents.tables.learner_tables import Decisions, Outcome
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.envs.layout import Layout

# In place of a link: the seat's next decision is still to come, or the game ended first.
PENDING, ENDED = -1, -2

Inputs = tuple[np.ndarray, np.ndarray, np.ndarray]  # observations, masks and history tokens


def entry_type(layout: Layout) -> np.dtype:
    """Floats are kept in half precision, and a mask has a bit for each action."""
    number = np.float16 if layout.dtype == np.float32 else layout.dtype
    seen = [("observation", number, layout.size), ("mask", np.uint8, (ACTIONS + 7) // 8)]
    return np.dtype([*seen, ("action", np.uint8), ("reward", np.float32), ("link", np.int32)], align=True)


class Transitions(NamedTuple):
    inputs: Inputs
    actions: np.ndarray
    returns: np.ndarray  # the discounted rewards on the way to the next inputs
    discounts: np.ndarray  # of the next inputs' value; zero where the game ended
    next_inputs: Inputs


class ReplayBuffer:
    """A ring. Links point to newer entries, so an entry is always overwritten before those that it leads to."""

    def __init__(self, capacity: int, tables: int, layout: Layout, history: int) -> None:
        self._entries, self._history = np.zeros(capacity, entry_type(layout)), np.zeros((capacity, history), np.int16)
        self._added = 0
        self._latest = np.full((tables, MAX_PLAYERS), PENDING)  # each seat's last decision, counted as in `_added`

    def __len__(self) -> int:
        return min(self._added, len(self._entries))

    def add(self, decisions: Decisions, actions: np.ndarray, history: np.ndarray) -> None:
        rows, seats, observations, masks = decisions
        numbers = self._added + np.arange(len(rows))
        places = numbers % len(self._entries)
        self._added += len(rows)
        held, earlier = self._find(self._latest[rows, seats])
        self._entries["link"][earlier] = places[held]
        self._latest[rows, seats] = numbers
        columns = (_floats_as(torch.float16, observations), np.packbits(masks, axis=1), actions, 0, PENDING)
        for name, column in zip(self._entries.dtype.names or (), columns, strict=True):
            self._entries[name][places] = column
        self._history[places] = history

    def pay(self, outcome: Outcome) -> None:
        paid = np.nonzero(outcome.rewards)
        held, places = self._find(self._latest[paid])
        self._entries["reward"][places] += outcome.rewards[paid][held]
        self._entries["link"][self._find(self._latest[outcome.ended])[1]] = ENDED
        self._latest[outcome.ended] = PENDING

    def sample(self, size: int, n_steps: int, gamma: float, generator: np.random.Generator) -> Transitions:
        """Up to `size` transitions: decisions whose outcome is not yet known are drawn, but left out."""
        places = generator.integers(len(self), size=size)
        return self.transitions(places[self._entries["link"][places] != PENDING], n_steps, gamma)

    def transitions(self, places: np.ndarray, n_steps: int, gamma: float) -> Transitions:
        """Follow each seat for `n_steps` decisions, or to the end of its game, or as far as it has come."""
        links, rewards = self._entries["link"], self._entries["reward"]
        returns, discounts = np.zeros(len(places), np.float32), np.ones(len(places), np.float32)
        reached = places
        for _ in range(n_steps):
            link = links[reached]
            known = link != PENDING
            returns += known * discounts * rewards[reached]
            discounts *= np.where(known, gamma, 1) * (link != ENDED)
            # An ended game stays on its last decision, whose mask is a real one; its discount is now zero.
            reached = np.where(link >= 0, link, reached)
        actions = self._entries["action"][places].astype(np.int64)
        return Transitions(self._inputs(places), actions, returns, discounts, self._inputs(reached))

    def checkpoint(self) -> dict[str, np.ndarray]:
        history = {"history": self._history[: len(self)]} if self._history.shape[1] else {}
        return {"entries": self._entries[: len(self)].view(np.uint8), "added": np.array([self._added])} | history

    def restore(self, arrays: Mapping[str, np.ndarray]) -> None:
        """The games that were under way are gone, so their last decisions stay pending and are never sampled."""
        self._added = int(arrays["added"][0])
        self._entries[: len(self)] = arrays["entries"].view(self._entries.dtype)
        self._history[: len(self)] = arrays.get("history", 0)
        self._latest[:] = PENDING

    def _find(self, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Which of these decisions are still held, and where those are."""
        held = numbers >= self._added - len(self)
        return held, numbers[held] % len(self._entries)

    def _inputs(self, places: np.ndarray) -> Inputs:
        masks = np.unpackbits(self._entries["mask"][places], axis=1, count=ACTIONS)
        return _floats_as(torch.float32, self._entries["observation"][places]), masks, self._history[places]


def _floats_as(precision: torch.dtype, rows: np.ndarray) -> np.ndarray:
    """Numpy takes many times as long."""
    return torch.from_numpy(rows).to(precision).numpy() if rows.dtype.kind == "f" else rows
