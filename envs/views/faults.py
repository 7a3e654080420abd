"""Reads fields that a view can do without, and lists those that could not be used."""

import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, Generic, NamedTuple, TypeVar

from crazy_eights.common.parsing import is_none, match_name, normalise
from crazy_eights.envs.cards import SUITS, card_code, parse_card, parse_suit
from crazy_eights.envs.fields import number_from

T = TypeVar("T")
MOST_WARNED = 5  # kinds of field in one warning


class Ignored(NamedTuple):
    """A part of a view that was not used, such as `events.3.seat`, and what was expected there."""

    field: str
    expected: str


class Form(NamedTuple, Generic[T]):
    parse: Callable[[Any], T]
    expected: str


CARD = Form(lambda text: card_code(parse_card(text)), 'a card such as "8H" or "10S"')
SUIT = Form(lambda text: SUITS[parse_suit(text)], "C, D, H or S")


@cache
def whole(least: int, most: int) -> Form[int]:
    return Form(partial(number_from, least, most), f"a whole number from {least} to {most}")


def one_of(choices: Sequence[str]) -> Form[str]:
    return Form(
        lambda value: value if value in choices else match_name(value, choices, "value"), f"one of {', '.join(choices)}"
    )


class Faults:
    """Reads what it can, and lists the rest as `ignored`. A `strict` reading has refused the rest before."""

    def __init__(self, strict: bool) -> None:
        self.strict = strict
        self.ignored: list[Ignored] = []

    def check(self, holds: Any, field: str, expected: str) -> bool:
        if not holds:
            self.ignored.append(Ignored(field, expected))
        return bool(holds)

    def needed(self, form: Form[T], value: Any, field: str) -> T | None:
        try:
            return form.parse(value)
        except ValueError:
            self.check(False, field, form.expected)
            return None

    def optional(self, form: Form[T], value: Any, field: str) -> T | None:
        return None if is_none(value) else self.needed(form, value, field)

    def each(self, form: Form[T], items: Iterable[Any], field: str) -> list[T]:
        found = (self.optional(form, item, f"{field}.{place}") for place, item in enumerate(items))
        return [item for item in found if item is not None]

    def fields(self, data: Mapping[Any, Any], names: Sequence[str], path: str = "") -> dict[str, Any]:
        """Those among `names`, spelt as there, and None for the ones that it lacks."""
        read = dict.fromkeys(names)
        for key, value in data.items():
            name = key if key in read else next((each for each in names if normalise(each) == normalise(key)), "")
            if name and read[name] is None:
                read[name] = value
            else:
                expected = f"{name} only once" if name else f"one of the fields {', '.join(names)}"
                self.check(value is None, f"{path}{str(key)[:60]}", expected)
        return read

    def warn(self) -> None:
        """Without the places in lists, so that Python shows the same warning only once."""
        kinds = {re.sub(r"\.\d+", ".*", field): expected for field, expected in self.ignored}
        if kinds:
            listed = [f"{field} (expected {expected})" for field, expected in kinds.items()][:MOST_WARNED]
            warnings.warn(f"ignored {'; '.join(listed)}. The view lists all that was `ignored`", stacklevel=3)
