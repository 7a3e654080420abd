"""A seat's moves as an analyst lists them: a wild card once for each suit that it could name."""

from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.search.core import Move
from crazy_eights.envs.actions import NAME_SUIT, checked_action, parse_action
from crazy_eights.envs.cards import JOKER, SUITS, rank_of
from crazy_eights.envs.render.text import move_name
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.views.view import View


def moves_of(view: View) -> list[Move]:
    namings = [NAME_SUIT + SUITS.index(suit) for suit in view.rules.suits]
    return [
        Move(int(action), naming)
        for action in view.legal_actions()
        for naming in (namings if is_wild(action, view.rules) and len(view.hand) > 1 else [0])
    ]


def is_wild(action: int, rules: Rules) -> bool:
    return action <= JOKER and rules.is_wild(action)


def first_twins(view: View) -> dict[Move, Move]:
    """For each move the first that the rules cannot tell from it, as with two eights that name the same suit."""
    rules, firsts = view.rules, dict[object, Move]()

    def kind(move: Move) -> object:
        return (rank_of(move.action), rules.effect(move.action), move.naming) if is_wild(move.action, rules) else move

    return {move: firsts.setdefault(kind(move), move) for move in moves_of(view)}


def checked_move(agent: Agent, view: View) -> int:
    return checked_action(agent.act(view), sum(1 << each for each in view.legal_actions()))


def in_words(move: str, rules: Rules, short: bool = False) -> str:
    """`8S hearts` as `8♠ naming hearts`, or `8♠ → hearts`."""
    return (" → " if short else " naming ").join(move_name(parse_action(action), rules.deck) for action in move.split())
