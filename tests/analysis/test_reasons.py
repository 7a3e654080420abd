"""A reason is a fact of the position, and speaks for the move that it is given for."""

from itertools import islice

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.analysis.facts import _turns_since_a_draw, facts_for
from crazy_eights.analysis.moves import moves_of
from crazy_eights.analysis.reasons import reason
from crazy_eights.evaluation.statistics import Estimate
from results.tip_positions import after_a_draw_on_hearts, duel
from tests.support.table import play

CLEAR = Estimate(0.05, 0.04, 0.06)
TO_100 = {"preset": "online", "target": 100}


def facts(view, best, other, read_play=False):
    held = np.concatenate(
        [sample.to_table()["held"] for sample in islice(ce.Sampler(view, 0, read_play=read_play), 400)]
    )
    moves = {move.name: move for move in moves_of(view)}
    return facts_for(view, *(moves[move] for move in (best, other)), held)


def why(view, best, other):
    return reason(best, other, CLEAR, facts(view, best, other), view)


def in_teams(hand, top="9H", **facts):
    return ce.position("online+online_actions+partners", hand, top, [len(hand.split()), 4, 2, 4], **facts)


CASES = [
    (
        after_a_draw_on_hearts("9C 2D"),
        "9H",
        "4C",
        "Seat 1 drew on hearts two turns ago, and so will be stuck 9 times in 10 after 9♥",
    ),
    (duel("7H 7C 2D", "7S", 4, lacks={1: "H"}), "7H", "7C", "With no hearts, seat 1 will be stuck"),
    (duel("7H 7C 2D", "7S", 2, gone="AH 2H 3H 4H 5H 6H 9H 10H"), "7H", "7C", "With eight unseen cards to fit"),
    (duel("7H 8S KD", "7S", 2), "7H", "8S hearts", "Playing 7♥ saves your 8♠ for when nothing else fits."),
    (duel("7H 8S", "7S", 2), "7H", "8S hearts", "saves your 8♠ to go out on"),
    (
        duel("7C 3C 9C 4H", "7H", 5),
        "7C",
        "4H",
        "leaves clubs in play, with two more in your hand; after 4♥ it would be hearts, with none",
    ),
    (duel("KH 2H 5C", "9H", 1, TO_100), "KH", "2H", "sheds 10 points rather than 2, with an opponent down to one card"),
    (duel("KH 2H 5C", "9H", 4, gone="KC KD"), "KH", "2H", "K♥ has one unseen card of its rank, against three for 2♥"),
    (duel("2H 5H 5C", "9H", 4, "online+online_actions"), "2H", "5H", "makes seat 1 draw two and miss a turn."),
    (duel("2H 5H 5C", "9H", 4, "action_cards"), "2H", "5H", "unless there is an answer, as there is 2 times in 10"),
    (duel("JH 5H 5C", "9H", 4, "action_cards"), "JH", "5H", "gives you another turn"),
    (
        ce.position("action_cards", "AH 5H 4C", "9H", [3, 1, 6]),
        "AH",
        "5H",
        "keeps the turn from seat 1, with only one card left",
    ),
    (duel("5H 5C", "9H", 4, "classic"), "5H", "draw", "leaves you one card, against three after drawing"),
    (duel("5H", "9H", 4, "classic"), "5H", "draw", "Playing 5♥ empties your hand"),
    (duel("5C", "9H", 4, "last_card", decision="call"), "call", "pass", "Calling costs nothing"),
    (duel("5C 6C 9D", "8H", 4, decision="suit"), "clubs", "spades", "Naming clubs leaves clubs in play"),
    (duel("8H 4D", "9S", 3, lacks={1: "H"}), "8H diamonds", "8H hearts", "leaves diamonds in play, with one more"),
    (duel("5C 3H 4H", "5H", 4, "ocho_loco"), "3H", "5C", "Playing 3 de copas leaves copas in play"),
    (duel("5H 5C", "9H", 4, "sets"), "5H 5C", "5H pass", "Playing 5♥ then 5♣ empties your hand."),
    (duel("5H 5C 2D", "9H", 4, "sets"), "5H 5C", "5H pass", "leaves you one card, against two after just 5♥."),
    (duel("5H 5C 2C", "5S", 4, "sets"), "5H 5C", "5C 5H", "Playing 5♥ then 5♣ leaves clubs in play"),
    (duel("2H 2C 4H", "9H", 4, "sets+online_actions"), "2H 2C", "4H", "makes seat 1 draw four and miss a turn."),
    (duel("5C 2H", "5H", 4, "sets", decision="set"), "5C", "pass", "leaves you one card, against two after passing"),
    (duel("2H 5H 5C", "9H", 4, "pesten"), "2H", "5H", "makes seat 1 draw two, unless there is an answer"),
    (duel("2H 5H 5C", "JK", 4, "pesten", suit="C", penalty=5), "2H", "draw", "makes seat 1 draw seven, unless"),
    (duel("7H 5H 5C", "9H", 4, "pesten"), "7H", "5H", "gives you another turn"),
    (duel("9H 9C 4H 2S", "5H", 4, "online+sets"), "4H", "9H pass", "keeps your two 9s together, to go as one set"),
    (duel("5C 5H 9H", "5S", 4), "5H", "5C", "leaves hearts in play"),
    (in_teams("5H 5C 4S", "5S", lacks={2: "C"}), "5H", "5C", "leaves hearts, which your partner, seat 2, can follow"),
    (in_teams("JH 5H 4C"), "JH", "5H", "keeps the turn in your team, with seat 2 down to two cards."),
    (in_teams("JH JC 4S", "JS", lacks={2: "C"}), "JH", "JC", "leaves your partner, seat 2, a card to play"),
]


