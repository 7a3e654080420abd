"""What one seat may know: all that an agent is ever given."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from crazy_eights.common.formats import USUAL_VIEW_VERSION, VIEW_VERSION
from crazy_eights.envs.actions import CARDS, DRAW, NAMED_ACTIONS, PASS, Action, Card
from crazy_eights.envs.cards import CARD_KINDS, JOKER, SUIT_NAMES, SUITS
from crazy_eights.envs.engine.history_tokens import latest
from crazy_eights.envs.engine.legal import cards_to_draw, legal_actions
from crazy_eights.envs.engine.native.bits import members_of
from crazy_eights.envs.engine.single import rebuild_one
from crazy_eights.envs.engine.state import DECISIONS, LOGGED_MOVE, NO_CARD, TABLE, Table
from crazy_eights.envs.engine.tokens import MAX_HISTORY, UNKNOWN_CARD, USUAL_HISTORY, checked_length
from crazy_eights.envs.layout import DEFAULT_LAYOUT, Layout, layout_of, observe_table
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.view_json import Origin
from crazy_eights.envs.views.faults import Faults, Ignored
from crazy_eights.envs.views.information import (
    Event,
    Step,
    codes,
    dealt_cards,
    events_of,
    in_words,
    steps_of,
    tokens_of,
)
from crazy_eights.envs.views.prompt import prompt_of
from crazy_eights.envs.views.reading import Moves, read_view
from crazy_eights.envs.views.tables import before_the_deal, earlier_in_set, last_decision, table_at


def cards_of(copies: np.ndarray) -> list[Card]:
    """Copies by card, as a sorted list."""
    return [card for card, number in zip(CARDS, copies.tolist(), strict=True) for _ in range(number)]


@dataclass(frozen=True)
class View:
    """One seat's knowledge of a game. Get one from `Game.view`, `position` or `View.from_json`."""

    rules: Rules
    seat: int
    player: int  # the seat that decides
    decision: str  # turn, set, suit, call, catch, or over
    hand: tuple[Card, ...]
    drawn: Card | None  # the card that this seat has just drawn in its turn
    top: Card
    suit: int
    penalty: int  # cards pending
    direction: int  # 1 up the seats, -1 down
    earlier_in_set: tuple[Card, ...]  # this turn's cards under the top card. Their effects wait for the turn's end
    hand_sizes: tuple[int, ...]
    stock_size: int
    scores: tuple[int, ...]
    hand_number: int
    dealer: int | None  # a position may not know it
    starter: Card | None  # a position has none
    _legal: int = field(repr=False)
    _log: bytes = field(repr=False)
    _history: bytes = field(default=b"", repr=False, compare=False)  # the latest tokens, if they are at hand
    _draws: bytes | None = field(default=None, repr=False, compare=False)
    origin: Origin | None = field(default=None, repr=False)  # where the events start, if not at the deal
    _table: bytes = field(default=b"", repr=False)  # of a lenient reading, to which its log need not lead
    ignored: tuple[Ignored, ...] = field(default=(), repr=False, compare=False)  # of what `from_json` was given

    @classmethod
    def of(
        cls,
        table: Table,
        rules: Rules,
        seat: int,
        log: np.ndarray,
        tokens: np.ndarray | None = None,
        draws: bytes | None = None,
        origin: Origin | None = None,
    ) -> "View":
        """The view of `seat` at an engine table, given the hand's log, the table's tokens and the seat's draws."""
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
            earlier_in_set=tuple(CARDS[card] for card in earlier_in_set(table)) if rules.sets else (),
            hand_sizes=tuple(table["sizes"][: rules.players].tolist()),
            stock_size=int(table["stock_size"]),
            scores=tuple(table["scores"][: rules.players].tolist()),
            hand_number=int(table["hand_number"]),
            dealer=origin.dealer if origin else int(table["dealer"]),
            starter=None if origin else CARDS[table["starter"]],
            _legal=int(table["legal"]) if seat == table["player"] else 0,
            _log=log[: table["moves"]].tobytes(),
            _history=b"" if tokens is None else tokens[seat, -MAX_HISTORY:].tobytes(),
            _draws=draws,
            origin=origin,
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

    @property
    def partners(self) -> tuple[int, ...]:
        """The other seats of this seat's team. Without teams there are none."""
        team = range(self.seat % self.rules.sides, self.rules.players, self.rules.sides)
        return tuple(seat for seat in team if seat != self.seat)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """Everything public that has happened in this hand, or since its `origin`."""
        return tuple(events_of(self.log, self.origin.turn if self.origin else None))

    @property
    def log(self) -> np.ndarray:
        """The same as the engine's `LOGGED_MOVE` records."""
        return np.frombuffer(bytearray(self._log), LOGGED_MOVE)

    @property
    def is_lenient(self) -> bool:
        """Whether it was read with `strict=False`."""
        return bool(self._table)

    @property
    def move_count(self) -> int:
        """The actions of this hand so far, as far as they are known."""
        return int(self.to_table()["moves"][0]) if self.is_lenient else len(self._log) // LOGGED_MOVE.itemsize

    @cached_property
    def discards(self) -> tuple[Card, ...]:
        """The discard pile, top card included, sorted. In a position, those that are known."""
        return tuple(cards_of(self.to_table()["pile"][0]))

    @cached_property
    def unseen(self) -> tuple[Card, ...]:
        """The cards in the other hands and the stock, sorted. In a position, also the unknown discards."""
        table = self.to_table()[0]
        return tuple(cards_of(variation_of(self.rules)["copies"][0] - table["pile"] - table["hands"][self.seat]))

    def observe(self, observation: str | int | Layout = DEFAULT_LAYOUT) -> tuple[Any, np.ndarray]:
        """The observation, `"v0"`, `"v1"` or `"memory"`, and the mask that an environment would give this seat."""
        layout = layout_of(observation)
        layout.require_shown(self.rules)
        row, mask = self.raw_observation(layout)
        return layout.present(row), mask

    def raw_observation(self, layout: Layout) -> tuple[np.ndarray, np.ndarray]:
        """`observe` as a row, for a caller that has checked the layout."""
        row, mask = observe_table(self.to_table(), variation_of(self.rules), self.seat, layout)
        if layout.events:
            recent, place = self.tokens(sort_penalties=True), self.last_decision
            if place is not None:
                recent = recent[-len(tokens_of((), None, self.seat, self.rules.players, self.steps[place:])) :]
            row[-layout.events :] = ([0] * layout.events + recent)[-layout.events :]
        return row, mask

    @cached_property
    def last_decision(self) -> int | None:
        """The place among its `steps` of this seat's latest move that was not forced. In a lenient view, none is."""
        if self.is_lenient:
            return max((place for place, step in enumerate(self.steps) if step.mover == self.seat), default=None)
        return last_decision(self.first_table(), self.rules, self.log, self.seat, self.hand, self.steps)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Each move of this hand, with the cards that it brought this seat."""
        return tuple(steps_of(self.log, self.seat, self._draws, self.origin))

    @property
    def draws(self) -> tuple[Card | None, ...]:
        """The cards that this seat has taken since the deal, in order; None for any that its JSON left out."""
        return tuple(None if card == UNKNOWN_CARD else CARDS[card] for card in self.taken)

    @property
    def taken(self) -> bytes:
        """The same as the engine notes them."""
        return bytes(card for step in self.steps for card in step.cards)

    @cached_property
    def dealt(self) -> tuple[Card, ...] | None:
        """The cards that this seat was dealt, sorted; None unless all its `draws` are known."""
        cards = None if self.origin else dealt_cards(self.hand, self.seat, self.steps)
        return None if cards is None else tuple(CARDS[card] for card in cards)

    def information_state(self) -> str:
        """Under the same rules, equal for two views just when the seat has seen the same things in the same order."""
        parts = [f"seat {self.seat}", f"dealer {self.dealer}"]
        if self.rules.target or self.decision == "over":
            parts += [f"hand {self.hand_number}", f"scores {' '.join(map(str, self.scores))}"]
        own = f"dealt {codes(self.dealt)}" if self.dealt else f"holds {codes(self.hand)}, just drawn {self.drawn}"
        start = (
            f"from {self.origin.model_dump_json(exclude_defaults=True)}" if self.origin else f"starter {self.starter}"
        )
        return f"{', '.join([*parts, own, start])} | {in_words(self.steps)}".rstrip()

    def prompt(self, legal: bool = True, disguise: bool | int = False) -> str:
        """The rules, the hand so far and the position as plain text, with the `legal` moves or without.

        A `disguise` calls the suits colours and the ranks animals. Each number from 1 gives the powers to others.
        """
        return prompt_of(self, legal, disguise)

    def tokens(self, sort_penalties: bool = False) -> list[int]:
        """This seat's tokens for the whole hand. `history` has the cards of one penalty sorted."""
        steps = [step._replace(cards=sorted(step.cards)) for step in self.steps] if sort_penalties else self.steps
        dealt = self.dealt or [UNKNOWN_CARD] * self.rules.hand_size
        return tokens_of(dealt, self.starter, self.seat, self.rules.players, steps)

    def history(self, length: int = USUAL_HISTORY) -> np.ndarray:
        """This seat's latest tokens."""
        length = checked_length(length)
        if self._history:
            return latest(np.frombuffer(self._history, np.int16), length).copy()
        return latest(np.array([0] * length + self.tokens(sort_penalties=True), np.int16), length).copy()

    def to_table(self) -> np.ndarray:
        """A new array of one engine table with this view. The unseen cards lie in deck order, not as dealt."""
        if self.is_lenient:
            return np.frombuffer(bytearray(self._table), TABLE)
        tables = self.first_table()
        hand = np.bincount(np.frombuffer(bytes(self.hand), np.uint8), minlength=CARD_KINDS)
        drawn = NO_CARD if self.drawn is None else int(self.drawn)
        rebuild_one(tables, variation_of(self.rules), self.log, hand, (int(self.seat), int(self.hand_number), drawn))
        tables["scores"][0, : self.rules.players] = self.scores
        return tables

    def with_scores(self, scores: Sequence[int], hand_number: int) -> "View":
        """The same hand, at another stage of the game."""
        view = replace(self, scores=tuple(scores), hand_number=hand_number)
        if not self.is_lenient:
            return view
        tables = self.to_table()
        tables["scores"][0, : len(scores)], tables["hand_number"] = scores, hand_number
        return replace(view, _table=tables.tobytes())

    def table_to_play_on(self) -> np.ndarray:
        """`to_table`, with only the moves of the log. It refuses a site's own moves that the engine cannot make."""
        tables = self.to_table()
        if self.is_lenient:
            table, rules = tables[0], variation_of(self.rules)[0]
            in_a_turn = table["held"][self.seat] | (cards_to_draw(table, rules) > 0) << DRAW | 1 << PASS
            possible = legal_actions(table, rules) | in_a_turn * (self.decision == "turn")
            for action in members_of(self._legal & ~int(possible)):
                raise ValueError(f"legal: {NAMED_ACTIONS[action].name} cannot be played out from this position")
            table["moves"] = len(self.log)
        return tables

    def first_table(self) -> np.ndarray:
        """A new array of one table from which the engine can retrace the log."""
        if self.origin:
            return self.table_to_play_on() if self.is_lenient else table_at(self.origin, self.rules)
        return before_the_deal(self.dealer or 0, self.starter or 0)

    def to_json(self) -> str:
        """The JSON that `from_json` reads, and that `view_schema` describes."""
        has_a_set = self.earlier_in_set or (self.origin and self.origin.earlier_in_set)
        data: dict[str, Any] = {
            "version": VIEW_VERSION if has_a_set else USUAL_VIEW_VERSION,
            "rules": self.rules.to_dict(),
            "seat": self.seat,
            "decision": self.decision,
            "hand": [*map(_code, self.hand)],
            "drawn": _code(self.drawn),
            "draws": [*map(_code, self.draws)],
            "top": self.top.name,
            "suit": SUITS[self.suit],
            **({"penalty": self.penalty} if self.penalty else {}),
            **({"direction": self.direction} if self.direction < 0 else {}),
            **({"earlier_in_set": [*map(_code, self.earlier_in_set)]} if self.earlier_in_set else {}),
            "hand_sizes": self.hand_sizes,
            "stock_size": self.stock_size,
            "scores": self.scores,
            "hand_number": self.hand_number,
            "dealer": self.dealer,
            "starter": _code(self.starter),
            "events": [event_json(event) for event in self.events],
        }
        if origin := self.origin:
            is_alone = not self.events and origin.player == self.seat
            facts = origin.model_dump(exclude=None if origin.earlier_in_set else {"earlier_in_set"})
            data |= {name: facts[name] for name in ("gone", "lacks", "silent")} if is_alone else {"origin": facts}
            for name in ("starter", *(("events", "draws") if is_alone else ())):
                del data[name]
            if is_alone and origin.drew:
                data |= {"version": VIEW_VERSION, "draws": origin.drew}
        return json.dumps(data)

    @classmethod
    def from_json(
        cls, text: str | bytes | dict[str, Any], *, legal: Moves | None = None, strict: bool = True
    ) -> "View":
        """Read a view, refusing one that no game could have produced.

        Unless `strict`, the view and its game's own `legal` moves are the authority, and events are only evidence.
        What could not be used is listed in `ignored`, with a warning.
        """
        table, rules, seat, log, draws, origin = read_view(text, legal, faults := Faults(strict))
        faults.warn()
        view = cls.of(table, rules, seat, log, None, draws, origin)
        return replace(view, _table=b"" if strict else table.tobytes(), ignored=tuple(faults.ignored))

    def __str__(self) -> str:
        pending = f", {self.penalty} to draw" if self.penalty else ""
        under = f" in a set after {codes(self.earlier_in_set)}" if self.earlier_in_set else ""
        return (
            f"seat {self.seat} holds {' '.join(map(str, self.hand)) or 'nothing'}; top {self.top}{under}, "
            f"{SUIT_NAMES[self.suit]} in play{pending}; hand sizes {list(self.hand_sizes)}, "
            f"stock {self.stock_size}; legal: {', '.join(self.legal_moves) or 'nothing'}"
        )


def _code(card: Card | None) -> str | None:
    return None if card is None else card.name


def event_json(event: Event) -> dict[str, Any]:
    parts = event._asdict() | {"card": _code(event.card), "suit": None if event.suit is None else SUITS[event.suit]}
    return {name: value for name, value in parts.items() if value is not None}
