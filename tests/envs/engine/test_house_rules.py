"""The house rules, as hands at the table. Seat 0 always sits on the dealer's left."""

import pytest

import crazy_eights as ce
from crazy_eights.envs.cards import card_code
from tests.support.table import deal, hand, moves, play, sizes

THREE = ["3C 4C", "5C 6C", "3D 4D"]
FOUR = [*THREE, "5D 6D"]


def led_by(first, players):
    """Hands in which only seat 0's cards matter."""
    spare = iter(rank + suit for suit in "DC" for rank in ("3", "4", "5", "6", "9", "10", "Q"))
    return [first, *(" ".join(next(spare) for _ in first.split()) for _ in range(players - 1))]


# Sets


def test_a_set_goes_on_with_that_rank_until_a_pass_and_its_last_card_gives_the_suit():
    game = deal("sets", hands=["5H 5S 5D 8C 9H", "2H 2S 3S 2D 2C"], starter="7H")
    play(game, "5H")
    assert (game.player, game.view().decision, moves(game)) == (0, "set", {"5S", "5D", "pass"})
    play(game, "5S pass")
    assert (game.player, moves(game)) == (1, {"2S", "3S", "draw"})


def test_the_pass_that_ends_a_set_is_an_action_even_when_it_is_forced():
    game = deal("sets", hands=["5H 9S", "2H 2S"], starter="7H")
    play(game, "5H")
    assert (game.player, moves(game)) == (0, {"pass"})


def test_a_wild_card_starts_no_set():
    game = deal("sets", hands=["8H 8S 9S", "2H 2S 2D"], starter="7H")
    play(game, "8H")
    assert game.view().decision == "suit"


def test_a_set_can_empty_the_hand():
    game = deal("sets", hands=["5H 5S", "2H 2S"], starter="7H")
    play(game, "5H 5S")
    assert game.winners == [0]


def test_the_pass_that_ends_a_set_does_not_count_towards_a_block():
    options = {"ranks": "5-8", "wild_rank": 8, "sets": True, "wild_on_wild": False, "suits": ["H", "S"]}
    game = deal("classic", hands=["7H 6S", "5S 7S"], starter="5H", stock="6H 8H 8S", **options)
    play(game, "draw draw draw 6H pass pass")
    assert (game.done, game.player) == (False, 0)


def test_a_set_can_start_with_a_card_just_drawn():
    game = deal("sets+draw_one", hands=["5S 9C", "2H 2S"], starter="7H", stock="5H")
    play(game, "draw 5H")
    assert moves(game) == {"5S", "pass"}


def test_a_set_can_answer_a_penalty_and_penalties_add_up():
    game = deal("sets+action_cards", hands=["2H 9C 9D", "2S 2D 5C"], starter="7H")
    play(game, "2H pass 2S 2D pass")
    assert (game.player, game.penalty) == (0, 6)


def test_finish_on_special_holds_for_each_card_of_a_set():
    game = deal("sets+action_cards", hands=["2H 2S", "5C 6C"], starter="7H", finish_on_special=False)
    play(game, "2H")
    assert moves(game) == {"pass"}


def test_the_call_comes_once_when_the_set_has_ended():
    game = deal("sets+last_card", hands=["5H 5S 9C", "2H 2S 2D"], starter="7H")
    play(game, "5H 5S")
    assert moves(game) == {"pass"}
    play(game, "pass")
    assert (game.player, moves(game)) == (0, {"call", "pass"})


@pytest.mark.parametrize(("order", "penalty"), [("JS JH", 0), ("JH JS", 5)])
def test_the_effects_of_a_set_apply_in_the_order_of_play(order, penalty):
    game = deal("sets+switch", hands=["JH JS 9C", "3C 4C 5C"], starter="JD")
    play(game, f"{order} pass")
    assert game.penalty == penalty


