"""The Gymnasium environments: one learner against opponents, at one table or at many."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from crazy_eights.agents.tables.episodes import Episodes
from crazy_eights.agents.tables.learner_tables import LearnerTables, by_row
from crazy_eights.agents.tables.opponents import OpponentsLike
from crazy_eights.common.limits import MAX_STEPS, checked_count
from crazy_eights.common.parsing import match_name
from crazy_eights.envs.adapters import spaces
from crazy_eights.envs.named import EVERY_ACTION, checked_action
from crazy_eights.envs.render import RENDER_FPS, RENDER_MODES, checked_render_mode
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.envs.views.view import View


class _NoticesGenerators:
    """The tables have random streams of their own, so they must hear when `np_random` is replaced."""

    _episodes: Episodes

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name == "np_random":
            self._episodes.has_new_generator = True


class CrazyEightsEnv(_NoticesGenerators, gymnasium.Env):
    """The learner moves one seat up with each game. Its forced moves are made for it unless `skip_forced` is off.

    An illegal action loses the game at once, because Gymnasium's tools ignore masks. `illegal="raise"` raises.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012 (Gymnasium declares it so)

    def __init__(
        self,
        rules: RulesLike | None = None,
        opponents: OpponentsLike = "greedy",
        render_mode: str | None = None,
        *,
        reward: str = "win",
        illegal: str = "lose",
        skip_forced: bool = True,
        history: int = 0,
    ) -> None:
        rules = None if rules is None else Rules.load(rules)  # one, and not a list
        self.render_mode = checked_render_mode(render_mode)
        self.tables = LearnerTables(
            rules, 1, opponents, reward=reward, skip_forced=skip_forced, keep_logs=True, history=history
        )
        (self.rules,) = self.tables.arena.rules
        self.observation_space = self.tables.learner_space()
        self.action_space = spaces.action_space()
        self._episodes = Episodes(self.tables, reward, illegal)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        """The options `dealer` and `stock` script the deal, and `seat` is the learner's."""
        self._episodes.reset(seed, self.np_random, options)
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
        """The table as the learner sees it."""
        self._episodes.require_reset()
        return self.tables.render_learners(self.render_mode)[0]

    def _number_of(self, action: SupportsIndex | str) -> int:
        try:
            return checked_action(action, EVERY_ACTION)
        except ValueError:  # say it again, with only the legal actions listed
            return checked_action(action, int(self.tables.arena.legal[0]))

    def _report(self) -> tuple[np.ndarray, dict[str, Any]]:
        observations, masks = self._episodes.observe()
        if self.render_mode == "human":
            self.render()
        return by_row(observations)[0], {"action_mask": masks[0], "seat": int(self.tables.learner_seats[0])}


class CrazyEightsVectorEnv(_NoticesGenerators, VectorEnv):
    """What `gymnasium.make_vec` makes: the same game at `num_envs` tables, stepped in one compiled loop."""

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesLike | Sequence[RulesLike] | None = None,
        opponents: OpponentsLike = "greedy",
        render_mode: str | None = None,
        *,
        reward: str = "win",
        illegal: str = "lose",
        skip_forced: bool = True,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,  # as `make` takes it; there is no checker to disable
        history: int = 0,
    ) -> None:
        modes = {each.value: each for each in AutoresetMode}
        mode = modes[match_name(getattr(autoreset_mode, "value", autoreset_mode), modes, "autoreset mode")]
        self.autoreset_mode = mode
        limit = MAX_STEPS if max_episode_steps in (None, -1) else max_episode_steps
        self._most_steps = checked_count(limit, "max_episode_steps", MAX_STEPS)
        if mode == AutoresetMode.DISABLED:
            raise ValueError('to disable autoreset, give make_vec vectorization_mode="sync"')
        self.metadata = CrazyEightsEnv.metadata | {"autoreset_mode": mode}
        self.render_mode = checked_render_mode(render_mode)
        self.tables = LearnerTables(
            rules,
            num_envs,
            opponents,
            reward=reward,
            threads=threads,
            skip_forced=skip_forced,
            keep_logs=bool(render_mode),
            history=history,
        )
        self._episodes = Episodes(self.tables, reward, illegal)
        self.num_envs = self.tables.size
        self._ages = np.zeros(self.num_envs, np.int64)  # the learner's steps in each game
        self.single_observation_space = self.tables.learner_space()
        self.single_action_space = spaces.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        if options and "reset_mask" in options:
            raise ValueError('to reset only some tables, give make_vec vectorization_mode="sync"')
        self._episodes.reset(seed, self.np_random, options)
        self._ages[:] = 0
        super().reset(seed=None if seed is None else int(seed))
        return self._report()

    def step(self, actions: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        episodes = self._episodes
        episodes.require_reset()
        finished_before = episodes.over | (self._ages >= self._most_steps)
        rewards = episodes.step(actions, finished_before)
        self._ages += 1
        self._restart(finished_before)
        terminated, truncated = episodes.over.copy(), self._ages >= self._most_steps
        observations, info = self._report()
        if terminated.any():
            info |= _flagged(episodes.endings(), terminated)
        if self.autoreset_mode == AutoresetMode.SAME_STEP and (finished := terminated | truncated).any():
            last_seen, rows = np.full(self.num_envs, None, object), np.flatnonzero(finished)
            last_seen[rows] = np.fromiter(by_row(observations, rows), object, len(rows))
            final = {"final_obs": last_seen, "final_info": _only_at(finished, info)}
            self._restart(finished)
            observations, info = self._report()
            info |= _flagged(final, finished)
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> np.ndarray:
        """(N, 61) True for each legal action."""
        return self._episodes.action_masks()

    def render(self) -> tuple[Any, ...]:
        """Each table as its learner sees it."""
        self._episodes.require_reset()
        return tuple(self.tables.render_learners(self.render_mode))

    def _restart(self, which: np.ndarray) -> None:
        self._episodes.restart(which)
        self._ages[which] = 0

    def _report(self) -> tuple[np.ndarray, dict[str, Any]]:
        observations, masks = self._episodes.observe()
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": masks, "seat": self.tables.learner_seats.copy()}
        return observations, _flagged(info, np.ones(self.num_envs, bool))


def _flagged(info: dict[str, Any], tables: np.ndarray) -> dict[str, Any]:
    """Gymnasium's form for a batch: `_name` marks the tables at which `name` applies."""
    return info | {f"_{name}": tables.copy() for name in info}


def _only_at(tables: np.ndarray, info: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The other tables' values become zero, and their flags false."""
    return {name: (values.T * tables).T for name, values in info.items()}
