"""Each option of the game, what follows from it, and which combinations are refused.

An option is declared here alone. The engine's record, labels, mixtures, the manual's table, the JavaScript's options,
OpenSpiel's parameter and the tests' random rules all follow from the declaration.
"""

from functools import cached_property
from statistics import mode
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, field_validator, model_validator

from crazy_eights.common.limits import MAX_TARGET
from crazy_eights.common.parsing import Options, normalise
from crazy_eights.envs.cards import (
    CARD_KINDS,
    JOKER,
    MAX_CARDS,
    MAX_PLAYERS,
    RANKS,
    SUITS,
    parse_card,
    parse_rank,
    rank_of,
)
from crazy_eights.envs.rules.card_table import MOST_POINTS, CardTable, Points
from crazy_eights.envs.rules.effects import NO_EFFECT, Effect, Effects
from crazy_eights.envs.rules.kept import read_ranks, read_suits

JOKER_POINTS = 50


def _without(*ranks: str) -> tuple[int, ...]:
    return tuple(card for card in range(JOKER) if RANKS[rank_of(card)] not in ranks)


DECKS = {
    "standard52": _without(),
    "jokers54": (*_without(), JOKER, JOKER),
    "piquet32": _without("2", "3", "4", "5", "6"),
    "spanish48": _without("K"),
    "spanish40": _without("8", "9", "K"),
}
RANKS_OF = {deck: tuple(RANKS[card] for card in cards if card < len(RANKS)) for deck, cards in DECKS.items()}


_AS_A_LIST = PlainSerializer(lambda kept: kept and list(kept))
KeptRanks = Annotated[tuple[str, ...] | None, PlainValidator(read_ranks, list[str] | None), _AS_A_LIST]
KeptSuits = Annotated[tuple[str, ...] | None, PlainValidator(read_suits, list[str] | None), _AS_A_LIST]
EffectsTable = Annotated[Effects, PlainValidator(Effects, dict[str, Effect]), PlainSerializer(Effects.to_dict)]
PointsTable = Annotated[Points, PlainValidator(Points, dict[str, int | None]), PlainSerializer(Points.to_dict)]
CARD_TABLES: dict[str, type[CardTable[Any]]] = {"effects": Effects, "points": Points}


def _option(default: Any, meaning: str, odds: dict[Any, int] | None = None, **limits: Any) -> Any:
    """Mixtures draw each value by its `odds`, in the options' order, or else leave the default.

    Stored runs name their mixtures by a seed, so new or changed odds need a new version of recipes.
    """
    extra: dict[str, Any] = {"odds": odds}
    return Field(default, description=meaning, json_schema_extra=extra, **limits)


