"""The options of a game: one frozen value that every other part of the package takes."""

import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Self, TypeAlias

import yaml

from crazy_eights.common.files import PathLike, write_atomic
from crazy_eights.common.formats import RULES_VERSION
from crazy_eights.envs.cards import SUITS, rank_of
from crazy_eights.envs.rules.effects import Effect, Effects
from crazy_eights.envs.rules.kept import LIST_OPTIONS
from crazy_eights.envs.rules.options import PLAIN_OPTIONS, RANKS_OF, RuleOptions
from crazy_eights.envs.rules.presets import HOUSE_PRESETS, SOLVABLE_PRESETS, STANDARD_PRESETS
from crazy_eights.envs.rules.sources import is_path, stated_options

__all__ = ["Effect", "Rules", "RulesLike"]

_ORDER = (*SOLVABLE_PRESETS, "pesten", *STANDARD_PRESETS, "sets", "partners")  # whole games before what is added


class Rules(RuleOptions):
    """A variation of the game; the defaults are the classic one. Make one with `Rules.load`.

    Two rules are equal when they give the same game, however they were spelt.
    """

    @classmethod
    def load(cls, source: "RulesLike" = "classic", **overrides: Any) -> "Rules":
        """Presets joined by `+`, a YAML file, a mapping or other rules, and then the overrides.

        >>> Rules.load("online+draw_one", players=3).hand_size
        5
        """
        if isinstance(source, Rules):
            return cls.load(source.to_dict(), **overrides) if overrides else source
        if isinstance(source, str) and not overrides and not is_path(source):
            return _load_presets(source)
        return cls.parse(stated_options(source, overrides))

    def to_dict(self) -> dict[str, Any]:
        """What differs from the classic game, as JSON-ready data that `load` reads."""
        classic = _load_presets("classic").model_dump()
        return {name: value for name, value in self.model_dump().items() if value != classic[name]}

    def save(self, path: PathLike) -> None:
        """Write a rules file."""
        write_atomic(path, yaml.safe_dump({"version": RULES_VERSION, **self.to_dict()}, sort_keys=False))

    @property
    def name(self) -> str:
        """A short label, such as `online+draw_one (players=3)`."""
        return _label(self)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in self.to_dict().items())})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules.load, (self.to_dict(),)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Unlike pydantic's own, this checks the update and carries nothing stale over."""
        return self.parse({**self.to_dict(), **(update or {})})


RulesLike: TypeAlias = Rules | str | os.PathLike[str] | Mapping[str, Any]


@lru_cache(maxsize=256)
def _load_presets(names: str) -> Rules:
    return Rules.parse(stated_options(names))


@lru_cache(maxsize=256)
def _label(rules: Rules) -> str:
    """The presets that come closest, and the options that still differ."""
    presets: tuple[str, ...] = ()
    candidates = [name for name in _ORDER if rules.house_rules or name not in HOUSE_PRESETS]
    while differences := _differences(rules, presets):
        longer = [
            (*presets[:place], name, *presets[place:])
            for name in candidates
            if name not in presets
            for place in range(len(presets) + 1)
        ]
        best = min(longer, key=lambda names: (len(_differences(rules, names)), [*map(_ORDER.index, names)]))
        if len(_differences(rules, best)) >= len(differences):
            break
        presets = best
    notes = ", ".join(_note(rules, name) for name in dict.fromkeys(differences))
    return ("+".join(presets) or "classic") + (f" ({notes})" if notes else "")


@lru_cache(maxsize=1024)
def _preset_options(presets: tuple[str, ...]) -> dict[str, Any]:
    return stated_options({"presets": presets})


def _differences(rules: Rules, presets: tuple[str, ...]) -> list[str]:
    """The options, with `effects` once for each rank, that `rules` sets otherwise than the presets do."""
    options = _preset_options(presets)
    effects = Effects(options.get("effects"))
    unchecked = RuleOptions.model_construct(**{**options, "players": rules.players, "effects": effects})
    theirs = {name: _value(unchecked, name) for name in PLAIN_OPTIONS}
    theirs["players"] = str(options.get("players", 2))
    ranks = {rank_of(card) for card in rules.cards if effects.of(card) != rules.effect(card)}
    tables = ["effects"] * len(ranks) + ["points"] * ("points" in rules.house_rules)
    return [name for name in theirs if theirs[name] != _value(rules, name)] + tables


def _note(rules: Rules, name: str) -> str:
    return f"{name}={_value(rules, name)}" if name in PLAIN_OPTIONS else f"own {name}"


def _value(rules: RuleOptions, name: str) -> str:
    value = getattr(rules, name)
    if name in LIST_OPTIONS:
        return "all" if value in (RANKS_OF[rules.deck], tuple(SUITS)) else " ".join(value)
    return str(value).lower() if isinstance(value, bool | None) else str(value)
