"""An OpenSpiel policy or bot in a seat here."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import pyspiel

from crazy_eights.agents.asking import stated_chances
from crazy_eights.agents.protocol import require_turn
from crazy_eights.common.seeds import checked_seed
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.views.view import View
from crazy_eights.open_spiel.game import AUTO, CrazyEightsGame, CrazyEightsState
from crazy_eights.open_spiel.node import Node, resample


class OpenSpielAgent:
    """An OpenSpiel policy or bot as an agent. A list has one for each of OpenSpiel's players, from the dealer's left.

    It is shown a state that agrees with the view and never the true one, so even a bot that looks sees no hidden card.
    That state's tensors have the `observation` that is given, or else that of a policy's own game.
    """

    def __init__(
        self, player: Any, seed: int | None = None, name: str | None = None, observation: str | None = None
    ) -> None:
        self._players: Sequence[Any] = list(player) if isinstance(player, list | tuple) else [player]
        are_policies = {hasattr(each, "action_probabilities") for each in self._players}
        if are_policies == {True}:
            self.probabilities = self._probabilities
        elif not self._players or not all(hasattr(each, "step") for each in self._players):
            raise ValueError("expected OpenSpiel policies, with action_probabilities, or else bots, with step")
        elif len(self._players) == 1 and _may_be_made_for_one_player(self._players[0]):
            raise ValueError("this bot may be made for one player, so give a list with a bot for each player")
        self.name = name or type(self._players[0]).__name__
        games = [game for each in self._players if isinstance(game := getattr(each, "game", None), CrazyEightsGame)]
        self.trained_on = [game.rules for game in games]
        self._observation = observation or (games[0].get_parameters().get("observation", AUTO) if games else AUTO)
        self.seed(seed)

    def seed(self, seed: int | None) -> None:
        self._generator = np.random.default_rng(checked_seed(seed))

    def act(self, view: View) -> int:
        require_turn(view)
        if hasattr(self, "probabilities"):
            return int(self._generator.choice(ACTIONS, p=stated_chances(self, view)))
        view = _from_the_dealers_left(view)
        undealt = Node.first(view.rules, scores=view.scores, hand_number=view.hand_number)
        history, node = resample(view, undealt, int(self._generator.integers(2**63)))
        state = CrazyEightsState(_game_of(view.rules, self._observation), undealt)
        state.follow(history)
        state.node = node
        return int(self._player_at(view).step(state))

    def __deepcopy__(self, _memo: object) -> "OpenSpielAgent":
        """OpenSpiel's own objects may be large, or in C++, so copies share them."""
        return OpenSpielAgent(self._players, int(self._generator.integers(2**63)), self.name, self._observation)

    def _probabilities(self, view: View) -> dict[int, float]:
        view = _from_the_dealers_left(view)
        state = CrazyEightsState(_game_of(view.rules, self._observation), Node.at(view, view.to_table()))
        return dict(self._player_at(view).action_probabilities(state))

    def _player_at(self, view: View) -> Any:
        if len(self._players) not in (1, view.rules.players):
            raise ValueError(f"{self.name} has {len(self._players)} players for a table of {view.rules.players}")
        return self._players[view.seat % len(self._players)]


def _may_be_made_for_one_player(bot: Any) -> bool:
    """A plain `Bot` from C++ does not tell, and can crash the process when it is asked out of its turn."""
    return type(bot) is pyspiel.Bot or hasattr(bot, "player_id")


@lru_cache(maxsize=64)
def _game_of(rules: Rules, observation: str) -> CrazyEightsGame:
    return CrazyEightsGame({"observation": observation}, rules)


def _from_the_dealers_left(view: View) -> View:
    """With the seats numbered from there. A position keeps its numbers."""
    if view.origin or view.dealer is None:
        return view
    players, first, log = view.rules.players, (view.dealer + 1) % view.rules.players, view.log
    log["seat"] = (log["seat"] + players - first) % players
    return replace(
        view,
        seat=(view.seat - first) % players,
        player=(view.player - first) % players,
        dealer=players - 1,
        hand_sizes=view.hand_sizes[first:] + view.hand_sizes[:first],
        scores=view.scores[first:] + view.scores[:first],
        _log=log.tobytes(),
    )
