"""Each option of the game, what follows from it, and which combinations are refused."""

from functools import cached_property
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


class RuleOptions(Options):
    """The values behind `Rules`, which adds their reading, saving and naming."""

    players: int = Field(default=2, ge=2, le=MAX_PLAYERS)
    deck: Literal["standard52", "jokers54", "piquet32", "spanish48", "spanish40"] = "standard52"
    # None keeps the whole deck. `ranks` and `suits` give those in force.
    kept_ranks: KeptRanks = Field(default=None, alias="ranks")
    kept_suits: KeptSuits = Field(default=None, alias="suits")
    # None leaves these two to the size of the table. `decks` and `hand_size` give the number in force.
    fixed_decks: int | None = Field(default=None, alias="decks", ge=1, le=2)
    fixed_hand_size: int | None = Field(default=None, alias="hand_size", ge=1)
    wild_rank: str = "8"
    wild_points: int = Field(default=50, ge=1, le=1_000)
    wild_on_wild: bool = True
    max_draws: int | None = Field(default=None, ge=1, le=MAX_CARDS)
    voluntary_draw: bool = True
    reshuffle: bool = False
    effects: Annotated[
        Effects,
        PlainValidator(Effects, json_schema_input_type=dict[str, Effect]),
        PlainSerializer(Effects.to_dict),
    ] = Field(default_factory=Effects)
    finish_on_special: bool = True
    last_card: Literal["none", "catch", "mau"] = "none"
    scoring: Literal["winner_collects", "penalty"] = "winner_collects"
    target: int | None = Field(default=None, ge=1, le=MAX_TARGET)
    max_moves: int = Field(default=5_000, ge=1, le=100_000)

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
    def cards(self) -> tuple[int, ...]:
        """Every card in play, sorted, with its copies."""
        kept = {13 * SUITS.index(suit) + RANKS.index(rank) for suit in self.suits for rank in self.ranks} | {JOKER}
        return tuple(sorted(card for card in DECKS[self.deck] * self.decks if card in kept))

    def is_wild(self, card: int) -> bool:
        return card == JOKER or RANKS[rank_of(card)] == self.wild_rank

    def points(self, card: int) -> int:
        """What the card counts in a hand that is scored."""
        if card == JOKER:
            return JOKER_POINTS
        return self.wild_points if self.is_wild(card) else min(rank_of(card) + 1, 10)

    def effect(self, card: int) -> Effect:
        """What playing the card does. The effect is empty, and false, for a plain card."""
        return self._card_effects[card]

    @cached_property
    def _card_effects(self) -> tuple[Effect, ...]:
        return tuple(self.effects.of(card) if card in self.cards else NO_EFFECT for card in range(CARD_KINDS))

    @cached_property
    def _game(self) -> tuple[Any, ...]:
        options = tuple(getattr(self, name) for name in self.option_names() if name != "effects")
        return options + tuple((e.draw, e.stacks, e.cancels, e.skip, e.reverse) for e in self._card_effects)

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
        needed = self.players * self.hand_size + sum(map(self.is_wild, self.cards)) + 1
        if len(self.cards) < needed:
            raise ValueError(
                f"players {self.players} with hand_size {self.hand_size} need {needed} cards to be sure of "
                f"a starter, but {deck} with decks {self.decks} has {len(self.cards)}"
            )
        return self
