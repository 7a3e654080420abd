"""The rules in words. `tests/export/test_advice.py` holds JavaScript's words to these."""

import itertools

import pytest

import crazy_eights as ce
from crazy_eights.envs.rules.explain import explain

ALL_KINDS = {"preset": "switch+jokers_wild+last_card", "players": 4}
CHANGES = [
    {"sets": True},
    {"starter": "acts"},
    {"starter": "plain"},
    {"drawn_card": "must_play"},
    {"drawn_card": "ends_turn"},
    {"stacking": "any"},
    {"penalty_ends_turn": False},
    {"teams": True},
    {"points": {"QS": 40}},
    {"effects": {"7": "again"}},
]


def said(source, **options):
    return " ".join(explain(ce.Rules.load(source, **options)).values())


def test_any_two_house_rules_read_differently_from_any_others():
    pairs = [a | b for a, b in itertools.combinations([{}, *CHANGES], 2) if not a.keys() & b.keys()]
    assert len({said(ALL_KINDS, **options) for options in [{}, *pairs]}) == len(pairs) + 1


@pytest.mark.parametrize(
    ("source", "options", "true", "false"),
    [
        ("pesten", {}, "After drawing a penalty you still have your turn.", "ends your turn"),
        ("pesten", {}, "You may answer any penalty with the joker, and then the next player", "no answer"),
        ("pesten", {"wild_on_wild": False}, "no answer on top of another", "no answer to one"),
        ("pesten", {"stacking": "rank"}, "The joker makes the next player draw 5 cards.", "any penalty"),
        ("pesten", {"drawn_card": "ends_turn"}, "An ordinary draw takes one card and ends your turn", "just drawn"),
        ("draw_one", {"drawn_card": "must_play"}, "If a draw brings a card that can be played, you must", "or pass"),
        ("classic", {"effects": {"7": ["again", "skip"]}}, "Any 7 gives you another turn.", "skips"),
        ("mau_mau+sets", {}, 'with one card, call "Mau", and with none, "Mau-Mau".', "again on playing"),
        ("mau_mau", {}, 'call "Mau", and again on playing your last, "Mau-Mau".', "Last card"),
        ("mau_mau", {}, "You may answer the penalty of one 7 with another 7, and then the next", "any penalty"),
        ("switch", {}, "another jack with the J♦ or J♥, which cancels the penalty.", "The J♦ or J♥"),
        ("online_actions", {}, "any effect that it has is ignored.", "may answer"),
        ("online_actions", {}, "If too few cards are left to draw, the rest of the penalty lapses.", "as if"),
        ("mau_mau", {}, "A wild jack counts 50, any other court card 10", "moves"),
        ("classic", {"max_moves": 200}, "A hand that lasts 200 moves is stopped", "other court card"),
        ("ocho_loco_40", {}, "Every sota (10) is wild", "jack"),
        ("ocho_loco", {}, "sota (10), caballo (11) and rey (12)", "queen"),
        ("partners+last_card", {}, "an opponent may catch you", "anyone"),
        ("partners", {}, "Each winner scores the points that the other team holds", "each other hand"),
        ("partners+penalty_scoring", {}, "all the hands of their own team", "their own hand"),
        ("classic", {"points": {"8": 20, "A": 15}}, "Any ace counts 15. Otherwise a wild 8 counts 20", "50"),
        ("classic", {"points": {"8S": 100}}, "The 8♠ counts 100. Otherwise a wild 8 counts 50,", "joker"),
        ("tiny", {"points": dict.fromkeys("5678", 1)}, "Any 7 counts 1. Otherwise a wild 8 counts 1.", "number card"),
    ],
)
def test_they_tell_what_could_surprise_and_nothing_that_is_false(source, options, true, false):
    assert true in (text := said(source, **options)) and false not in text
