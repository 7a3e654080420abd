"""The kinds of field that views, positions and records share, read as people write them."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated, Any, SupportsIndex, TypeAlias

from pydantic import AfterValidator, Field

from crazy_eights.common.spelling import is_none, normalise, quote, whole_number
from crazy_eights.envs.cards import SUITS, card_code, parse_card, parse_suit
from crazy_eights.envs.layout import MAX_CARDS, MAX_PLAYERS

CardCode = Annotated[str, AfterValidator(lambda text: card_code(parse_card(text))), Field(examples=["10H", "JK"])]
SuitCode = Annotated[str, AfterValidator(lambda text: SUITS[parse_suit(text)]), Field(examples=list(SUITS))]
Seat = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
Size = Annotated[int, Field(ge=0, le=MAX_CARDS)]

CardsLike: TypeAlias = str | Iterable[SupportsIndex | str]

_LONGEST_TEXT = 40 * MAX_CARDS
_BRACKETS = " \t\r\n[]()"


def require(holds: Any, field: str, problem: str) -> None:
    if not holds:
        raise ValueError(f"{field}: {problem}")


def code_of(card: Any) -> str:
    """From a card's number, or any spelling of it."""
    return card_code(card if isinstance(card, SupportsIndex) and not isinstance(card, bool) else parse_card(card))  # type: ignore[arg-type]


def read_cards(cards: Any) -> list[str]:
    """The codes in `7H 8s K♦`, in `seven of hearts, 8S`, or in a list."""
    if not isinstance(cards, str):
        return [code_of(card) for card in _listed(cards, "cards")]
    found = []
    for part in re.split("[,;]", _short(cards).strip(_BRACKETS)):
        try:
            found.append(code_of(part))
        except ValueError:
            found += map(code_of, re.sub(r"\s+(?=[♣♦♥♠])", "", part).split())
    return found


def read_numbers(numbers: Any) -> list[Any]:
    """From `3,2`, `3 2` or a list."""
    if isinstance(numbers, str):
        return [whole_number(part) for part in re.split(r"[,;\s]+", _short(numbers).strip(_BRACKETS + ","))]
    return _listed(numbers, "numbers")


def read_draws(draws: Any) -> int | list[str | None] | None:
    """A number of cards, or a list of them with None for any that is unknown."""
    if isinstance(draws, list | tuple):
        return [None if is_none(card) else card_code(parse_card(card)) for card in draws]
    if is_none(draws):
        return None
    if not 0 <= (number := whole_number(draws)) <= MAX_CARDS:
        raise ValueError(f"should be from 0 to {MAX_CARDS}, not {number}")
    return number


def read_lacks(lacks: Any) -> list[list[str]]:
    """Suits by seat, from `1:H 2:CS`, `{1: "hearts"}` or a list with an entry for each seat."""
    if isinstance(lacks, str):
        first, *parts = re.split(r"(?:seat\s*)?(\d+)\s*[:=]", _short(lacks).lower())
        if first.strip():
            raise ValueError(f"write the seat and then its suits, as in 1:H or 1:hearts,spades, not {quote(lacks)}")
        if not all(map(_read_suits, parts[1::2])):
            raise ValueError(f"a seat in {quote(lacks)} has no suit after it")
        pairs: Iterable[tuple[Any, Any]] = zip(parts[::2], parts[1::2], strict=True)
    else:
        pairs = lacks.items() if isinstance(lacks, Mapping) else enumerate(_listed(lacks, "suits by seat"))
    by_seat: dict[int, set[int]] = {}
    for seat, suits in pairs:
        if not 0 <= (number := whole_number(seat)) < MAX_PLAYERS:
            raise ValueError(f"there is no seat {number}")
        by_seat.setdefault(number, set()).update(_read_suits(suits))
    return [[SUITS[suit] for suit in sorted(by_seat.get(seat, ()))] for seat in range(max(by_seat, default=-1) + 1)]


def read_suit(suit: Any) -> int:
    """From its number, or any spelling of it."""
    return int(suit) if isinstance(suit, SupportsIndex) and 0 <= int(suit) < len(SUITS) else parse_suit(suit)


def _read_suits(suits: Any) -> list[int]:
    if is_none(suits):
        return []
    with suppress(ValueError):
        return [read_suit(suits)]
    if not isinstance(suits, str):
        return [read_suit(suit) for suit in _listed(suits, "suits")]
    words = [word for word in re.split(r"[,;\s]+", suits.strip(_BRACKETS)) if word and normalise(word) != "and"]
    return [parse_suit(each) for word in words for each in (word if re.fullmatch("(?i)[cdhs♣♦♥♠]+", word) else [word])]


def _listed(items: Any, what: str) -> list[Any]:
    if not isinstance(items, Iterable) or isinstance(items, Mapping | bytes):
        raise ValueError(f"expected a list of {what}, not {quote(items)}")
    listed = [item for item, _ in zip(items, range(MAX_CARDS + 1), strict=False)]
    if len(listed) > MAX_CARDS:
        raise ValueError(f"lists more than {MAX_CARDS} {what}")
    return listed


def _short(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise ValueError(f"is longer than {_LONGEST_TEXT:,} characters")
    return text
