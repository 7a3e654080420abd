"""Positions in which both hands are known."""

from itertools import count as numbers
from itertools import islice

import crazy_eights as ce
from crazy_eights.agents.search.endgame import is_endgame
from tests.support.table import wander

RULES = [
    "classic",
    "mau_mau",
    "switch+draw_one",
    {"preset": "action_cards+jokers_wild+last_card", "target": 100},
    {"preset": "switch+penalty_scoring", "deck": "piquet32", "effects": {"2": None}},
    {"preset": "pesten+sets", "reshuffle": False, "max_draws": None},
    {"deck": "piquet32", "decks": 2, "ranks": "7-10", "wild_on_wild": False, "target": 30},
    {"preset": "small", "voluntary_draw": True, "max_moves": 9},
]


def endgames(rules, most_cards, count):
    """The first of each game that has a choice, and no more than so many cards."""

    def first(seed):
        for game in wander(ce.Game(rules, seed), seed, eagerness=0.5):
            if game.last_hand:
                return None
            if len(game.legal_actions()) > 1 and is_endgame(view := game.view()) and sum(view.hand_sizes) <= most_cards:
                return game
        return None

    return [*islice(filter(None, map(first, numbers())), count)]


def the_sure_win(rules="switch"):
    """Seat 0 wins against 2H 7S JS, unless it names spades."""
    gone = [card for card in map(ce.card_code, range(52)) if card not in ["10C", "6D", "AS", "2H", "7S", "JS", "QC"]]
    return ce.position(rules, "10C 6D AS", "QC", [3, 3], stock_size=0, gone=gone)
