"""A learner's tables as a Stable-Baselines3 `VecEnv`."""

import time
from collections.abc import Sequence
from typing import Any, Self

import gymnasium
import numpy as np
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from crazy_eights.agents.tables.learner_tables import LearnerTables, by_row
from crazy_eights.agents.tables.openings import read_openings
from crazy_eights.agents.tables.opponents import OpponentsLike
from crazy_eights.common.seeds import Purpose, checked_seed, game_seeds
from crazy_eights.envs.actions import IllegalAction
from crazy_eights.envs.adapters import spaces
from crazy_eights.envs.adapters.illegal_actions import USE_THE_MASKS
from crazy_eights.envs.render import RENDER_FPS, checked_render_mode
from crazy_eights.envs.rules import RulesLike


class SB3VecEnv(VecEnv):
    """One learner at each of `num_envs` tables. Every step is a decision of the learner's.

    The info of a finished game has `terminal_observation`, `episode` as from SB3's `Monitor`, and the learner's
    share of the win as `is_success`, which SB3 logs as `rollout/success_rate`.
    """

    metadata: dict[str, Any]
    render_mode: str | None = None

    def __init__(
        self,
        rules: RulesLike | Sequence[RulesLike] | None = None,
        num_envs: int = 1024,
        opponents: OpponentsLike = "greedy",
        seed: int | None = None,
        *,
        reward: str = "win",
        threads: int = 1,
        history: int = 0,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        tables = LearnerTables(
            rules, num_envs, opponents, reward=reward, threads=threads, keep_logs=bool(render_mode), history=history
        )
        self._wrap(tables, seed)

    @classmethod
    def over(cls, tables: LearnerTables, seed: int | None = None) -> Self:
        """Wrap existing tables. Those that `step` cannot serve, such as self-play, are driven through `tables`."""
        env = cls.__new__(cls)
        env._wrap(tables, seed)
        return env

    def _wrap(self, tables: LearnerTables, seed: int | None) -> None:
        super().__init__(tables.size, tables.learner_space(), spaces.action_space())
        self.tables, self.metadata["render_fps"] = tables, RENDER_FPS
        self._rows = np.arange(tables.size)
        self._returns = np.zeros(tables.size)
        self._lengths = np.zeros(tables.size, np.int64)
        self._masks: np.ndarray | None = None
        self._started = time.monotonic()
        self.seed(seed)

    def seed(self, seed: int | None = None) -> list[int | None]:
        """One seed for the next `reset`. SB3's usual `seed + index` would let neighbouring runs share deals."""
        self._next_seed = checked_seed(seed)
        return [self._next_seed] * self.num_envs

    def reset(self) -> np.ndarray:
        self.tables.reset(self._next_seed, openings=read_openings(self._options, self.tables.arena.rules))
        self._reset_options()  # what `set_options` gave holds for one reset
        self._next_seed = int(game_seeds(self._next_seed, 1, Purpose.NEXT_RESET)[0])
        self._returns[:] = self._lengths[:] = 0
        return self._observe()

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        self._require_reset()
        self.tables.require_one_seat()
        try:
            paid, ended = self.tables.move(self._rows, self._actions)
        except IllegalAction as error:
            if self.tables.arena.asking is not None:  # an opponent's
                raise
            raise IllegalAction(f"{error}. {USE_THE_MASKS}") from None
        rewards = paid[self._rows, self.tables.learner_seats]
        self._returns += rewards
        self._lengths += 1
        dones = np.zeros(self.num_envs, bool)
        dones[ended] = True
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        if len(ended):
            self._describe_endings(ended, infos)
            self._returns[ended] = self._lengths[ended] = 0
            self.tables.restart(ended)
        return self._observe(), rewards, dones, infos

    def action_masks(self) -> np.ndarray:
        """(N, 61) True for each legal action."""
        return self._require_reset().astype(bool)

    def render(self, mode: str | None = None) -> Any:
        """Each table as its learner sees it: as a list of texts, or tiled into one picture."""
        if self.render_mode not in ("ansi", "human"):
            return super().render(mode)
        self._require_reset()
        return self.tables.render_learners(self.render_mode)

    def get_images(self) -> list[np.ndarray]:
        """Of one size, which SB3 needs to tile them."""
        self._require_reset()
        pictures = self.tables.render_learners("rgb_array")
        height = max(map(len, pictures))
        return [np.pad(each, [(0, height - len(each)), (0, 0), (0, 0)], "edge") for each in pictures]

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        if method_name != "action_masks":
            raise AttributeError(f"the tables have no method {method_name!r}, only 'action_masks'")
        masks = self.action_masks()
        return list(masks if indices is None else masks[list(self._get_indices(indices))])

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"cannot set {attr_name!r}: the tables are rows of one array, not separate objects")

    def env_is_wrapped(self, wrapper_class: type[gymnasium.Wrapper], indices: VecEnvIndices = None) -> list[bool]:
        """The infos are a `Monitor`'s, and SB3 reads the game's own rewards from them only if it is told so."""
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]

    def close(self) -> None:
        """There is nothing to release."""

    def _observe(self) -> np.ndarray:
        observations, self._masks = self.tables.observe_learners(self._rows)
        if self.render_mode == "human":
            self.render()
        return observations

    def _require_reset(self) -> np.ndarray:
        if self._masks is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._masks

    def _describe_endings(self, ended: np.ndarray, infos: list[dict[str, Any]]) -> None:
        observations, _ = self.tables.observe_learners(ended)
        elapsed = round(time.monotonic() - self._started, 6)
        columns = (ended, self._returns[ended], self._lengths[ended], self.tables.win_shares(ended))
        for observation, row, total, length, share in zip(
            by_row(observations), *(c.tolist() for c in columns), strict=True
        ):
            infos[row] = {
                "terminal_observation": observation,
                "episode": {"r": total, "l": length, "t": elapsed},
                "is_success": share,
            }
