"""A view as JSON that a website can write by hand."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import BeforeValidator, Field, field_validator, model_validator

from crazy_eights.common.files import parse_json
from crazy_eights.common.formats import VIEW_VERSION, check_version
from crazy_eights.common.limits import MAX_EVENTS, MAX_SCORE
from crazy_eights.common.parsing import Options, quote
from crazy_eights.envs.actions import DRAW, NAME_SUIT, parse_action
from crazy_eights.envs.cards import CARD_KINDS, MAX_CARDS, MAX_PLAYERS, SUITS, card_code, parse_card, parse_suit
from crazy_eights.envs.engine.replay import lay_out, retrace
from crazy_eights.envs.engine.state import ALL_CARDS, DECISIONS, LOGGED_MOVE, NO_CARD, TABLE, TURN, Table
from crazy_eights.envs.events import Event, EventType
from crazy_eights.envs.fields import CardCode, Seat, Size, SuitCode, read_cards, read_draws, read_numbers, require
from crazy_eights.envs.layout.tokens import UNKNOWN_CARD
from crazy_eights.envs.origin import Gone, Lacks, Origin, require_one_draw
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.envs.rules.sources import is_path, stated_options
from crazy_eights.envs.variation import variation_of
from crazy_eights.envs.views.information import dealt_cards, steps_of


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


WITH_EVENTS, WITH_A_DEAL = ("seat", "decision", "suit", "stock_size", "scores"), ("dealer", "starter")
WITHOUT_A_DEAL = ("gone", "lacks", "silent", "origin")


class ViewJson(Options):
    """What one seat may know of a game of Crazy Eights. Without `events` it is a position, and the seat is to act."""

    version: int = Field(ge=1, le=VIEW_VERSION)
    rules: dict[str, Any] | str = Field(description="The options that differ from classic, or preset names.")
    seat: Seat = 0
    decision: Literal["turn", "suit", "call", "catch", "over"] = Field("turn", description="What is being decided.")
    hand: Annotated[list[CardCode], BeforeValidator(read_cards)] = Field(max_length=MAX_CARDS)
    drawn: CardCode | None = Field(default=None, description="The card that this seat just drew in its turn.")
    draws: Annotated[list[CardCode | None] | Size | None, BeforeValidator(read_draws)] = Field(
        default=None,
        description="A list: the cards that this seat has taken in this hand, in order. A number: this turn's draws.",
    )
    top: CardCode
    suit: SuitCode | None = Field(None, description="The suit in play; ignored while a wild card waits for one.")
    penalty: int | None = Field(default=None, ge=0, description="Cards pending. It follows from the events.")
    direction: Literal[1, -1] | None = Field(None, description="-1 down the seats. It follows from the events.")
    hand_sizes: Annotated[list[Size], BeforeValidator(read_numbers)]
    stock_size: Size | None = None
    scores: list[Annotated[int, Field(ge=0, le=MAX_SCORE)]] | None = None
    hand_number: int = Field(default=0, ge=0, lt=2**63)
    dealer: Seat | None = Field(default=None, description="The next seat up played first.")
    starter: CardCode | None = Field(default=None, description="The card that started the discard pile.")
    events: list[EventJson] | None = Field(None, max_length=MAX_EVENTS, description="This hand's, oldest first.")
    gone: Gone = Field(default=(), description="In a position: discards under the top card that are known.")
    lacks: Lacks = Field(default=(), description="In a position: by seat, the suits of which it holds no plain card.")
    silent: Seat | None = Field(default=None, description="In a position during a catch: the seat that did not call.")
    origin: Origin | None = Field(default=None, description="The position that the events start from, if not the deal.")

    @field_validator("rules", mode="before")
    @classmethod
    def _check_rules(cls, rules: Any) -> Any:
        if not isinstance(rules, dict | str):
            raise ValueError(f"should be presets or options, not {quote(rules)}")
        return rules

    @model_validator(mode="after")
    def _check_parts(self) -> "ViewJson":
        if self.events is None:
            require("events" not in self.model_fields_set, "events", "should be a list; for a position, leave it out")
            require(self.origin is None, "origin", "needs the events since then")
            return self
        for field in (*WITH_EVENTS, *(() if self.origin else WITH_A_DEAL)):
            given = field in self.model_fields_set and (field == "suit" or getattr(self, field) is not None)
            require(given, field, "is missing; for a position alone, leave out events too")
        for field in ("gone", "lacks", "silent"):
            require(getattr(self, field) in ((), None), field, "goes only with a position, which has no events")
        return self


class Reading(NamedTuple):
    table: Table  # it looks like the view from the seat
    rules: Rules
    seat: int
    log: np.ndarray
    draws: bytes | None  # the seat's, if the view lists them
    origin: Origin | None


def view_schema(positions: bool = False) -> dict[str, Any]:
    """Of a view with the whole hand's events, as the browser's bot needs it; or else also of positions."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **ViewJson.model_json_schema()}
    if positions:
        with_events = {"required": [*WITH_EVENTS], "anyOf": [{"required": [*WITH_A_DEAL]}, {"required": ["origin"]}]}
        return schema | {"if": {"required": ["events"]}, "then": with_events}
    fields = {name: field for name, field in schema["properties"].items() if name not in WITHOUT_A_DEAL}
    for name in (*WITH_EVENTS, *WITH_A_DEAL, "events"):
        fields[name].pop("default")
        fields[name] |= fields[name].pop("anyOf", [{}])[0] if name != "suit" else {}  # which alone may be null
    required = [name for name in fields if name in (*schema["required"], *WITH_EVENTS, *WITH_A_DEAL, "events")]
    about = {"description": "What one seat may know of a game of Crazy Eights."}
    return (
        schema
        | about
        | {"properties": fields, "required": required, "$defs": {"EventJson": schema["$defs"]["EventJson"]}}
    )


