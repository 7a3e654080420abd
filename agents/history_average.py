"""For a strategy that needs the hand's history: what it does in a position, over the histories that lead there."""

from collections.abc import Callable

import numpy as np

from crazy_eights.envs.adapters.vector import VectorEnv
from crazy_eights.envs.layout.v0 import SLICES
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.views.information import most_tokens
from crazy_eights.envs.views.view import View

TABLES, STEPS, SLIPS = 4096, 32, 0.2  # slips also bring up the positions that the strategy itself avoids
SAME_CHOICE = ("hand", "top_suit", "top_rank", "suit", "decision")
SAME_IF_ANY_IS = ("penalty", "hand_sizes", "stock_size")


class HistoryAverage:
    """Decisions of the strategy against itself. `chances_at` takes rows of tokens."""

    def __init__(self, rules: Rules, chances_at: Callable[[np.ndarray], np.ndarray]) -> None:
        tables = VectorEnv(rules, TABLES, 0, skip_forced=True, history=most_tokens(rules))
        generator, rows = np.random.default_rng(0), []
        for _ in range(STEPS):
            seen = tables.last()[0]
            masks, chances = seen["action_mask"] > 0, np.zeros(seen["action_mask"].shape, np.float32)
            has_choice = masks.sum(1) > 1
            chances[has_choice] = chances_at(seen["history"][has_choice])
            rows.append((seen["observation"][:, : SLICES["hand_sizes"].stop].copy(), masks, chances))
            odds = masks * (chances + SLIPS / masks.sum(1, keepdims=True))
            tables.step((odds / generator.exponential(size=odds.shape)).argmax(1))
        self._observations, self._masks, self._chances = map(np.concatenate, zip(*rows, strict=True))

    def chances(self, view: View) -> np.ndarray | None:
        """Of each action, or None if no such position came up."""
        observation, mask = view.observe()
        rows = np.flatnonzero((self._masks == mask).all(1))
        for name in (*SAME_CHOICE, *SAME_IF_ANY_IS):
            fits = (self._observations[rows, SLICES[name]] == observation[SLICES[name]]).all(1)
            rows = rows[fits] if fits.any() or name in SAME_CHOICE else rows
        discards = (self._observations[rows, SLICES["discards"]] >= observation[SLICES["discards"]]).all(1)
        rows = rows[discards] if discards.any() else rows
        return self._chances[rows].mean(0, float) if len(rows) else None
