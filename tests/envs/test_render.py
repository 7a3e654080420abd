"""The table in words and as a picture, under house rules."""

import numpy as np

from crazy_eights.envs.record import Record
from crazy_eights.envs.render import render
from crazy_eights.envs.render.text import transcript
from tests.support.table import deal, play

HANDS = ["7H 7S 7C", "KD QD 9D", "3C 4C 5C", "3S 4S 5S"]


def test_a_set_and_a_teams_win_are_told():
    play(game := deal("partners+sets", HANDS, starter="9H"), "7H 7S")
    first, own, _, partner, *_ = render(game, "ansi", 0).splitlines()
    assert first.startswith("player_0 to add to its set or not. Top card 7♠; spades in play; set of 2;")
    assert (own, partner) == ("> player_0 (team A)    0  7♣", "  player_2 (team A)    0  3 cards")
    game.apply("7C")
    assert render(game, "ansi").startswith("team A wins. Top card 7♣; clubs in play; stock")
    assert list(transcript(Record.of(game)))[-1].endswith("Seats 0 and 2 win.")


def test_a_transcript_tells_the_starters_effect_and_the_end_of_a_set():
    play(game := deal("pesten+sets", HANDS[:2], starter="8H"), "draw pass 7H pass")
    dealt, *_, last, _ = transcript(Record.of(game))
    assert "turns up 8♥, which takes effect (skip)." in dealt and last.endswith("seat 0 adds no more")


def test_a_picture_shows_the_teams_and_hides_a_partners_cards():
    def picture(rules, hands):
        return render(deal(rules, hands, starter="9H"), "rgb_array", 0)[144:]  # without the name of the rules

    swapped = [*HANDS[:2], HANDS[3], HANDS[2]]
    assert np.array_equal(picture("partners", HANDS), picture("partners", swapped))
    assert not np.array_equal(picture("partners", HANDS), picture("classic", HANDS))
