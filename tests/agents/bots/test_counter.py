"""`counter` follows its three rules, and the players that are built on it draw when they say they do."""

import pytest

import crazy_eights as ce
from tests.support.table import deal, play


def move_of(agent, game):
    return ce.action_name(ce.load_agent(agent).act(game.view()))


def test_it_keeps_a_wild_card_and_plays_the_one_that_the_fewest_unseen_cards_can_follow():
    assert move_of("counter", deal("online", ["8S 5H 9H 9C 9D", "2C 3C 4C 6C 7C"], "KH")) == "9H"
    assert move_of("counter", deal("online", ["8S 5H 9H 5C 5D", "2C 3C 4C 6C 7C"], "KH")) == "5H"


@pytest.mark.parametrize(("reply", "expected"), [("draw QS", "QH"), ("QS", "2S")])
def test_it_goes_back_to_the_suit_that_the_next_player_drew_on(reply, expected):
    theirs, stock = ("2C", "QS") if "draw" in reply else ("QS", "2C")
    game = deal("online", ["QH QH 2S 3S 4S 5S", f"{theirs} 3C 4C 6C 7C 9C"], "KH", stock, decks=2)
    play(game, "QH " + reply)
    assert move_of("counter", game) == expected


def test_it_names_a_suit_that_it_holds():
    play(game := deal("online", ["8S 5D 9C 2C", "2H 3H 4H 6H"], "KH"), "8S")
    assert move_of("counter", game) == "clubs"


def test_it_is_about_as_strong_as_expert():
    assert ce.evaluate("counter", "expert", "online", 20_000, seed=3).win_rate > 0.475


def test_a_hoarder_draws_until_it_has_seen_every_wild_card_or_has_enough_cards():
    game = deal("reshuffle", ["8S 8H 8D 5H", "2C 3C 4C 6C"], "KH", "2D 8C")
    assert [move_of(agent, game) for agent in ("hoarder", "hoarder(cards=4)")] == ["draw", "5H"]
    play(game, "draw draw")
    assert move_of("hoarder", game) == "5H"


def test_a_staller_does_not_go_out_early():
    game = deal("reshuffle", ["5H", "2C"], "KH", "2D")
    assert move_of("staller(actions=1)", game) == "draw"
    play(game, "draw")
    assert move_of("staller(actions=1)", game) == "5H"


@pytest.mark.parametrize("agent", ["hoarder", "staller"])
def test_where_nobody_may_draw_by_choice_they_play_as_counter(agent):
    ours, counters = (ce.evaluate(each, "greedy", "online+online_actions", 500).win_rate for each in (agent, "counter"))
    assert ours == counters
