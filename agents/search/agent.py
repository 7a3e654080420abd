"""The search as an agent, by itself or guided by a policy."""

from typing import Any

import numpy as np
from pydantic import Field

from crazy_eights.agents.bots.lapses import Lapses
from crazy_eights.agents.play_style import PlayStyle
from crazy_eights.agents.protocol import (
    check_rules,
    layout_read_by,
    name_of,
    require_turn,
    reseed,
    style_of,
    trained_on,
)
from crazy_eights.agents.search.core import Move, Ranking, Search, counted
from crazy_eights.agents.search.evaluators import AgentRollouts, bot_rollouts
from crazy_eights.agents.search.rollouts import rollout_move
from crazy_eights.agents.search.sampler import Sampler
from crazy_eights.common.seeds import checked_seed
from crazy_eights.envs.actions import CALL, CATCH
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View


class SearchOptions(Lapses):
    playouts: int | None = Field(default=None, ge=1, le=1_000_000)
    policy: Any = None  # an agent, to guide it


class SearchAgent:
    """Spends at most `playouts` rollouts on a decision, so a seed fixes its moves on any machine."""

    name = "search"
    playouts = 2_500
    clearly_behind, handicap = 0.55, 0.3  # as in `Ranking`. Every move but the expert's has that handicap

    def __init__(self, playouts: int | None = None, seed: int | None = None) -> None:
        self.playouts = playouts or self.playouts
        self.seed(seed)

    def seed(self, seed: int | None) -> None:
        self._generator = np.random.default_rng(checked_seed(seed))

    def act(self, view: View) -> int:
        require_turn(view)
        actions = self._open_actions(view)
        if len(actions) == 1 or CALL in actions or CATCH in actions:
            return actions[-1]
        return self._choose(view, actions)

    def _choose(self, view: View, actions: list[int]) -> int:
        return self._search(view, actions).run(counted(self.playouts)).action

    def _open_actions(self, view: View) -> list[int]:
        return list(map(int, view.legal_actions()))

    def _search(self, view: View, actions: list[int]) -> Search:
        belief = Sampler(view, self._next_seed())
        usual = rollout_move(view.to_table()[0], variation_of(view.rules)[0])
        actions.sort(key=lambda action: action != usual)
        ranking = Ranking(self.clearly_behind, [self.handicap * (action != usual) for action in actions])
        return Search(belief, bot_rollouts, list(map(Move, actions)), ranking)

    def _next_seed(self) -> int:
        return int(self._generator.integers(2**63))


class GuidedSearchAgent(SearchAgent):
    """The policy picks the moves to try, weighs the hidden hands, plays the rollouts and perhaps values them."""

    playouts, most_moves, is_thrifty = 1_000, 4, False
    clearly_behind, handicap = 1.25, 0.075  # a move that the policy thinks e times less likely has that handicap

    def __init__(self, policy: Any, playouts: int | None = None, seed: int | None = None) -> None:
        self.agent, self.trained_on = policy, trained_on(policy)
        super().__init__(playouts, seed)

    def seed(self, seed: int | None) -> None:
        super().seed(seed)
        reseed(self.agent, self._next_seed())
        self._rollouts: AgentRollouts | None = None

    def check_rules(self, rules: Rules) -> None:
        check_rules(self.agent, rules)

    def _open_actions(self, view: View) -> list[int]:
        if (style := style_of(self.agent)) == PlayStyle():
            return super()._open_actions(view)
        seen = view.raw_observation(layout_read_by(self.agent))
        _, masks = style.apply(*(part[None] for part in seen))
        return np.flatnonzero(masks).tolist()

    def _search(self, view: View, actions: list[int]) -> Search:
        if self._rollouts is None or self._rollouts.rules != view.rules:
            self._rollouts = AgentRollouts(view.rules, [self.agent] * view.rules.players, self._next_seed())
        rollouts = self._rollouts.for_position(view)
        belief = rollouts.belief(view, self._next_seed(), is_thrifty=self.is_thrifty)
        priors = belief.own_probabilities()
        actions = sorted(actions, key=lambda action: -priors[action])[: self.most_moves]
        handicaps = -self.handicap * np.log(np.maximum(priors[actions] / priors.max(), 1e-4))
        evaluator = rollouts.to_values if rollouts.has_values else rollouts.to_the_end
        return Search(belief, evaluator, list(map(Move, actions)), Ranking(self.clearly_behind, handicaps))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_rollouts": None}

    def __repr__(self) -> str:
        return f"<agent search guided by {name_of(self.agent)}>"
