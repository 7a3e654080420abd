"""Where rules come from: preset names, files and mappings, laid over each other from left to right."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from crazy_eights.common.formats import RULES_VERSION, check_version
from crazy_eights.common.parsing import is_none, match_keys, quote
from crazy_eights.common.yaml_files import read_yaml
from crazy_eights.envs.rules.effects import Effects
from crazy_eights.envs.rules.presets import preset_file, preset_name

_FILE_KEYS = ("version", "description", "preset", "presets")


def combine(layers: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Later options replace earlier ones. Effects merge by key, and `effects: none` clears them."""
    options: dict[str, Any] = {}
    for layer in layers:
        earlier = options.get("effects", {})
        options |= layer
        if "effects" in layer:
            try:
                options["effects"] = {} if is_none(layer["effects"]) else {**earlier, **Effects(layer["effects"])}
            except ValueError as error:
                raise ValueError(f"effects: {error}") from None
    return options


def is_path(text: str) -> bool:
    return Path(text.strip()).suffix.lower() in (".yaml", ".yml", ".json", ".txt") or "/" in text or os.sep in text


def layers_of(source: object, names: tuple[str, ...]) -> list[dict[str, Any]]:
    """The sets of options that `source` stands for, in order. `names` are the options that exist."""
    if isinstance(source, Mapping):
        return _mapping_layers(source, names)
    if isinstance(source, os.PathLike):
        return _file_layers(Path(source), names)
    if not isinstance(source, str):
        raise ValueError(f"rules are preset names, a file or a mapping of options, not {quote(source)}")
    if is_path(source) and os.path.exists(os.path.expanduser(source)):  # noqa: PTH110, PTH111 (these never raise)
        return _file_layers(Path(source), names)
    if "," in source and not is_path(source):
        raise ValueError(f"{quote(source)} could be one game or several: join presets with +, or give a list of rules")
    return [
        layer
        for part in source.split("+")
        for layer in (_file_layers(Path(part.strip()), names) if is_path(part) else _preset_layers(part, names))
    ]


def _preset_layers(presets: object, names: tuple[str, ...]) -> list[dict[str, Any]]:
    listed = presets if isinstance(presets, list | tuple) else [presets]
    parts = [part.strip() for item in listed for part in str(item).replace(",", "+").split("+")]
    return [layer for part in parts for layer in _mapping_layers(preset_file(preset_name(part)), names)]


def _mapping_layers(data: Mapping[Any, Any], names: tuple[str, ...]) -> list[dict[str, Any]]:
    # The version comes first, since a newer file may well hold options that this release lacks.
    for key, version in data.items():
        if str(key).strip().lower() == "version":
            check_version(version, RULES_VERSION, "rules file")
    options = match_keys(data, (*names, *_FILE_KEYS))
    if "preset" in options and "presets" in options:
        raise ValueError("give preset or presets, not both")
    presets = options.get("preset", options.get("presets"))
    own = combine([{name: value for name, value in options.items() if name in names}])
    if "effects" in options and is_none(options["effects"]):
        own["effects"] = None
    return [*([] if is_none(presets) else _preset_layers(presets, names)), own]


def _file_layers(path: Path, names: tuple[str, ...]) -> list[dict[str, Any]]:
    try:
        data = read_yaml(path)
    except OSError as error:
        raise ValueError(f"cannot read the rules file {path}: {error.strerror}") from None
    try:
        return _mapping_layers(data, names)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
