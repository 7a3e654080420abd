"""The options of a game: one frozen value that every other part of the package takes."""

import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Self, TypeAlias

import yaml

from crazy_eights.common.files import PathLike, write_atomic
from crazy_eights.common.formats import RULES_VERSION
from crazy_eights.envs.rules.effects import Effect
from crazy_eights.envs.rules.names import label
from crazy_eights.envs.rules.options import RuleOptions
from crazy_eights.envs.rules.sources import is_path, stated_options

__all__ = ["Effect", "Rules", "RulesLike"]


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
        return label(self)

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
