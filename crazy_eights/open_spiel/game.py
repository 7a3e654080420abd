"""The game, its states and what a player observes of them, as OpenSpiel takes them."""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any
from urllib.parse import quote, unquote

import numpy as np
import pyspiel

from crazy_eights.envs.actions import ACTIONS, action_name
from crazy_eights.envs.cards import CARD_KINDS, MAX_PLAYERS, card_code
from crazy_eights.envs.engine.scoring import WIN, add_rewards
from crazy_eights.envs.engine.tokens import DEALT, DRAWN, MOVE, RESHUFFLE, STARTER
from crazy_eights.envs.layout import LAYOUTS, Layout, layout_of
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.sources import is_path
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.information import codes, most_tokens
from crazy_eights.envs.views.view import cards_of
from crazy_eights.open_spiel.node import DEAL, Node, resample

AUTO = "auto"  # the oldest observation that shows the rules
PARAMETERS = {"rules": "classic", "players": 0, "observation": AUTO}  # 0 leaves the table's size to the rules
ENCODED = quote("{")  # how a parameter that spells out its rules begins
LONGEST_GAME = 2**29  # a game to a target has no bound, and OpenSpiel doubles this in 32 bits

GAME_TYPE = pyspiel.GameType(
    short_name="python_crazy_eights",
    long_name="Python Crazy Eights",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=PARAMETERS,
)
TOKEN_KINDS = (RESHUFFLE, STARTER, DEALT, DRAWN)  # and then a move of each seat


class CrazyEightsGame(pyspiel.Game):
    """The game for OpenSpiel. Player 0 is on the dealer's left, and returns are the `win` reward.

    `rules` can replace the parameters `rules` and `players`.
    """

    def __init__(self, params: Mapping[str, Any] | None = None, rules: Rules | None = None) -> None:
        given = PARAMETERS | dict(params or {})
        source, size = str(given["rules"]), {"players": given["players"]} if given["players"] else {}
        self.rules = rules or Rules.load(json.loads(unquote(source)) if source.startswith(ENCODED) else source, **size)
        if rules or any(map(is_path, source.split("+"))):
            given["rules"] = _as_parameter(self.rules)
        if str(given["observation"]).strip().lower() == AUTO:
            del given["observation"]  # from the game's name
        showing = next(layout for layout in LAYOUTS.values() if layout.shows(self.rules))
        self.layout, self._first = layout_of(given.get("observation", showing)), Node.first(self.rules)
        self.layout.require_shown(self.rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=ACTIONS,
            max_chance_outcomes=CARD_KINDS,
            num_players=self.rules.players,
            min_utility=-1 / (self.rules.sides - 1),
            max_utility=1.0,
            utility_sum=0.0,
            # OpenSpiel takes this as the limit on chance events too.
            max_game_length=LONGEST_GAME if self.rules.target else self.rules.max_moves + len(self.rules.cards),
        )
        super().__init__(GAME_TYPE, info, given)

    def __reduce__(self) -> tuple[Any, ...]:
        """OpenSpiel's own would restore only its part in C++."""
        return type(self), (self.get_parameters(),)

    def new_initial_state(self) -> "CrazyEightsState":
        return CrazyEightsState(self, self._first)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer | None":
        """Only of what one player knows. OpenSpiel takes None for a kind that is not supported."""
        if params:
            raise ValueError("an observer of this game takes no parameters")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return None
        return Observer(self.rules, self.layout, kind.perfect_recall)


def _as_parameter(rules: Rules) -> str:
    """OpenSpiel restores a state from its game's name, which is split at `,` and `=`, and may outlive a rules file."""
    return quote(json.dumps(rules.to_dict(), separators=(",", ":")), safe="") if " " in rules.name else rules.name


