"""What one seat may know: all that an agent is ever given."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from crazy_eights.common.formats import VIEW_VERSION
from crazy_eights.envs.cards import CARD_KINDS, JOKER, SUIT_NAMES, SUITS
from crazy_eights.envs.engine.native.bits import members_of
from crazy_eights.envs.engine.observe import blank_observations
from crazy_eights.envs.engine.recall import blank_recalls, latest
from crazy_eights.envs.engine.single import observe_one, rebuild_one, recall_one_log
from crazy_eights.envs.engine.state import DECISIONS, LOGGED_MOVE, NO_CARD, TABLE, Table
from crazy_eights.envs.events import Event, events_of
from crazy_eights.envs.layout import MAX_HISTORY
from crazy_eights.envs.named import CARDS, NAMED_ACTIONS, Action, Card
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.tokens import USUAL_HISTORY, checked_length
from crazy_eights.envs.variation import variation_of
from crazy_eights.envs.view_json import event_json, read_table


def cards_of(copies: np.ndarray) -> list[Card]:
    """Copies by card, as a sorted list."""
    return [card for card, number in zip(CARDS, copies.tolist(), strict=True) for _ in range(number)]


@dataclass(frozen=True)
class View:
    """One seat's knowledge of a game. Get one from `Game.view` or `View.from_json`."""

    rules: Rules
    seat: int
    player: int  # the seat that decides
    decision: str  # turn, suit, call, catch, or over
    hand: tuple[Card, ...]
    drawn: Card | None  # the card that this seat has just drawn in its turn
    top: Card
    suit: int
    penalty: int  # cards pending
    direction: int  # 1 up the seats, -1 down
    hand_sizes: tuple[int, ...]
    stock_size: int
    scores: tuple[int, ...]
    hand_number: int
    dealer: int
    starter: Card
    _legal: int = field(repr=False)
    _log: bytes = field(repr=False)
    _history: bytes = field(default=b"", repr=False, compare=False)  # empty if it is not known when the cards came

    @classmethod
    def of(cls, table: Table, rules: Rules, seat: int, log: np.ndarray, recall: np.ndarray | None = None) -> "View":
        """The view of `seat` at an engine table, given the hand's log and the table's recall."""
        drawn = table["drawn"] if seat == table["turn"] else NO_CARD
        return cls(
            rules=rules,
            seat=seat,
            player=int(table["player"]),
            decision=DECISIONS[table["phase"]],
            hand=tuple(cards_of(table["hands"][seat])),
            drawn=None if drawn == NO_CARD else CARDS[drawn],
            top=CARDS[table["top"]],
            suit=int(table["suit"]),
            penalty=int(table["penalty"]),
            direction=int(table["direction"]),
            hand_sizes=tuple(table["sizes"][: rules.players].tolist()),
            stock_size=int(table["stock_size"]),
            scores=tuple(table["scores"][: rules.players].tolist()),
            hand_number=int(table["hand_number"]),
            dealer=int(table["dealer"]),
            starter=CARDS[table["starter"]],
            _legal=int(table["legal"]) if seat == table["player"] else 0,
            _log=log[: table["moves"]].tobytes(),
            _history=b"" if recall is None else recall[seat, -MAX_HISTORY:].tobytes(),
        )

    def legal_actions(self) -> list[Action]:
        """Empty unless this seat is to act."""
        return [NAMED_ACTIONS[action] for action in members_of(self._legal)]

    @property
    def legal_moves(self) -> list[str]:
        """The legal actions by name, such as `["8H", "draw"]`. An agent may answer with either form."""
        return [action.name for action in self.legal_actions()]

    @property
    def playable(self) -> list[Card]:
        return [CARDS[action] for action in members_of(self._legal) if action <= JOKER]

    @property
    def next_seat(self) -> int:
        return (self.seat + self.direction) % self.rules.players

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """Everything public that has happened in this hand."""
        return tuple(events_of(self.log))

    @property
    def log(self) -> np.ndarray:
        """The same as the engine's `LOGGED_MOVE` records."""
        return np.frombuffer(bytearray(self._log), LOGGED_MOVE)

    @cached_property
    def discards(self) -> tuple[Card, ...]:
        """The discard pile, top card included, sorted."""
        return tuple(cards_of(self.to_table()["pile"][0]))

    @cached_property
    def unseen(self) -> tuple[Card, ...]:
        """The cards in the other hands and the stock, sorted."""
        table = self.to_table()[0]
        return tuple(cards_of(variation_of(self.rules)["copies"][0] - table["pile"] - table["hands"][self.seat]))

    def observe(self) -> tuple[np.ndarray, np.ndarray]:
        """The observation and the mask that an environment would give this seat."""
        observation, mask = blank_observations()
        observe_one(self.to_table(), variation_of(self.rules), self.seat, observation, mask)
        return observation, mask

    def history(self, length: int = USUAL_HISTORY) -> np.ndarray:
        """This seat's latest tokens. In a view that was read from JSON, its dealt and drawn cards are unknown ones."""
        if self._history:
            return latest(np.frombuffer(self._history, np.int16), checked_length(length)).copy()
        recall = blank_recalls(1, self.rules.players, MAX_HISTORY)[0]
        recall_one_log(self.to_table(), variation_of(self.rules), self.log, recall)
        return latest(recall[self.seat], checked_length(length)).copy()

    def to_table(self) -> np.ndarray:
        """A new array of one engine table with this view. The unseen cards lie in deck order, not as dealt."""
        tables = np.zeros(1, TABLE)
        hand = np.bincount(np.frombuffer(bytes(self.hand), np.uint8), minlength=CARD_KINDS)
        drawn = NO_CARD if self.drawn is None else int(self.drawn)
        facts = int(self.seat), int(self.dealer), int(self.starter), int(self.hand_number), drawn
        rebuild_one(tables, variation_of(self.rules), self.log, hand, facts)
        tables["scores"][0, : self.rules.players] = self.scores
        return tables

    def to_json(self) -> str:
        return write_view(self)

    @classmethod
    def from_json(cls, text: str | bytes | dict[str, Any]) -> "View":
        """Read a view, refusing one that no game could have produced."""
        return cls.of(*read_table(text))

    def __str__(self) -> str:
        pending = f", {self.penalty} to draw" if self.penalty else ""
        return (
            f"seat {self.seat} holds {' '.join(map(str, self.hand)) or 'nothing'}; top {self.top}, "
            f"{SUIT_NAMES[self.suit]} in play{pending}; hand sizes {list(self.hand_sizes)}, "
            f"stock {self.stock_size}; legal: {', '.join(self.legal_moves) or 'nothing'}"
        )


def write_view(view: View) -> str:
    """The JSON that `view_json` describes and reads."""
    data = {
        "version": VIEW_VERSION,
        "rules": view.rules.to_dict(),
        "seat": view.seat,
        "decision": view.decision,
        "hand": [card.name for card in view.hand],
        "drawn": None if view.drawn is None else view.drawn.name,
        "top": view.top.name,
        "suit": SUITS[view.suit],
        "hand_sizes": view.hand_sizes,
        "stock_size": view.stock_size,
        "scores": view.scores,
        "hand_number": view.hand_number,
        "dealer": view.dealer,
        "starter": view.starter.name,
        "events": [event_json(event) for event in view.events],
    }
    return json.dumps(data)
