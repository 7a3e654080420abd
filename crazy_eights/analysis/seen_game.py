"""A game as one seat saw it: from a record, from its own views, or from a typed text."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from crazy_eights.agents.arena.results import win_shares
from crazy_eights.analysis.game_file import GameFile, holds_games, is_json
from crazy_eights.analysis.results import HandScore
from crazy_eights.analysis.typed_game import read_typed_game
from crazy_eights.common.files import PathLike, parse_json
from crazy_eights.common.parsing import prefixed, quote
from crazy_eights.envs.actions import parse_action
from crazy_eights.envs.engine.native.bits import members_of
from crazy_eights.envs.engine.scoring import add_points, end_hand
from crazy_eights.envs.engine.state import BLOCKED, LARGEST_SET, TABLE
from crazy_eights.envs.fields import checked_seat, require
from crazy_eights.envs.game import Game
from crazy_eights.envs.record import Record, as_record
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.earlier import Moment, SeenHand, seen_hand
from crazy_eights.envs.views.view import View

AnyView: TypeAlias = View | Mapping[str, Any]
GameSource: TypeAlias = Record | Game | PathLike | GameFile | AnyView | Sequence[AnyView]


class SeenGame(NamedTuple):
    rules: Rules
    seat: int
    moments: Iterable[Moment]
    hands: list[HandScore]  # those that have ended
    result: float | None  # the seat's share of the win, if the game is known to be over
    names: Sequence[str]
    levels: Sequence[str | None] = ()

    @property
    def other_levels(self) -> list[Any]:
        """Of the other seats, in the order of play. One that has none counts as `hard`."""
        levels = [level or "hard" for level in self.levels or [None] * self.rules.players]
        return levels[self.seat + 1 :] + levels[: self.seat]


def seen_game(source: GameSource, seat: int, strict: bool) -> SeenGame:
    """A text of one line is a path, unless it is JSON."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and "\n" not in source and not is_json(source)):
        source = GameFile.read(source)
    if isinstance(source, GameFile):
        with prefixed(f"{source.path}: "):
            return seen_game(source.content, seat, strict)
    if isinstance(source, str) and not is_json(source):
        require(not seat, "seat", "a typed game is seen from the seat of 'me'")
        views, last_scores, names = read_typed_game(source)
        after = [*(view.scores for view in views[1:]), last_scores]
        return _of_hands([seen_hand(view, strict=True) for view in views], after, names)
    data: Any = parse_json(source.lstrip("\ufeff")) if isinstance(source, str) else source
    if holds_games(data):
        raise ValueError("this file holds many games; review_games takes it")
    if isinstance(data, Record | Game) or (isinstance(data, Mapping) and "hand" not in data):
        return _of_a_record(Record.from_json(data) if isinstance(data, Mapping) else as_record(data), seat)
    given = data if isinstance(data, list | tuple) else [data]
    if not given or not all(isinstance(view, View | Mapping) for view in given):
        raise ValueError(f"a review takes a game, a record, a view for each hand or a typed game, not {quote(data)}")
    return _of_views(given, seat, strict)


def _of_a_record(record: Record, seat: int) -> SeenGame:
    rules, actions, hands = record.rules, [*map(parse_action, record.moves)], list[HandScore]()
    seat = checked_seat(seat, rules.players)
    for game in record.positions():
        if game.last_hand and game.last_hand.number == len(hands):
            hands.append(HandScore(len(hands), game.last_hand.winners, game.scores if rules.target else None))

    def moments() -> Iterator[Moment]:
        for place, game in zip(range(len(actions)), record.positions(), strict=False):
            if game.player == seat:
                yield Moment(place + 1, game.view(), actions[place : place + LARGEST_SET + 1])

    names = record.names or _names(rules, seat, {})
    return SeenGame(rules, seat, moments(), hands, _share(game.winners, rules, seat), names, record.levels or ())


def _of_views(views: Sequence[Any], seat: int, strict: bool) -> SeenGame:
    """The view of a hand that is over has the scores after it, so those before come from the hand before."""
    hands, after = list[SeenHand](), list[Sequence[int] | None]()
    for place, view in enumerate(views):
        with prefixed(f"view {place + 1}: " * (len(views) > 1)):
            hand = seen_hand(view if isinstance(view, View) else dict(view), strict)
            require(seat in (0, hand.seat), "seat", f"this is the view of seat {hand.seat}")
            if hands:
                require(
                    (hand.rules, hand.seat) == hands[0][:2], "rules", "and the seat must be those of the first view"
                )
                require(hand.rules.target, "rules", "have no target, so a game is one hand")
                hand = hand._replace(hand_number=max(hand.hand_number, hands[-1].hand_number + 1))
            before = hand.scores
            if hand.is_over and hand.rules.target:
                follows = hands and after[-1] and hands[-1].hand_number + 1 == hand.hand_number
                require(
                    follows or not hand.hand_number, "scores", "are those after the hand, so give the earlier hands too"
                )
                before = after[-1] if follows else [0] * hand.rules.players  # type: ignore[assignment]
        after.append(hand.scores if hand.is_over else None)
        scores = before if hand.rules.target else [0] * hand.rules.players
        moments = [each._replace(view=each.view.with_scores(scores, hand.hand_number)) for each in hand.moments]
        hands.append(hand._replace(moments=moments))
    return _of_hands(hands, after, {})


def _of_hands(hands: list[SeenHand], after: Sequence[Sequence[int] | None], names: Mapping[int, str]) -> SeenGame:
    (rules, seat, *_), moments, ended, moves = hands[0], list[Moment](), list[HandScore](), 0
    for hand, scores in zip(hands, after, strict=True):
        moments += [each._replace(number=moves + each.number) for each in hand.moments]
        moves += hand.moves
        if hand.is_over:
            ended.append(
                HandScore(hand.hand_number, _hand_winners(hand), [*scores] if scores and rules.target else None)
            )
    winners = ended[-1].winners if hands[-1].is_over and not rules.target else []
    if rules.target and (scores := after[-1]):
        table = np.zeros(1, TABLE)[0]
        table["scores"][: rules.players] = scores
        add_points(table, variation_of(rules)[0])
        winners = members_of(int(table["winners"]))
    return SeenGame(rules, seat, moments, ended, _share(winners, rules, seat), _names(rules, seat, names))


def _hand_winners(hand: SeenHand) -> list[int]:
    """Of a blocked hand, only where the seat knows the one other hand."""
    rules, last = hand.rules, hand.last
    if 0 in hand.hand_sizes:
        return [*range([*hand.hand_sizes].index(0) % rules.sides, rules.players, rules.sides)]
    if last and rules.players == 2 and len(last.unseen) == last.hand_sizes[1 - last.seat]:
        end_hand(table := last.to_table()[0], variation_of(rules)[0], BLOCKED)
        return members_of(int(table["hand_winners"]))
    return []


def _share(winners: list[int], rules: Rules, seat: int) -> float | None:
    return float(win_shares(sum(1 << each for each in winners), variation_of(rules), seat)) if winners else None


def _names(rules: Rules, seat: int, given: Mapping[int, str]) -> list[str]:
    def usual(other: int) -> str:
        return "Opponent" if rules.players == 2 else f"Player {other}"

    return ["You" if each == seat else given.get(each) or usual(each) for each in range(rules.players)]
