"""Names and numbers as people type them, and the base class of everything that is read from a file."""

import difflib
import re
import reprlib
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NewType, Self, Union, get_args, get_origin

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator, model_validator
from pytimeparse.timeparse import timeparse

TRUTH = dict.fromkeys(("on", "true", "yes"), True) | dict.fromkeys(("off", "false", "no"), False)
THOUSANDS = r"[1-9]\d{0,2}(?:[, '’]\d{3})+"  # 1,500 or 1 500 or 1'500
DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.000")  # one in English, a thousand in German
_GROUPED = re.compile(rf"[+-]?{THOUSANDS}(\.\d+)?")
_NUMBER = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?) ?([km]?)")
_SCALES = {"k": 1_000, "m": 1_000_000}
_COMMA_IN_A_NUMBER = re.compile(r"[+-]?\d+,\d+(e[+-]?\d+| ?[a-z]+)?", re.IGNORECASE)
_NO_TIME = re.compile(r"[:-]|^[\d. ]+M$|.{100}")  # 1:30 could be hours or minutes, and 1M is a count

# The types of settings that take a time
Seconds = NewType("Seconds", float)
Minutes = NewType("Minutes", float)

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 60


def quote(value: object) -> str:
    """A user's value, short and on one line, for an error message."""
    return _brief.repr(value)


@contextmanager
def prefixed(place: str) -> Iterator[None]:
    """Starts the message of a ValueError with where it arose. One of pydantic's becomes a single line."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}{one_line(error) if isinstance(error, ValidationError) else error}") from None


def normalise(name: object) -> str:
    """A name without case, accents, spaces or punctuation: `Mau-Mau` and `mau_mau` both give `maumau`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", str(name)).casefold()))


def slug(text: str) -> str:
    """`text` as part of a folder's name."""
    return re.sub(r"[^a-z0-9_+=.]+", "-", text.lower())[:100].strip("-.")


def numbered(names: Iterable[str]) -> list[str]:
    """Names that repeat become `a`, `a #2`, `a #3`."""
    seen, distinct = Counter[str](), []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return distinct


def did_you_mean(name: object, choices: Iterable[str]) -> str:
    """The end of an error message: the closest choice if one is close, else all of them."""
    choices = [*choices]
    return f"did you mean {meant}?" if (meant := _meant(name, choices)) else f"choose from {', '.join(choices)}"


def _meant(name: object, choices: Iterable[str]) -> str | None:
    """The choice of which `name` is a misspelling or the beginning. A mere likeness would mislead."""
    known, typed = {normalise(choice): choice for choice in choices}, normalise(name)[:100]
    close = difflib.get_close_matches(typed, known, n=1, cutoff=0.75)
    return next((known[each] for each in [*close, *known] if close or (typed[2:] and each.startswith(typed))), None)


def match_name(name: object, choices: Iterable[str], what: str) -> str:
    """The choice that `name` spells; otherwise a ValueError with a suggestion."""
    known = {normalise(choice): choice for choice in choices}
    if (found := known.get(normalise(name))) is None:
        verdict = "" if _meant(name, known.values()) else ", which is not supported"
        raise ValueError(f"unknown {what} {quote(name)}{verdict}; {did_you_mean(name, known.values())}")
    return found


def match_keys(data: Mapping[Any, Any], choices: Iterable[str], what: str = "option") -> dict[str, Any]:
    """`data` with each key spelt as its choice. Two spellings of one key are refused."""
    choices = tuple(choices)
    typed: dict[str, Any] = {}
    for key in data:
        name = key if key in choices else _match_key(key, choices, what)
        if name in typed:
            raise ValueError(f"{name} is given twice, as {quote(typed[name])} and {quote(key)}")
        typed[name] = key
    return {name: data[key] for name, key in typed.items()}


def _match_key(key: object, choices: tuple[str, ...], what: str) -> str:
    """YAML reads each of `draw 5`, `draw=5` and `draw:5` as one word."""
    known = {normalise(choice): choice for choice in choices}
    glued = re.fullmatch(r"([^\d:=]+?)\s*(?:[:=]\s*(\S+)|([+-]?\d\S*))", str(key)[:100].strip())
    if glued and normalise(key) not in known and (name := known.get(normalise(glued[1]))):
        raise ValueError(f"{quote(key)} needs a colon and a space, as in {name}: {glued[2] or glued[3]}")
    return match_name(key, choices, what)


def is_none(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.strip().lower() in ("none", "null"))


def _plain(value: object) -> str:
    text = unicodedata.normalize("NFKC", str(value)).strip().replace("_", "").replace("−", "-")
    return re.sub("[, '’]", "", text) if _GROUPED.fullmatch(text) else text


def _refuse_comma(value: object) -> None:
    """Refuse a number whose comma may be a decimal point."""
    if _COMMA_IN_A_NUMBER.fullmatch(text := str(value).strip()):
        readings = text.replace(",", ".") + (f" or {text.replace(',', '')}" if _GROUPED.fullmatch(text) else "")
        raise ValueError(f"the comma in the number {quote(text)} is ambiguous; write {readings}")


