"""Tables as a learner meets them: only its real decisions, one after another, for ever."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from crazy_eights.agents.tables.arena import Arena
from crazy_eights.agents.tables.openings import Openings
from crazy_eights.agents.tables.opponents import LEARNER_PLACE, Opponents, OpponentsLike
from crazy_eights.agents.tables.seating import NEXT_SEED, NOBODY
from crazy_eights.common.seeds import Purpose, checked_seed, game_seeds
from crazy_eights.envs.rules import RulesLike
from crazy_eights.envs.variation import load_variations


class Decisions(NamedTuple):
    """The tables at which the learner is to act. The arrays are new, so callers may keep them."""

    rows: np.ndarray
    seats: np.ndarray
    observations: np.ndarray
    masks: np.ndarray


class Outcome(NamedTuple):
    """What a step paid, and which games it finished."""

    rewards: np.ndarray  # (tables, 7) by seat; each belongs to that seat's latest decision
    ended: np.ndarray  # rows


class LearnerTables:
    """Call `decisions`, then `act`, then `restart` on the rows that ended.

    In lock-step every table waits for the learner after every call. Otherwise an opponent in Python answers once
    a step, in one large batch, and `decisions` covers the other tables. In self-play a table's consecutive
    decisions belong to different seats.
    """

    def __init__(
        self,
        rules: RulesLike | Sequence[RulesLike] = "classic",
        size: int = 1024,
        opponents: OpponentsLike = "greedy",
        *,
        reward: str = "win",
        threads: int = 1,
        lock_step: bool = True,
        skip_forced: bool = True,
        keep_logs: bool = False,
    ) -> None:
        loaded, _ = load_variations(rules)
        self.opponents = Opponents(opponents, loaded)
        self.arena = Arena(
            loaded,
            size,
            self.opponents.players,
            reward=reward,
            threads=threads,
            skip_forced=skip_forced,
            keep_logs=keep_logs,
        )
        self.size, self.lock_step = self.arena.size, lock_step
        self.players = self.arena.variations["players"][self.arena.tables["variation"]]
        self.learner_seats = np.zeros(size, np.int64)  # moves one seat up with each game
        self._generator = np.random.default_rng()

    def reset(self, seed: int | None = None, seeds: ArrayLike | None = None, openings: Openings | None = None) -> None:
        """Start every table. `seeds` gives each first game's seed; by default they come from `seed`."""
        seed = checked_seed(seed)
        self._generator = np.random.default_rng(game_seeds(seed, 1, Purpose.TRAINING_LINEUPS))
        self.opponents.seed(self._generator)
        rows = np.arange(self.size)
        self.learner_seats = rows // len(self.arena.rules) + self._generator.integers(self.players.max())
        self.restart(rows, game_seeds(seed, self.size, Purpose.TRAINING_DEALS) if seeds is None else seeds, openings)

    def decisions(self) -> Decisions:
        rows = np.flatnonzero(self.arena.waiting_for == LEARNER_PLACE)
        return Decisions(rows, self.arena.seats[rows], *self.arena.observe(rows))

    def act(self, rows: np.ndarray, actions: ArrayLike) -> Outcome:
        self.arena.act(rows, actions)
        while self.arena.ask_agents() and self.lock_step:
            pass
        rewards, self.arena.rewards = self.arena.rewards, np.zeros(self.arena.rewards.shape, np.float32)
        return Outcome(rewards, np.flatnonzero(self.arena.waiting_for == NOBODY))

    def restart(self, rows: np.ndarray, seeds: ArrayLike = NEXT_SEED, openings: Openings | None = None) -> None:
        players, scripts = self.players[rows], openings.scripts if openings else None
        self.learner_seats[rows] = (self.learner_seats[rows] + 1) % players
        if openings:
            self.learner_seats[list(openings.seats)] = list(openings.seats.values())
        self.arena.start(
            rows, self.opponents.lineups(self.learner_seats[rows], players, self._generator), seeds, scripts
        )
        while self.lock_step and self.arena.ask_agents():
            pass

    def require_one_seat(self) -> None:
        """For adapters that pair every table's observation with one seat's reward at every step."""
        if self.opponents.include_learner or not self.lock_step:
            raise ValueError("this environment has one learner's seat in lock-step; self-play needs LearnerTables")

    def win_shares(self, rows: np.ndarray) -> np.ndarray:
        """The learner's share of the win at tables that have ended and not yet restarted."""
        winners = self.arena.tables["winners"][rows]
        return (winners >> self.learner_seats[rows] & 1) / np.bitwise_count(winners)