def event_json(event: Event) -> dict[str, Any]:
    card = None if event.card is None else event.card.name
    suit = None if event.suit is None else SUITS[event.suit]
    parts = event._asdict() | {"card": card, "suit": suit}
    return {name: value for name, value in parts.items() if value is not None}


def view_data(text: str | bytes | dict[str, Any]) -> Any:
    return text if isinstance(text, dict) else parse_json(text.decode() if isinstance(text, bytes) else text)


def parse_view(text: str | bytes | dict[str, Any]) -> Reading:
    data = view_data(text)
    if isinstance(data, dict) and "version" in data:
        check_version(data["version"], VIEW_VERSION, "view")
    given = ViewJson.parse(data)
    rules = _read_rules(given)
    origin = _read_origin(given, rules)
    table, log = _retrace_events(given, rules, origin)
    if given.events is not None:
        _check_public_state(given, rules, table)
    _take_up_hand(given, rules, table)
    if origin and not len(log):
        _check_position(given, rules, origin)
    table["hand_number"], table["scores"][: rules.players] = given.hand_number, _read_scores(given, rules)
    return Reading(table, rules, given.seat, log, _read_draws(given, log), origin)


def require_a_table(players: int) -> None:
    require(2 <= players <= MAX_PLAYERS, "hand_sizes", f"needs one for each of 2 to {MAX_PLAYERS} players")


def for_a_table_of(players: int, rules: RulesLike) -> Rules:
    """Rules that do not say how many play take that from the hands."""
    require_a_table(players)
    if isinstance(rules, Rules) or "players" in stated_options(rules):
        return Rules.load(rules)
    return Rules.load(rules, players=players)


def rules_of_a_view(source: Any, load: Callable[[Any], Rules]) -> Rules:
    require(not (isinstance(source, str) and is_path(source)), "rules", "a view cannot name a file")
    try:
        return load(source)
    except ValueError as error:
        raise ValueError(f"rules: {error}") from None


def _read_rules(given: ViewJson) -> Rules:
    if given.events is None:
        require_a_table(len(given.hand_sizes))
    load = partial(for_a_table_of, len(given.hand_sizes)) if given.events is None else Rules.load
    rules = rules_of_a_view(given.rules, load)
    for field in ("seat", "dealer"):
        require((getattr(given, field) or 0) < rules.players, field, f"there are only {rules.players} players")
    return rules


def _read_scores(given: ViewJson, rules: Rules) -> list[int]:
    scores = [0] * rules.players if given.scores is None else given.scores
    require(len(scores) == rules.players, "scores", f"needs one total for each of {rules.players} seats")
    if rules.target and given.decision != "over":
        require(max(scores) < rules.target, "scores", "the target is reached")
    elif given.events is None:
        require(not any(scores), "scores", "count only in a game to a target, and these rules have none")
    return scores


def _read_origin(given: ViewJson, rules: Rules) -> Origin | None:
    if given.events is None:
        require(given.decision != "over", "decision", "a position needs a move to make")
        facts = {name: getattr(given, name, None) for name in Origin.option_names()}
        facts |= {"player": given.seat, "drew": _draws_in_turn(given, rules)}
        return Origin.parse({name: fact for name, fact in facts.items() if fact is not None}).settled(rules, given.hand)
    try:
        return given.origin and given.origin.settled(rules)
    except ValueError as error:
        raise ValueError(f"origin.{error}") from None


