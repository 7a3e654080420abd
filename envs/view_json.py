"""The JSON form of a view, which a website can write by hand, and its schema. `views.reading` reads it."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, field_validator

from crazy_eights.common.formats import VIEW_VERSION
from crazy_eights.common.limits import MAX_EVENTS, MAX_SCORE
from crazy_eights.common.parsing import Options, is_none, quote
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.envs.fields import CardCode, Cards, Gone, Lacks, Seat, Size, Sizes, SuitCode, read_draws, require
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.envs.rules.sources import stated_options

EventType = Literal["play", "suit", "draw", "pass", "call", "catch", "penalty", "reshuffle"]
Decision = Annotated[
    Literal["turn", "suit", "call", "catch", "set", "over"], Field(description="What is being decided.")
]
SuitInPlay = Annotated[SuitCode | None, Field(description="The suit in play; ignored while a wild card waits for one.")]
Dealer = Annotated[Seat, Field(description="The next seat up played first.")]
Starter = Annotated[CardCode, Field(description="The card that started the discard pile.")]
EarlierInSet = Annotated[
    Gone,
    BeforeValidator(lambda cards: () if is_none(cards) else cards),
    Field(description="During a set, its call or its catch: the set's cards under the top card, oldest first."),
]
Score = Annotated[int, Field(ge=0, le=MAX_SCORE)]

WITH_EVENTS, WITH_A_DEAL = ["seat", "decision", "suit", "stock_size", "scores"], ["dealer", "starter"]


class EventJson(Options):
    """Something that everyone saw. `penalty`, `reshuffle` and the `pass` that ends a set may be left out."""

    seat: Seat | None = None
    type: EventType
    card: CardCode | None = Field(default=None, description="In a `play`.")
    suit: SuitCode | None = Field(default=None, description="In a `suit`.")
    cards: Size | None = Field(default=None, description="How many a `draw` or `penalty` took; optional.")


class Origin(Options):
    """The public state from which a hand's events count, in place of its deal."""

    top: CardCode
    hand_sizes: tuple[Size, ...]
    suit: SuitCode | None = None
    penalty: int = Field(default=0, ge=0)
    stock_size: Size | None = None
    gone: Gone = Field(default=(), description="Discards under the top card that are known.")
    lacks: Lacks = Field(default=(), description="By seat, the suits of which it holds no plain card.")
    direction: Literal[1, -1] = 1
    earlier_in_set: EarlierInSet = ()
    decision: Literal["turn", "suit", "call", "catch", "set"] = "turn"
    player: Seat = 0
    silent: Seat | None = Field(default=None, description="During a catch, the seat that did not call.")
    drew: Size = Field(default=0, description="How many cards the player has drawn in this turn.")
    dealer: Seat | None = None

    @property
    def turn(self) -> int:
        return self.player if self.silent is None else self.silent


class _AnyView(Options):
    version: int = Field(ge=1, le=VIEW_VERSION)
    rules: dict[str, Any] | str = Field(description="The options that differ from classic, or preset names.")
    seat: Seat = 0
    decision: Decision = "turn"
    hand: Cards
    drawn: CardCode | None = Field(default=None, description="The card that this seat just drew in its turn.")
    draws: Annotated[list[CardCode | None] | Size | None, BeforeValidator(read_draws)] = Field(
        default=None,
        description="A list: the cards that this seat has taken in this hand, in order. A number: this turn's draws.",
    )
    top: CardCode
    suit: SuitInPlay = None
    penalty: int | None = Field(default=None, ge=0, description="Cards pending. It follows from the events.")
    direction: Literal[1, -1] | None = Field(None, description="-1 down the seats. It follows from the events.")
    earlier_in_set: EarlierInSet = ()
    hand_sizes: Sizes
    stock_size: Size | None = None
    scores: list[Score] | None = None
    hand_number: int = Field(default=0, ge=0, lt=2**63)
    dealer: Dealer | None = None
    starter: Starter | None = None
    events: list[EventJson] | None = Field(None, max_length=MAX_EVENTS, description="This hand's, oldest first.")

    @field_validator("rules", mode="before")
    @classmethod
    def _check_rules(cls, rules: Any) -> Any:
        if not isinstance(rules, dict | str):
            raise ValueError(f"should be presets or options, not {quote(rules)}")
        return rules


class DealtViewJson(_AnyView):
    """What one seat may know of a game of Crazy Eights."""

    model_config = ConfigDict(title="ViewJson")

    seat: Seat
    decision: Decision
    suit: SuitInPlay
    stock_size: Size
    scores: list[Score]
    dealer: Dealer
    starter: Starter
    events: list[EventJson] = Field(max_length=MAX_EVENTS, description="This hand's, oldest first.")


class ViewJson(_AnyView):
    """What one seat may know of a game of Crazy Eights. Without `events` it is a position, and the seat is to act."""

    model_config = ConfigDict(
        json_schema_extra={
            "if": {"required": ["events"]},
            "then": {"required": [*WITH_EVENTS], "anyOf": [{"required": [*WITH_A_DEAL]}, {"required": ["origin"]}]},
        }
    )

    gone: Gone = Field(default=(), description="In a position: discards under the top card that are known.")
    lacks: Lacks = Field(default=(), description="In a position: by seat, the suits of which it holds no plain card.")
    silent: Seat | None = Field(default=None, description="In a position during a catch: the seat that did not call.")
    origin: Origin | None = Field(default=None, description="The position that the events start from, if not the deal.")


def view_schema(positions: bool = False) -> dict[str, Any]:
    """The JSON Schema of a view. It has the whole hand's events, as the browser's bot needs, unless `positions`."""
    model = ViewJson if positions else DealtViewJson
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **model.model_json_schema()}


def require_a_table(players: int) -> None:
    require(2 <= players <= MAX_PLAYERS, "hand_sizes", f"needs one for each of 2 to {MAX_PLAYERS} players")


def for_a_table_of(players: int, rules: RulesLike) -> Rules:
    """Rules that do not say how many play take that from the hands."""
    require_a_table(players)
    if isinstance(rules, Rules) or "players" in stated_options(rules):
        return Rules.load(rules)
    return Rules.load(rules, players=players)
