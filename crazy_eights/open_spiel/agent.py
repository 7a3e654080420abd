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
from crazy_eights.open_spiel.game import CrazyEightsGame, CrazyEightsState
from crazy_eights.open_spiel.node import Node, resample


class OpenSpielAgent:
    """An OpenSpiel policy or bot as an agent. A list has one for each of OpenSpiel's players, of whom 0 leads.

    It is shown a state that agrees with the view and never the true one, so even a bot that looks sees no hidden card.
    """

    def __init__(self, player: Any, seed: int | None = None, name: str | None = None) -> None:
        self._players: Sequence[Any] = list(player) if isinstance(player, list | tuple) else [player]
        are_policies = {hasattr(each, "action_probabilities") for each in self._players}
        if are_policies == {True}:
            self.probabilities = self._probabilities
        elif not self._players or not all(hasattr(each, "step") for each in self._players):
            raise ValueError("expected OpenSpiel policies, with action_probabilities, or else bots, with step")
        elif len(self._players) == 1 and _may_be_made_for_one_player(self._players[0]):
            raise ValueError("this bot may be made for one player, so give a list with a bot for each player")
        self.name = name or type(self._players[0]).__name__
        games = [getattr(each, "game", None) for each in self._players]
        self.trained_on = [game.rules for game in games if isinstance(game, CrazyEightsGame)]
        self.seed(seed)

    def seed(self, seed: int | None) -> None:
        self._generator = np.random.default_rng(checked_seed(seed))

    def act(self, view: View) -> int:
        require_turn(view)
        if hasattr(self, "probabilities"):
            return int(self._generator.choice(ACTIONS, p=stated_chances(self, view)))
        view = _from_the_leader(view)
        undealt = Node.first(view.rules, scores=view.scores, hand_number=view.hand_number)
        history, node = resample(view, undealt, int(self._generator.integers(2**63)))
        state = CrazyEightsState(_game_of(view.rules), undealt)
        state.follow(history)
        state.node = node
        return int(self._player_at(view).step(state))

    def __deepcopy__(self, _memo: object) -> "OpenSpielAgent":
        """OpenSpiel's own objects may be large, or in C++, so copies share them."""
        return OpenSpielAgent(self._players, int(self._generator.integers(2**63)), self.name)

    def _probabilities(self, view: View) -> dict[int, float]:
        view = _from_the_leader(view)
        state = CrazyEightsState(_game_of(view.rules), Node.at(view, view.to_table()))
        return dict(self._player_at(view).action_probabilities(state))

    def _player_at(self, view: View) -> Any:
        if len(self._players) not in (1, view.rules.players):
            raise ValueError(f"{self.name} has {len(self._players)} players for a table of {view.rules.players}")
        return self._players[view.seat % len(self._players)]


def _may_be_made_for_one_player(bot: Any) -> bool:
    """A plain `Bot` from C++ does not tell, and can crash the process when it is asked out of its turn."""
    return type(bot) is pyspiel.Bot or hasattr(bot, "player_id")


@lru_cache(maxsize=64)
def _game_of(rules: Rules) -> CrazyEightsGame:
    return CrazyEightsGame(rules=rules)


def _from_the_leader(view: View) -> View:
    """With the seats numbered from the one that led. A position keeps its numbers."""
    if view.origin or view.dealer is None:
        return view
    players, leader, log = view.rules.players, (view.dealer + 1) % view.rules.players, view.log
    log["seat"] = (log["seat"] + players - leader) % players
    return replace(
        view,
        seat=(view.seat - leader) % players,
        player=(view.player - leader) % players,
        dealer=players - 1,
        hand_sizes=view.hand_sizes[leader:] + view.hand_sizes[:leader],
        scores=view.scores[leader:] + view.scores[:leader],
        _log=log.tobytes(),
    )
