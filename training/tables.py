"""A learner's tables, as its recipe sets them up."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.play_style import ALWAYS_BRISK, LATENESS, TOLD_LATENESS, lateness, restrict_rows
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.tables.learner_tables import Decisions, LearnerTables, Outcome
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.training.recipes.recipe import Recipe
from crazy_eights.training.runs.pool import OpponentPool, seat_opponents

# By players, the weight of a late decision's cost. With more of them to stop whoever is nearly out, hands last longer.
CROWDING = np.array([0, 0, 1, 8, 7, 6, 6, 6])


class RecipeTables(LearnerTables):
    """They count what is played at them, so that no algorithm has to."""

    decided, games, wins = 0, 0, 0.0

    def __init__(
        self, recipe: Recipe, agents: Mapping[str, Agent], pool: OpponentPool | None, history: int = 0, threads: int = 1
    ) -> None:
        super().__init__(
            recipe.seated_rules,
            recipe.tables,
            seat_opponents(recipe, agents, pool),
            reward=recipe.reward,
            threads=recipe.threads or threads,
            lock_step=False,
            history=history,
        )
        self._recipe, generator = recipe, np.random.default_rng(game_seeds(recipe.seed, 1, Purpose.TRAINING_TABLES))
        self._observer = LearnerObserver(self.arena, recipe, generator)
        if recipe.brisk:
            self.arena.seatings["brisk"] = generator.random(self.size) >= recipe.briskness.lifted

    def decisions(self) -> Decisions:
        rows, _, observations, masks = shown = super().decisions()
        self._observer.adjust(rows, observations, masks, ALWAYS_BRISK * self.arena.seatings["brisk"][rows])
        return shown

    def act(self, rows: np.ndarray, actions: ArrayLike) -> Outcome:
        if self._recipe.brisk:
            arena = self.arena
            costs = self._recipe.briskness.cost * CROWDING[self.players[rows]] * lateness(arena.tables["moves"][rows])
            arena.seatings["owed"][rows, arena.seats[rows]] -= costs
        outcome = super().act(rows, actions)
        self.decided += len(rows)
        self.games += len(outcome.ended)
        self.wins += float(self.win_shares(outcome.ended).sum())
        return outcome


class LearnerObserver:
    """Changes what a learner is shown: its play style, and history dropout at a share of the tables.

    Those show positions as they come from outside. Half have no history at all, and the others lack either what the
    opponents did, or some of the discards.
    """

    def __init__(self, arena: Arena, recipe: Recipe, generator: np.random.Generator) -> None:
        self._tables, self._layout, self._is_brisk = arena.tables, arena.layout, recipe.brisk
        self._share, self._generator, self._draws = recipe.forgetful, generator, generator.random(arena.size)
        templates = arena.layout.unpack(arena.variations[arena.layout.template])
        self._left_out = templates["discards"][arena.tables["variation"]]

    def adjust(self, rows: np.ndarray, observations: np.ndarray, masks: np.ndarray, flags: np.ndarray) -> None:
        """In place. `flags` say when each row of a brisk learner holds back."""
        if self._is_brisk:
            restrict_rows(observations, masks, self._tables["moves"][rows].astype(np.int64), flags | TOLD_LATENESS)
        if self._share:
            self._drop_history(rows, observations)

    def _drop_history(self, rows: np.ndarray, observations: np.ndarray) -> None:
        quarters = self._draws[rows] // (self._share / 4)
        places = np.flatnonzero(quarters < 3)
        self._layout.forget_moves(seen := observations[places])
        seen[:, LATENESS] = 0
        observations[places] = seen

        places = np.flatnonzero((quarters < 2) | (quarters == 3))
        left_out, shares_kept = self._left_out[rows[places]], self._generator.random(len(places))
        kept = self._generator.random(left_out.shape) < (shares_kept * (quarters[places] == 3))[:, None]
        self._layout.forget_discards(seen := observations[places], np.maximum(left_out, kept))
        observations[places] = seen
