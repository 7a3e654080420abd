"""A learner's tables as a Stable-Baselines3 `VecEnv`."""

import time
from collections.abc import Sequence
from typing import Any, Self

import gymnasium
import numpy as np
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.tables.episodes import Episodes, by_row
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.tables.opponents import OpponentsLike, partner_of_one_seat
from crazy_eights.common.seeds import Purpose, checked_seed, game_seeds
from crazy_eights.envs.actions import ACTIONS, IllegalAction
from crazy_eights.envs.adapters.illegal_actions import USE_THE_MASKS
from crazy_eights.envs.render import RENDER_METADATA
from crazy_eights.envs.rules import RulesLike


class SB3VecEnv(VecEnv):
    """One learner at each of `num_envs` tables. Every step is a decision of the learner's.

    The info of a finished game has `terminal_observation`, `episode` as from SB3's `Monitor`, and the learner's
    share of the win as `is_success`, which SB3 logs as `rollout/success_rate`.
    """

    def __init__(
        self,
        rules: RulesLike | Sequence[RulesLike] | None = None,
        num_envs: int = 1024,
        opponents: OpponentsLike = "greedy",
        seed: int | None = None,
        *,
        partner: AgentLike | None = None,
        reward: str = "win",
        threads: int = 1,
        history: int = 0,
        render_mode: str | None = None,
        observation: str | int = "v0",
    ) -> None:
        settings: dict[str, Any] = {"reward": reward, "threads": threads, "keep_logs": bool(render_mode)}
        settings |= {"partner": partner_of_one_seat(partner), "history": history, "observation": observation}
        tables = LearnerTables(rules, num_envs, opponents, **settings)
        self._wrap(tables, seed, render_mode)

    @classmethod
    def over(cls, tables: LearnerTables, seed: int | None = None) -> Self:
        """Wrap existing tables. Those that `step` cannot serve, such as self-play, are driven through `tables`."""
        env = cls.__new__(cls)
        env._wrap(tables, seed)
        return env

    def _wrap(self, tables: LearnerTables, seed: int | None, render_mode: str | None = None) -> None:
        self.tables, self._episodes = tables, Episodes(tables, render_mode)
        self.render_mode = self._episodes.render_mode
        super().__init__(tables.size, self._episodes.observation_space, gymnasium.spaces.Discrete(ACTIONS))
        self.metadata["render_fps"] = RENDER_METADATA["render_fps"]
        self._returns, self._started = np.zeros(tables.size), time.monotonic()
        self.seed(seed)

    def seed(self, seed: int | None = None) -> list[int | None]:
        """One seed for the next `reset`. SB3's usual `seed + index` would let neighbouring runs share deals."""
        self._next_seed = checked_seed(seed)
        return [self._next_seed] * self.num_envs

    def reset(self) -> Any:
        self._episodes.reset(self._next_seed, self._options)
        self._reset_options()  # what `set_options` gave holds for one reset
        self._next_seed = int(game_seeds(self._next_seed, 1, Purpose.NEXT_RESET)[0])
        self._returns[:] = 0
        return self._episodes.observe()[0]

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        self._episodes.require_one_seat()
        try:
            rewards = self._episodes.step(self._actions)
        except IllegalAction as error:
            if self.tables.arena.asking is not None:  # an opponent's
                raise
            raise IllegalAction(f"{error}. {USE_THE_MASKS}") from None
        self._returns += rewards
        dones, infos = self._episodes.over.copy(), [{} for _ in range(self.num_envs)]  # type: ignore[var-annotated]
        if len(ended := dones.nonzero()[0]):
            self._describe_endings(ended, infos)
            self._returns[ended] = 0
            self._episodes.restart(ended)
        return self._episodes.observe()[0], rewards, dones, infos

    def action_masks(self) -> np.ndarray:
        """(N, 61) True for each legal action."""
        return self._episodes.action_masks()

    def render(self, mode: str | None = None) -> Any:
        """Each table as its learner sees it: as a list of texts, or tiled into one picture."""
        if self.render_mode in ("ansi", "human"):
            return self._episodes.render(self.render_mode)
        return super().render(mode)

    def get_images(self) -> list[np.ndarray]:
        """Of one size, which SB3 needs to tile them."""
        pictures = self._episodes.render("rgb_array")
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

    def _describe_endings(self, ended: np.ndarray, infos: list[dict[str, Any]]) -> None:
        observations, elapsed = by_row(self._episodes.observe_at(ended)[0]), round(time.monotonic() - self._started, 6)
        columns = (ended, self._returns[ended], self._episodes.lengths[ended], self.tables.win_shares(ended))
        for observation, row, total, length, share in zip(observations, *(c.tolist() for c in columns), strict=True):
            episode = {"r": total, "l": length, "t": elapsed}
            infos[row] = {"terminal_observation": observation, "episode": episode, "is_success": share}