def _draws_in_turn(given: ViewJson, rules: Rules) -> int:
    if isinstance(given.draws, int):
        require(given.draws or not given.drawn, "draws", f"cannot be 0 when {given.drawn} has just been drawn")
        require(given.drawn or not given.draws, "drawn", "is needed with draws: give the card that was drawn last")
        return given.draws
    # `to_json` writes every field, and in version 2 it wrote a position only if the card was the turn's first draw.
    is_stored_first_draw = given.version == 2 and given.model_fields_set >= {"silent", "hand_number"}
    if given.drawn and not is_stored_first_draw:
        require_one_draw(rules, len(given.hand))
    return int(given.drawn is not None)


def _retrace_events(given: ViewJson, rules: Rules, origin: Origin | None) -> tuple[Table, np.ndarray]:
    table = (origin.table(rules) if origin else np.zeros(1, TABLE))[0]
    if not origin:
        table["dealer"], table["starter"] = given.dealer, (starter := parse_card(str(given.starter)))
        require(starter in rules.cards and not rules.is_wild(starter), "starter", "must be a plain card of the deck")
    moves = [(place, event) for place, event in enumerate(given.events or ()) if event.action is not None]
    log = np.array([(event.seat, event.action, 0, False) for _, event in moves], LOGGED_MOVE)
    possible = retrace(table, variation_of(rules)[0], log)
    for (place, event), (_, action, taken, _) in zip(moves[:possible], log.tolist(), strict=False):
        require(action != DRAW or event.cards in (None, taken), f"events.{place}.cards", f"should be {taken}")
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
    expected |= {field: int(table[field]) for field in ("penalty", "direction") if getattr(given, field) is not None}
    if isinstance(given.draws, int):
        expected["draws"] = int(table["draws"])
    for field, value in expected.items():
        require(getattr(given, field) == value, field, f"the events lead to {value}, not {getattr(given, field)}")


def _take_up_hand(given: ViewJson, rules: Rules, table: Table) -> None:
    size = given.hand_sizes[given.seat]
    require(len(given.hand) == size, "hand", f"has {len(given.hand)} cards, but hand_sizes says {size}")
    variation = variation_of(rules)[0]
    hand = np.bincount(np.array([parse_card(code) for code in given.hand], int), minlength=CARD_KINDS)
    for card in np.flatnonzero(hand + table["pile"] > variation["copies"]).tolist():
        cause = " left for it: it is also in the hand, on top or gone" if variation["copies"][card] else ""
        raise ValueError(f"hand: the deck has no {card_code(card)}{cause}")
    if given.seat == table["turn"] and table["draws"]:
        require(given.drawn in given.hand, "drawn", "must be the card in the hand that was just drawn")
    else:
        require(given.drawn is None, "drawn", "must be null, as this seat is not in a turn with a draw")
    table["drawn"] = NO_CARD if given.drawn is None else parse_card(given.drawn)
    lay_out(table, variation, given.seat, hand)


def _check_position(given: ViewJson, rules: Rules, origin: Origin) -> None:
    origin.check_hands(rules, {given.seat: map(parse_card, given.hand)})
    if given.drawn and not rules.voluntary_draw:
        before = np.bincount([*map(parse_card, given.hand)], minlength=CARD_KINDS)
        before[parse_card(given.drawn)] -= 1
        table = origin.table(rules)[0]
        table["sizes"][given.seat], table["draws"] = before.sum(), 0
        lay_out(table, variation_of(rules)[0], given.seat, before)
        require(not table["legal"] & ALL_CARDS, "drawn", "these rules allow no draw with a playable card in the hand")


def _read_draws(given: ViewJson, log: np.ndarray) -> bytes | None:
    if not isinstance(given.draws, list) or given.events is None:
        return None
    taken = sum(len(step.cards) for step in steps_of(log, given.seat, None))
    require(len(given.draws) == taken, "draws", f"lists {len(given.draws)} cards, but the seat has taken {taken}")
    require(
        not given.drawn or given.draws[-1:] in ([given.drawn], [None], []), "draws", f"should end with {given.drawn}"
    )
    draws = bytes(UNKNOWN_CARD if code is None else parse_card(code) for code in given.draws)
    try:
        dealt_cards(map(parse_card, given.hand), given.seat, steps_of(log, given.seat, draws))
    except ValueError as error:
        raise ValueError(f"draws: {error}") from None
    return draws
