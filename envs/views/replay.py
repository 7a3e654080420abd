"""Plays a view's events through the engine: as the rules allow them, or making way for each as a site played it."""

from functools import lru_cache
from typing import Self

import numpy as np

from crazy_eights.envs.actions import DRAW, NAME_SUIT, PASS, action_name
from crazy_eights.envs.cards import JOKER, MAX_CARDS, card_code, rank_of
from crazy_eights.envs.engine.history import note_named
from crazy_eights.envs.engine.legal import cards_to_draw
from crazy_eights.envs.engine.replay import retrace
from crazy_eights.envs.engine.single import move_one, retrace_one_move
from crazy_eights.envs.engine.state import DECISIONS, LARGEST_SET, LOGGED_MOVE, SET, SUIT, TURN, Table
from crazy_eights.envs.engine.stock import reshuffle, take_penalty
from crazy_eights.envs.engine.turns import effect_of_turn
from crazy_eights.envs.fields import require
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.information import Event
from crazy_eights.envs.views.tables import earlier_in_set

IMPLIED = ("penalty", "reshuffle")  # events that are no moves


class Replay:
    """A table that follows events. Its hands have the right sizes, but what is in them means nothing."""

    def __init__(self, rules: Rules, tables: np.ndarray, knows_stock: bool = True, knows_suit: bool = True) -> None:
        self.rules, self.table = rules, tables[0]
        self.knows_stock = knows_stock  # its size, and what each reshuffle put into it
        self.knows_suit = knows_suit  # without which a move shows nothing of the seat's suits
        self.events: list[Event] = []  # those that it made way for, with their numbers of cards
        self.log = np.empty(0, LOGGED_MOVE)  # of the events that followed the rules
        self.took_penalty = False  # in the latest draw
        self.earlier_in_set: list[int] = []  # under the latest card
        self._tables, self._variations, self._scratch = tables, variation_of(rules), np.zeros(1, LOGGED_MOVE)
        self._actor: int | None = None  # who moved in the latest turn
        self._exempt: set[int] = set()  # the seats that cannot owe the pending penalty

    def deal(self) -> Self:
        """Under the table's dealer and starter, unless it is at a position."""
        retrace(self.table, self._variations[0], self._scratch[:0])
        return self

    def follow_rules(self, events: list[Event], decision: str) -> np.ndarray:
        """Returns the log, or raises at an event that the rules do not allow. Penalties and reshuffles just happen.

        So does the pass that ends a set, where the next event or the final `decision` needs it.
        """
        table, log = self.deal().table, np.zeros(2 * len(events) + 1, LOGGED_MOVE)
        passed: int | None = None  # the seat whose pass has just ended a set. It may have been meant for what follows

        def move(seat: int | None, action: int | None) -> bool:
            return seat is not None and retrace_one_move(self._tables, self._variations, seat, int(action or 0), log)

        def end_set() -> bool:
            return move(int(table["turn"]) if table["phase"] == SET else passed, PASS)

        for place, event in enumerate(events):
            if event.type in IMPLIED:
                continue
            seat, action = event.seat, event.action
            ends_set = action == PASS and table["phase"] == SET and seat == table["turn"]
            if not (move(seat, action) or (end_set() and move(seat, action))):
                raise ValueError(f"events.{place}: {_why_not(event, table)}")
            passed = seat if ends_set else None
            if event.cards is not None:
                taken = log["taken"][table["moves"] - 1]
                require(event.cards == taken, f"events.{place}.cards", f"should be {taken}")
        if DECISIONS[table["phase"]] != decision:
            end_set()
        self.earlier_in_set = earlier_in_set(table)
        self.log = log[: table["moves"]]
        return self.log

    def follow_site(self, events: list[Event], has_turn: bool, eager: bool = False) -> Self:
        """Makes way for each event. Unless the seat that asks `has_turn`, the last card has not had its effect yet.

        An `eager` site reshuffles as soon as the stock is empty.
        """
        waiting = None if has_turn else next((event for event in reversed(events) if event.type == "play"), None)
        for event, after in zip(events, [*events[1:], None], strict=False):
            if event.type == "reshuffle":
                self._hear_of_reshuffle(eager, (after and after.cards) or 0)
            elif self._continues_set(event):
                self.table["phase"] = SET
                self._play(event.seat or 0, event.card or 0, event is waiting)
            elif not self._answer(event):
                event = self._make_way(event, event is waiting)
            if eager and event.cards and self.knows_stock and self.table["stock_size"] == 0 and self._has_cards(1):
                reshuffle(self.table, self._variations[0])
            self.events.append(event)
        self._finish_play()
        self.table["moves"] = sum(event.type not in IMPLIED for event in events)
        return self

    def let_starter_act(self) -> Self:
        if self.rules.starter == "acts":
            self.table["phase"] = SUIT
            self._finish_play()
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

    def _continues_set(self, event: Event) -> bool:
        """The events decide, since the table's sizes may be only a guess."""
        if not (self.rules.sets and self.events) or event.card is None or self.rules.is_wild(event.card):
            return False
        last, has_room = self.events[-1], self.table["set_size"] < LARGEST_SET - 1
        return last[:2] == event[:2] and rank_of(last.card or 0) == rank_of(event.card) and has_room

    def _answer(self, event: Event) -> bool:
        """Whether it answers what the engine asks after a play, such as a call. A pass counts whoever makes it."""
        table = self.table
        if table["phase"] == SET and event[:2] != (table["turn"], "pass"):
            self._move(PASS)  # a site seldom logs the end of a set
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
        if event.type == "penalty" and not self._is_owed_and_keeps_turn(seat):
            return event._replace(cards=self._take(seat, 1 if event.cards is None else event.cards))
        self._finish_play()
        if event.type in ("play", "pass") and self.events and self.events[-1][:2] == (seat, "draw"):
            if event.type == "pass" and self.rules.drawn_card == "ends_turn" and not self.took_penalty:
                return event  # the draw has ended the turn
            if not self.rules.penalty_ends_turn:
                table["penalty"] = 0  # any rest of it was forgiven
        if event.suit is not None:
            table["player"], table["suit"], self.knows_suit = seat, event.suit, True
            note_named(table)
        elif event.type in ("play", "draw", "pass", "penalty"):
            self.turn_to(seat)
        if event.card is not None:
            self._play(seat, event.card, is_waiting)
        elif event.type in ("draw", "penalty"):
            return event._replace(cards=self._draw(seat, event.cards))
        elif event.type == "pass":
            self._pass()
        return event

    def _is_owed_and_keeps_turn(self, seat: int) -> bool:
        """Whether the seat's `penalty` event is the pending one, which it must not owe again as its turn goes on."""
        if self.rules.penalty_ends_turn or seat == self._actor:
            return False
        self._finish_play()
        return self.owed_by(seat) > 0

    def _finish_play(self) -> None:
        """Gives the top card its effect, where the events skip what comes before that or go on after a last card."""
        table = self.table
        if table["phase"] != TURN:
            table["phase"] = SUIT
            self._move(NAME_SUIT + int(table["suit"]), shows_cards=False)

    def _play(self, seat: int, card: int, is_waiting: bool) -> None:
        table, effect = self.table, self.rules.effect(card)
        if table["phase"] != SET:
            table["penalty"] = self.owed_by(seat) if effect.stacks or effect.cancels else 0
        table["draws"] += not self.knows_suit  # a card that is played after a draw shows no preference
        table["sizes"][seat] = max(table["sizes"][seat], 1)
        if is_waiting:
            self._variations = _without_effects(self.rules)
        self._move(card)
        self.earlier_in_set, self.knows_suit = earlier_in_set(table), not self.rules.is_wild(card)
        may_come_back = effect.again or self.earlier_in_set
        comes_back = may_come_back and effect_of_turn(table, self._variations[0])[1] == self.rules.players - 1
        self._exempt = set() if is_waiting or comes_back else {seat}
        self.knows_stock &= table["pile_size"] <= MAX_CARDS  # or a reshuffle would not fit into the stock

    def _draw(self, seat: int, cards: int | None) -> int:
        table = self.table
        table["penalty"] = owed = self.owed_by(seat)
        cards = min(owed or 1, MAX_CARDS) if cards is None else cards
        # Several cards at once may be a penalty that the rules do not know of, or a part of one that they do.
        is_usual = cards == (owed or 1) and bool(owed or self.knows_suit)
        earlier = table["draws"] * (not owed)
        table["draws"] -= earlier  # for the engine, which never meets a draw beyond the limit
        self._take(seat, cards, as_a_draw=is_usual)
        table["draws"] += earlier
        # Where a penalty keeps the turn, any more cards are ordinary draws.
        draws = max(cards - owed, 0) * (not self.rules.penalty_ends_turn) if owed else 1
        if not is_usual:
            table["passes"], table["penalty"], table["draws"] = 0, max(owed - cards, 0), table["draws"] + draws
        table["draws"] = 0 if self.rules.drawn_card == "ends_turn" else min(table["draws"], MAX_CARDS)
        self._exempt, self.took_penalty = set(range(self.rules.players)) - {seat}, not draws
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
        move_one(self._tables, self._variations, int(action), self._scratch)
        if history is not None:
            self.table["history"] = history


def _why_not(event: Event, table: Table) -> str:
    what = action_name(event.action or 0) if event.type in ("play", "suit") else "here"
    return (
        f"seat {event.seat} cannot {event.type.replace('suit', 'name')} {what}; {card_code(table['top'])} is on top "
        f"and seat {table['player']} has the decision '{DECISIONS[table['phase']]}'"
    )


@lru_cache(maxsize=64)
def _without_effects(rules: Rules) -> np.ndarray:
    return variation_of(Rules.load(rules, effects=None))
