"""A learner's tables, as its recipe sets them up."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.play_style import ALWAYS_BRISK, BRISK_IF_NEEDED, TOLD_LATENESS, lateness, restrict_rows
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.tables.learner_tables import Decisions, LearnerTables, Outcome
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.envs.cards import CARD_KINDS, MAX_PLAYERS
from crazy_eights.envs.layout.dropout import observe_copies, without_discards, without_moves
from crazy_eights.training.recipes.recipe import Recipe
from crazy_eights.training.runs.pool import OpponentPool, seat_opponents

# By players, the weight of a late decision's cost. With more of them to stop whoever is nearly out, hands last longer.
CROWDING = np.array([0, 0, 1, 8, 7, 6, 6, 6])
POINTS_A_HAND = 20  # about what a game's leader gains


def stake_of_a_hand(targets: np.ndarray) -> np.ndarray:
    """About how much one hand changes the chance of winning the game, as a share of what a single hand does."""
    return 1 / np.sqrt(1 + targets / POINTS_A_HAND)


class RecipeTables(LearnerTables):
    """They count what is played at them, so that no algorithm has to."""

    decided, games, wins = 0, 0, 0.0

    def __init__(
        self,
        recipe: Recipe,
        agents: Mapping[str, Agent],
        pool: OpponentPool | None,
        network: BaseNetwork,
        threads: int = 1,
    ) -> None:
        super().__init__(
            recipe.seated_rules,
            recipe.tables,
            seat_opponents(recipe, agents, pool),
            partner=agents[recipe.named_partner] if recipe.named_partner else None,
            reward=recipe.reward,
            threads=recipe.threads or threads,
            lock_step=False,
            history=network.history_length,
            observation=network.layout.name,
        )
        self._recipe, generator = recipe, np.random.default_rng(game_seeds(recipe.seed, 1, Purpose.TRAINING_TABLES))
        self._observer = LearnerObserver(self.arena, recipe, generator)
        self._styles = np.zeros((self.size, MAX_PLAYERS), np.int64)
        if recipe.brisk:
            is_brisk = generator.random(self.size) >= recipe.briskness.lifted
            self.arena.seatings["brisk"] = is_brisk & (not self.layout.events)  # whose events a skipped decision loses
            if waits := recipe.briskness.waits:
                self._styles[generator.random(self._styles.shape) < waits] = BRISK_IF_NEEDED
            self._styles[is_brisk] = ALWAYS_BRISK
            self._costs = recipe.briskness.cost * CROWDING[self.players]
            if self.layout.version:  # a policy on v0 is given `GRACE` in play instead
                self._costs *= stake_of_a_hand(self.arena.variations["target"][self.arena.tables["variation"]])

    def raw_decisions(self, into: np.ndarray | None = None) -> Decisions:
        rows, seats, observations, masks = shown = super().raw_decisions(into)
        if self._recipe.brisk or self._recipe.forgetful:
            self._observer.adjust(rows, observations, masks, self._styles[rows, seats])
        return shown

    def act(self, rows: np.ndarray, actions: ArrayLike) -> Outcome:
        if self._recipe.brisk:
            arena = self.arena
            arena.seatings["owed"][rows, arena.seats[rows]] -= self._costs[rows] * lateness(arena.tables["moves"][rows])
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
        self._arena, self._tables, self._is_brisk = arena, arena.tables, recipe.brisk
        self._share, self._generator, self._draws = recipe.forgetful, generator, generator.random(arena.size)

    def adjust(self, rows: np.ndarray, observations: np.ndarray, masks: np.ndarray, flags: np.ndarray) -> None:
        """In place. `flags` say when each row of a brisk learner holds back."""
        if self._is_brisk:
            restrict_rows(observations, masks, self._tables["moves"][rows].astype(np.int64), flags | TOLD_LATENESS)
        if self._share:
            self._drop_history(rows, observations)

    def _drop_history(self, rows: np.ndarray, observations: np.ndarray) -> None:
        arena, places = self._arena, np.flatnonzero(self._draws[rows] // (self._share / 4) < 4)
        rows, style = rows[places], arena.layout.style_places
        tables, quarters = self._tables[rows], self._draws[rows] // (self._share / 4)
        no_moves, no_discards = quarters < 3, quarters != 2
        tables[no_moves] = without_moves(tables[no_moves])
        shares_kept = self._generator.random(no_discards.sum()) * (quarters[no_discards] == 3)
        kept = self._generator.random((len(shares_kept), CARD_KINDS)) < shares_kept[:, None]
        tables[no_discards] = without_discards(tables[no_discards], kept)

        seen = observe_copies(tables, arena.variations, arena.seats[rows], arena.layout)
        told = np.array([style.by_choice, *style.lateness])
        seen[:, told] = observations[np.ix_(places, told)]
        seen[np.ix_(no_moves, style.lateness)] = 0
        observations[places] = seen