class RuleOptions(Options):
    """The values behind `Rules`, which adds their reading, saving and naming."""

    players: int = _option(2, "Seats at the table.", {2: 8, 3: 4, 4: 4, 5: 2, 6: 1, 7: 1}, ge=2, le=MAX_PLAYERS)
    deck: Literal["standard52", "jokers54", "piquet32", "spanish48", "spanish40"] = _option(
        "standard52",
        "`piquet32` runs from 7 to ace. Spanish decks have no K, and `spanish40` no 8 or 9.",
        {"standard52": 6, "jokers54": 3, "piquet32": 1, "spanish48": 1, "spanish40": 1},
    )
    # A field with an alias holds what was given. The property that is named as its alias gives the value in force.
    kept_ranks: KeptRanks = _option(None, "Keep only these ranks, as a list or as `5-8`. Jokers stay.", alias="ranks")
    kept_suits: KeptSuits = _option(None, "Keep only these suits, two or more.", alias="suits")
    fixed_decks: int | None = _option(
        None, "By default one, and two from six players up.", {None: 9, 2: 1}, alias="decks", ge=1, le=2
    )
    fixed_hand_size: int | None = _option(
        None,
        "By default seven cards for two players, and five for more.",
        {None: 14, 3: 1, 4: 1, 5: 1, 6: 1, 8: 1, 10: 1},
        alias="hand_size",
        ge=1,
    )
    wild_rank: str = _option("8", "The rank that is wild, as jokers are.")
    given_wild_points: int = _option(
        50,
        "What a card of the wild rank counts.",
        {50: 6, 10: 1, 20: 1, 25: 1, 100: 1},
        alias="wild_points",
        ge=1,
        le=MOST_POINTS,
    )
    wild_on_wild: bool = _option(True, "Whether a wild card may go on another.", {True: 3, False: 1})
    given_max_draws: int | None = _option(
        None, "Draws allowed in one turn.", {None: 10, 1: 7, 2: 1, 3: 1, 5: 1}, alias="max_draws", ge=1, le=MAX_CARDS
    )
    voluntary_draw: bool = _option(True, "Whether you may draw although you could play.", {True: 1, False: 1})
    reshuffle: bool = _option(False, "Whether the discards refill the stock.", {True: 1, False: 1})
    effects: EffectsTable = Field(default_factory=Effects, description="What the action cards do.")
    finish_on_special: bool = _option(True, "Whether you may go out on a wild or action card.", {True: 3, False: 1})
    last_card: Literal["none", "catch", "mau"] = _option(
        "none", "Whether the last card must be called.", {"none": 8, "catch": 1, "mau": 1}
    )
    scoring: Literal["winner_collects", "penalty"] = _option(
        "winner_collects", "Who scores the cards that are left.", {"winner_collects": 2, "penalty": 1}
    )
    target: int | None = _option(
        None,
        "The total that ends the game. Without one, a game is one hand.",
        {None: 16, 50: 1, 100: 2, 200: 1, 500: 1},
        ge=1,
        le=MAX_TARGET,
    )
    max_moves: int = _option(5_000, "Actions after which a hand is cut short.", ge=1, le=100_000)
    # The house rules
    sets: bool = _option(False, "Whether several cards of one rank may be played in a turn.", {False: 3, True: 1})
    given_starter: Literal["inert", "acts", "plain"] = _option(
        "inert",
        "An action card as the starter does nothing, takes effect, or goes back into the stock.",
        {"inert": 6, "acts": 1, "plain": 1},
        alias="starter",
    )
    given_drawn_card: Literal["may_play", "must_play", "ends_turn"] = _option(
        "may_play",
        "What follows a draw: the turn goes on, a card that fits must be played, or the turn ends.",
        {"may_play": 5, "must_play": 1, "ends_turn": 1},
        alias="drawn_card",
    )
    given_stacking: Literal["rank", "any"] = _option(
        "rank", "Whether the answer to a penalty needs the top card's rank.", {"rank": 3, "any": 1}, alias="stacking"
    )
    given_penalty_ends_turn: bool = _option(
        True, "Whether taking a penalty costs the turn.", {True: 3, False: 1}, alias="penalty_ends_turn"
    )
    teams: bool = _option(False, "Whether four or six players form two teams, on alternate seats.", {False: 3, True: 2})
    own_points: PointsTable = Field(
        default_factory=Points, alias="points", description="What ranks or cards count, in place of the usual values."
    )

    @property
    def decks(self) -> int:
        return self.fixed_decks or (1 if self.players <= 5 else 2)

    @property
    def hand_size(self) -> int:
        return self.fixed_hand_size or (7 if self.players == 2 else 5)

    @property
    def ranks(self) -> tuple[str, ...]:
        return tuple(rank for rank in RANKS_OF[self.deck] if not self.kept_ranks or rank in map(str, self.kept_ranks))

    @property
    def suits(self) -> tuple[str, ...]:
        return tuple(self.kept_suits or SUITS)

    @cached_property
    def wild_points(self) -> int:
        """What most cards of the wild rank count, by either option."""
        if not self.own_points:
            return self.given_wild_points
        return mode(self.points(card) for card in self.cards if card != JOKER and self.is_wild(card))

    @property
    def max_draws(self) -> int | None:
        return self._in_force("max_draws")

    @property
    def starter(self) -> str:
        return self._in_force("starter")

    @property
    def drawn_card(self) -> str:
        return self._in_force("drawn_card")

    @property
    def stacking(self) -> str:
        return self._in_force("stacking")

    @property
    def penalty_ends_turn(self) -> bool:
        return self._in_force("penalty_ends_turn")

    def _in_force(self, option: str) -> Any:
        return FIELDS[option].default if option in self.idle_options else getattr(self, f"given_{option}")

    @cached_property
    def cards(self) -> tuple[int, ...]:
        """Every card in play, sorted, with its copies."""
        kept = {13 * SUITS.index(suit) + RANKS.index(rank) for suit in self.suits for rank in self.ranks} | {JOKER}
        return tuple(sorted(card for card in DECKS[self.deck] * self.decks if card in kept))

    def is_wild(self, card: int) -> bool:
        return card == JOKER or RANKS[rank_of(card)] == self.wild_rank

    def cannot_start(self, card: int) -> bool:
        """Whether it goes back into the stock when it is turned up as the starter."""
        return self.is_wild(card) or (self.starter == "plain" and bool(self.effect(card)))

    @property
    def sides(self) -> int:
        """How many compete: the players, or the two teams. Seat `s` plays for side `s % sides`."""
        return 2 if self.teams else self.players

    @property
    def can_loop(self) -> bool:
        """Whether players can keep a hand going for ever, by drawing what has been played."""
        return self.voluntary_draw and self.reshuffle

    @cached_property
    def house_rules(self) -> tuple[str, ...]:
        """The names of those that are in force, with `again` if a card has that effect."""
        in_force = {name: getattr(self, name) != FIELDS[name].default for name in HOUSE_OPTIONS} | {
            "again": any(effect.again for effect in self._card_effects),
            "points": bool(self.own_points_in_force),
        }
        return tuple(name for name in in_force if in_force[name])

    @cached_property
    def idle_options(self) -> dict[str, str]:
        """The options that are set but change nothing, and so count as not set. Each has the reason."""
        effects = {card: effect for card, effect in enumerate(self._card_effects) if effect}
        draws = [card for card, effect in effects.items() if effect.draw]
        answers = [card for card, effect in effects.items() if effect.stacks or effect.cancels]
        of_one_rank = len({*map(rank_of, draws + answers)}) == 1 and not any(map(self.is_wild, answers))
        draws_until_one_fits = not (self.voluntary_draw or self.given_max_draws) and self.finish_on_special
        reasons = [
            ("max_draws", self.given_drawn_card == "ends_turn", "a draw ends the turn"),
            ("starter", all(map(self.is_wild, effects)), "no card that can start has an effect"),
            (
                "drawn_card",
                self.given_drawn_card == "must_play" and draws_until_one_fits,
                "no other move is legal then",
            ),
            ("stacking", of_one_rank, "all penalties and answers have one rank"),
            ("stacking", not (draws and answers), "no card stacks on a penalty or cancels one"),
            ("penalty_ends_turn", not draws, "no card makes anyone draw"),
        ]
        return {
            name: why
            for name, holds, why in reasons
            if holds and getattr(self, f"given_{name}") != FIELDS[name].default
        }

    def points(self, card: int) -> int:
        """What the card counts in a hand that is scored."""
        return self.own_points.of(card) or self._usual_points(card, self.given_wild_points)

    def _usual_points(self, card: int, wild_points: int) -> int:
        if card == JOKER:
            return JOKER_POINTS
        return wild_points if self.is_wild(card) else min(rank_of(card) + 1, 10)

    def effect(self, card: int) -> Effect:
        """What playing the card does. The effect is empty, and false, for a plain card."""
        return self._card_effects[card]

    @cached_property
    def _card_effects(self) -> tuple[Effect, ...]:
        return tuple(self.effects.of(card) if card in self.cards else NO_EFFECT for card in range(CARD_KINDS))

    @cached_property
    def own_points_in_force(self) -> tuple[tuple[int, int], ...]:
        points = [(card, self.points(card)) for card in self.cards] if self.own_points else []
        return tuple((card, own) for card, own in points if own != self._usual_points(card, self.wild_points))

    @cached_property
    def _game(self) -> tuple[Any, ...]:
        options = tuple(getattr(self, name) for name in PLAIN_OPTIONS)
        return *options, *(tuple(vars(effect).values()) for effect in self._card_effects), self.own_points_in_force

    @cached_property
    def _hash(self) -> int:
        return hash(self._game)

    def __eq__(self, other: object) -> bool:
        return self._game == other._game if isinstance(other, RuleOptions) else NotImplemented

    def __hash__(self) -> int:
        return self._hash

    @field_validator("wild_rank", mode="before")
    @classmethod
    def _read_rank(cls, rank: Any) -> str:
        return RANKS[parse_rank(rank)]

    @field_validator("fixed_decks", "fixed_hand_size", mode="before")
    @classmethod
    def _read_by_table(cls, value: Any) -> Any:
        return None if normalise(value) == "bytable" else value

    @field_validator("last_card", mode="before")
    @classmethod
    def _read_no_call(cls, value: Any) -> Any:
        return "none" if value is None or value is False else value

    @model_validator(mode="after")
    def _refuse_contradictions(self) -> Self:
        for rank in (rank for rank in self.kept_ranks or () if rank not in self.ranks):
            raise ValueError(f"ranks has {rank}, but deck {self.deck} has no {rank}")
        deck = f"deck {self.deck}" + " with these ranks and suits" * bool(self.kept_ranks or self.kept_suits)
        if self.wild_rank not in self.ranks:
            raise ValueError(f"wild_rank is {self.wild_rank}, but {deck} has no {self.wild_rank}")
        for key, effect in self.effects.items():
            if effect and not (key in self.ranks if key in RANKS else parse_card(key) in self.cards):
                raise ValueError(f"effects has an entry for {key}, but {deck} has no {key}")
        if self.teams and self.players not in (4, 6):
            raise ValueError(f"teams needs 4 or 6 players, not {self.players}")
        needed = self.players * self.hand_size + sum(map(self.cannot_start, self.cards)) + 1
        if len(self.cards) < needed:
            raise ValueError(
                f"players {self.players} with hand_size {self.hand_size} need {needed} cards to be sure of "
                f"a starter, but {deck} with decks {self.decks} has {len(self.cards)}"
            )
        return self


FIELDS: dict[str, Any] = dict(zip(RuleOptions.option_names(), RuleOptions.model_fields.values(), strict=True))
PLAIN_OPTIONS = tuple(name for name in FIELDS if name not in CARD_TABLES)
HOUSE_OPTIONS = ("sets", "starter", "drawn_card", "stacking", "penalty_ends_turn", "teams")
ODDS = {name: odds for name, field in FIELDS.items() if (odds := (field.json_schema_extra or {}).get("odds"))}
