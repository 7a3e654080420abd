"""Tables as a learner meets them: only its real decisions, one after another, for ever."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.arena.seating import NEXT_SEED, NOBODY
from crazy_eights.agents.default_rules import choose_rules
from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.tables.opponents import LEARNER_PLACE, Opponents, OpponentsLike
from crazy_eights.common.seeds import Purpose, checked_seed, game_seeds
from crazy_eights.envs.adapters.scripted_deal import Openings
from crazy_eights.envs.engine.tokens import checked_length
from crazy_eights.envs.layout import layout_of
from crazy_eights.envs.rules import RulesLike


class Decisions(NamedTuple):
    """The tables at which the learner is to act. The arrays are new, so callers may keep them."""

    rows: np.ndarray
    seats: np.ndarray
    observations: Any  # an array, or for v1 a dictionary of them
    masks: np.ndarray


class _Paid(NamedTuple):
    rewards: np.ndarray  # (tables, 7) by seat, the opponents' included
    ended: np.ndarray  # rows


class Outcome(_Paid):
    """What a step paid, and which games it finished. It unpacks as `rewards, ended`."""

    # (tables, 7) true where the reward, zero or not, is all that the learner's latest decision in that seat has earned.
    # That is so once for each decision: when the seat is to decide again, or its game has ended.
    owed: np.ndarray


class LearnerTables:
    """A learner's decisions in any seat, for self-play. Call `decisions`, `act`, and `restart` on the rows that ended.

    In lock-step every table waits for the learner after every call. Otherwise an opponent in Python answers once
    a step, in one large batch, and `decisions` covers the other tables. In self-play a table's consecutive
    decisions belong to different seats. Without `rules`, they are those that trained opponents are for, or `classic`.
    With teams the learner has every seat of its team, unless a `partner` is named for the others.
    """

    def __init__(
        self,
        rules: RulesLike | Sequence[RulesLike] | None = None,
        size: int = 1024,
        opponents: OpponentsLike = "greedy",
        *,
        partner: AgentLike | None = None,
        reward: str = "win",
        threads: int = 1,
        lock_step: bool = True,
        skip_forced: bool = True,
        keep_logs: bool = False,
        history: int = 0,
        observation: str | int = "v0",
    ) -> None:
        self.opponents = Opponents(opponents, partner)
        self.arena = Arena(
            choose_rules(None, self.opponents.agents, "classic") if rules is None else rules,
            size,
            self.opponents.players,
            reward=reward,
            threads=threads,
            skip_forced=skip_forced,
            keep_logs=keep_logs,
            history=history,
            layout=layout_of(observation),
        )
        self.arena.layout.require_shown(*self.arena.rules)
        self.opponents.seat(self.arena.rules)
        self.layout, self.history_length = self.arena.layout, checked_length(history)
        self.size, self.lock_step = self.arena.size, lock_step
        self.players = self.arena.variations["players"][self.arena.tables["variation"]]
        self.learner_seats = np.zeros(size, np.int64)  # moves one seat up with each game
        self._generator = np.random.default_rng()
        self._unpaid = np.zeros(self.arena.rewards.shape, bool)  # seats whose latest decision awaits its reward

    def reset(self, seed: int | None = None, seeds: ArrayLike | None = None, openings: Openings | None = None) -> None:
        """Start every table. `seeds` gives each first game's seed; by default they come from `seed`."""
        seed = checked_seed(seed)
        self._generator = np.random.default_rng(game_seeds(seed, 1, Purpose.TRAINING_LINEUPS))
        self.opponents.seed(self._generator)
        rows = np.arange(self.size)
        self.learner_seats = rows // len(self.arena.rules) + self._generator.integers(self.players.max())
        self.restart(rows, game_seeds(seed, self.size, Purpose.TRAINING_DEALS) if seeds is None else seeds, openings)

    def decisions(self) -> Decisions:
        rows, seats, observations, masks = self.raw_decisions()
        return Decisions(rows, seats, self.layout.present(observations), masks)

    def raw_decisions(self, into: np.ndarray | None = None) -> Decisions:
        """`decisions` with each observation as one row of the layout, which is how buffers keep it."""
        rows = self._waiting_rows()
        return Decisions(rows, self.arena.seats[rows], *self.arena.observe(rows, into=into))

    def act(self, rows: np.ndarray, actions: ArrayLike) -> Outcome:
        seats, rows = self.arena.seats[rows], np.arange(self.size)[rows]
        if np.bincount(rows).max(initial=0) > 1:  # the engine would make the second move unchecked
            raise ValueError("a table is given twice")
        outcome, waiting = Outcome(*self.move(rows, actions)), self._waiting_rows()
        self._unpaid[rows, seats] = True
        due = np.zeros_like(self._unpaid)
        due[outcome.ended] = due[waiting, self.arena.seats[waiting]] = True
        outcome.owed = due & self._unpaid
        self._unpaid &= ~due
        return outcome

    def move(self, rows: np.ndarray, actions: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """`act` for an adapter with one seat in lock-step, where every step's reward is owed."""
        self.arena.act(rows, actions)
        if self.arena.ask_agents() and self.lock_step:
            self.arena.play_on()
        rewards, self.arena.rewards = self.arena.rewards, np.zeros(self.arena.rewards.shape, np.float32)
        return rewards, (self.arena.waiting_for == NOBODY).nonzero()[0]  # quicker than `flatnonzero`

    def history(self, rows: np.ndarray) -> np.ndarray:
        """(rows, `history`) the latest tokens of the seats that are to decide at these tables."""
        return self.arena.history(rows, self.history_length)

    def hidden_hands(self) -> np.ndarray:
        """(tables, players, 53) the copies of each card in every hand, by seat. For critics, never for agents."""
        return self.arena.tables["hands"][:, : self.players.max()].copy()

    def waiting_tables(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The engine's tables, their rules, and the rows of `decisions`: what a compiled agent labels."""
        return self.arena.tables, self.arena.variations, self._waiting_rows()

    def restart(self, rows: np.ndarray, seeds: ArrayLike = NEXT_SEED, openings: Openings | None = None) -> None:
        players, scripts = self.players[rows], openings.scripts if openings else None
        self.learner_seats[rows] = (self.learner_seats[rows] + 1) % players
        self._unpaid[rows] = False
        if openings:
            self.learner_seats[list(openings.seats)] = list(openings.seats.values())
        variations = self.arena.tables["variation"][rows]
        lineups = self.opponents.lineups(self.learner_seats[rows], variations, self._generator)
        self.arena.start(rows, lineups, seeds, scripts)
        if self.lock_step:
            self.arena.play_on()

    def win_shares(self, rows: np.ndarray) -> np.ndarray:
        """The learner's share of the win, or its team's, at tables that have ended and not yet restarted."""
        return self.arena.win_shares(rows, self.learner_seats[rows])

    def _waiting_rows(self) -> np.ndarray:
        return np.flatnonzero(self.arena.waiting_for == LEARNER_PLACE)
