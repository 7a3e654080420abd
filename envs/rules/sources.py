"""Where rules come from: preset names, files and mappings, laid over each other from left to right."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from crazy_eights.common.formats import RULES_VERSION, check_version
from crazy_eights.common.parsing import is_none, match_keys, normalise, prefixed, quote
from crazy_eights.common.yaml_files import read_yaml
from crazy_eights.envs.rules.effects import Effect
from crazy_eights.envs.rules.options import CARD_TABLES, FIELDS
from crazy_eights.envs.rules.presets import PRESETS, preset_file, preset_name

_FILE_KEYS = ("version", "description", "preset", "presets")
_ONLY_OPTIONS = {normalise(name): name for name in FIELDS if name not in PRESETS}
_PRESETS = {*map(normalise, PRESETS)}
_ONLY_PRESETS = {normalise(name): name for name in PRESETS if name not in FIELDS}


def stated_options(*sources: object) -> dict[str, Any]:
    """Unchecked. Later options replace earlier ones, but effects and points merge by key, and `none` clears them."""
    options: dict[str, Any] = {}
    for layer in (layer for source in sources for layer in _layers(source)):
        for name in layer.keys() & CARD_TABLES:
            layer[name] = {} if layer[name] is None else {**options.get(name, {}), **layer[name]}
        options |= layer
    return options


def is_path(text: str) -> bool:
    return Path(text.strip()).suffix.lower() in (".yaml", ".yml", ".json", ".txt") or "/" in text or os.sep in text


def _layers(source: object) -> Iterator[dict[str, Any]]:
    """The sets of options that `source` stands for, in order."""
    if isinstance(source, Mapping):
        yield from _mapping_layers(source)
    elif not isinstance(source, str | os.PathLike):
        raise ValueError(f"rules are preset names, a file or a mapping of options, not {quote(source)}")
    elif not isinstance(source, str) or (is_path(source) and os.path.exists(os.path.expanduser(source))):  # noqa: PTH110, PTH111 (these never raise)
        yield from _file_layers(Path(source))
    elif "," in source and not is_path(source):
        raise ValueError(f"{quote(source)} could be one game or several: join presets with +, or give a list of rules")
    else:
        for part in source.split("+"):
            yield from _file_layers(Path(part.strip())) if is_path(part) else _preset_layers(part)


def _preset_layers(presets: object) -> Iterator[dict[str, Any]]:
    for item in presets if isinstance(presets, list | tuple) else [presets]:
        for name in str(item).replace(",", "+").split("+"):
            if (option := _ONLY_OPTIONS.get(normalise(name))) is not None:
                raise ValueError(f"{option} is an option and not a preset; set it in a rules file")
            if (
                len(words := name.split()) > 1
                and normalise(name) not in _PRESETS
                and {*map(normalise, words)} <= _PRESETS
            ):
                raise ValueError(f"join presets with +, as in {'+'.join(words)}")
            yield from _mapping_layers(preset_file(preset_name(name.strip())))


def _mapping_layers(data: Mapping[Any, Any]) -> Iterator[dict[str, Any]]:
    # The version comes first, since a newer file may well hold options that this release lacks.
    for key, version in data.items():
        if str(key).strip().lower() == "version":
            check_version(version, RULES_VERSION, "rules file")
    for preset in filter(None, (_ONLY_PRESETS.get(normalise(key)) for key in data)):
        raise ValueError(f"{preset} is a preset and not an option; write preset: {preset}")
    for effect in (key for key in data if normalise(key) in Effect.option_names()):
        raise ValueError(
            f"{effect} is an effect and not an option; write it under effects, as in effects: {{7: again}}"
        )
    options = match_keys(data, (*FIELDS, *_FILE_KEYS))
    if "preset" in options and "presets" in options:
        raise ValueError("give preset or presets, not both")
    for name, table in CARD_TABLES.items():
        if name in options:
            with prefixed(f"{name}: "):
                options[name] = None if is_none(options[name]) else table(options[name])
    if not is_none(presets := options.get("preset", options.get("presets"))):
        yield from _preset_layers(presets)
    yield {name: value for name, value in options.items() if name in FIELDS}


def _file_layers(path: Path) -> Iterator[dict[str, Any]]:
    try:
        data = read_yaml(path)
    except OSError as error:
        raise ValueError(f"cannot read the rules file {path}: {error.strerror}") from None
    with prefixed(f"{path}: "):
        yield from _mapping_layers(data)
