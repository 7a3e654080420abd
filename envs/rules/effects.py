"""What a card does when it is played, and the table that gives ranks and cards their effects."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, Self

from pydantic import Field, model_validator

from crazy_eights.common.limits import MAX_PENALTY
from crazy_eights.common.parsing import Options, is_none, prefixed, quote
from crazy_eights.envs.cards import JOKER, RANKS, card_code, parse_card, parse_rank, rank_of


class Effect(Options):
    """What a card does. It is false when the card does nothing."""

    draw: int = Field(default=0, ge=0, le=MAX_PENALTY)
    stacks: bool = False
    cancels: bool = False
    skip: bool = False
    reverse: bool = False

    @model_validator(mode="after")
    def _a_penalty_stands_alone(self) -> Self:
        others = [name for name in ("skip", "reverse", "cancels") if getattr(self, name)]
        if self.draw and others:
            raise ValueError(f"draw cannot go together with {' or '.join(others)} on one card")
        return self

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)


NO_EFFECT = Effect()


def _read_key(key: object) -> str:
    with suppress(ValueError):
        return RANKS[parse_rank(str(key))]
    with suppress(ValueError):
        return card_code(parse_card(str(key)))
    raise ValueError(f"{quote(key)} is neither a rank such as 2 or J nor a card such as QS or JK")


def _read_entry(entry: object) -> Effect:
    """An entry is `{draw: 2, stacks: true}`, or in short `skip` or `[draw: 2, stacks]`."""
    if isinstance(entry, Effect | Mapping):
        return Effect.parse(entry)
    if is_none(entry):
        return NO_EFFECT
    options: dict[Any, Any] = {}
    for part in entry if isinstance(entry, list | tuple) else [entry]:
        if not isinstance(part, str | Mapping):
            raise ValueError(f"expected an effect such as skip or {{draw: 2}}, not {quote(part)}")
        if isinstance(part, str):
            _require_one_word(part)
        for name, value in ({part: True} if isinstance(part, str) else part).items():
            if name in options:
                raise ValueError(f"{quote(name)} is given twice")
            options[name] = value
    return Effect.parse(options)


def _require_one_word(text: str) -> None:
    """Only a switch can stand alone. For `draw 5`, `+2` or `skip, reverse`, show the entry as it is written."""
    words = re.findall(r"[a-z]+|\d+", text[:100].lower())
    cards = [word for word in words if word.isdigit()]
    switches = [word for word in words if word in Effect.option_names() and word != "draw"]
    if cards or "draw" in words or len(switches) > 1:
        draw = [f"draw: {cards[0] if cards else 2}"] if cards or "draw" in words else []
        written = ", ".join([*draw, *(f"{switch}: true" for switch in switches)])
        raise ValueError(f"{quote(text)} is read as one word; write it in braces with colons, as in {{{written}}}")


class Effects(Mapping[str, Effect]):
    """A read-only table of effects, keyed by rank (`"2"`) or card (`"QS"`)."""

    def __init__(self, entries: object = None) -> None:
        if is_none(entries):
            entries = {}
        if not isinstance(entries, Mapping):
            raise ValueError(f"expected ranks or cards with effects, such as 'J: skip', not {quote(entries)}")
        self._entries: dict[str, Effect] = {}
        for typed, entry in entries.items():
            key = _read_key(typed)
            if key in self._entries:
                raise ValueError(f"{key} is given twice")
            with prefixed(f"{key}: "):
                self._entries[key] = _read_entry(entry)

    def __getitem__(self, key: str) -> Effect:
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return repr(self.to_dict())

    def of(self, card: int) -> Effect:
        """A card's own entry, or else its rank's."""
        by_rank = NO_EFFECT if card == JOKER else self.get(RANKS[rank_of(card)], NO_EFFECT)
        return self.get(card_code(card), by_rank)

    def to_dict(self) -> dict[str, dict[str, Any]]:
        """Plain data. An empty entry is kept only where it exempts a card from its rank's effect."""
        return {
            key: effect.to_dict()
            for key, effect in self.items()
            if effect or (key not in (*RANKS, "JK") and self.get(key[:-1]))
        }