@pytest.mark.parametrize(
    ("cards", "players", "next_seat", "direction"),
    [
        ("AH AS", 4, 1, 1),
        ("AH AS AD", 4, 3, -1),
        ("AH AS", 2, 0, 1),
        ("JH JS", 4, 3, 1),
        ("JH JS", 2, 0, 1),
        ("JH JS JD", 3, 0, 1),
    ],
)
def test_each_reverse_turns_and_skips_add_up_to_at_most_every_other_seat(cards, players, next_seat, direction):
    game = deal("sets+action_cards", hands=led_by(f"{cards} KS", players), starter="7H")
    play(game, f"{cards} pass")
    assert (game.player, game.direction) == (next_seat, direction)


# The starter


@pytest.mark.parametrize(
    ("card", "leader", "direction", "penalty"), [("JH", 1, 1, 0), ("AH", 2, -1, 0), ("2H", 0, 1, 2), ("KH", 3, 1, 0)]
)
def test_a_starter_acts_as_if_the_dealer_had_played_it(card, leader, direction, penalty):
    game = deal({"preset": "action_cards", "starter": "acts"}, hands=FOUR, starter=card, effects={"K": "again"})
    assert (game.player, game.direction, game.penalty) == (leader, direction, penalty)


def test_between_two_players_a_starter_that_reverses_lets_the_dealer_lead():
    assert deal({"preset": "action_cards", "starter": "acts"}, hands=THREE[:2], starter="AH").player == 1


def test_a_plain_starter_sends_action_cards_back_with_the_wild_ones():
    game = deal({"preset": "action_cards", "starter": "plain"}, hands=THREE, starter="2H 8S JD 7H")
    middle = (len(game.stock) - 3) // 2
    assert [*map(card_code, [game.top, *game.stock[middle : middle + 3]])] == ["7H", "2H", "8S", "JD"]


def test_and_counts_them_when_the_stock_is_too_small():
    assert ce.Rules.load("action_cards", hand_size=17, starter="plain").hand_size == 17
    with pytest.raises(ValueError, match="need 54 cards"):
        ce.Rules.load("action_cards", hand_size=18, starter="plain")


# The drawn card


def test_a_drawn_card_that_fits_must_be_played():
    game = deal("classic", hands=["2H 3C", "4C 5C"], starter="7H", stock="9S 9H", drawn_card="must_play")
    play(game, "draw")
    assert moves(game) == {"2H", "draw"}
    play(game, "draw")
    assert moves(game) == {"9H"}


def test_even_as_the_last_draw_allowed():
    game = deal("draw_one", hands=["2C 3C", "4C 5C"], starter="7H", stock="9H", drawn_card="must_play")
    play(game, "draw")
    assert moves(game) == {"9H"}


def test_but_not_if_it_came_as_a_penalty():
    options = {"drawn_card": "must_play", "penalty_ends_turn": False}
    game = deal("action_cards", hands=["2H 3C", "4H 5C"], starter="7H", stock="9S 9H", **options)
    play(game, "2H draw")
    assert moves(game) == {"4H", "9H", "draw"}


@pytest.mark.parametrize("max_draws", [None, 1, 3])
def test_a_draw_can_end_the_turn_with_no_pass(max_draws):
    game = deal("classic", hands=THREE, starter="7H", stock="9H", drawn_card="ends_turn", max_draws=max_draws)
    play(game, "draw")
    assert (game.player, hand(game, 0)) == (1, {"3C", "4C", "9H"})


# Penalties


def test_any_card_that_stacks_or_cancels_answers_any_penalty():
    game = deal("switch", hands=["2H 9C 9D 9S", "JS JD AH 8H"], starter="7H", stacking="any")
    play(game, "2H")
    assert moves(game) == {"JS", "JD", "draw"}
    play(game, "JS")
    assert game.penalty == 7


@pytest.mark.parametrize("wild_on_wild", [True, False])
def test_a_wild_card_answers_too_and_names_a_suit_but_wild_on_wild_holds(wild_on_wild):
    game = deal("pesten", hands=["2H JK 2C 9C", "JK 5C 6C 9D"], starter="9H", wild_on_wild=wild_on_wild)
    play(game, "2H JK")
    assert (game.player, game.view().decision) == (1, "suit")
    play(game, "spades")
    assert (game.penalty, moves(game) - {"JK"}, "JK" in moves(game)) == (7, {"2C", "draw"}, wild_on_wild)


