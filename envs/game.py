"""One game, played action by action."""

import copy
import operator
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any, SupportsIndex, cast

import numpy as np

from crazy_eights.common.seeds import checked_seed
from crazy_eights.envs.actions import IllegalAction, action_name, checked_action
from crazy_eights.envs.cards import card_code, parse_card
from crazy_eights.envs.engine.deal import next_hand
from crazy_eights.envs.engine.history_tokens import blank_drawn_cards, blank_tokens, cards_taken, latest, tokenize_hand
from crazy_eights.envs.engine.native.addresses import entry_point
from crazy_eights.envs.engine.native.bits import members_of
from crazy_eights.envs.engine.single import deal_one, move_one_and_note_all, prepare_one, tokenize_one_deal
from crazy_eights.envs.engine.state import DECISIONS, GAME_OVER, HAND_OVER, LOGGED_MOVE, TABLE
from crazy_eights.envs.engine.tokens import MAX_HISTORY, USUAL_HISTORY, checked_length
from crazy_eights.envs.fields import CardsLike, checked_seat, find_card_and_suit, split_cards
from crazy_eights.envs.hand_result import FinishedHand, HandResult
from crazy_eights.envs.layout import DEFAULT_LAYOUT, Layout, layout_of, observe_table
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.view_json import Origin
from crazy_eights.envs.views.information import Event, events_of, steps_of
from crazy_eights.envs.views.position import full_position
from crazy_eights.envs.views.view import View, cards_of

