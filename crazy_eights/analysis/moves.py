"""A seat's moves as an analyst lists them: a wild card once for each suit that it could name, and each whole set."""

from collections.abc import Iterable, Iterator, Sequence
from typing import SupportsIndex

import numpy as np

from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.search.core import Move
from crazy_eights.envs.actions import NAME_SUIT, PASS, checked_action, move_name, parse_action
from crazy_eights.envs.cards import JOKER, SUITS, rank_of
from crazy_eights.envs.engine.native.bits import members_of
from crazy_eights.envs.engine.single import move_one
from crazy_eights.envs.engine.state import ALL_CARDS, LOGGED_MOVE, SET, Table
from crazy_eights.envs.engine.turns import effect_of_turn
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View


def moves_of(view: View) -> list[Move]:
    namings, moves, seen = [NAME_SUIT + SUITS.index(suit) for suit in view.rules.suits], list[Move](), set[object]()
    for action in map(int, view.legal_actions()):
        if is_wild(action, view.rules) and len(view.hand) > 1:
            moves += [Move(action, naming) for naming in namings]
        else:
            moves += _sets_from(view, [action], seen) if view.rules.sets and action <= JOKER else [Move(action)]
    return moves


def _sets_from(view: View, cards: list[int], seen: set[object]) -> Iterator[Move]:
    """Longer ones first, and in one order where the order makes no difference."""
    if (outcome := _outcome_of_set(view, cards)) not in seen:
        seen.add(outcome)
        for card in (more := cards_to_add(table_after(view, cards))):
            yield from _sets_from(view, [*cards, card], seen)
        yield Move(cards[0], rest=(*cards[1:], *[PASS] * bool(more)))


def _outcome_of_set(view: View, cards: Sequence[int]) -> object:
    if len(cards) == len(view.hand):
        return "out"
    return *sorted(cards), cards[-1], effect_of_turn(table_after(view, cards), variation_of(view.rules)[0])


def cards_to_add(table: Table) -> list[int]:
    """To the set that is being played, if there is one."""
    return members_of(int(table["legal"]) & ALL_CARDS) if table["phase"] == SET else []


def table_after(view: View, actions: Sequence[int]) -> Table:
    """The seat's own legal actions, which must bring it no card."""
    tables, log = view.to_table(), np.zeros(view.move_count + len(actions), LOGGED_MOVE)
    for action in actions:
        move_one(tables, variation_of(view.rules), action, log)
    return tables[0]


def is_wild(action: int, rules: Rules) -> bool:
    return action <= JOKER and rules.is_wild(action)


def first_twins(view: View, more: Iterable[Move] = ()) -> dict[Move, Move]:
    """For each move the first that the rules cannot tell from it, as with two eights that name the same suit.

    `more` may have sets in other orders than those that are listed.
    """
    rules, firsts = view.rules, dict[object, Move]()

    def kind(move: Move) -> object:
        if is_wild(card := move.action, rules):
            return rank_of(card), rules.effect(card), rules.points(card), move.naming
        return _outcome_of_set(view, move.cards) if rules.sets and move.cards else move

    return {move: firsts.setdefault(kind(move), move) for move in (*moves_of(view), *more)}


def checked_move(agent: Agent, view: View) -> int:
    return checked_action(agent.act(view), sum(1 << each for each in view.legal_actions()))


def in_words(move: str, rules: Rules, short: bool = False) -> str:
    """`8S hearts` as `8♠ naming hearts` or `8♠ → hearts`, and `7H 7C pass` as `just 7♥ then 7♣` or `just 7♥, 7♣`."""
    first, *rest = map(parse_action, move.split())
    joint = (" naming ", " → ")[short] if is_wild(first, rules) else (" then ", ", ")[short]
    actions = [first, *(action for action in rest if action != PASS)]
    return "just " * (PASS in rest) + joint.join(move_name(action, rules.deck) for action in actions)


def whole_move(agent: Agent, view: View, first: SupportsIndex | str | None = None) -> Move:
    """With its suit, or the rest of its set. `first` is the agent's first action, if it has been asked for that."""
    action = (
        checked_move(agent, view)
        if first is None
        else checked_action(first, sum(1 << each for each in view.legal_actions()))
    )
    rest = list[int]()
    if action > JOKER:
        return Move(action)
    game = Game.from_table(view.rules, view.table_to_play_on(), view.log, view)
    game.apply(action)
    while cards_to_add(game.to_table()[0]):
        rest.append(checked_move(agent, game.view()))
        game.apply(rest[-1])
    if not view.rules.is_wild(action):
        return Move(action, rest=tuple(rest))
    while game.decision == "call":
        game.apply("call")
    if game.decision == "suit":
        return Move(action, checked_move(agent, game.view()))
    return next(move for move in moves_of(view) if move.action == action)  # it went out, or was cut short