def test_a_penalty_can_be_followed_by_an_ordinary_turn_with_its_own_draw():
    game = deal("action_cards+draw_one", hands=["2H 3C", "4H 5C"], starter="7H", stock="9S 9H", penalty_ends_turn=False)
    play(game, "2H draw")
    assert (game.player, game.penalty, sizes(game), moves(game)) == (1, 0, [1, 4], {"4H", "9H", "draw"})


# Again


@pytest.mark.parametrize("players", [2, 3, 5])
def test_again_gives_another_turn(players):
    game = deal("classic", hands=led_by("KH 2H", players), starter="7H", effects={"K": "again"})
    play(game, "KH")
    assert (game.player, moves(game)) == (0, {"2H", "draw"})


def test_a_set_of_them_gives_only_one():
    game = deal("sets", hands=led_by("KH KS 2S", 3), starter="7H", effects={"K": "again"})
    play(game, "KH KS pass")
    assert game.player == 0


def test_again_does_not_go_with_draw():
    with pytest.raises(ValueError, match="again"):
        ce.Rules.load(effects={"K": {"again": True, "draw": 2}})


# Points


def test_own_points_replace_any_usual_value_and_a_cards_entry_its_ranks():
    points = {"Q": 20, "QS": 1000, "8": 3, "JK": 7}
    game = deal("jokers_wild", hands=["5H 5S 5D 5C", "QH QS 8C JK"], starter="7H", sets=True, points=points)
    play(game, "5H 5S 5D 5C")
    assert game.scores == [20 + 1000 + 3 + 7, 0]


# Teams


def test_only_opponents_are_asked_to_catch():
    game, asked = deal("partners+last_card", hands=led_by("2H 2S", 6), starter="7H"), []
    play(game, "2H pass")
    while game.view().decision == "catch":
        asked.append(game.player)
        play(game, "pass")
    assert asked == [1, 3, 5]


@pytest.mark.parametrize(("scoring", "scores"), [("winner_collects", [5, 0, 5, 0]), ("penalty", [50, 5, 50, 5])])
def test_the_team_that_goes_out_wins_whatever_the_partner_holds(scoring, scores):
    game = deal("partners", hands=["5H", "2C", "8S", "3C"], starter="7H", scoring=scoring)
    play(game, "5H")
    assert (game.winners, game.scores, game.last_hand.rewards["win"]) == ([0, 2], scores, [1, -1, 1, -1])


@pytest.mark.parametrize(
    ("cards", "winners", "scores", "rewards"),
    [("AC 4C KC 5C", [1, 3], [0, 2, 0, 2], [-1, 1, -1, 1]), ("AC 5C KC 6C", [0, 1, 2, 3], [0] * 4, [0] * 4)],
)
def test_without_going_out_the_lower_total_wins_the_difference_and_equal_ones_share(cards, winners, scores, rewards):
    game = deal("partners", hands=cards.split(), starter="7H", stock="9S", max_moves=1, points={"9S": 1, "K": 9})
    play(game, "draw")
    assert (game.winners, game.scores, game.last_hand.rewards["win"]) == (winners, scores, rewards)


def test_partners_see_no_more_of_each_other_than_opponents_do():
    swapped = [FOUR[0], FOUR[2], FOUR[1], FOUR[3]]
    assert deal("partners", hands=FOUR, starter="7H").view(0) == deal("partners", hands=swapped, starter="7H").view(0)


@pytest.mark.parametrize("players", [2, 3, 5, 7])
def test_teams_need_four_or_six_players(players):
    with pytest.raises(ValueError, match="4 or 6"):
        ce.Rules.load("partners", players=players)


@pytest.mark.parametrize(("rules", "known"), [("online+sets", 0.585), ("pesten", 0.560)])
def test_greedy_beats_random_as_often_as_in_an_independent_engine(rules, known):
    assert ce.evaluate("greedy", "random", rules, 200_000).win_rate == pytest.approx(known, abs=0.006)
