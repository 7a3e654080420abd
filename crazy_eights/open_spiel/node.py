"""The engine with its chance made explicit: a card is chosen only when it leaves the stock.

A deal is each seat's cards in ascending order, from the dealer's left, and then those turned up. Dealing a hand as a
set keeps the game's tree small.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce
from math import comb, prod
from typing import Any

import numpy as np

from crazy_eights.agents.search.constraints import STOCK
from crazy_eights.agents.search.sampler import Sampler
from crazy_eights.envs.actions import DRAW, checked_action
from crazy_eights.envs.cards import MAX_CARDS
from crazy_eights.envs.engine.deal import deal, next_hand, returned_wilds_depth
from crazy_eights.envs.engine.native.bits import members_of
from crazy_eights.envs.engine.single import move_one
from crazy_eights.envs.engine.state import GAME_OVER, HAND_OVER, LOGGED_MOVE, TABLE
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.view_json import Origin
from crazy_eights.envs.views.view import View

UNCHOSEN = 255  # a card of the stock. Only those that went back in place of the starter have a known place.
DEAL = -1
MOST_TRIES = 20  # of a resampled history


@dataclass(frozen=True)
class Node:
    """It never changes, so OpenSpiel's many copies of a state can share it."""

    rules: Rules
    table_bytes: bytes
    log: bytes = b""
    draws: tuple[bytes | None, ...] = ()  # by seat
    pending: int | None = DEAL  # the action, or the deal, whose cards are being chosen
    wanted: int = 0
    chosen: tuple[int, ...] = ()
    earlier_hands: tuple[tuple[str, ...], ...] = ()  # how each seat saw them
    origin: Origin | None = None

    @classmethod
    def first(cls, rules: Rules, **fields: Any) -> "Node":
        """Seat 0 is on the dealer's left, unless the table's `fields` say otherwise."""
        tables = np.zeros(1, TABLE)
        for name, value in ({"dealer": rules.players - 1} | fields).items():
            tables[name].flat[: np.size(value)] = value
        return cls(rules, tables.tobytes())

    @classmethod
    def at(cls, view: View, tables: np.ndarray) -> "Node":
        """From a table that agrees with the view. It does not know when the other seats' cards came."""
        tables["stock"] = UNCHOSEN
        draws = [view.taken if seat == view.seat else None for seat in range(view.rules.players)]
        return cls(view.rules, tables.tobytes(), view.log.tobytes(), tuple(draws), pending=None, origin=view.origin)

    @cached_property
    def table(self) -> Any:
        return np.frombuffer(self.table_bytes, TABLE)[0]

    @property
    def is_over(self) -> bool:
        return self.pending is None and bool(self.table["phase"] == GAME_OVER)

    def legal_actions(self) -> list[int]:
        return members_of(int(self.table["legal"]))

    def view(self, seat: int) -> View:
        """As it was before any pending action. There is none during a deal."""
        log = np.frombuffer(self.log, LOGGED_MOVE)
        return View.of(self.table, self.rules, seat, log, None, self.draws[seat], self.origin)

    @cached_property
    def card_weights(self) -> dict[int, int]:
        """How likely each card is to be chosen next, in proportion."""
        if self.pending == DEAL:
            return deal_weights(self.rules, self.chosen)
        table, place = self.table, len(self.chosen)
        stock = table["stock"][: table["stock_size"]][::-1].tolist()
        if place < len(stock) and stock[place] != UNCHOSEN:
            return {stock[place]: 1}
        copies = variation_of(self.rules)["copies"][0] - table["hands"].sum(0)
        if place < len(stock):
            copies = copies - table["pile"]
            elsewhere = [*self.chosen, *(each for each in stock[place:] if each != UNCHOSEN)]
        else:
            elsewhere = [table["top"], *self.chosen]
        left = copies.astype(int) - np.bincount(np.array(elsewhere, int), minlength=len(copies))
        return {card: number for card, number in enumerate(left.tolist()) if number}

    def after(self, choice: int) -> "Node":
        """A card while one is pending, and else an action."""
        if self.pending is None:
            return self._after_action(checked_action(choice, int(self.table["legal"])))
        if choice not in self.card_weights:
            raise ValueError(f"chance cannot give card {choice} here")
        chosen = (*self.chosen, int(choice))
        if self.pending == DEAL and _is_dealt(self.rules, chosen):
            return self._dealt(_in_stock_order(self.rules, chosen))
        return self._moved(self.pending, chosen) if len(chosen) == self.wanted else replace(self, chosen=chosen)

    def __deepcopy__(self, _memo: object) -> "Node":
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("table", "card_weights")}

    def _tables(self) -> np.ndarray:
        return np.frombuffer(bytearray(self.table_bytes), TABLE)

    def _play(self, tables: np.ndarray, action: int) -> np.ndarray:
        log = np.frombuffer(bytearray(self.log + bytes(LOGGED_MOVE.itemsize)), LOGGED_MOVE)
        move_one(tables, variation_of(self.rules), action, log)
        return log

    def _after_action(self, action: int) -> "Node":
        """A trial with any cards shows how many the action takes."""
        if action >= DRAW:
            trial = self._tables()
            trial["stock"] = 0
            if wanted := int(self._play(trial, action)["taken"][-1]):
                return replace(self, pending=action, wanted=wanted)
        return self._moved(action, ())

    def _dealt(self, cards: list[int]) -> "Node":
        tables, size = self._tables(), len(self.rules.cards)
        tables["stock"][0, :size], tables["stock_size"] = [UNCHOSEN] * (size - len(cards)) + cards[::-1], size
        deal(tables[0], variation_of(self.rules)[0])
        return Node(
            self.rules, tables.tobytes(), b"", (b"",) * self.rules.players, None, earlier_hands=self.earlier_hands
        )

    def _moved(self, action: int, cards: tuple[int, ...]) -> "Node":
        tables, draws, size = self._tables(), list(self.draws), int(self.table["stock_size"])
        stock, before, after = tables["stock"][0], cards[:size], cards[size:]
        stock[size - len(before) : size] = before[::-1]
        if after:
            stock[size:], tables["is_stacked"] = UNCHOSEN, True
            stock[MAX_CARDS - len(after) :] = after[::-1]
        if (known := draws[self.table["turn"]]) is not None:
            draws[self.table["turn"]] = known + bytes(cards)
        log = self._play(tables, action).tobytes()
        node = Node(self.rules, tables.tobytes(), log, tuple(draws), None, 0, (), self.earlier_hands, self.origin)
        if node.table["phase"] != HAND_OVER:
            return node
        seen = tuple(node.view(seat).information_state() for seat in range(self.rules.players))
        next_hand(tables[0], variation_of(self.rules)[0])  # for its dealer; chance deals the cards again
        return Node(self.rules, tables.tobytes(), earlier_hands=(*self.earlier_hands, seen))


