"""Options that give ranks and single cards an entry each: `points`, and the base of `effects`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, ClassVar, TypeVar

from crazy_eights.common.parsing import is_none, prefixed, quote, whole_number
from crazy_eights.envs.cards import JOKER, RANKS, card_code, parse_card, parse_rank, rank_of

MOST_POINTS = 1_000
Entry = TypeVar("Entry")


class CardTable(Mapping[str, Entry]):
    """A read-only table, keyed by rank (`"2"`) or card (`"QS"`)."""

    empty: Entry  # the entry of a card that has none. It is false, and every other is true
    example: ClassVar[str]
    read_entry: Callable[[object], Any]
    write_entry: Callable[[Any], Any]

    def __init__(self, entries: object = None) -> None:
        if is_none(entries):
            entries = {}
        if not isinstance(entries, Mapping):
            raise ValueError(f"expected ranks or cards with {self.example}, not {quote(entries)}")
        self._entries: dict[str, Entry] = {}
        for typed, entry in entries.items():
            key = _read_key(typed)
            if key in self._entries:
                raise ValueError(f"{key} is given twice")
            with prefixed(f"{key}: "):
                self._entries[key] = self.read_entry(entry)

    def __getitem__(self, key: str) -> Entry:
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return repr(self.to_dict())

    def of(self, card: int) -> Entry:
        """A card's own entry, or else its rank's."""
        by_rank = self.empty if card == JOKER else self.get(RANKS[rank_of(card)], self.empty)
        return self.get(card_code(card), by_rank)

    def to_dict(self) -> dict[str, Any]:
        """Plain data. An empty entry is kept only where it exempts a card from its rank's."""
        return {
            key: self.write_entry(entry)
            for key, entry in self.items()
            if entry or (key not in (*RANKS, "JK") and self.get(key[:-1]))
        }


def _read_key(key: object) -> str:
    with suppress(ValueError):
        return RANKS[parse_rank(str(key))]
    with suppress(ValueError):
        return card_code(parse_card(str(key)))
    if ":" in str(key):
        raise ValueError(f"{quote(key)} needs a space after its colon")
    raise ValueError(f"{quote(key)} is neither a rank such as 2 or J nor a card such as QS or JK")


def _read_points(entry: object) -> int | None:
    if is_none(entry):
        return None
    if not 1 <= (points := whole_number(entry)) <= MOST_POINTS:
        raise ValueError(f"should be from 1 to {MOST_POINTS:,}, not {quote(entry)}")
    return points


class Points(CardTable[int | None]):
    empty = None
    example = "points, such as 'A: 15'"
    read_entry = staticmethod(_read_points)
    write_entry = staticmethod(lambda points: points)
