"""Each rule and ruling of play, as a hand at the table. Seat 0 always plays first."""

import pytest

from crazy_eights.envs.cards import card_code
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules import Rules
from tests.support.table import deal, hand, moves, play, sizes

SUITS = {"clubs", "diamonds", "hearts", "spades"}


@pytest.mark.parametrize(
    ("players", "hand_size", "cards"), [(2, 7, 52), (3, 5, 52), (5, 5, 52), (6, 5, 104), (7, 5, 104)]
)
def test_the_deal_goes_by_the_size_of_the_table(players, hand_size, cards):
    game = Game(Rules.load(players=players), seed=0)
    assert sizes(game) == [hand_size] * players
    assert len(game.stock) == cards - players * hand_size - 1


@pytest.mark.parametrize(
    ("preset", "cards", "missing"),
    [("jokers_wild", 54, ""), ("mau_mau", 32, "2 3 4 5 6"), ("ocho_loco", 48, "K"), ("ocho_loco_40", 40, "8 9 K")],
)
def test_each_deck_has_its_own_cards(preset, cards, missing):
    deck = [card_code(card) for card in Rules.load(preset).cards]
    assert len(deck) == cards
    assert not {card[:-1] for card in deck} & set(missing.split())


def test_cards_are_dealt_singly_from_the_seat_after_the_dealer_who_plays_first():
    game = Game({"players": 3, "hand_size": 2}, dealer=1, stock=["AC", "2C", "3C", "4C", "5C", "6C", "7C"])
    assert [hand(game, seat) for seat in range(3)] == [{"2C", "5C"}, {"3C", "6C"}, {"AC", "4C"}]
    assert (game.player, card_code(game.top)) == (2, "7C")


def test_the_first_dealer_comes_from_the_seed():
    assert {Game("big_table", seed).dealer for seed in range(60)} == set(range(6))


def test_wild_starters_go_back_at_the_middle_unannounced():
    game = deal("classic", hands=["2C 3C", "4C 5C"], starter="8H 8S 7D")
    assert card_code(game.top) == "7D"
    assert [card_code(card) for card in game.stock[45 // 2 :][:2]] == ["8H", "8S"]
    assert game.events == []


@pytest.mark.parametrize("starter", ["2S", "JS", "AS", "QS"])
def test_a_starters_effect_does_not_apply(starter):
    game = deal("action_cards", hands=["5S 6C", "4C 5C", "4D 5D"], starter=starter)
    play(game, "5S")
    assert (game.player, sizes(game)) == (1, [1, 2, 2])


def test_a_card_follows_by_suit_by_rank_or_by_being_wild():
    game = deal("classic", hands=["2H 7C 8S KD", "3C 4C 5C 6C"], starter="7H")
    assert moves(game) == {"2H", "7C", "8S", "draw"}


def test_on_a_wild_card_only_the_named_suit_or_another_wild_card_counts():
    game = deal("classic", hands=["8H 2C 3C", "5H 5S 8D"], starter="7H")
    play(game, "8H")
    assert (game.player, moves(game)) == (0, SUITS)
    play(game, "spades")
    assert (game.player, moves(game)) == (1, {"5S", "8D", "draw"})


def test_no_jack_on_a_jack_in_mau_mau_whatever_suit_was_named():
    game = deal("mau_mau", hands=["JH 9C 10C", "JS 9S KD"], starter="9H")
    play(game, "JH spades")
    assert moves(game) == {"9S", "draw"}


def test_a_joker_is_wild_and_its_penalty_follows_the_named_suit():
    game = deal("jokers_wild", hands=["JK 2C 3S", "JK 8D 5S"], starter="7H")
    play(game, "JK spades")
    assert moves(game) == {"draw"}
    play(game, "draw")
    assert (sizes(game), moves(game)) == ([2, 7], {"3S", "draw"})


def test_after_a_draw_the_turn_goes_on_with_any_playable_card():
    game = deal("classic", hands=["2H 3C", "4C 5C"], starter="7H", stock="KS 9H")
    play(game, "draw draw")
    assert (game.player, moves(game)) == (0, {"2H", "9H", "draw"})


def test_online_only_the_stuck_may_draw():
    game = deal("online", hands=["2C 3C", "4C 5C"], starter="7H", stock="KS 9H")
    play(game, "draw")
    assert moves(game) == {"draw"}
    play(game, "draw")
    assert moves(game) == {"9H"}


def test_draw_one_still_lets_you_draw_by_choice_but_then_only_that_card_plays():
    game = deal("draw_one", hands=["2H 3C", "4C 5C"], starter="7H", stock="9H")
    play(game, "draw")
    assert moves(game) == {"9H", "pass"}


def test_the_pass_after_a_miss_is_a_move_of_its_own():
    game = deal("online+draw_one", hands=["2C 3C", "4C 5C"], starter="7H", stock="KS")
    play(game, "draw")
    assert (game.player, moves(game)) == (0, {"pass"})


def test_only_the_last_of_three_draws_may_be_played():
    game = deal("classic", hands=["2C 3C", "4C 5C"], starter="7H", stock="9H 10H JH", max_draws=3)
    play(game, "draw draw draw")
    assert moves(game) == {"JH", "pass"}


def test_with_an_empty_stock_you_play_if_you_can_and_else_pass():
    game = deal("classic", hands=["2H 3C", "4C 5C"], starter="7H")
    play(game, "draw " * 47)
    assert "2H" in moves(game) and not moves(game) & {"draw", "pass"}
    play(game, "2H")
    assert moves(game) == {"pass"}


def test_the_discards_are_reshuffled_only_when_a_card_is_needed_and_the_top_card_stays():
    game = deal("reshuffle", hands=["2H 3C", "4C 5C"], starter="7H")
    play(game, "draw " * 47)
    assert "draw" not in moves(game)
    play(game, "2H")
    assert (game.stock, moves(game)) == ([], {"draw"})
    play(game, "draw")
    assert (hand(game, 1), card_code(game.top), moves(game)) == ({"4C", "5C", "7H"}, "2H", {"7H"})


@pytest.mark.parametrize("special", ["8S", "JH"])
def test_some_tables_forbid_going_out_on_a_special_card(special):
    game = deal("action_cards", hands=[special, "5C"], starter="7H", stock="KC", finish_on_special=False)
    assert moves(game) == {"draw"}
    play(game, "draw")
    assert moves(game) == {special, "draw"}


@pytest.mark.parametrize("last", ["8S", "2H"])
def test_going_out_names_no_suit_and_has_no_effect(last):
    game = deal("action_cards", hands=[last, "5C"], starter="7H")
    play(game, last)
    assert (game.winners, sizes(game)) == ([0], [0, 1])
