"""Builds the engine's table for a view: where its events start, the events themselves, and then the seat's own cards.

Events are played as the rules allow them, or else the table is set up for each as a site played it.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Self

import numpy as np

from crazy_eights.envs.actions import DRAW, NAME_SUIT, PASS, action_name
from crazy_eights.envs.cards import CARD_KINDS, JOKER, MAX_CARDS, SUITS, card_code, parse_card, suit_of
from crazy_eights.envs.engine.history import note_named
from crazy_eights.envs.engine.legal import cards_to_draw
from crazy_eights.envs.engine.replay import lay_out, retrace
from crazy_eights.envs.engine.single import move_one
from crazy_eights.envs.engine.state import (
    COULD_SUIT,
    DECISIONS,
    LIKELY_SUIT,
    LOGGED_MOVE,
    NO_CARD,
    SUIT,
    TABLE,
    TURN,
    WANTED,
    Table,
)
from crazy_eights.envs.engine.stock import reshuffle, take_penalty
from crazy_eights.envs.fields import require
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.view_json import Origin
from crazy_eights.envs.views.information import Event


def before_the_deal(dealer: int, starter: int) -> np.ndarray:
    """A new array of one table, which the engine deals when it retraces a log."""
    tables = np.frombuffer(bytearray(TABLE.itemsize), TABLE)  # quicker than `zeros`
    tables["dealer"], tables["starter"] = dealer, starter
    return tables


def table_at(origin: Origin, rules: Rules) -> np.ndarray:
    """A new array of one table, whose hands have their sizes and no cards. Without a size, the stock has the rest."""
    return np.frombuffer(bytearray(_table_bytes(origin, rules)), TABLE)


def note_lacks(table: Table, lacks: Sequence[Sequence[str]]) -> None:
    for seat, suits in enumerate(lacks):
        for suit in map(SUITS.index, suits):
            table["history"][seat, [COULD_SUIT + suit, LIKELY_SUIT + suit]] = 0


def take_up_hand(table: Table, rules: Rules, seat: int, hand: Iterable[str], drawn: str | None) -> None:
    """The other hands and the stock get the unseen cards, and the table its legal actions."""
    table["drawn"] = NO_CARD if drawn is None else parse_card(drawn)
    lay_out(table, variation_of(rules)[0], seat, copies_of(hand))


def copies_of(codes: Iterable[str]) -> np.ndarray:
    return np.bincount(np.fromiter(map(parse_card, codes), int), minlength=CARD_KINDS)


@lru_cache(maxsize=256)
def _table_bytes(origin: Origin, rules: Rules) -> bytes:
    table, sizes, top = np.zeros(1, TABLE)[0], origin.hand_sizes, parse_card(origin.top)
    rest = len(rules.cards) - sum(sizes) - len(origin.gone) - 1
    table["sizes"][: rules.players] = sizes
    table["history"][: rules.players, :WANTED] = np.array(sizes)[:, None]
    note_lacks(table, origin.lacks)
    table["pile"], table["pile_size"] = copies_of([origin.top, *origin.gone]), 1 + len(origin.gone)
    table["stock_size"] = rest if origin.stock_size is None else origin.stock_size
    table["face_down"] = rest - table["stock_size"]
    table["top"], table["suit"] = top, SUITS.index(origin.suit) if origin.suit else suit_of(top) % len(SUITS)
    table["phase"], table["draws"] = DECISIONS.index(origin.decision), origin.drew
    for name in ("penalty", "direction", "player", "turn"):
        table[name] = getattr(origin, name)
    table["dealer"] = (origin.player - 1) % rules.players if origin.dealer is None else origin.dealer
    table["starter"] = table["drawn"] = NO_CARD
    return table.tobytes()


IMPLIED = ("penalty", "reshuffle")  # events that are no moves


class Replay:
    """A table that follows events. Its hands have the right sizes, but what is in them means nothing."""

    def __init__(self, rules: Rules, tables: np.ndarray, knows_stock: bool = True, knows_suit: bool = True) -> None:
        self.rules, self.table = rules, tables[0]
        self.knows_stock = knows_stock  # its size, and what each reshuffle put into it
        self.knows_suit = knows_suit  # without which a move shows nothing of the seat's suits
        self.events: list[Event] = []  # those that it made way for, with their numbers of cards
        self.took_penalty = False  # in the latest draw
        self._tables, self._variations, self._log = tables, variation_of(rules), np.zeros(1, LOGGED_MOVE)
        self._actor: int | None = None  # who moved in the latest turn
        self._exempt: set[int] = set()  # the seats that cannot owe the pending penalty

    def follow_rules(self, events: list[Event]) -> np.ndarray:
        """Returns the log, or raises at an event that the rules do not allow. Penalties and reshuffles just happen."""
        table, moves = self.table, [(place, each) for place, each in enumerate(events) if each.type not in IMPLIED]
        log = np.array([(event.seat, event.action, 0, False) for _, event in moves], LOGGED_MOVE)
        possible = retrace(table, self._variations[0], log)
        for (place, event), taken in zip(moves[:possible], log["taken"].tolist(), strict=False):
            require(event.cards in (None, taken), f"events.{place}.cards", f"should be {taken}")
        if possible < len(moves):
            (place, event), action = moves[possible], log["action"][possible]
            what, decision = action_name(action) if action < DRAW else "here", DECISIONS[table["phase"]]
            raise ValueError(
                f"events.{place}: seat {event.seat} cannot {event.type.replace('suit', 'name')} {what}; "
                f"{card_code(table['top'])} is on top and seat {table['player']} has the decision '{decision}'"
            )
        return log

    def follow_site(self, events: list[Event], has_turn: bool, eager: bool = False) -> Self:
        """Makes way for each event. Unless the seat that asks `has_turn`, the last card has not had its effect yet.

        An `eager` site reshuffles as soon as the stock is empty.
        """
        waiting = None if has_turn else next((event for event in reversed(events) if event.type == "play"), None)
        for event, after in zip(events, [*events[1:], None], strict=False):
            if event.type == "reshuffle":
                self._hear_of_reshuffle(eager, (after and after.cards) or 0)
            elif not self._answer(event):
                event = self._make_way(event, event is waiting)
            if eager and event.cards and self.knows_stock and self.table["stock_size"] == 0 and self._has_cards(1):
                reshuffle(self.table, self._variations[0])
            self.events.append(event)
        self._finish_play()
        self.table["moves"] = sum(event.type not in IMPLIED for event in events)
        return self

    def owed_by(self, seat: int) -> int:
        return 0 if seat in self._exempt else int(self.table["penalty"])

    def turn_to(self, seat: int) -> None:
        """The order of the seats shows a reverse that no event did, such as a starter's."""
        table, actor, players = self.table, self._actor, self.rules.players
        if actor is not None and actor != seat:
            step, table["draws"] = int(table["turn"] - actor or table["direction"]), 0
            if (actor + step) % players != seat == (actor - step) % players and variation_of(self.rules)["reverses"][0]:
                table["direction"] *= -1
        table["player"] = table["turn"] = self._actor = seat

    def _answer(self, event: Event) -> bool:
        """Whether it answers what the engine asks after a play, such as a call. A pass counts whoever makes it."""
        table = self.table
        if table["phase"] == TURN or (action := event.action or 0) <= JOKER or not table["legal"] >> action & 1:
            return False
        if action != PASS and event.seat != table["player"]:
            return False
        # With nothing to draw, the engine forgives the penalty for not calling. The events say what it was.
        sizes, table["stock_size"], table["pile_size"] = (table["stock_size"], table["pile_size"]), 0, 1
        self._move(action)
        table["stock_size"], table["pile_size"] = sizes
        self.knows_suit |= event.type == "suit"
        return True

    def _make_way(self, event: Event, is_waiting: bool) -> Event:
        table, seat = self.table, event.seat or 0
        if event.type == "penalty":
            return event._replace(cards=self._take(seat, 1 if event.cards is None else event.cards))
        self._finish_play()
        if event.suit is not None:
            table["player"], table["suit"], self.knows_suit = seat, event.suit, True
            note_named(table)
        elif event.type in ("play", "draw", "pass"):
            self.turn_to(seat)
        if event.card is not None:
            self._play(seat, event.card, is_waiting)
        elif event.type == "draw":
            return event._replace(cards=self._draw(seat, event.cards))
        elif event.type == "pass":
            self._pass()
        return event

    def _finish_play(self) -> None:
        """Gives the top card its effect, where the events skip what comes before that or go on after a last card."""
        table = self.table
        if table["phase"] != TURN:
            table["phase"] = SUIT
            self._move(NAME_SUIT + int(table["suit"]), shows_cards=False)

    def _play(self, seat: int, card: int, is_waiting: bool) -> None:
        table, effect = self.table, self.rules.effect(card)
        table["penalty"] = self.owed_by(seat) if effect.stacks or effect.cancels else 0
        table["draws"] += not self.knows_suit  # a card that is played after a draw shows no preference
        table["sizes"][seat] = max(table["sizes"][seat], 1)
        if is_waiting:
            self._variations = _without_effects(self.rules)
        self._move(card)
        self._exempt, self.knows_suit = set() if is_waiting else {seat}, not self.rules.is_wild(card)
        self.knows_stock &= table["pile_size"] <= MAX_CARDS  # or a reshuffle would not fit into the stock

    def _draw(self, seat: int, cards: int | None) -> int:
        table = self.table
        table["penalty"] = owed = self.owed_by(seat)
        cards = min(owed or 1, MAX_CARDS) if cards is None else cards
        # Several cards at once may be a penalty that the rules do not know of, or a part of one that they do.
        is_usual = cards == (owed or 1) and bool(owed or self.knows_suit)
        self._take(seat, cards, as_a_draw=is_usual)
        if not is_usual:
            table["passes"], table["penalty"], table["draws"] = 0, max(owed - cards, 0), table["draws"] + (not owed)
        table["draws"] = min(table["draws"], MAX_CARDS)
        self._exempt, self.took_penalty = set(range(self.rules.players)) - {seat}, owed > 0
        return cards

    def _pass(self) -> None:
        table = self.table
        if table["draws"] and (table["stock_size"] or self.rules.reshuffle):
            table["draws"] = self._variations["max_draws"][0]  # it keeps a card, as at the limit of draws
        self._move(PASS, shows_cards=self.knows_suit)
        table["passes"], table["phase"] = min(table["passes"], self.rules.players - 1), TURN  # the hand is not blocked

    def _take(self, seat: int, cards: int, as_a_draw: bool = False) -> int:
        table = self.table
        self.knows_stock = self.knows_stock and self._has_cards(cards)
        if not self.knows_stock:
            table["stock_size"] = max(table["stock_size"], cards)
        if as_a_draw:
            self._move(DRAW)
        else:
            take_penalty(table, self._variations[0], seat, cards)
        table["sizes"][seat] = min(table["sizes"][seat], MAX_CARDS)
        return cards

    def _has_cards(self, cards: int) -> bool:
        return cards <= self.table["stock_size"] or cards <= cards_to_draw(self.table, self._variations[0])

    def _hear_of_reshuffle(self, eager: bool, wanted: int) -> None:
        stock = self.table["stock_size"]
        if self.knows_stock and stock == 0:
            reshuffle(self.table, self._variations[0])
        elif not (self.knows_stock and self.rules.reshuffle and (eager or stock < wanted)):  # or it comes by itself
            self.knows_stock, self.table["pile_size"] = False, 1

    def _move(self, action: int, shows_cards: bool = True) -> None:
        history = None if shows_cards else self.table["history"].copy()
        self.table["moves"] = 0  # a site may know no limit of moves
        move_one(self._tables, self._variations, int(action), self._log)
        if history is not None:
            self.table["history"] = history


@lru_cache(maxsize=64)
def _without_effects(rules: Rules) -> np.ndarray:
    return variation_of(Rules.load(rules, effects=None))
