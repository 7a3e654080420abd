"""The file in which the page saves all of a person's games."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from crazy_eights.common.files import PathLike, parse_json, read_text
from crazy_eights.common.formats import GAMES_VERSION, check_version
from crazy_eights.common.limits import MAX_RECORD_BYTES, MAX_SAVED_GAMES
from crazy_eights.common.parsing import prefixed
from crazy_eights.envs.game import Game
from crazy_eights.envs.record import Record, as_record

GamesSource = PathLike | Iterable[Record | Game | PathLike]


def holds_games(data: object) -> bool:
    return isinstance(data, Mapping) and data.get("kind") == "games"


def is_games_file(path: PathLike) -> bool:
    """A pipe is not looked into, since it can be read only once."""
    text = read_text(path, MAX_RECORD_BYTES) if Path(path).expanduser().is_file() else ""
    with prefixed(f"{path}: "):
        return text.lstrip().startswith("{") and holds_games(parse_json(text))


def read_games(source: GamesSource) -> list[Record]:
    """Oldest first."""
    if not isinstance(source, str | os.PathLike):
        return [*map(as_record, source)]
    text = read_text(source, MAX_RECORD_BYTES)
    with prefixed(f"{source}: "):
        data: Any = parse_json(text)
        if not holds_games(data):
            raise ValueError('this is not the file of the page\'s "Save all games"')
        check_version(data.get("version"), GAMES_VERSION, "file of games")
        if not isinstance(games := data.get("games"), list) or len(games) > MAX_SAVED_GAMES:
            raise ValueError(f"games should be a list of at most {MAX_SAVED_GAMES:,}")
        return [_record_in(game, number) for number, game in enumerate(games, 1)]


def _record_in(game: object, number: int) -> Record:
    with prefixed(f"game {number}: "):
        if not (isinstance(game, Mapping) and isinstance(record := game.get("record"), Mapping)):
            raise ValueError("it has no record")
        return Record.from_json(record)
