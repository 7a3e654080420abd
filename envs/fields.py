"""The kinds of field that views, positions and records share, read as people write them."""

import operator
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any, SupportsIndex, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field

from crazy_eights.common.parsing import is_none, quote, whole_number
from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.envs.cards import MAX_CARDS, MAX_PLAYERS, SUITS, card_code, parse_card, parse_suit

CardsLike: TypeAlias = str | Iterable[SupportsIndex | str]

_LONGEST_TEXT = 40 * MAX_CARDS
_BRACKETS = " \t\r\n[]()"
_CARD_AND_SUIT = re.compile(r"(.+?)\s*(?:\snaming\s|→|->|[\s:])\s*(\S+)", re.IGNORECASE)


def require(holds: Any, field: str, problem: str) -> None:
    if not holds:
        raise ValueError(f"{field}: {problem}")


def number_from(least: int, most: int, value: Any) -> int:
    if not least <= (number := value if type(value) is int else whole_number(value)) <= most:
        raise ValueError(f"should be from {least} to {most}, not {number}")
    return number


def checked_seat(seat: Any, players: int, what: str = "seat") -> int:
    if not hasattr(seat, "__index__") or not 0 <= seat < players:
        raise ValueError(f"{what} must be from 0 to {players - 1}, not {quote(seat)}")
    return operator.index(seat)


def code_of(card: Any) -> str:
    """From a card's number, or any spelling of it."""
    is_number = not isinstance(card, str | bool) and isinstance(card, SupportsIndex)  # the protocol's check is slow
    return card_code(card if is_number else parse_card(card))


def find_card_and_suit(move: Any) -> tuple[int, int] | None:
    """The two actions of `8S hearts`, `8♠ naming hearts` or `8♠ → hearts`."""
    if isinstance(move, str) and (parts := _CARD_AND_SUIT.fullmatch(move.strip()[:100])):
        with suppress(ValueError):
            return parse_card(parts[1]), NAME_SUIT + parse_suit(parts[2])
    return None


def read_cards(cards: Any) -> list[str]:
    return [code_of(card) for card in split_cards(cards)]


def read_numbers(numbers: Any) -> list[Any]:
    """From `3,2`, `3 2` or a list."""
    return [*map(whole_number, split_words(numbers))] if isinstance(numbers, str) else _listed(numbers, "numbers")


def read_draws(draws: Any) -> int | list[str | None] | None:
    """A number of cards, or a list of them with None for any that is unknown."""
    if isinstance(draws, list | tuple):
        return [None if is_none(card) else card_code(parse_card(card)) for card in draws]
    return None if is_none(draws) else number_from(0, MAX_CARDS, draws)


def read_lacks(lacks: Any) -> list[list[str]]:
    """Suits by seat, from `1:H 2:CS`, `{1: "hearts"}` or a list with an entry for each seat."""
    by_seat: dict[int, set[int]] = {}
    for seat, suits in split_by_seat(lacks):
        if not 0 <= (number := whole_number(seat)) < MAX_PLAYERS:
            raise ValueError(f"there is no seat {number}")
        if isinstance(lacks, str) and not split_suits(suits):
            raise ValueError(f"a seat in {quote(lacks)} has no suit after it")
        by_seat.setdefault(number, set()).update(map(read_suit, split_suits(suits)))
    return [[SUITS[suit] for suit in sorted(by_seat.get(seat, ()))] for seat in range(max(by_seat, default=-1) + 1)]


def read_suit(suit: Any) -> int:
    """From its number, or any spelling of it."""
    return int(suit) if isinstance(suit, SupportsIndex) and 0 <= int(suit) < len(SUITS) else parse_suit(suit)


def split_words(text: str) -> list[str]:
    return re.findall(r"[^,;\s]+", _short(text).strip(_BRACKETS))


def split_cards(cards: Any) -> list[Any]:
    """The items of `7H 8s K♦`, of `seven of hearts, ♠8` or of a list."""
    if not isinstance(cards, str):
        return _listed(cards, "cards")
    found = []
    for words in map(str.split, re.split("[,;]", _short(cards).strip(_BRACKETS))):
        while words:
            length = next((each for each in (3, 2) if _reads(parse_card, " ".join(words[:each]))), 1)
            found.append(" ".join(words[:length]))
            del words[:length]
    return _listed(found, "cards")


def split_suits(suits: Any) -> list[Any]:
    """The items of `H`, `CS`, `hearts and clubs` or a list."""
    if is_none(suits):
        return []
    if not isinstance(suits, str):
        return list(suits) if isinstance(suits, Collection) and not isinstance(suits, Mapping) else [suits]
    words = [word for word in split_words(re.sub("[\ufe0e\ufe0f]", "", suits)) if word.lower() != "and"]
    return [each for word in words for each in (word if all(_reads(parse_suit, part) for part in word) else [word])]


def split_by_seat(given: Any) -> list[tuple[Any, Any]]:
    """Each seat with its item, from `1:H 2:CS`, from `{1: "H"}` or from a list with an item for each seat."""
    if not isinstance(given, str):
        return list(given.items() if isinstance(given, Mapping) else enumerate(_listed(given, "items by seat")))
    first, *parts = re.split(r"(?i)(?:seat\s*)?(\d+)\s*[:=]", _short(given))
    if first.strip():
        raise ValueError(f"write the seat and then its suits, as in 1:H or 1:hearts,spades, not {quote(given)}")
    return list(zip(parts[::2], parts[1::2], strict=True))


def _reads(parse: Callable[[str], int], text: str) -> bool:
    with suppress(ValueError):
        return parse(text) >= 0
    return False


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


# Events name the same few cards again and again.
CardCode = Annotated[str, AfterValidator(lru_cache(maxsize=512)(code_of)), Field(examples=["10H", "JK"])]
SuitCode = Annotated[str, AfterValidator(lambda text: SUITS[parse_suit(text)]), Field(examples=list(SUITS))]
Seat = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
Size = Annotated[int, Field(ge=0, le=MAX_CARDS)]
Cards = Annotated[list[CardCode], BeforeValidator(read_cards), Field(max_length=MAX_CARDS)]
Sizes = Annotated[list[Size], BeforeValidator(read_numbers)]
Gone = Annotated[tuple[CardCode, ...], BeforeValidator(read_cards)]
Lacks = Annotated[tuple[tuple[SuitCode, ...], ...], BeforeValidator(read_lacks)]
