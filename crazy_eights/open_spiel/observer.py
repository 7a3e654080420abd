"""What OpenSpiel shows a player: strings and tensors, with or without perfect recall."""

from functools import cache
from typing import Any

import numpy as np

from crazy_eights.envs.actions import ACTIONS, action_name
from crazy_eights.envs.layout import DEFAULT_LAYOUT
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.tokens import DEALT, DRAWN, MOVE, RESHUFFLE, STARTER
from crazy_eights.envs.views.information import codes, most_tokens
from crazy_eights.open_spiel.node import DEAL, Node

_KINDS = (RESHUFFLE, STARTER, DEALT, DRAWN)  # and then a move of each seat


class Observer:
    """The observation's bytes and, with perfect recall, a row for each token: its kind, and its card or action."""

    def __init__(self, rules: Rules, perfect_recall: bool) -> None:
        self._rows, self._perfect_recall = _token_rows(rules.players), perfect_recall
        history = (most_tokens(rules) * perfect_recall, self._rows.shape[1])
        self.tensor = np.zeros(rules.players + DEFAULT_LAYOUT.size + history[0] * history[1], np.float32)
        player, observation, tokens = np.split(self.tensor, [rules.players, rules.players + DEFAULT_LAYOUT.size])
        self.dict = {"player": player, "observation": observation}
        if perfect_recall:
            self.dict["history"] = tokens.reshape(history)

    def set_from(self, state: Any, player: int) -> None:
        self.tensor[:] = 0
        self.dict["player"][player] = 1
        if state.node.pending != DEAL:
            view = state.node.view(player)
            self.dict["observation"][:] = view.observe()[0]
            if self._perfect_recall:
                tokens = view.tokens()[-len(self.dict["history"]) :]
                self.dict["history"][: len(tokens)] = self._rows[tokens]

    def string_from(self, state: Any, player: int) -> str:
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
    starts = np.array([*_KINDS, *(MOVE + ACTIONS * seat for seat in range(players))])
    tokens = np.arange(RESHUFFLE, MOVE + ACTIONS * players)
    kinds = np.searchsorted(starts, tokens, "right") - 1
    rows = np.zeros((MOVE + ACTIONS * players, len(starts) + ACTIONS), np.float32)
    rows[tokens, kinds] = rows[tokens, len(starts) + tokens - starts[kinds]] = 1
    return rows
