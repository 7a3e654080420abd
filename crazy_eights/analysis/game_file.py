"""A file that is to be reviewed. It is read before its kind is known, since a pipe can be read only once."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from crazy_eights.common.files import PathLike, parse_json, read_text
from crazy_eights.common.limits import MAX_RECORD_BYTES
from crazy_eights.common.parsing import prefixed


@dataclass(frozen=True)
class GameFile:
    path: PathLike
    content: Any  # the data of JSON, or else lines of text

    @classmethod
    def read(cls, path: PathLike) -> Self:
        text = read_text(path, MAX_RECORD_BYTES)
        with prefixed(f"{path}: "):
            return cls(path, parse_json(text) if is_json(text) else f"{text}\n")


def is_json(text: str) -> bool:
    return text.lstrip("\ufeff \t\r\n").startswith(("{", "["))


def holds_games(content: object) -> bool:
    return isinstance(content, Mapping) and content.get("kind") == "games"
