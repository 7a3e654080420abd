"""A learner's games as single-agent tools have them: one seat at each table, which waits to be restarted once over."""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike

from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.envs.actions import ACTIONS, PASS
from crazy_eights.envs.adapters.action_arrays import whole_numbers
from crazy_eights.envs.adapters.illegal_actions import Forfeits
from crazy_eights.envs.adapters.scripted_deal import read_openings
from crazy_eights.envs.adapters.spaces import learner_observation_space, with_history
from crazy_eights.envs.game import Game
from crazy_eights.envs.render import checked_render_mode, render


class Episodes:
    def __init__(
        self, tables: LearnerTables, render_mode: str | None = None, reward: str = "win", illegal: str = "raise"
    ) -> None:
        self.tables, self.render_mode = tables, checked_render_mode(render_mode)
        self.observation_space = learner_observation_space(tables.layout, tables.history_length, tables.arena.rules)
        self.over, self._forfeited = np.ones(tables.size, bool), np.zeros(tables.size, bool)
        self.lengths = np.zeros(tables.size, np.int64)  # the learner's steps in each game
        self._rows, self._begun = np.arange(tables.size), False
        self._forfeits = Forfeits(illegal, tables.arena.rules, reward)

    def reset(self, seed: int | None, options: Sequence[Mapping[str, Any] | None]) -> None:
        """Without a seed, every table goes on to its next game."""
        openings = read_openings(options, self.tables.arena.rules)
        if seed is None:
            self.tables.restart(self._rows, openings=openings)
        else:
            self.tables.reset(seed, openings=openings)
        self.over[:] = self._forfeited[:] = self.lengths[:] = 0
        self._begun = True

    def restart(self, rows: np.ndarray) -> None:
        if len(rows):
            self.tables.restart(rows)
            self.over[rows] = self._forfeited[rows] = self.lengths[rows] = 0

    def step(self, actions: ArrayLike, playing: np.ndarray | None = None) -> np.ndarray:
        """Act at the tables marked in `playing`, or else at all. Returns the rewards."""
        self.require_reset()
        rows, lost = self._rows if playing is None else np.flatnonzero(playing), self._rows[:0]
        if playing is not None or self._forfeits.apply:
            numbers = whole_numbers(actions, self.tables.size)
            if self._forfeits.apply:  # but not to a number that is no action at all, which the tables refuse
                is_action = (numbers >= 0) & (numbers < ACTIONS)
                is_illegal = (is_action & (self.tables.arena.legal >> numbers & 1 == 0))[rows]
                rows, lost = rows[~is_illegal], rows[is_illegal]
            actions = numbers[rows]
        paid, ended = self.tables.move(rows, actions)
        rewards = paid[self._rows, self.tables.learner_seats]
        self.over[ended] = True
        self.lengths += 1
        if len(lost):
            self.over[lost] = self._forfeited[lost] = True
            rewards[lost] = np.take(self._forfeits.rewards, self.tables.arena.tables["variation"][lost])
            self._forfeits.warn_once(int(numbers[lost[0]]))
        return rewards

    def observe(self) -> tuple[Any, np.ndarray]:
        """New observations and masks. A game that is over allows just a pass, so that no mask is empty."""
        observations, masks = self.observe_at(self._rows)
        if self._forfeits.apply:
            masks[self._forfeited] = np.arange(ACTIONS) == PASS
        self._masks = masks.astype(bool)
        if self.render_mode == "human":
            self.render("human")
        return observations, masks

    def observe_at(self, rows: np.ndarray) -> tuple[Any, np.ndarray]:
        tables = self.tables
        seen, masks = tables.arena.observe(rows, seats := tables.learner_seats[rows])
        seen = tables.layout.present(seen)
        if tables.history_length:
            return with_history(seen, tables.arena.history(rows, tables.history_length, seats)), masks
        return seen, masks

    def action_masks(self) -> np.ndarray:
        self.require_reset()
        return self._masks.copy()

    def endings(self) -> dict[str, np.ndarray]:
        """How each game ended; zero where it has not."""
        played_out = self.over & ~self._forfeited
        shares = np.zeros(self.tables.size)
        shares[played_out] = self.tables.win_shares(np.flatnonzero(played_out))
        cut_short = self.tables.arena.tables["cut_short"] & self.over
        return {"is_success": shares, "illegal_action": self._forfeited.copy(), "cut_short": cut_short}

    def render(self, mode: str | None) -> list[Any]:
        """Each table as the learner sees it from its own seat."""
        self.require_reset()
        if not (arena := self.tables.arena).logs.size:
            raise ValueError("to render, make the environment with a render_mode")
        return [
            render(Game.from_table(arena.rules_at(row), arena.tables[row : row + 1], arena.logs[row]), mode, seat)
            for row, seat in enumerate(self.tables.learner_seats.tolist())
        ]

    def require_reset(self) -> None:
        if not self._begun:
            raise gymnasium.error.ResetNeeded("call reset() first")

    def require_one_seat(self) -> None:
        if self.tables.opponents.include_learner or not self.tables.lock_step:
            raise ValueError("this environment has one learner's seat in lock-step; self-play needs LearnerTables")


def by_row(observations: Any, rows: Any = slice(None)) -> Any:
    """What `observe` gives, as a sequence with an observation for each of these rows."""
    if not isinstance(observations, dict):
        return observations[rows]
    parts = (part[rows] for part in observations.values())
    return [dict(zip(observations, each, strict=True)) for each in zip(*parts, strict=True)]
