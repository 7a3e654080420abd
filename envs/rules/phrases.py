"""Renders the phrases in `configs/words/`, which JavaScript shares. `web/bot/phrases.mjs` is the twin.

A phrase is one of these:

- A text, in which `{name}` stands for a value or else for another phrase. In `{ranks:rank:and}`, each item goes
  through the steps after the colons. A step is one of `Phrases.steps`, `and`, `or` or `commas` to join the items, or a
  phrase. That phrase sees the item's fields, or the item itself as `it`.
- A list of phrases, all of which are said.
- A mapping from conditions to phrases, of which the first that holds is said. A condition is `else`, or tests joined by
  `and`: `name`, `name = regex` (for any item of a list), `name >= 1` or `name <= 1`, each perhaps after `not`.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

from crazy_eights import configs
from crazy_eights.envs.actions import move_name, parse_action
from crazy_eights.envs.cards import RANKS, SUITS, card_name, parse_card, rank_name, suit_name

Values = Mapping[str, Any]


@cache
def phrase_book(name: str) -> dict[str, Any]:
    return yaml.safe_load((Path(configs.__file__).parent / "words" / f"{name}.yaml").read_bytes())


class Phrases:
    """A book's phrases, with cards named as in one deck."""

    def __init__(self, book: str, deck: str) -> None:
        self.book = phrase_book(book)
        self.steps: dict[str, Callable[[Any], object]] = {
            "card": lambda code: card_name(parse_card(code), deck),
            "suit": lambda letter: suit_name(SUITS.index(letter), deck),
            "rank": lambda code: rank_name(RANKS.index(code), deck),
            "move": lambda names: " naming ".join(move_name(parse_action(name), deck) for name in names.split()),
            "capital": lambda text: text[:1].upper() + text[1:],
            "decimal": lambda number: f"{int(10 * number + 0.5) / 10:.1f}",
            "percent": lambda share: f"{int(100 * share + 0.5)}%",
            "size": abs,
            "thousands": "{:,}".format,
            "tenths": lambda share: int(10 * share + 0.5),
        }

    def say(self, phrase: Any, values: Values) -> str:
        return " ".join(self._parts(phrase, values))

    def _parts(self, phrase: Any, values: Values) -> list[str]:
        if isinstance(phrase, str):
            return [re.sub(r"\{(.+?)\}", lambda found: self._fill(found[1], values), phrase)]
        if isinstance(phrase, dict):
            phrase = [*islice((each for condition, each in phrase.items() if _holds(condition, values)), 1)]
        return [part for each in phrase for part in self._parts(each, values) if part]

    def _fill(self, placeholder: str, values: Values) -> str:
        name, *steps = placeholder.split(":")
        items = _items(values[name]) if name in values else self._parts(self.book[name], values)
        for step in steps:
            if step == "and":
                items = [", ".join(items[:-1]), "and", items[-1]] if items[1:] else items
            elif step == "commas":
                items = [", ".join(items)]
            elif step == "or":
                items = [" or ".join(items)]
            elif step in self.steps:
                items = [*map(self.steps[step], items)]
            else:
                fields = (item if isinstance(item, dict) else {"it": item} for item in items)
                items = [self.say(self.book[step], {**values, **each}) for each in fields]
        return " ".join(map(str, items))


def _items(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def _holds(condition: str, values: Values) -> bool:
    return condition == "else" or all(_passes(test, values) for test in condition.split(" and "))


def _passes(test: str, values: Values) -> bool:
    if test.startswith("not "):
        return not _passes(test.removeprefix("not "), values)
    name, *comparison = test.split()
    items = _items(values.get(name))
    match comparison:
        case ["=", pattern]:
            return any(re.fullmatch(pattern, str(item)) for item in items)
        case [">=", least]:
            return any(item >= float(least) for item in items)
        case ["<=", most]:
            return any(item <= float(most) for item in items)
    return any(items)