PHASE, LEGAL = (TABLE.fields[name][1] // 8 for name in ("phase", "legal"))  # type: ignore[index]


def _number(field: str, meaning: str) -> int:
    """A property that reads the engine's table as 64-bit words, which is far quicker than by numpy's fields."""
    place = TABLE.fields[field][1] // 8  # type: ignore[index]
    return cast(int, property(lambda game: game._words[place], doc=meaning))


class Game:
    """A game with all its cards open to the caller. Give agents a `view`, never the game.

    `stock` scripts the first deal: its cards, top first, lie on the rest of the shuffled deck.
    """

    player = _number("player", "The seat that decides.")
    top = _number("top", "The top card of the discard pile.")
    suit = _number("suit", "The suit in play.")
    penalty = _number("penalty", "The cards that are pending.")
    direction = _number("direction", "1 up the seats, or -1 down.")
    dealer = _number("dealer", "The seat that dealt this hand.")
    seed = _number("seed", "The seed of all deals and reshuffles.")
    hand_number = _number("hand_number", "The number of this hand, from 0.")
    finished_hand: FinishedHand | None = None  # the latest, for environments

    def __init__(
        self,
        rules: RulesLike = "classic",
        seed: SupportsIndex | None = None,
        *,
        dealer: int | None = None,
        stock: CardsLike | None = None,
    ) -> None:
        self.rules = Rules.load(rules)
        self._attach(np.zeros(1, TABLE), np.zeros(self.rules.max_moves, LOGGED_MOVE))
        prepare_one(self._tables, self._variations, checked_seed(seed))
        if dealer is not None:
            self._table["dealer"] = checked_seat(dealer, self.rules.players, "dealer")
        if stock is not None:
            self._lay_on_top(stock)
        self.first_dealer = self.dealer
        self.first_stock = self.stock  # the whole deck before the first deal, top first
        self.actions: list[int] = []  # every action so far, over all hands
        self.origin: Origin | None = None  # of a hand that was taken up after its deal
        deal_one(self._tables, self._variations, self._tokens)

    @classmethod
    def from_position(
        cls,
        rules: RulesLike,
        hands: Sequence[CardsLike],
        top: int | str,
        seed: SupportsIndex | None = None,
        **facts: Any,
    ) -> "Game":
        """Carry on from every seat's cards, with seat 0 to act. Such a game has no record.

        `stock` lists cards, top first, to lie on the others, which the seed shuffles. The rest is as in `position`.
        """
        rules, tables, origin = full_position(rules, hands, top, checked_seed(seed), **facts)
        game = cls.from_table(rules, tables, np.empty(0, LOGGED_MOVE))
        game.origin = origin
        return game

    @classmethod
    def from_table(cls, rules: Rules, tables: np.ndarray, log: np.ndarray, view: View | None = None) -> "Game":
        """Carry on from an array of one engine table and its hand's log.

        Such a game has no record, and only the seat of `view` knows when its cards came.
        """
        game = cls.__new__(cls)
        game.rules, game.actions, game.origin = rules, [], view.origin if view else None
        game._attach(tables.copy(), np.zeros(rules.max_moves, LOGGED_MOVE))
        game._log[: len(log)] = log
        game.first_dealer, game.first_stock = game.dealer, []
        for seat in range(rules.players):
            game._note_taken(seat, view.taken if view and seat == view.seat else None)
        played, knowing = game._log[: game._table["moves"]], 1 << int(view.seat) if view else 0
        tokenize_hand(game._table, game._variation, played, game._drawn_cards, knowing, game._tokens)
        return game

    def apply(self, action: SupportsIndex | str) -> None:
        """Play an action, by number or by name, or a wild card with its suit, as in `8S hearts`.

        When a hand ends and the game does not, the next is dealt.
        """
        if isinstance(action, str) and (actions := find_card_and_suit(action)):
            self._apply_card_and_suit(*actions)
            return
        number = checked_action(action, self._words[LEGAL])
        self.actions.append(number)
        if self._move(number) >= HAND_OVER:
            self._close_hand()

    def legal_actions(self) -> list[int]:
        return members_of(self._words[LEGAL])

    def hand(self, seat: int) -> list[int]:
        return list(map(int, cards_of(self._table["hands"][self._checked_seat(seat)])))

    def view(self, seat: int | None = None) -> View:
        """What `seat` may know; by default the seat to act."""
        seat = self._checked_seat(seat)
        return View.of(self._table, self.rules, seat, self._log, self._tokens, self._cards_taken(seat), self.origin)

    def observe(
        self, seat: int | None = None, observation: str | int | Layout = DEFAULT_LAYOUT
    ) -> tuple[Any, np.ndarray]:
        """A new observation of that layout, and a mask, for `seat`; by default the seat to act."""
        seat, layout = self._checked_seat(seat), layout_of(observation)
        layout.require_shown(self.rules)
        row, mask = self.raw_observation(seat, layout)
        return layout.present(row), mask

    def raw_observation(self, seat: int, layout: Layout) -> tuple[np.ndarray, np.ndarray]:
        """`observe` as a row, for an environment that has checked both."""
        row, mask = observe_table(self._tables, self._variations, seat, layout)
        if layout.events:
            layout.add_events(row, self._tokens[seat])
        return row, mask

    def history(self, seat: int | None = None, length: int = USUAL_HISTORY) -> np.ndarray:
        """The latest tokens of `seat`; by default the seat to act."""
        return latest(self._tokens[self._checked_seat(seat)], checked_length(length)).copy()

    def clone(self) -> "Game":
        """An independent copy, with the same cards to come."""
        return copy.copy(self)

    def to_table(self) -> np.ndarray:
        """A copy of the engine's state, as an array of one `TABLE` record."""
        return np.frombuffer(bytearray(self._words), TABLE)  # numpy would copy it field by field

    @cached_property
    def last_hand(self) -> HandResult | None:
        """The result of the latest finished hand."""
        return self.finished_hand.result if self.finished_hand else None

    @property
    def done(self) -> bool:
        return self._words[PHASE] == GAME_OVER

    @property
    def decision(self) -> str:
        """turn, set, suit, call, catch, or over."""
        return DECISIONS[self._table["phase"]]

    @property
    def stock(self) -> list[int]:
        """Top first."""
        return self._table["stock"][: self._table["stock_size"]][::-1].tolist()

    @property
    def discards(self) -> list[int]:
        """The discard pile, top card included, sorted."""
        if not self._table["face_down"]:
            return list(map(int, cards_of(self._table["pile"])))
        elsewhere = [*self.stock, *(card for seat in range(self.rules.players) for card in self.hand(seat))]
        return sorted((Counter(self.rules.cards) - Counter(elsewhere)).elements())

    @property
    def events(self) -> list[Event]:
        """The public events of this hand."""
        return events_of(self._log[: self._table["moves"]], self.origin.turn if self.origin else None)

    @property
    def scores(self) -> list[int]:
        return self._table["scores"][: self.rules.players].tolist()

    @property
    def winners(self) -> list[int]:
        """Empty until the game is done."""
        return members_of(int(self._table["winners"]))

    @property
    def cut_short(self) -> bool:
        """Whether any hand has reached `max_moves`."""
        return bool(self._table["cut_short"])

    def __repr__(self) -> str:
        state = f"won by {self.winners}" if self.done else f"seat {self.player} to act"
        return f"<Game of {self.rules.name}, hand {self.hand_number}, {state}>"

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        played = self._log[: self._table["moves"]]
        arrays = {"arrays": (self._tables.tobytes(), played.tobytes()), "_tokens": self._tokens.copy()}
        taken = [*map(self._cards_taken, range(self.rules.players))]
        state.pop("finished_hand", None)
        return state | {"actions": self.actions.copy(), "taken": taken, "last_hand": self.last_hand} | arrays

    def __setstate__(self, state: dict[str, Any]) -> None:
        table, played = state.pop("arrays")
        self.rules = state["rules"]
        log = bytearray(played).ljust(self.rules.max_moves * LOGGED_MOVE.itemsize, b"\0")
        self._attach(np.frombuffer(bytearray(table), TABLE), np.frombuffer(log, LOGGED_MOVE))
        for seat, cards in enumerate(state.pop("taken")):
            self._note_taken(seat, cards)
        self._tokens[:] = state.pop("_tokens", 0)
        vars(self).update(state)

    def _attach(self, tables: np.ndarray, log: np.ndarray) -> None:
        self._tables, self._table, self._log = tables, tables[0], log
        self._tokens = blank_tokens(1, self.rules.players, MAX_HISTORY)[0]
        self._drawn_cards = blank_drawn_cards(1, self.rules.players, self.rules.max_moves)[0]
        self._variations = variation_of(self.rules)
        self._variation, self._words = self._variations[0], tables.view(np.int64).data
        arrays = tables, self._variations, log, self._tokens, self._drawn_cards
        self._move = partial(entry_point(move_one_and_note_all, *arrays, 0), *arrays)

    def _cards_taken(self, seat: int) -> bytes:
        return cards_taken(self._table, self._drawn_cards, seat)

    def _note_taken(self, seat: int, cards: bytes | None) -> None:
        """None stands for unknown ones."""
        if cards is None:
            steps = steps_of(self._log[: self._table["moves"]], seat, None, self.origin)
            cards = bytes(card for step in steps for card in step.cards)
        self._drawn_cards[seat, : 1 + len(cards)] = [len(cards), *cards]

    def _checked_seat(self, seat: int | None) -> int:
        return self.player if seat is None else checked_seat(seat, self.rules.players)

    def _apply_card_and_suit(self, card: int, naming: int) -> None:
        trial = self.clone()  # so that an illegal move changes nothing
        trial.apply(card)
        if naming not in trial.legal_actions():
            raise IllegalAction(f"{action_name(naming)} cannot be named straight after {card_code(card)} here")
        self.apply(card)
        self.apply(naming)

    def _lay_on_top(self, stock: CardsLike) -> None:
        scripted = [parse_card(card) if isinstance(card, str) else operator.index(card) for card in split_cards(stock)]
        for card in Counter(scripted) - Counter(self.rules.cards):
            raise ValueError(f"stock has more of {card_code(card)} than the deck does")
        rest = self.stock
        for card in scripted:
            rest.remove(card)
        self._table["stock"][: len(self.rules.cards)] = (scripted + rest)[::-1]

    def _close_hand(self) -> None:
        played, last_to_play = self._log[: self._table["moves"]].copy(), self.origin.turn if self.origin else None
        self.finished_hand = FinishedHand(self.to_table(), self._variations, played, last_to_play)
        vars(self).pop("last_hand", None)
        if not self.done:
            next_hand(self._table, self._variation)
            self.origin = None
            tokenize_one_deal(self._tables, self._variations, self._tokens)
