"""What a card does when it is played, and the table that gives ranks and cards their effects."""

import re
from collections.abc import Mapping
from typing import Any, Self

from pydantic import Field, model_validator

from crazy_eights.common.limits import MAX_PENALTY
from crazy_eights.common.parsing import Options, is_none, quote
from crazy_eights.envs.rules.card_table import CardTable


class Effect(Options):
    """What a card does. It is false when the card does nothing."""

    draw: int = Field(default=0, ge=0, le=MAX_PENALTY)
    stacks: bool = False
    cancels: bool = False
    skip: bool = False
    reverse: bool = False
    again: bool = False

    @model_validator(mode="after")
    def _a_penalty_stands_alone(self) -> Self:
        others = [name for name in ("skip", "reverse", "cancels", "again") if getattr(self, name)]
        if self.draw and others:
            raise ValueError(f"draw cannot go together with {' or '.join(others)} on one card")
        return self

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def seats_skipped(self, players: int) -> int:
        return players - 1 if self.again else int(self.skip or (self.reverse and players == 2))

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)


NO_EFFECT = Effect()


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


class Effects(CardTable[Effect]):
    empty = NO_EFFECT
    example = "effects, such as 'J: skip'"
    read_entry = staticmethod(_read_entry)
    write_entry = staticmethod(Effect.to_dict)
