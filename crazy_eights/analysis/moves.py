"""A seat's moves as an analyst lists them: a wild card once for each suit that it could name."""

from crazy_eights.agents.search.playouts import Move
from crazy_eights.envs.actions import NAME_SUIT, parse_action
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


def first_twins(moves: list[Move], rules: Rules) -> list[Move]:
    """For each move the first that the rules cannot tell from it, as with two eights that name the same suit."""

    def kind(move: Move) -> object:
        if not is_wild(move.action, rules):
            return move
        return rank_of(move.action), rules.effect(move.action), move.naming

    return [next(other for other in moves if kind(other) == kind(move)) for move in moves]


def in_words(move: str, rules: Rules, short: bool = False) -> str:
    """`8S hearts` as `8♠ naming hearts`, or `8♠ → hearts`."""
    return (" → " if short else " naming ").join(move_name(parse_action(action), rules.deck) for action in move.split())
