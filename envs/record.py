"""Game records: a small JSON file from which a game, finished or not, replays exactly."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator, model_validator

from crazy_eights.common.files import PathLike, parse_json, read_text, write_atomic
from crazy_eights.common.formats import RECORD_VERSION, USUAL_RECORD_VERSION, check_version
from crazy_eights.common.limits import MAX_PLAYER_NAME, MAX_RECORD_BYTES, MAX_RECORD_MOVES
from crazy_eights.common.parsing import Options, prefixed
from crazy_eights.envs.actions import IllegalAction, action_name, parse_action
from crazy_eights.envs.cards import MAX_CARDS, card_code
from crazy_eights.envs.fields import CardCode
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.sources import is_path
from crazy_eights.envs.views.view import View


def _read_rules(source: Any) -> Rules:
    if isinstance(source, str) and is_path(source):
        raise ValueError("stored rules are options or presets, and cannot name a file")
    return Rules.load(source)


StoredRules = Annotated[Rules, PlainValidator(_read_rules), PlainSerializer(Rules.to_dict)]
Level: TypeAlias = Literal["easy", "medium", "hard"]  # at which a policy plays by itself
BotLevel: TypeAlias = Literal[Level, "master"]
Move = Annotated[str, AfterValidator(lambda text: action_name(parse_action(text)))]


class Record(Options):
    """A saved game. It has the rules, the first deal and every move, and its seed gives all that is shuffled later."""

    version: int
    rules: StoredRules
    seed: int = Field(ge=0)
    dealer: int
    stock: tuple[CardCode, ...] = Field(max_length=MAX_CARDS)  # before the first deal, top first
    moves: tuple[Move, ...] = Field(max_length=MAX_RECORD_MOVES)
    # Where the moves led. If they are given, a replay must arrive there too.
    scores: tuple[int, ...] | None = None
    winners: tuple[int, ...] | None = None
    # By seat, for a review: what it is called, and the level of a bot
    names: tuple[Annotated[str, Field(min_length=1, max_length=MAX_PLAYER_NAME)], ...] | None = None
    levels: tuple[BotLevel | None, ...] | None = None

    @model_validator(mode="after")
    def _one_for_each_seat(self) -> Self:
        for field, given in (("names", self.names), ("levels", self.levels)):
            if given is not None and len(given) != self.rules.players:
                raise ValueError(f"{field} needs one for each of {self.rules.players} seats")
        return self

    @classmethod
    def of(cls, game: Game, *, names: Sequence[str] | None = None, levels: Sequence[str | None] | None = None) -> Self:
        if not isinstance(game, Game):
            raise ValueError(f"a record is made from a Game, not from a {type(game).__name__}")
        if not game.first_stock:
            raise ValueError("this game was taken up in mid-hand, so it has no record")
        deal = {"seed": game.seed, "dealer": game.first_dealer, "stock": [*map(card_code, game.first_stock)]}
        play = {"moves": [*map(action_name, game.actions)], "scores": game.scores, "winners": game.winners}
        seats = {
            "version": RECORD_VERSION if names or levels else USUAL_RECORD_VERSION,
            "names": names,
            "levels": levels,
        }
        return cls.parse({"rules": game.rules} | deal | play | seats)

    @classmethod
    def from_json(cls, text: str | Mapping[str, Any]) -> Self:
        data = parse_json(text) if isinstance(text, str) else dict(text)
        if isinstance(data, dict):
            if "kind" in data:
                raise ValueError("this is a result, not a game record; `crazy-eights report` shows it")
            if "hand" in data:
                raise ValueError("this is a view, not a game record; `crazy-eights analyse` takes it")
            check_version(data.get("version"), RECORD_VERSION, "game record")
        return cls.parse(data)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        text = read_text(path, MAX_RECORD_BYTES)
        with prefixed(f"{path}: "):
            return cls.from_json(text)

    def to_json(self) -> str:
        """One line for each field."""
        absent = {name for name in ("names", "levels") if getattr(self, name) is None}
        lines = [f'  "{name}": {json.dumps(value)}' for name, value in self.model_dump(exclude=absent).items()]
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def save(self, path: PathLike) -> None:
        write_atomic(path, self.to_json())

    def positions(self) -> Iterator[Game]:
        """The game as dealt and then after each move. It is one object: `clone` a position to keep it."""
        game = Game(self.rules, self.seed, dealer=self.dealer, stock=self.stock)
        yield game
        for number, move in enumerate(self.moves, 1):
            try:
                game.apply(move)
            except IllegalAction as error:
                raise IllegalAction(f"move {number} of the record: {error}") from None
            yield game
        for name, stated, reached in (("scores", self.scores, game.scores), ("winners", self.winners, game.winners)):
            if stated is not None and list(stated) != reached:
                raise ValueError(f"the record states {name} {list(stated)}, but its moves lead to {reached}")

    def replay(self) -> Game:
        """The game after the last move."""
        *_, game = self.positions()
        return game


def as_record(given: Record | Game | PathLike) -> Record:
    if isinstance(given, str | os.PathLike):
        return Record.load(given)
    if not isinstance(given, Record | Game):
        hint = "; for one position, use analyse" * isinstance(given, View)
        raise ValueError(f"this takes a Game, a Record or a record's path, not a {type(given).__name__}{hint}")
    return Record.of(given) if isinstance(given, Game) else given
