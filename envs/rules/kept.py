"""Reads the options `ranks` and `suits`, which keep only a part of the deck."""

import re
from collections.abc import Callable, Sequence

from crazy_eights.common.parsing import is_none, normalise, quote
from crazy_eights.envs.cards import RANKS, SUITS, parse_rank, parse_suit
from crazy_eights.envs.fields import split_suits

LIST_OPTIONS = ("ranks", "suits")


def read_ranks(value: object) -> tuple[str, ...] | None:
    if isinstance(value, str) and (ends := re.fullmatch(r"\s*(\w+)\s*(?:-|\.\.)\s*(\w+)\s*", value)):
        value = RANKS[parse_rank(ends[1]) : parse_rank(ends[2]) + 1]
        if not value:
            raise ValueError(f"{quote(ends[0])} runs backwards; the ace is the lowest rank, so list it by itself")
    return _read(value, parse_rank, RANKS, "[5, 6, 7, 8]")


def read_suits(value: object) -> tuple[str, ...] | None:
    if isinstance(value, str) and not is_none(value) and normalise(value) != "all":
        value = split_suits(value)
    suits = _read(value, parse_suit, SUITS, "[H, S]")
    if suits is not None and len(suits) < 2:
        raise ValueError("needs at least two suits")
    return suits


def _read(value: object, parse: Callable[[str], int], names: Sequence[str], example: str) -> tuple[str, ...] | None:
    """In the deck's order. None keeps them all."""
    if is_none(value) or normalise(value) == "all":
        return None
    items = re.split(r"[,\s]+", value.strip(" \t\r\n,[]")) if isinstance(value, str) else value
    if not isinstance(items, list | tuple | set | frozenset | range) or not 0 < len(items) <= len(RANKS):
        raise ValueError(f"expected a list such as {example}, or all, not {quote(value)}")
    places = sorted(parse(str(item)) for item in items)
    for twice in (place for place in places if places.count(place) > 1):
        raise ValueError(f"{names[twice]} is given twice")
    return tuple(names[place] for place in places)
