"""Exact play where both hands are known: two players, no reshuffle and an empty stock."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from crazy_eights.agents.search.alpha_beta import ACTIONS_A_CARD, BOUNDS, FRAME, UNSOLVED, WON, Walk, bound
from crazy_eights.agents.search.core import Move
from crazy_eights.common.seeds import game_seeds
from crazy_eights.envs.actions import ACTIONS, CALL, DRAW
from crazy_eights.envs.cards import CARD_KINDS, rank_of
from crazy_eights.envs.engine.native.bits import members_of
from crazy_eights.envs.engine.single import move_one
from crazy_eights.envs.engine.state import CALLING, HAND_OVER, LOGGED_MOVE, SUIT, TABLE, TURN
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View

ANALYSIS_NODES = 3_000_000  # for all the moves of a position
LARGEST_TABLE = 1 << 21  # of transpositions
MOST_CARDS = 40  # in the two hands, beyond which only a quick try is worth making


class OverBudget(Exception):
    """The solver has used up its nodes."""


class Line(NamedTuple):
    value: int
    actions: list[int]  # but calls, catches and the ends of sets
    end: np.ndarray  # an array of one table


def is_endgame(view: View) -> bool:
    """Whether the seat knows the other hand, and no card can be drawn."""
    is_spent = view.rules.players == 2 and not view.rules.reshuffle and not view.stock_size
    return is_spent and len(view.unseen) == view.hand_sizes[1 - view.seat]


class Solver:
    """For an endgame and all that can follow it, within so many `nodes` in all. Tables are arrays of one.

    A value is for the view's seat: `WON`, 0 or `-WON` if the game ends, and otherwise the lead in the hand's points.
    """

    def __init__(self, view: View, nodes: int) -> None:
        self.root, self._sign = view.table_to_play_on(), 1 - 2 * view.seat
        nodes = nodes if sum(view.hand_sizes) <= MOST_CARDS else nodes // 100 + 1
        depth = ACTIONS_A_CARD * (sum(view.hand_sizes) + 1)
        bounds = np.zeros(min(1 << nodes.bit_length() - 1, LARGEST_TABLE), BOUNDS)
        stacks = np.empty(depth, TABLE), np.empty(depth, FRAME)
        self._walk = Walk(*stacks, bounds, _card_keys(view.rules), variation_of(view.rules), np.array([nodes]))
        self._log = np.zeros(len(view.log) + depth, LOGGED_MOVE)

    def value(self, tables: np.ndarray) -> int:
        """By MTD(f). It first asks who wins, which is all there is to know in a game of one hand."""
        lower, upper, guess = -WON, WON, 1
        while lower < upper:
            threshold = max(guess, lower + 1)
            guess = self._bound(tables, threshold)
            lower, upper = (guess, upper) if guess >= threshold else (lower, guess)
        return self._sign * lower

    def keeps(self, tables: np.ndarray, action: int, value: int) -> bool:
        """Whether the player's action keeps the `value` that these tables have."""
        first_seats, player = self._sign * value, int(tables["player"][0])
        if first_seats == (WON if player else -WON):
            return True
        found = self._bound(self.after(tables, [action]), first_seats + player)
        return found <= first_seats if player else found >= first_seats

    def best_action(self, tables: np.ndarray) -> int:
        """One that keeps the value. The proof of that value has usually left one in the transposition table."""
        value, actions = self.value(tables), members_of(int(tables["legal"][0]))[::-1]
        left, self._walk.nodes[0] = self._walk.nodes[0], 0
        known = next((action for action in actions if self._is_known_to_keep(tables, action, value)), None)
        self._walk.nodes[0] = left
        return next(action for action in actions if self.keeps(tables, action, value)) if known is None else known

    def line(self, move: Move) -> Line:
        """Best play after a move at the root."""
        tables, actions = self.after(self.root, move.actions), list[int]()
        while move.naming and (phase := tables["phase"][0]) in (CALLING, SUIT):
            tables = self.after(tables, [CALL if phase == CALLING else move.naming])
        value = self.value(tables)
        while tables["phase"][0] < HAND_OVER:
            action = self.best_action(tables)
            actions += [action] * bool(action < DRAW or tables["phase"][0] == TURN)
            tables = self.after(tables, [action])
        return Line(value, actions, tables)

    def after(self, tables: np.ndarray, actions: Iterable[int]) -> np.ndarray:
        tables = tables.copy()
        for action in actions:
            move_one(tables, self._walk.variations, action, self._log)
        return tables

    def _is_known_to_keep(self, tables: np.ndarray, action: int, value: int) -> bool:
        with suppress(OverBudget):
            return self.keeps(tables, action, value)
        return False

    def _bound(self, tables: np.ndarray, threshold: int) -> int:
        self._walk.tables[:1] = tables
        if (found := bound(self._walk, threshold)) == UNSOLVED:
            raise OverBudget
        return found


@lru_cache(maxsize=16)
def _card_keys(rules: Rules) -> np.ndarray:
    """Zobrist's, by seat and action. A wild card's suit makes no difference."""
    kinds = [
        (rank_of(card), rules.effect(card), rules.points(card)) if rules.is_wild(card) else card
        for card in range(CARD_KINDS)
    ]
    keys = np.zeros((2, ACTIONS), np.uint64)
    keys[:, :CARD_KINDS] = game_seeds(0, 2 * CARD_KINDS).reshape(2, -1)[:, [*map(kinds.index, kinds)]]
    return keys