def _is_dealt(rules: Rules, cards: tuple[int, ...]) -> bool:
    return len(cards) > rules.players * rules.hand_size and not rules.cannot_start(cards[-1])


@lru_cache(maxsize=16_384)
def deal_weights(rules: Rules, cards: tuple[int, ...]) -> dict[int, int]:
    """In how many ways each card can come next. The result is shared: never change it."""
    if len(cards) >= rules.players * rules.hand_size:
        return Counter(rules.cards) - Counter(cards)
    done = len(cards) - len(cards) % rules.hand_size
    left, hand = Counter(rules.cards) - Counter(cards[:done]), cards[done:]
    weights, higher = {}, left.total()
    for card in sorted(left):
        higher -= left[card]
        if not hand or card >= hand[-1]:
            lower = [each for each in hand if each != card]
            room = rules.hand_size - len(lower)
            copies = range(len(hand) - len(lower) + 1, room + 1)
            weights[card] = sum(comb(left[card], each) * comb(higher, room - each) for each in copies)
            weights[card] *= prod(comb(left[each], lower.count(each)) for each in set(lower))
    return {card: weight for card, weight in weights.items() if weight}


def _in_stock_order(rules: Rules, cards: tuple[int, ...]) -> list[int]:
    """Top first, as the engine deals them: one to each seat in turn."""
    dealt, size = rules.players * rules.hand_size, rules.hand_size
    return [*(card for place in range(size) for card in cards[place:dealt:size]), *cards[dealt:]]


def resample(view: View, undealt: Node, seed: int) -> tuple[list[int], Node]:
    """A history of the present hand that the view's seat cannot tell from the true one, and the node that it leads to.

    It has the cards and actions since the node `undealt`, as likely as chance makes them. Only the view is used.
    With two decks and several reshuffles, copies of a card can come out in the wrong rounds. The history is then empty,
    as it is for a position.
    """
    sampler, generator = Sampler(view, seed, read_play=False), np.random.default_rng(seed)
    for _, history in zip(range(MOST_TRIES), _histories(view, sampler, generator), strict=False):
        try:
            node = reduce(Node.after, history, undealt)
        except ValueError:
            continue
        if node.view(view.seat) == view:
            return history, node
    return [], Node.at(view, next(sampler).to_table())


def _histories(view: View, sampler: Sampler, generator: np.random.Generator) -> Iterator[list[int]]:
    rules, chain = view.rules, sampler.chain
    dealt, most = rules.players * rules.hand_size, sum(map(rules.cannot_start, rules.cards))
    owners = chain.slots["owner"]
    if view.dealer is None or view.starter is None:
        return
    for _ in sampler:
        cards = chain.pieces["card"][chain.slots["piece"]]  # in the order in which they leave the stock
        cards[owners == STOCK] = generator.permutation(cards[owners == STOCK])
        if view.dealt:
            cards[owners == view.seat] = [*view.dealt, *view.draws]
        # A stock whose middle cards cannot start comes about in more ways: any number of them may have gone back.
        stock, returned = cards[dealt : len(rules.cards) - 1].tolist(), int(generator.integers(most + 1))
        turned_up = stock[returned_wilds_depth(len(stock) - returned) :][:returned] if returned <= len(stock) else []
        if len(turned_up) < returned or not all(map(rules.cannot_start, turned_up)):
            continue
        hands = np.roll(np.sort(cards[:dealt].reshape(rules.players, -1)), -view.dealer - 1, 0)
        history, coming = [*hands.ravel().tolist(), *turned_up, int(view.starter)], iter(cards[dealt:].tolist())
        for _, action, taken, _ in view.log.tolist():
            history += [action, *(next(coming) for _ in range(taken))]
        yield history
