"""The Gymnasium environments: one learner against opponents, at one table or at many."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.tables.episodes import Episodes, by_row
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.tables.opponents import OpponentsLike, partner_of_one_seat
from crazy_eights.common.limits import MAX_STEPS, checked_count
from crazy_eights.common.parsing import match_name
from crazy_eights.envs.actions import ACTIONS, checked_action
from crazy_eights.envs.adapters.illegal_actions import action_number
from crazy_eights.envs.render import RENDER_METADATA
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.envs.views.view import View


class _AgainstOpponents:
    """What the two environments share."""

    np_random: Any
    _report: Any

    def __init__(self, tables: LearnerTables, render_mode: str | None, reward: str, illegal: str) -> None:
        self.tables, self._episodes = tables, Episodes(tables, render_mode, reward, illegal)
        self._episodes.require_one_seat()
        self.render_mode, self._generator = self._episodes.render_mode, None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """The options `dealer` and `stock` script the deal, and `seat` is the learner's."""
        # The tables have random streams of their own, which a new `np_random` has to seed.
        is_new = seed is None and self.np_random is not self._generator
        self._episodes.reset(int(self.np_random.integers(2**63)) if is_new else seed, [options] * self.tables.size)
        super().reset(seed=None if seed is None else int(seed))  # type: ignore[misc]
        self._generator = self.np_random
        return self._report()


class CrazyEightsEnv(_AgainstOpponents, gymnasium.Env):
    """The learner moves one seat up with each game. Its forced moves are made for it unless `skip_forced` is off.

    An illegal action loses the game at once, because Gymnasium's tools ignore masks. `illegal="raise"` raises.
    With teams, the `partner` is by default the same agent as the first opponent.
    """

    metadata = RENDER_METADATA.copy()

    def __init__(
        self,
        rules: RulesLike | None = None,
        opponents: OpponentsLike = "greedy",
        render_mode: str | None = None,
        *,
        partner: AgentLike | None = None,
        reward: str = "win",
        illegal: str = "lose",
        skip_forced: bool = True,
        history: int = 0,
        observation: str | int = "v0",
    ) -> None:
        one = None if rules is None else Rules.load(rules)  # and not a list
        settings: dict[str, Any] = {
            "partner": partner_of_one_seat(partner),
            "history": history,
            "observation": observation,
        }
        tables = LearnerTables(one, 1, opponents, reward=reward, skip_forced=skip_forced, keep_logs=True, **settings)
        super().__init__(tables, render_mode, reward, illegal)
        (self.rules,) = tables.arena.rules
        self.observation_space, self.action_space = self._episodes.observation_space, Discrete(ACTIONS)

    def step(self, action: SupportsIndex | str) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self._episodes.over[0]:
            raise gymnasium.error.ResetNeeded("the game is over or has not begun; call reset()")
        if (number := action_number(action)) is None:
            number = checked_action(action, int(self.tables.arena.legal[0]))  # raises, and lists the legal ones
        (reward,) = self._episodes.step([number]).tolist()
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
        return self._episodes.render(self.render_mode)[0]

    def _report(self) -> tuple[np.ndarray, dict[str, Any]]:
        observations, masks = self._episodes.observe()
        return by_row(observations)[0], {"action_mask": masks[0], "seat": int(self.tables.learner_seats[0])}


class CrazyEightsVectorEnv(_AgainstOpponents, VectorEnv):
    """What `gymnasium.make_vec` makes: the same game at `num_envs` tables, stepped in one compiled loop."""

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesLike | Sequence[RulesLike] | None = None,
        opponents: OpponentsLike = "greedy",
        render_mode: str | None = None,
        *,
        partner: AgentLike | None = None,
        reward: str = "win",
        illegal: str = "lose",
        skip_forced: bool = True,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,  # as `make` takes it; there is no checker to disable
        history: int = 0,
        observation: str | int = "v0",
    ) -> None:
        modes = [each.value for each in AutoresetMode]
        mode = AutoresetMode(match_name(getattr(autoreset_mode, "value", autoreset_mode), modes, "autoreset mode"))
        if mode == AutoresetMode.DISABLED:
            raise ValueError('to disable autoreset, give make_vec vectorization_mode="sync"')
        self.autoreset_mode, self.metadata = mode, RENDER_METADATA | {"autoreset_mode": mode}
        limit = MAX_STEPS if max_episode_steps in (None, -1) else max_episode_steps
        self._most_steps = checked_count(limit, "max_episode_steps", MAX_STEPS)
        settings: dict[str, Any] = {"reward": reward, "threads": threads, "skip_forced": skip_forced}
        settings |= {"partner": partner_of_one_seat(partner), "history": history, "observation": observation}
        tables = LearnerTables(rules, num_envs, opponents, keep_logs=bool(render_mode), **settings)
        super().__init__(tables, render_mode, reward, illegal)
        self.num_envs = tables.size
        self.single_observation_space, self.single_action_space = self._episodes.observation_space, Discrete(ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        if options and "reset_mask" in options:
            raise ValueError('to reset only some tables, give make_vec vectorization_mode="sync"')
        return super().reset(seed=seed, options=options)

    def step(self, actions: ArrayLike) -> tuple[Any, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        episodes = self._episodes
        finished_before = episodes.over | (episodes.lengths >= self._most_steps)
        rewards = episodes.step(actions, ~finished_before)
        episodes.restart(np.flatnonzero(finished_before))
        terminated, truncated = episodes.over.copy(), episodes.lengths >= self._most_steps
        observations, info = self._report()
        if terminated.any():
            info |= _flagged(episodes.endings(), terminated)
        if self.autoreset_mode == AutoresetMode.SAME_STEP and (finished := terminated | truncated).any():
            last_seen, rows = np.full(self.num_envs, None, object), np.flatnonzero(finished)
            last_seen[rows] = np.fromiter(by_row(observations, rows), object, len(rows))
            last_info = {name: (values.T * finished).T for name, values in info.items()}  # zero at the other tables
            episodes.restart(rows)
            observations, info = self._report()
            info |= _flagged({"final_obs": last_seen, "final_info": last_info}, finished)
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> np.ndarray:
        """(N, 61) True for each legal action."""
        return self._episodes.action_masks()

    def render(self) -> tuple[Any, ...]:
        """Each table as its learner sees it."""
        return tuple(self._episodes.render(self.render_mode))

    def _report(self) -> tuple[np.ndarray, dict[str, Any]]:
        observations, masks = self._episodes.observe()
        info = {"action_mask": masks, "seat": self.tables.learner_seats.copy()}
        return observations, _flagged(info, np.ones(self.num_envs, bool))


def _flagged(info: dict[str, Any], tables: np.ndarray) -> dict[str, Any]:
    """Gymnasium's form for a batch: `_name` marks the tables at which `name` applies."""
    return info | {f"_{name}": tables.copy() for name in info}
