"""Fields that count only if they can be read."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from crazy_eights.common.spelling import normalise, whole_number

T = TypeVar("T")


def if_readable(read: Callable[[Any], T], value: Any) -> T | None:
    try:
        return None if value is None else read(value)
    except ValueError:
        return None


def whole_within(value: Any, least: int, most: int) -> int | None:
    number = value if type(value) is int else if_readable(whole_number, value)
    return number if number is not None and least <= number <= most else None


def choice_among(value: Any, choices: Iterable[str]) -> str | None:
    name = normalise(value)
    return next((choice for choice in choices if choice.replace("_", "") == name), None)


def known_fields(data: Any, names: tuple[str, ...]) -> dict[str, Any]:
    """Those among `names`, spelt as there, and None for the ones that it lacks."""
    read = dict.fromkeys(names)
    for key, value in data.items() if isinstance(data, Mapping) else ():
        if (name := key if key in read else choice_among(key, names)) and read[name] is None:
            read[name] = value
    return read


def of_seat(by_seat: Any, seat: int) -> Any:
    if isinstance(by_seat, Mapping):
        return by_seat.get(seat, by_seat.get(str(seat)))
    return by_seat[seat] if isinstance(by_seat, list | tuple) and seat < len(by_seat) else None