@pytest.mark.parametrize(("view", "best", "other", "words"), CASES, ids=[case[3] for case in CASES])
def test_each_fact_is_told_for_its_move_and_never_for_the_other(view, best, other, words):
    assert words in why(view, best, other)
    assert facts(view, best, other)[0]["kind"] not in [fact["kind"] for fact in facts(view, other, best)]


def test_a_penalty_that_was_taken_is_not_told_as_a_draw_on_the_suit():
    game = ce.Game.from_position("online+online_actions", ["2H 7H 8C 5D", "3S 4S"], "4H", lacks={1: "H"})
    play(game, "2H draw")
    assert "after 7♥, but" in (words := why(game.view(), "7H", "8C clubs")) and "drew" not in words


def test_harm_to_a_partner_is_no_reason():
    rules = ce.Rules.load("partners+sets", target=100, effects={"2H": "skip", "2C": {"draw": 2}})
    found = facts(ce.position(rules, "2H 2C AH 4S", "9H", [4, 5, 1, 6]), "2H 2C", "AH")
    assert [fact["kind"] for fact in found] == ["fewer_cards"]
    (sheds,) = facts(ce.position(rules, "KH AH 4S", "9H", [3, 5, 1, 6]), "KH", "AH")
    assert (sheds["kind"], sheds["fewest"]) == ("sheds", 5)


def test_a_penalty_that_keeps_the_turn_is_no_turn_of_its_own():
    rules = ce.Rules.load("online+online_actions+draw_one", penalty_ends_turn=False)
    game = ce.Game.from_position(rules, ["4H 4C 2C 9H 9D 3S", "5S 6S"], "7H", stock="KS 7S 9C 3D")
    play(game, "4H draw pass 4C draw pass 2C")
    assert _turns_since_a_draw(game.view(), 1, 2) == 2
    play(game, "draw 9C")
    assert _turns_since_a_draw(game.view(), 1, 2) == 3


def test_no_more_cards_are_counted_than_can_be_drawn():
    assert "draw two and" in why(duel("QS 3S 4H", "7S", 2, "action_cards", stock_size=2), "QS", "3S")
    assert "draw" not in why(duel("QS 3S 4H", "7S", 2, "action_cards", stock_size=0), "QS", "3S")
    assert "against three" in why(duel("2H 3S 4H", "2S", 4, "action_cards", penalty=2, stock_size=0), "2H", "draw")


def test_the_count_is_no_cause_where_a_named_suit_is():
    game = ce.Game.from_position("online", ["9C 5H 8S 3D", "8C 4H"], "2C")
    play(game, "9C 8C hearts")
    words = reason("8S diamonds", "5H", CLEAR, facts(game.view(), "8S diamonds", "5H", read_play=True), game.view())
    assert words.startswith("Seat 1 just named hearts, and so") and "unseen" not in words


def test_without_a_fact_the_margin_is_put_down_to_the_playouts():
    assert "5.0% ±1.0 comes from the playouts" in why(duel("KH 2H 5C", "9H", 4), "KH", "2H")
