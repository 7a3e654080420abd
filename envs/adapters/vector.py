"""PettingZoo's turn-taking, for many tables in one call."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Discrete, Space
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from crazy_eights.common.buffers import Buffers
from crazy_eights.common.limits import MAX_TABLES, MAX_THREADS, checked_count
from crazy_eights.common.seeds import Purpose, checked_seed, game_seeds
from crazy_eights.common.threads import share_out
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.adapters.action_arrays import checked_actions
from crazy_eights.envs.adapters.scripted_deal import Script, deal_again, read_script
from crazy_eights.envs.adapters.spaces import masked_observation_space
from crazy_eights.envs.adapters.vector_loop import step_tables
from crazy_eights.envs.engine.batch import sample_actions, start_tables
from crazy_eights.envs.engine.history_tokens import blank_tokens, latest
from crazy_eights.envs.engine.scoring import reward_kind
from crazy_eights.envs.engine.state import LOGGED_MOVE, TABLE
from crazy_eights.envs.engine.tokens import checked_length
from crazy_eights.envs.layout import layout_of
from crazy_eights.envs.rules import RulesLike
from crazy_eights.envs.rules.variation import load_variations

NO_ACTIONS = np.empty(0, np.int64)
NO_LOG = np.empty(0, LOGGED_MOVE)


class StepResult(NamedTuple):
    """New arrays after every step, so that callers may keep them."""

    observations: np.ndarray
    masks: np.ndarray
    seats: np.ndarray
    reward: np.ndarray
    terminated: np.ndarray
    rewards: np.ndarray
    winners: np.ndarray
    scores: np.ndarray
    cut_short: np.ndarray
    seat_terminated: np.ndarray


class VectorEnv:
    """Many tables, stepped in one call. Each has its own seat to act, and a list of rules is shared out over them.

    A finished table restarts in the same step: `terminated` marks it, its observation and `agent_selection`
    belong to the new game, and `rewards` and `info` to the old one. With `skip_forced`, a table stops only at real
    choices. `history` adds that many of the seat's latest tokens to the observation.
    """

    def __init__(
        self,
        rules: RulesLike | Sequence[RulesLike] = "classic",
        num_envs: int = 1024,
        seed: int | None = None,
        *,
        reward: str = "win",
        threads: int = 1,
        skip_forced: bool = False,
        history: int = 0,
        observation: str | int = "v0",
    ) -> None:
        self.num_envs = checked_count(num_envs, "num_envs", MAX_TABLES)
        self.threads = checked_count(threads, "threads", MAX_THREADS)
        self._reward_kind = reward_kind(reward)
        self.rules, self._variations = load_variations(rules)
        self.layout = layout_of(observation)
        self.layout.require_shown(*self.rules)
        self.players = max(each.players for each in self.rules)
        self.skip_forced, self.history_length = bool(skip_forced), checked_length(history)
        self.single_observation_space = masked_observation_space(self.layout, self.history_length)
        self.single_action_space = Discrete(ACTIONS)
        self._tables = np.zeros(self.num_envs, TABLE)
        self._tables["variation"] = np.arange(self.num_envs) % len(self.rules)
        self._legal = np.empty(self.num_envs, np.int64)
        self._tokens = blank_tokens(self.num_envs, self.players, max(self.history_length, self.layout.events))
        self._observations = Buffers((self.num_envs, self.layout.size), self.layout.dtype)
        self._masks = Buffers((self.num_envs, ACTIONS), np.int8)
        self._next_seed = checked_seed(seed)
        self._deal(self._next_seed, {})

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start new games everywhere: from `seed`, else from the constructor's seed and then from new ones.

        The options `dealer` and `stock` script the first deal of every table.
        """
        seed = self._next_seed if seed is None else checked_seed(seed)
        self._deal(seed, read_script(options, self.rules))
        self._next_seed = int(game_seeds(seed, 1, Purpose.NEXT_RESET)[0])

    def last(self) -> tuple[dict[str, Any], np.ndarray, np.ndarray, np.ndarray, dict[str, np.ndarray]]:
        """Observation, reward, terminated, truncated and info, for the seat to act at each table.

        The reward is all that the seat has been paid since it last acted, so a game's result comes at the seat's first
        turn in the next game. `info["seat_terminated"]` marks that turn.
        """
        now = self._result
        observation = {"observation": self.layout.present(now.observations), "action_mask": now.masks}
        if self.history_length:
            observation["history"] = latest(self._tokens, self.history_length)[np.arange(self.num_envs), now.seats]
        info = {"winners": now.winners, "scores": now.scores, "cut_short": now.cut_short}
        info["seat_terminated"] = now.seat_terminated
        return observation, now.reward, now.terminated, np.zeros(self.num_envs, bool), info

    def step(self, actions: ArrayLike) -> None:
        """One action at every table. If any is illegal, no table moves."""
        self._advance(checked_actions(actions, self._legal))

    def sample_actions(self) -> np.ndarray:
        """A legal action for every table, all equally likely."""
        actions = np.empty(self.num_envs, np.int64)
        sample_actions(self._legal, self._sampling_stream, actions)
        return actions

    def hidden_hands(self) -> np.ndarray:
        """(N, players, 53) the copies of each card in every hand, by absolute seat. For critics, never for agents."""
        return self._tables["hands"][:, : self.players].copy()

    def waiting_tables(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The engine's tables, their rules, and the rows that wait for an action: what a compiled agent labels."""
        return self._tables, self._variations, np.arange(self.num_envs)

    def close(self) -> None:
        """There is nothing to release; loops written for other environments call this."""

    @cached_property
    def observation_space(self) -> Space:
        """The whole batch's. Its bounds take as much memory as the tables do, so they are made on demand."""
        return batch_space(self.single_observation_space, self.num_envs)

    @cached_property
    def action_space(self) -> Space:
        return batch_space(self.single_action_space, self.num_envs)

    @property
    def agent_selection(self) -> np.ndarray:
        """(N,) the seat to act."""
        return self._result.seats

    @property
    def rewards(self) -> np.ndarray:
        """(N, players) what the last step paid, by absolute seat."""
        return self._result.rewards

    @property
    def seeds(self) -> list[int]:
        """The seed of the game now at each table."""
        return self._tables["seed"].tolist()

    def _deal(self, seed: int, script: Script) -> None:
        seeds = game_seeds(seed, self.num_envs)
        share_out(start_tables, self.num_envs, self.threads, self._tables, self._variations, seeds)
        deal_again(self._tables, self.rules, dict.fromkeys(range(self.num_envs), script) if script else {})
        self._sampling_stream = game_seeds(seed, 1, Purpose.SAMPLED_ACTIONS).astype(np.uint64)
        self._paid, self._ended = np.zeros((self.num_envs, self.players), np.float32), np.zeros(self.num_envs, np.uint8)
        self._carried = np.zeros_like(self._paid) if self.skip_forced else None
        self._advance(NO_ACTIONS)

    def _advance(self, actions: np.ndarray) -> None:
        tables, by_seat = self.num_envs, (self.num_envs, self.players)
        result = StepResult(
            observations=self._observations.take(),
            masks=self._masks.take(),
            seats=np.empty(tables, np.int64),
            reward=np.empty(tables, np.float32),
            terminated=np.zeros(tables, bool),
            rewards=np.zeros(by_seat, np.float32),
            winners=np.zeros(by_seat, bool),
            scores=np.zeros(by_seat, np.int32),
            cut_short=np.zeros(tables, bool),
            seat_terminated=np.empty(tables, bool),
        )
        state = self._tables, self._variations, self._legal, self._paid, self._ended, self._reward_kind, NO_LOG
        tokens = self._tokens if self._tokens.size else None
        share_out(step_tables, tables, self.threads, actions, state, tuple(result), tokens, self._carried)
        if self.layout.events:
            self.layout.add_events(result.observations, self._tokens[np.arange(tables), result.seats])
        self._result = result
