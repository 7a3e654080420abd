"""The file in which the page saves all of a person's games."""

import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from crazy_eights.analysis.game_file import GameFile, holds_games
from crazy_eights.common.files import PathLike
from crazy_eights.common.formats import GAMES_VERSION, check_version
from crazy_eights.common.limits import MAX_SAVED_GAMES
from crazy_eights.common.parsing import prefixed
from crazy_eights.envs.game import Game
from crazy_eights.envs.record import Record, as_record

GamesSource = PathLike | GameFile | Iterable[Record | Game | PathLike]


class SavedGame(NamedTuple):
    record: Record
    policy: str | None = None  # the checksum of the bot's weights, if the page has stated it


def read_games(source: GamesSource) -> list[SavedGame]:
    """Oldest first."""
    if not isinstance(source, str | os.PathLike | GameFile):
        return [SavedGame(as_record(game)) for game in source]
    file = source if isinstance(source, GameFile) else GameFile.read(source)
    with prefixed(f"{file.path}: "):
        if not holds_games(data := file.content):
            raise ValueError('this is not the file of the page\'s "Save all games"')
        check_version(data.get("version"), GAMES_VERSION, "file of games")
        if not isinstance(games := data.get("games"), list) or len(games) > MAX_SAVED_GAMES:
            raise ValueError(f"games should be a list of at most {MAX_SAVED_GAMES:,}")
        return [_saved_game(game, number) for number, game in enumerate(games, 1)]


def _saved_game(game: object, number: int) -> SavedGame:
    with prefixed(f"game {number}: "):
        if not (isinstance(game, Mapping) and isinstance(record := game.get("record"), Mapping)):
            raise ValueError("it has no record")
        if not isinstance(policy := game.get("policy"), str):
            raise ValueError("it does not name its policy")
        return SavedGame(Record.from_json(record), policy)