def _decimal(value: object, counts: bool) -> Decimal:
    text = _plain(value).lower()
    _refuse_comma(_plain(value) if counts else value)  # in a count, 1,500 is thousands
    if len(text) > 100 or not (match := _NUMBER.fullmatch(text)):
        raise ValueError(f"{quote(value)} is not a number")
    if match[2] and not counts:
        raise ValueError(f"{quote(value)} is not a plain number; k and M are for counts only")
    return Decimal(match[1]) * _SCALES[match[2]] if match[2] else Decimal(match[1])


def real_number(text: object, *, counts: bool = False) -> float:
    """Read `0.5`, `3e-4` or `1_000`; also `1.5k`, if it counts something."""
    return float(_decimal(text, counts))


def duration(text: object, unit: int = 1) -> float:
    """Read `90s`, `5m`, `2h` or `1h 30min`, in units of so many seconds. A bare number is in those units already."""
    _refuse_comma(text)
    typed = " ".join(_plain(text).split())
    if (match := _NUMBER.fullmatch(typed.lower())) and not match[2]:
        return real_number(typed)
    if _NO_TIME.search(typed) or (seconds := timeparse(typed)) is None:
        raise ValueError(f"{quote(text)} is not a time; write 90s, 5m or 2h")
    return seconds / unit


def whole_number(text: object) -> int:
    """Read `1000000`, `1_000_000`, `1,000,000`, `1e6` or `1M`."""
    if DOTTED_THOUSANDS.fullmatch(str(text).strip()):
        raise ValueError(f"{quote(text)} is ambiguous; write it without the dot")
    number = _decimal(text, counts=True)
    if number != int(number):
        raise ValueError(f"{quote(text)} is not a whole number")
    return int(number)


_NUMBER_READERS: list[tuple[Any, Callable[[object], float]]] = [
    (Seconds, duration),
    (Minutes, partial(duration, unit=60)),
    (float, real_number),
    (int, whole_number),
]


def _alternatives(annotation: Any) -> Iterator[Any]:
    if get_origin(annotation) is Annotated:
        yield from _alternatives(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        for alternative in get_args(annotation):
            yield from _alternatives(alternative)
    else:
        yield annotation


def _reader(annotation: Any) -> Callable[[Any], Any]:
    """A function that turns a typed value into what a field of this type holds. pydantic checks the result."""
    kinds = list(_alternatives(annotation))
    optional, text, flag = NoneType in kinds, str in kinds, bool in kinds
    number = next((read for kind, read in _NUMBER_READERS if kind in kinds), None)
    literals = [word for kind in kinds if get_origin(kind) is Literal for word in get_args(kind)]
    words = [word for word in literals if isinstance(word, str)]
    lists = [get_args(kind) for kind in kinds if get_origin(kind) is list or get_args(kind)[1:] == (...,)]
    read_item = _reader(lists[0][0]) if lists else None

    def read(value: Any) -> Any:
        if isinstance(value, np.generic):
            value = value.item()
        if optional and is_none(value):
            return None
        if read_item and isinstance(value, list | tuple):
            return [read_item(item) for item in value]
        if number and not flag and isinstance(value, bool):
            raise ValueError(f"needs a number, not {str(value).lower()}")
        if not isinstance(value, str) or text or value in words:
            return value
        if flag and words:
            return TRUTH.get(word := match_name(value, [*TRUTH, *words], "value"), word)
        if words and (not number or normalise(value) in map(normalise, words)):
            return match_name(value, words, "value")
        return number(value) if number else value.strip() if flag else value

    return read


def one_line(error: ValidationError) -> str:
    """The first problem that pydantic found, with the option's name."""
    problem = error.errors(include_url=False)[0]
    if problem["type"] == "value_error":
        message = str(problem["ctx"]["error"])
    elif problem["type"] == "missing":
        message = "is missing"
    else:
        message = problem["msg"].removeprefix("Input ")
        message = message.replace("greater than or equal to", "at least")
        message = message.replace("less than or equal to", "at most")
        if problem["type"].startswith("bool_"):
            message = "should be true or false"
        message = f"{message[0].lower()}{message[1:]}, not {quote(problem['input'])}"
    place = ".".join(map(str, problem["loc"]))
    return " ".join((f"{place}: {message}" if place else message).split())


class Options(BaseModel):
    """Frozen settings that forgive spelling and refuse anything unknown or given twice."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, serialize_by_alias=True, defer_build=True
    )

    @classmethod
    def parse(cls, data: object) -> Self:
        """Validate `data`, raising a one-line ValueError."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise ValueError(one_line(error)) from None

    @classmethod
    @cache
    def option_names(cls) -> tuple[str, ...]:
        return tuple(field.alias or name for name, field in cls.model_fields.items())

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, data: Any) -> Any:
        if isinstance(data, cls):
            return data
        if not isinstance(data, Mapping):
            raise ValueError(f"expected options such as '{cls.option_names()[0]}: ...', not {quote(data)}")
        return match_keys(data, cls.option_names())

    @field_validator("*", mode="before")
    @classmethod
    def _respell_value(cls, value: Any, info: ValidationInfo) -> Any:
        return cls._field_reader(info.field_name)(value)

    @classmethod
    @cache
    def _field_reader(cls, name: str) -> Callable[[Any], Any]:
        return _reader(cls.model_fields[name].annotation)
