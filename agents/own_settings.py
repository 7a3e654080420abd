"""A recipe's section for a class of the user's, whose keys only that class knows."""

import copy
import re
from collections.abc import Mapping
from typing import Any

from pydantic import ConfigDict, model_validator

from crazy_eights.agents.spec import read_value
from crazy_eights.common.parsing import Options, normalise, quote

CLASS_NAME = re.compile(r"(.+\.py|[\w.]+)\s*:\s*([^\W\d]\w*)", re.IGNORECASE)


def class_name(text: object) -> str | None:
    """`text` without stray spaces, if it is `file.py:Class` or `module:Class`. A class gives its own name."""
    if isinstance(text, type):
        if text.__qualname__ != text.__name__:
            raise ValueError(f"a recipe stores a class by name, so define {text.__name__} at the top of its file")
        text = f"{text.__module__}:{text.__name__}"
    match = CLASS_NAME.fullmatch(text.strip()) if isinstance(text, str) else None
    return f"{match[1]}:{match[2]}" if match else None


def respelt(settings: Mapping[Any, Any], known: Any) -> dict[str, Any]:
    """Known keys get their usual spelling, and the others that of a parameter."""
    usual, found = {normalise(name): name for name in known}, dict[str, Any]()
    for key, value in settings.items():
        if (name := usual.get(normalise(key), re.sub("[ -]", "_", str(key).strip()))) in found:
            raise ValueError(f"{name} is given twice")
        found[name] = value
    return found


class OwnSettings(Options):
    """Keys other than the fields are read as an agent's options are, and kept for the constructor."""

    model_config = ConfigDict(extra="allow")

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        named = respelt(data, cls.option_names())
        return {key: value if key in cls.model_fields else _plain(key, value) for key, value in named.items()}

    def arguments(self) -> dict[str, Any]:
        extra = copy.deepcopy(self.model_extra or {})
        return {key: read_value(value) if isinstance(value, str) and value else value for key, value in extra.items()}


def _plain(key: str, value: Any) -> Any:
    if isinstance(value, str):  # text keeps its quotes, so that it is text again when the recipe is read back
        read = read_value(value.strip(), key) if value.strip() else value
        return value.strip() if isinstance(read, str) else read
    if isinstance(value, list | tuple):
        return [_plain(key, each) for each in value]
    if isinstance(value, Mapping):
        return {str(name): _plain(key, each) for name, each in value.items()}
    if not isinstance(value, int | float | None):
        raise ValueError(f"{key}: a recipe holds only numbers, text and lists of them, not {quote(value)}")
    return value
