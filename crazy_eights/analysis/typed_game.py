"""Reads a game that a person has typed from one seat, which is seat 0. `web/bot/analysis/typed_game.mjs` is the twin.

Calls, the ends of sets and the pass after a last draw need not be typed.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.search.sampler import has_a_deal
from crazy_eights.analysis.typed_lines import WORDS, Block, Line, blocks_of
from crazy_eights.analysis.typed_turns import OutOfTurn, TurnReader
from crazy_eights.common.formats import TYPED_GAME_VERSION, check_version
from crazy_eights.common.limits import MAX_SCORE
from crazy_eights.common.parsing import prefixed
from crazy_eights.envs.cards import MAX_PLAYERS, card_code, parse_card
from crazy_eights.envs.fields import number_from, read_cards, read_numbers
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.sources import is_path
from crazy_eights.envs.view_json import for_a_table_of
from crazy_eights.envs.views.view import View

USUAL_RULES = "online"


class TypedGame(NamedTuple):
    views: list[View]  # the last of each hand, with the scores before it
    last_scores: list[int] | None
    names: dict[int, str]  # of the seats that were given one


def read_typed_game(text: str) -> TypedGame:
    blocks = blocks_of(text)
    labels = {line.label.lower(): line.label for block in blocks for line in block.turns}
    others = [label for key, label in labels.items() if key not in (*WORDS["me"], *WORDS["them"])]
    try:
        return _read_hands(blocks, _rules_of(blocks, max(len(others) + 1, 2)))
    except ValueError as error:  # a mistyped name is one more player, and shows as a fault of any other line
        if not others[1:]:
            raise
        raise ValueError(f"{error} (the others are {', '.join(others[:MAX_PLAYERS])})") from None


def _read_hands(blocks: list[Block], rules: Rules) -> TypedGame:
    names, views = dict[int, str](), list[View]()
    for number, block in enumerate(blocks):
        first = min([*block.fields.values(), *block.turns], default=Line(1, "", ""))
        if number and not (rules.target and views[-1].decision == "over"):
            cause = "the hand before has not ended" if rules.target else "a second hand needs a target"
            raise ValueError(f"line {first.number}: {cause}")
        is_end = number == len(blocks) - 1 > 0 and block.fields.keys() == {"scores"} and not block.turns
        for field in () if is_end else ("hand", "starter", *["scores"] * bool(number)):
            if field not in block.fields:
                line, turn = next(((each, f"the turn of {each.label}") for each in block.turns), (first, "its turns"))
                raise ValueError(f"line {line.number}: this hand needs a line '{field}: ...' before {turn}")
        read = partial(_scores, rules=rules, limit=MAX_SCORE if is_end else rules.target, before=views[-1:])
        scores = _field(block, "scores", read, [0] * rules.players)
        if is_end:
            return TypedGame(views, scores, names)
        view, names = _read_hand(block, rules, names)
        views.append(view.with_scores(scores, number))
    return TypedGame(views, None, names)


def _field(block: Block, name: str, read: Callable[[str], Any], default: Any = None) -> Any:
    if line := block.fields.get(name):
        with prefixed(f"line {line.number}: "):
            return read(line.text)
    return default


def _rules_of(blocks: list[Block], usual_players: int) -> Rules:
    first = blocks[0]
    for line in (
        block.fields[name] for block in blocks[1:] for name in block.fields.keys() & {"rules", "players", "target"}
    ):
        raise ValueError(f"line {line.number}: {line.label} goes before the first turn")
    _field(first, "version", lambda typed: check_version(typed, TYPED_GAME_VERSION, "typed game"))

    def load(source: str) -> Rules:
        if is_path(source):
            raise ValueError("the rules are presets joined by +, and cannot name a file")
        return for_a_table_of(usual_players, source)

    rules = _field(first, "rules", load) or load(USUAL_RULES)
    rules = _field(first, "players", lambda typed: Rules.load(rules, players=typed), rules)
    return _field(first, "target", lambda typed: Rules.load(rules, target=typed), rules)


def _scores(typed: str, rules: Rules, limit: int | None, before: list[View]) -> list[int]:
    if not rules.target or not limit:
        raise ValueError("scores count only in a game to a target; add a line such as 'target: 100'")
    if len(scores := read_numbers(typed)) != rules.sides:
        raise ValueError(f"expected {rules.sides} totals, yours first")
    totals = [number_from(0, limit - 1, score) for score in scores]
    for view in before:
        for side, (least, most) in enumerate(_possible_points(view)):
            if not least <= (gain := totals[side] - view.scores[side]) <= most:
                span = f"{least} to {most}" if least < most else least
                raise ValueError(f"that hand adds {span} to total {side + 1}, not {gain}; yours comes first")
    return totals * (rules.players // rules.sides)


def _possible_points(view: View) -> list[tuple[int, int]]:
    """The least and the most that a hand can have scored, by side."""
    rules, sizes, points = view.rules, view.hand_sizes, [*map(view.rules.points, view.rules.cards)]
    held = np.outer(sizes, [min(points), max(points)])
    held[0] = sum(map(rules.points, view.hand))
    held = held.reshape(-1, rules.sides, 2).sum(0)
    if rules.scoring == "penalty":
        return held.tolist()
    if 0 not in sizes:
        return [(0, int(held[:, 1].sum()))] * rules.sides
    winner = [*sizes].index(0) % rules.sides
    return [(held.sum(0) - held[side]).tolist() if side == winner else (0, 0) for side in range(rules.sides)]


def _read_hand(block: Block, rules: Rules, names: dict[int, str]) -> tuple[View, dict[int, str]]:
    """Under whichever dealer the most lines make sense."""

    def dealt(typed: str) -> Counter[int]:
        if (hand := Counter(map(parse_card, read_cards(typed)))).total() != rules.hand_size:
            raise ValueError(f"{rules.name} deals {rules.hand_size} cards, not {hand.total()}")
        for card in hand - Counter(rules.cards):
            raise ValueError(f"the deck has no {'other ' * (card in rules.cards)}{card_code(card)}")
        return hand

    def turned_up(typed: str) -> int:
        if (card := parse_card(typed)) not in Counter(rules.cards) - hand:
            raise ValueError(f"the deck has no {card_code(card)} beside those in the hand")
        if rules.cannot_start(card):
            raise ValueError(f"{card_code(card)} cannot start the pile under these rules")
        return card

    for line in () if rules.deck.startswith("spanish") else (*block.fields.values(), *block.turns):
        if found := re.search(WORDS["ace_or_ten"], line.text, re.IGNORECASE):
            raise ValueError(f"line {line.number}: {found[1]} could be the ace or the ten; write A or 10")
    hand = _field(block, "hand", dealt)
    starter = _field(block, "starter", turned_up)
    readers = [TurnReader(rules, dealer, starter, hand, names).follow(block.turns) for dealer in range(rules.players)]
    reader = max(readers, key=lambda each: (not each.error, len(each.views), not isinstance(each.error, OutOfTurn)))
    views = reader.views[1:]
    if views and not has_a_deal(views[-1]):
        line = block.turns[bisect_left(views, True, key=lambda view: not has_a_deal(view))]
        cause = "no deal of the cards agrees with this and the lines before, in which a player who drew could not play"
        raise ValueError(f"line {line.number}: {cause}")
    if reader.error:
        raise ValueError(f"line {block.turns[min(len(views), len(block.turns) - 1)].number}: {reader.error}")
    return reader.views[-1], reader.names
