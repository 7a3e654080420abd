"""A view as JSON that a website can write by hand."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from crazy_eights.common.files import parse_json
from crazy_eights.common.formats import VIEW_VERSION, check_version
from crazy_eights.common.limits import MAX_EVENTS, MAX_SCORE
from crazy_eights.common.spelling import Options
from crazy_eights.envs.actions import DRAW, NAME_SUIT, parse_action
from crazy_eights.envs.cards import CARD_KINDS, SUITS, card_code, parse_card, parse_suit
from crazy_eights.envs.engine.retrace import lay_out, retrace
from crazy_eights.envs.engine.state import DECISIONS, LOGGED_MOVE, NO_CARD, TABLE, TURN, Table
from crazy_eights.envs.events import Event, EventType
from crazy_eights.envs.information import dealt_cards, steps_of
from crazy_eights.envs.layout import MAX_CARDS, MAX_PLAYERS
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.sources import is_path
from crazy_eights.envs.tokens import UNKNOWN_CARD
from crazy_eights.envs.variation import variation_of

CardCode = Annotated[str, AfterValidator(lambda text: card_code(parse_card(text))), Field(examples=["10H", "JK"])]
SuitCode = Annotated[str, AfterValidator(lambda text: SUITS[parse_suit(text)]), Field(examples=list(SUITS))]
Seat = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
Size = Annotated[int, Field(ge=0, le=MAX_CARDS)]


class EventJson(Options):
    """Something that everyone saw. `penalty` and `reshuffle` follow from the rest and may be left out."""

    seat: Seat | None = None
    type: EventType
    card: CardCode | None = Field(default=None, description="In a `play`.")
    suit: SuitCode | None = Field(default=None, description="In a `suit`.")
    cards: Size | None = Field(default=None, description="How many a `draw` or `penalty` took; optional.")

    @model_validator(mode="after")
    def _check_parts(self) -> "EventJson":
        needs = {"seat": self.type != "reshuffle", "card": self.type == "play", "suit": self.type == "suit"}
        for part, needed in needs.items():
            if needed and getattr(self, part) is None:
                raise ValueError(f"a {self.type} event needs a {part}")
        return self

    @property
    def action(self) -> int | None:
        if self.type == "play":
            return parse_card(str(self.card))
        if self.type == "suit":
            return NAME_SUIT + parse_suit(str(self.suit))
        return None if self.type in ("penalty", "reshuffle") else parse_action(self.type)


class ViewJson(Options):
    """What one seat may know of a game of Crazy Eights."""

    version: int = Field(ge=1, le=VIEW_VERSION)
    rules: dict[str, Any] | str = Field(description="The options that differ from classic, or preset names.")
    seat: Seat
    decision: Literal["turn", "suit", "call", "catch", "over"] = Field(description="What is being decided.")
    hand: list[CardCode] = Field(max_length=MAX_CARDS)
    drawn: CardCode | None = Field(default=None, description="The card that this seat just drew in its turn.")
    draws: list[CardCode | None] | None = Field(
        default=None, max_length=MAX_EVENTS, description="The cards that this seat has taken in this hand, in order."
    )
    top: CardCode
    suit: SuitCode | None = Field(description="The suit in play; ignored while a wild card waits for one.")
    hand_sizes: list[Size]
    stock_size: Size
    scores: list[Annotated[int, Field(ge=0, le=MAX_SCORE)]]
    hand_number: int = Field(default=0, ge=0, lt=2**63)
    dealer: Seat = Field(description="The next seat up played first.")
    starter: CardCode = Field(description="The card that started the discard pile.")
    events: list[EventJson] = Field(max_length=MAX_EVENTS, description="This hand's, oldest first.")


def view_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **ViewJson.model_json_schema()}


def event_json(event: Event) -> dict[str, Any]:
    card = None if event.card is None else event.card.name
    suit = None if event.suit is None else SUITS[event.suit]
    parts = event._asdict() | {"card": card, "suit": suit}
    return {name: value for name, value in parts.items() if value is not None}


def read_table(text: str | bytes | dict[str, Any]) -> tuple[Table, Rules, int, np.ndarray]:
    """An engine table that looks like the view from its seat, with the rules, the seat and the hand's log."""
    return read_position(text)[0]


def read_position(text: str | bytes | dict[str, Any]) -> tuple[tuple[Table, Rules, int, np.ndarray], bytes | None]:
    """The same, and the seat's draws if the view lists them."""
    data = text if isinstance(text, dict) else parse_json(text.decode() if isinstance(text, bytes) else text)
    if isinstance(data, dict) and "version" in data:
        check_version(data["version"], VIEW_VERSION, "view")
    given = ViewJson.parse(data)
    rules = _read_rules(given)
    table, log = _retrace_events(given, rules)
    _check_public_state(given, rules, table)
    _take_up_hand(given, rules, table)
    table["hand_number"] = given.hand_number
    table["scores"][: rules.players] = given.scores
    return (table, rules, given.seat, log), _read_draws(given, log)


