"""The PettingZoo environment: one table, with every seat played by the caller."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete
from pettingzoo import AECEnv

from crazy_eights.common.limits import MAX_STEPS, checked_count
from crazy_eights.envs.actions import ACTIONS, IllegalAction
from crazy_eights.envs.adapters.illegal_actions import Forfeits, action_number
from crazy_eights.envs.adapters.scripted_deal import read_script
from crazy_eights.envs.adapters.spaces import MaskedActions, masked_observation_space
from crazy_eights.envs.engine.rng import seed_after
from crazy_eights.envs.engine.scoring import REWARDS, reward_kind
from crazy_eights.envs.engine.tokens import checked_length
from crazy_eights.envs.game import Game
from crazy_eights.envs.layout import layout_of
from crazy_eights.envs.layout.base import named_arrays
from crazy_eights.envs.render import RENDER_METADATA, checked_render_mode, render
from crazy_eights.envs.rules import Rules, RulesLike


class CrazyEightsAEC(AECEnv):
    """The PettingZoo AEC environment. Agent `player_k` sits in seat k of `game`.

    An illegal action raises `IllegalAction` and changes nothing, or with `illegal="lose"` loses the game. `max_cycles`
    truncates a game after that many steps for each seat, and `fixed_info` gives every `info` the same keys and shapes.
    """

    agent_selection: str
    terminations: dict[str, bool]
    truncations: dict[str, bool]
    _cumulative_rewards: dict[str, float]

    metadata = {"name": "crazy_eights_v0", "is_parallelizable": False} | RENDER_METADATA

    def __init__(
        self,
        rules: RulesLike = "classic",
        render_mode: str | None = None,
        *,
        reward: str = "win",
        illegal: str = "raise",
        max_cycles: int | None = None,
        fixed_info: bool = False,
        history: int = 0,
        observation: str | int = "v0",
    ) -> None:
        super().__init__()
        self.rules, self.layout = Rules.load(rules), layout_of(observation)
        self.layout.require_shown(self.rules)
        self.metadata = self.metadata | {"name": f"crazy_eights_{self.layout.name}"}
        self.render_mode = checked_render_mode(render_mode)
        self._reward = list(REWARDS)[reward_kind(reward)]
        self._forfeits = Forfeits(illegal, [self.rules], reward)
        self.max_cycles = None if max_cycles in (None, -1) else checked_count(max_cycles, "max_cycles", MAX_STEPS)
        self._fixed_info, self.history_length = fixed_info, checked_length(history)
        self.possible_agents = [f"player_{seat}" for seat in range(self.rules.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._no_rewards = dict.fromkeys(self.possible_agents, 0.0)
        self.observation_spaces = {
            name: masked_observation_space(self.layout, self.history_length) for name in self._seats
        }
        self.action_spaces = {name: MaskedActions(ACTIONS) for name in self._seats}
        high = _flat([self.layout.present(self.layout.high)] * self.rules.players)
        self.state_space: Box = Box(0, high, dtype=high.dtype)
        self._begin(Game(self.rules))

    def observation_space(self, agent: str) -> Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, deal the game that a batch's table would. The options `dealer` and `stock` script it."""
        script = read_script(options, [self.rules])
        self._begin(Game(self.rules, seed_after(self.game.seed) if seed is None else seed, **script))
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        row, mask = self.game.raw_observation(self._seats[agent], self.layout)
        seen = {"observation": self.layout.present(row), "action_mask": mask}
        if self.history_length:
            seen["history"] = self.game.history(self._seats[agent], self.history_length)
        return seen

    def state(self) -> np.ndarray:
        """Every seat's observation, one after another. It shows all the hands, so it is for critics only."""
        return _flat([self.game.observe(seat, self.layout)[0] for seat in range(self.rules.players)])

    def step(self, action: SupportsIndex | str | None) -> None:
        game, agent = self.game, self.agent_selection
        if not self.agents:
            raise ValueError("the game is over and every agent has left; call reset()")
        if self.terminations[agent] or self.truncations[agent]:
            # A wrapper may have stopped this agent alone, but the others cannot play on without it.
            self.truncations = {each: self.truncations[each] or not self.terminations[each] for each in self.agents}
            self._was_dead_step(action)
            return
        earlier_hand = game.finished_hand
        try:
            game.apply(action)  # type: ignore[arg-type]
        except IllegalAction:
            if not self._forfeits.apply or (number := action_number(action)) is None:
                raise
            self._give_up(agent, number)
            return
        self._cumulative_rewards[agent] = 0.0
        self.agent_selection = self.possible_agents[game.player]
        if game.finished_hand is None or game.finished_hand is earlier_hand:
            self.rewards = self._no_rewards.copy()
        else:
            self.rewards = dict(zip(self.agents, game.finished_hand.rewards(self._reward), strict=True))
            self._accumulate_rewards()
            if game.done:
                self._finish(game.winners)
        if self.max_cycles and not game.done and len(game.actions) >= self.max_cycles * len(self.agents):
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | np.ndarray | None:
        return render(self.game, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _begin(self, game: Game) -> None:
        self.game = game
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[game.player]
        self.rewards, self._cumulative_rewards = self._no_rewards.copy(), self._no_rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._skip_agent_selection = None
        self.infos = {agent: self._info(None) for agent in self.agents}

    def _give_up(self, agent: str, action: int) -> None:
        """It loses, with any partners, and the other sides share what it loses."""
        self._forfeits.warn_once(action)
        (forfeit,) = self._forfeits.rewards
        self._cumulative_rewards[agent] = 0.0
        sides = self.rules.sides
        winners = [seat for seat in self._seats.values() if (seat - self._seats[agent]) % sides]
        self.rewards = {
            each: -forfeit / (sides - 1) if self._seats[each] in winners else forfeit for each in self.agents
        }
        self._accumulate_rewards()
        self._finish(winners)

    def _finish(self, winners: list[int]) -> None:
        self.terminations = dict.fromkeys(self.agents, True)
        self.infos = {agent: self._info(winners) for agent in self.agents}

    def _info(self, winners: list[int] | None) -> dict[str, Any]:
        """`winners` is None until the end."""
        game, over = self.game, winners is not None
        if not (over or self._fixed_info):
            return {}
        info: dict[str, Any] = {"winners": list(winners or []), "scores": game.scores, "cut_short": game.cut_short}
        if self._fixed_info:  # a row of what `VectorEnv` gives
            info["winners"] = np.isin(np.arange(self.rules.players), info["winners"])
            info["scores"] = np.array(game.scores, np.int32)
        return info | ({"illegal_action": over and not game.done} if self._forfeits.apply else {})


def _flat(observations: list[Any]) -> np.ndarray:
    return np.concatenate([part.ravel() for each in observations for part in named_arrays(each).values()])
