"""A learner's games as Gymnasium has them: each waits, once over, to be restarted, and any action can be taken."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike

from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.tables.openings import read_openings
from crazy_eights.envs.actions import ACTIONS, PASS
from crazy_eights.envs.adapters.illegal_actions import loses_the_game, warn_of_forfeit, worst_return
from crazy_eights.envs.adapters.vector import whole_numbers


class Episodes:
    def __init__(self, tables: LearnerTables, reward: str, illegal: str) -> None:
        tables.require_one_seat()
        self.tables = tables
        self.over = np.ones(tables.size, bool)
        self.has_new_generator = True  # which the next reset without a seed must take its seed from
        self._rows = np.arange(tables.size)
        self._forgiving = loses_the_game(illegal)
        self._forfeited = np.zeros(tables.size, bool)
        worst = np.array([worst_return(rules, reward) for rules in tables.arena.rules], np.float32)
        self._forfeits = worst[tables.arena.tables["variation"]]
        self._begun = self._has_warned = False

    def reset(self, seed: int | None, generator: np.random.Generator, options: dict[str, Any] | None = None) -> None:
        """Without a seed or a new generator, every table goes on to its next game."""
        openings = read_openings([options] * self.tables.size, self.tables.arena.rules) if options else None
        if seed is None and not self.has_new_generator:
            self.tables.restart(self._rows, openings=openings)
        else:
            self.tables.reset(int(generator.integers(2**63)) if seed is None else seed, openings=openings)
        self.over[:] = self._forfeited[:] = False
        self._begun, self.has_new_generator = True, False

    def restart(self, which: np.ndarray) -> None:
        if which.any():
            self.tables.restart(np.flatnonzero(which))
            self.over[which] = self._forfeited[which] = False

    def step(self, actions: ArrayLike, resting: np.ndarray | None = None) -> np.ndarray:
        """Act, but not at the `resting` tables, which by default are those that are over. Returns the rewards."""
        numbers, playing = whole_numbers(actions, self.tables.size), ~(self.over if resting is None else resting)
        # A number that is no action at all is never forgiven: the tables refuse it.
        is_action = (numbers >= 0) & (numbers < ACTIONS)
        forfeits = self._forgiving & playing & is_action & (self.tables.arena.legal >> numbers & 1 == 0)
        if not self._has_warned and forfeits.any():
            self._has_warned = True
            warn_of_forfeit(int(numbers[forfeits][0]))
        rows = np.flatnonzero(playing & ~forfeits)
        paid, ended = self.tables.move(rows, numbers[rows])
        self._forfeited |= forfeits
        self.over |= forfeits
        self.over[ended] = True
        return np.where(forfeits, self._forfeits, paid[self._rows, self.tables.learner_seats])

    def observe(self) -> tuple[Any, np.ndarray]:
        """New observations and masks. A game that is over allows just a pass, so that no mask is empty."""
        observations, masks = self.tables.observe_learners(self._rows)
        masks[self._forfeited] = np.arange(ACTIONS) == PASS
        return observations, masks

    def action_masks(self) -> np.ndarray:
        self.require_reset()
        legal = np.where(self.over, 1 << PASS, self.tables.arena.legal)
        return legal[:, None] >> np.arange(ACTIONS) & 1 == 1

    def endings(self) -> dict[str, np.ndarray]:
        """How each game ended; zero where it has not."""
        played_out = self.over & ~self._forfeited
        shares = np.zeros(self.tables.size)
        shares[played_out] = self.tables.win_shares(np.flatnonzero(played_out))
        cut_short = self.tables.arena.tables["cut_short"] & self.over
        return {"is_success": shares, "illegal_action": self._forfeited.copy(), "cut_short": cut_short}

    def require_reset(self) -> None:
        if not self._begun:
            raise gymnasium.error.ResetNeeded("call reset() first")
