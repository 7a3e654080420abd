"""The Gymnasium environments: one learner against opponents, at one table or at many."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from crazy_eights.agents.tables.episodes import Episodes
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.tables.opponents import OpponentsLike
from crazy_eights.envs import spaces
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.game import Game
from crazy_eights.envs.named import checked_action
from crazy_eights.envs.render import RENDER_FPS, RENDER_MODES, checked_render_mode, render
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.envs.view import View

_EVERY_ACTION = (1 << ACTIONS) - 1


class CrazyEightsEnv(gymnasium.Env):
    """The learner moves one seat up with each game. Its forced moves are made for it unless `skip_forced` is off.

    An illegal action loses the game at once, because Gymnasium's tools ignore masks. `illegal="raise"` raises.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012 (Gymnasium declares it so)

    def __init__(
        self,
        rules: RulesLike = "classic",
        opponents: OpponentsLike = "greedy",
        render_mode: str | None = None,
        *,
        reward: str = "win",
        illegal: str = "lose",
        skip_forced: bool = True,
    ) -> None:
        self.rules = Rules.load(rules)
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space, self.action_space = spaces.observation_space(), spaces.action_space()
        self.tables = LearnerTables(self.rules, 1, opponents, reward=reward, skip_forced=skip_forced, keep_logs=True)
        self._episodes = Episodes(self.tables, reward, illegal)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        self._episodes.reset(seed, self.np_random)
        super().reset(seed=None if seed is None else int(seed))
        return self._report()

    def step(self, action: SupportsIndex | str) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        if self._episodes.over[0]:
            raise gymnasium.error.ResetNeeded("the game is over or has not begun; call reset()")
        (reward,) = self._episodes.step([self._number_of(action)]).tolist()
        observation, info = self._report()
        if over := bool(self._episodes.over[0]):
            info |= {name: values[0].item() for name, values in self._episodes.endings().items()}
        return observation, reward, over, False, info

    def action_masks(self) -> np.ndarray:
        """True for each legal action."""
        return self._episodes.action_masks()[0]

    def view(self) -> View:
        """What the learner may know, as agents take it."""
        self._episodes.require_reset()
        return self.tables.arena.view(0, int(self.tables.learner_seats[0]))

    def render(self) -> Any:
        self._episodes.require_reset()
        arena = self.tables.arena
        return render(Game.from_table(self.rules, arena.tables, arena.logs[0]), self.render_mode)

    def _number_of(self, action: SupportsIndex | str) -> int:
        try:
            return checked_action(action, _EVERY_ACTION)
        except ValueError:  # say it again, with only the legal actions listed
            return checked_action(action, int(self.tables.arena.legal[0]))

    def _report(self) -> tuple[np.ndarray, dict[str, Any]]:
        observations, masks = self._episodes.observe()
        if self.render_mode == "human":
            self.render()
        return observations[0], {"action_mask": masks[0], "seat": int(self.tables.learner_seats[0])}


class CrazyEightsVectorEnv(VectorEnv):
    """What `gymnasium.make_vec` makes: the same game at `num_envs` tables, stepped in one compiled loop."""

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesLike | Sequence[RulesLike] = "classic",
        opponents: OpponentsLike = "greedy",
        render_mode: None = None,
        *,
        reward: str = "win",
        illegal: str = "lose",
        skip_forced: bool = True,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        mode = AutoresetMode(autoreset_mode)
        if render_mode is not None or mode == AutoresetMode.DISABLED:
            raise ValueError('to render, or to disable autoreset, give make_vec vectorization_mode="sync"')
        self.metadata = {"autoreset_mode": mode, "render_modes": []}
        self.tables = LearnerTables(rules, num_envs, opponents, reward=reward, threads=threads, skip_forced=skip_forced)
        self._episodes = Episodes(self.tables, reward, illegal)
        self.num_envs = self.tables.size
        self.single_observation_space, self.single_action_space = spaces.observation_space(), spaces.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        if options and "reset_mask" in options:
            raise ValueError('to reset only some tables, give make_vec vectorization_mode="sync"')
        self._episodes.reset(seed, self.np_random)
        super().reset(seed=None if seed is None else int(seed))
        return self._report()

    def step(self, actions: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        episodes = self._episodes
        episodes.require_reset()
        finished_before = episodes.over.copy()
        rewards = episodes.step(actions)
        episodes.restart(finished_before)
        over = episodes.over.copy()
        observations, info = self._report()
        if over.any():
            info |= _flagged(episodes.endings(), over)
            if self.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP:
                final = {"final_obs": np.full(self.num_envs, None, object), "final_info": info}
                for row in np.flatnonzero(over):
                    final["final_obs"][row] = observations[row].copy()  # type: ignore[index]
                episodes.restart(over)
                observations, info = self._report()
                info |= _flagged(final, over)
        return observations, rewards, over, np.zeros(self.num_envs, bool), info

    def action_masks(self) -> np.ndarray:
        """(N, 61) True for each legal action."""
        return self._episodes.action_masks()

    def _report(self) -> tuple[np.ndarray, dict[str, Any]]:
        observations, masks = self._episodes.observe()
        info = {"action_mask": masks, "seat": self.tables.learner_seats.copy()}
        return observations, _flagged(info, np.ones(self.num_envs, bool))


def _flagged(info: dict[str, Any], tables: np.ndarray) -> dict[str, Any]:
    """Gymnasium's form for a batch: `_name` marks the tables at which `name` applies."""
    return info | {f"_{name}": tables.copy() for name in info}