def _require(holds: Any, field: str, problem: str) -> None:
    if not holds:
        raise ValueError(f"{field}: {problem}")


def _read_rules(given: ViewJson) -> Rules:
    _require(not (isinstance(given.rules, str) and is_path(given.rules)), "rules", "a view cannot name a file")
    try:
        rules = Rules.load(given.rules)
    except ValueError as error:
        raise ValueError(f"rules: {error}") from None
    for field in ("seat", "dealer"):
        _require(getattr(given, field) < rules.players, field, f"there are only {rules.players} players")
    _require(len(given.scores) == rules.players, "scores", f"needs one total for each of {rules.players} seats")
    return rules


def _retrace_events(given: ViewJson, rules: Rules) -> tuple[Table, np.ndarray]:
    starter = parse_card(given.starter)
    _require(starter in rules.cards and not rules.is_wild(starter), "starter", "must be a plain card of the deck")
    moves = [(place, event) for place, event in enumerate(given.events) if event.action is not None]
    log = np.array([(event.seat, event.action, 0, False) for _, event in moves], LOGGED_MOVE)
    table = np.zeros(1, TABLE)[0]
    table["dealer"], table["starter"] = given.dealer, starter
    possible = retrace(table, variation_of(rules)[0], log)
    for (place, event), (_, action, taken, _) in zip(moves[:possible], log.tolist(), strict=False):
        _require(action != DRAW or event.cards in (None, taken), f"events.{place}.cards", f"should be {taken}")
    if possible < len(moves):
        place, event = moves[possible]
        to_act = f"seat {table['player']} has the decision '{DECISIONS[table['phase']]}'"
        raise ValueError(
            f"events.{place}: seat {event.seat} cannot {event.type} {event.card or event.suit or 'here'}; "
            f"{card_code(table['top'])} is on top and {to_act}"
        )
    return table, log


def _check_public_state(given: ViewJson, rules: Rules, table: Table) -> None:
    expected = {
        "decision": DECISIONS[table["phase"]],
        "top": card_code(table["top"]),
        "hand_sizes": table["sizes"][: rules.players].tolist(),
        "stock_size": int(table["stock_size"]),
    }
    if table["phase"] == TURN or not rules.is_wild(table["top"]):
        expected["suit"] = SUITS[table["suit"]]
    for field, value in expected.items():
        _require(getattr(given, field) == value, field, f"the events lead to {value}, not {getattr(given, field)}")
    still_playing = rules.target and given.decision != "over"
    _require(not still_playing or max(given.scores) < (rules.target or 0), "scores", "the target is reached")


def _take_up_hand(given: ViewJson, rules: Rules, table: Table) -> None:
    size = given.hand_sizes[given.seat]
    _require(len(given.hand) == size, "hand", f"has {len(given.hand)} cards, but hand_sizes says {size}")
    variation = variation_of(rules)[0]
    hand = np.bincount(np.array([parse_card(code) for code in given.hand], int), minlength=CARD_KINDS)
    for card in np.flatnonzero(hand + table["pile"] > variation["copies"]).tolist():
        raise ValueError(f"hand: the deck has no {card_code(card)} left for it")
    if given.seat == table["turn"] and table["draws"]:
        _require(given.drawn in given.hand, "drawn", "must be the card in the hand that was just drawn")
    else:
        _require(given.drawn is None, "drawn", "must be null, as this seat is not in a turn with a draw")
    table["drawn"] = NO_CARD if given.drawn is None else parse_card(given.drawn)
    lay_out(table, variation, given.seat, hand)


def _read_draws(given: ViewJson, log: np.ndarray) -> bytes | None:
    if given.draws is None:
        return None
    taken = sum(len(step.cards) for step in steps_of(log, given.seat, None))
    _require(len(given.draws) == taken, "draws", f"lists {len(given.draws)} cards, but the seat has taken {taken}")
    _require(not given.drawn or given.draws[-1] in (given.drawn, None), "draws", f"should end with {given.drawn}")
    draws = bytes(UNKNOWN_CARD if code is None else parse_card(code) for code in given.draws)
    try:
        dealt_cards(map(parse_card, given.hand), given.seat, steps_of(log, given.seat, draws))
    except ValueError as error:
        raise ValueError(f"draws: {error}") from None
    return draws
