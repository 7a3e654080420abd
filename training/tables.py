"""A learner's tables, as its recipe lays them."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.networks.brisk import LATENESS, lateness, make_brisk
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.tables.learner_tables import Decisions, LearnerTables, Outcome
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.envs.layout import SLICES
from crazy_eights.envs.layout.history_dropout import forget_discards, forget_moves
from crazy_eights.training.recipes.recipe import Recipe
from crazy_eights.training.runs.pool import OpponentPool, seat_opponents

# By players, the weight of a late decision's cost. With more of them to stop whoever is nearly out, hands last longer.
CROWDING = np.array([0, 0, 1, 8, 7, 6, 6, 6])


class CountingTables(LearnerTables):
    """Counts what is played at them, so that no algorithm has to."""

    decided, games, wins = 0, 0, 0.0

    def act(self, rows: np.ndarray, actions: ArrayLike) -> Outcome:
        outcome = super().act(rows, actions)
        self.decided += len(rows)
        self.games += len(outcome.ended)
        self.wins += float(self.win_shares(outcome.ended).sum())
        return outcome


class RecipeTables(CountingTables):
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
        self._amnesia = Amnesia(self.arena, recipe.forgetful, generator)
        if recipe.brisk:
            self.arena.seatings["brisk"] = generator.random(self.size) >= recipe.briskness.lifted

    def decisions(self) -> Decisions:
        rows, _, observations, masks = shown = super().decisions()
        if self._recipe.brisk:
            make_brisk(observations, masks, self.arena.tables["moves"][rows], self.arena.seatings["brisk"][rows])
        self._amnesia.strike(rows, observations)
        return shown

    def act(self, rows: np.ndarray, actions: ArrayLike) -> Outcome:
        if self._recipe.brisk:
            arena = self.arena
            costs = self._recipe.briskness.cost * CROWDING[self.players[rows]] * lateness(arena.tables["moves"][rows])
            arena.seatings["owed"][rows, arena.seats[rows]] -= costs
        return super().act(rows, actions)


class Amnesia:
    """At a share of the tables, it shows positions as they come from outside.

    Half of those have no history at all. The others lack either what the opponents did, or some of the discards.
    """

    def __init__(self, arena: Arena, share: float, generator: np.random.Generator) -> None:
        self._share, self._generator, self._lots = share, generator, generator.random(arena.size)
        self._left_out = arena.variations["template_v0"][:, SLICES["discards"]][arena.tables["variation"]]

    def strike(self, rows: np.ndarray, observations: np.ndarray) -> None:
        if not self._share:
            return
        quarters = self._lots[rows] // (self._share / 4)
        places = np.flatnonzero(quarters < 3)
        forget_moves(seen := observations[places])
        seen[:, LATENESS] = 0
        observations[places] = seen

        places = np.flatnonzero((quarters < 2) | (quarters == 3))
        left_out, shares_kept = self._left_out[rows[places]], self._generator.random(len(places))
        kept = self._generator.random(left_out.shape) < (shares_kept * (quarters[places] == 3))[:, None]
        forget_discards(seen := observations[places], np.maximum(left_out, kept))
        observations[places] = seen
