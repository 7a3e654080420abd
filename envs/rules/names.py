"""A short label for any rules: the presets that come closest, and the options that still differ."""

from functools import lru_cache
from typing import Any

from crazy_eights.envs.cards import SUITS, rank_of
from crazy_eights.envs.rules.effects import Effects
from crazy_eights.envs.rules.kept import LIST_OPTIONS
from crazy_eights.envs.rules.options import FIELDS, RANKS_OF, RuleOptions
from crazy_eights.envs.rules.presets import FULL_SIZE_PRESETS, SOLVABLE_PRESETS
from crazy_eights.envs.rules.sources import stated_options

_ORDER = SOLVABLE_PRESETS + FULL_SIZE_PRESETS  # whole games before what is added to them


@lru_cache(maxsize=1024)
def _preset_options(presets: tuple[str, ...]) -> dict[str, Any]:
    return stated_options({"presets": presets})


def _differences(rules: RuleOptions, presets: tuple[str, ...]) -> list[str]:
    """The options, with `effects` once for each rank, that `rules` sets otherwise than the presets do."""
    options = _preset_options(presets)
    unchecked = RuleOptions.model_construct(**{**options, "players": rules.players})
    theirs = {name: _value(unchecked, name) for name in FIELDS if name != "effects"}
    theirs["players"] = str(options.get("players", 2))
    effects = Effects(options.get("effects"))
    ranks = {rank_of(card) for card in rules.cards if effects.of(card) != rules.effect(card)}
    return [name for name in theirs if theirs[name] != _value(rules, name)] + ["effects"] * len(ranks)


@lru_cache(maxsize=256)
def label(rules: RuleOptions) -> str:
    presets: tuple[str, ...] = ()
    while differences := _differences(rules, presets):
        longer = [
            (*presets[:place], name, *presets[place:])
            for name in _ORDER
            if name not in presets
            for place in range(len(presets) + 1)
        ]
        best = min(longer, key=lambda names: (len(_differences(rules, names)), [*map(_ORDER.index, names)]))
        if len(_differences(rules, best)) >= len(differences):
            break
        presets = best
    notes = ", ".join(_note(rules, name) for name in dict.fromkeys(differences))
    return ("+".join(presets) or "classic") + (f" ({notes})" if notes else "")


def _note(rules: RuleOptions, name: str) -> str:
    return "own effects" if name == "effects" else f"{name}={_value(rules, name)}"


def _value(rules: RuleOptions, name: str) -> str:
    value = getattr(rules, name)
    if name in LIST_OPTIONS:
        return "all" if value in (RANKS_OF[rules.deck], tuple(SUITS)) else " ".join(value)
    return str(value).lower() if isinstance(value, bool | None) else str(value)