class CrazyEightsState(pyspiel.State):
    def __init__(self, game: CrazyEightsGame, node: Node) -> None:
        super().__init__(game)
        self.node = self.undealt = node
        self.hand_begins = 0  # in the history

    def current_player(self) -> int:
        if self.node.pending is not None:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.node.is_over else int(self.node.table["player"])

    def is_terminal(self) -> bool:
        return self.node.is_over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        weights = self.node.card_weights
        total = sum(weights.values())
        return [(card, weight / total) for card, weight in sorted(weights.items())]

    def returns(self) -> list[float]:
        rewards = np.zeros(self.node.rules.players)
        if self.node.is_over:
            add_rewards(self.node.table.copy(), variation_of(self.node.rules)[0], WIN, rewards)
        return rewards.tolist()

    def resample_from_infostate(self, player_id: int, rng: Callable[[], float]) -> "CrazyEightsState":
        """Earlier hands stay as they were, since they have no bearing on this one."""
        if self.node.pending is not None or self.node.is_over:
            raise ValueError("only a state at which a player decides can be resampled")
        history, node = resample(self.node.view(player_id), self.undealt, int(rng() * 2**53))
        state = self.get_game().new_initial_state()
        state.follow([*self.history()[: self.hand_begins], *history])
        state.node, state.undealt = node, self.undealt
        return state

    def follow(self, history: Iterable[int]) -> None:
        for action in history:
            self.apply_action(action)

    def __deepcopy__(self, _memo: object) -> "CrazyEightsState":
        """OpenSpiel's own would load the game again by its name."""
        return self.clone()

    def __str__(self) -> str:
        node = self.node
        if node.pending == DEAL:
            return f"hand {node.table['hand_number']}, dealing {codes(node.chosen)}"
        hands = [f"seat {seat}: {codes(cards_of(node.table['hands'][seat]))}" for seat in range(node.rules.players)]
        pending = [] if node.pending is None else [f"{action_name(node.pending)}, taking {codes(node.chosen)}"]
        return "\n".join([*hands, node.view(0).information_state(), *pending])

    def _legal_actions(self, _player: int) -> list[int]:
        return self.node.legal_actions()

    def _apply_action(self, action: int) -> None:
        self.node = self.node.after(action)
        if self.node.pending == DEAL and not self.node.chosen:
            self.undealt, self.hand_begins = self.node, len(self.history()) + 1

    def _action_to_string(self, player: int, action: int) -> str:
        return f"card {card_code(action)}" if player == pyspiel.PlayerId.CHANCE else action_name(action)


class Observer:
    """The observation and, with perfect recall, a row for each token: its kind, and its card or action."""

    def __init__(self, rules: Rules, layout: Layout, perfect_recall: bool) -> None:
        self._rows, self._layout, self._perfect_recall = _token_rows(rules.players), layout, perfect_recall
        shapes = {"player": (rules.players,)} | {name: part.shape for name, part in self._parts(layout.high).items()}
        if perfect_recall:
            shapes["history"] = most_tokens(rules), self._rows.shape[1]
        ends = np.cumsum([math.prod(shape) for shape in shapes.values()])
        self.tensor = np.zeros(ends[-1], np.float32)
        pieces = zip(shapes.items(), np.split(self.tensor, ends[:-1]), strict=True)
        self.dict = {name: piece.reshape(shape) for (name, shape), piece in pieces}

    def _parts(self, row: np.ndarray) -> Mapping[str, np.ndarray]:
        presented = self._layout.present(row)
        return presented if isinstance(presented, Mapping) else {"observation": presented}

    def set_from(self, state: CrazyEightsState, player: int) -> None:
        self.tensor[:] = 0
        self.dict["player"][player] = 1
        if state.node.pending != DEAL:
            view = state.node.view(player)
            row, _ = view.raw_observation(self._layout)
            for name, part in self._parts(row).items():
                self.dict[name][:] = part
            if self._perfect_recall:
                tokens = view.tokens()[-len(self.dict["history"]) :]
                self.dict["history"][: len(tokens)] = self._rows[tokens]

    def string_from(self, state: CrazyEightsState, player: int) -> str:
        node = state.node
        if not self._perfect_recall:
            return _under_way(node, player) if node.pending == DEAL else str(node.view(player))
        seen = [hand[player] for hand in node.earlier_hands]
        seen += [node.view(player).information_state()] if node.pending != DEAL else []
        return "\n".join(seen if node.pending is None else [*seen, _under_way(node, player)])


def _under_way(node: Node, seat: int) -> str:
    """What the seat has seen of a deal or a draw that chance has not finished."""
    if node.pending == DEAL:
        place = (seat - int(node.table["dealer"]) - 1) % node.rules.players * node.rules.hand_size
        return f"seat {seat} is being dealt {codes(node.chosen[place : place + node.rules.hand_size])}"
    own = codes(node.chosen) if seat == node.table["turn"] else ""
    return f"{node.table['player']}:{action_name(node.pending or 0)} {own}"


@cache
def _token_rows(players: int) -> np.ndarray:
    starts = np.array([*TOKEN_KINDS, *(MOVE + ACTIONS * seat for seat in range(players))])
    tokens = np.arange(RESHUFFLE, MOVE + ACTIONS * players)
    kinds = np.searchsorted(starts, tokens, "right") - 1
    rows = np.zeros((MOVE + ACTIONS * players, len(starts) + ACTIONS), np.float32)
    rows[tokens, kinds] = rows[tokens, len(starts) + tokens - starts[kinds]] = 1
    return rows
