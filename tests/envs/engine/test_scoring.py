"""How hands and games end, and what they score. Seat 0 always plays first."""

import pytest

from crazy_eights.envs.cards import parse_card
from crazy_eights.envs.rules import Rules
from tests.support.table import deal, moves, play, sizes


def stopped(hands, rules="classic", **options):
    """Seat 0 plays the 6H that it holds beside `hands[0]`, and the hand is scored there and then."""
    game = deal(rules, hands=[f"6H {hands[0]}", *hands[1:]], starter="7H", max_moves=1, **options)
    play(game, "6H")
    return game


@pytest.mark.parametrize(
    ("preset", "values"),
    [
        ("classic", {"8C": 50, "AD": 1, "2S": 2, "9H": 9, "10H": 10, "JC": 10, "QC": 10, "KC": 10}),
        ("switch", {"8C": 8, "AD": 50}),
        ("mau_mau", {"JC": 50, "8C": 8}),
        ("ocho_loco_40", {"10C": 10, "JC": 10, "7C": 7}),
        ({"preset": "jokers_wild", "wild_points": 20}, {"JK": 50, "8C": 20}),
    ],
)
def test_what_cards_are_worth(preset, values):
    assert {card: Rules.load(preset).points(parse_card(card)) for card in values} == values


def test_going_out_collects_the_other_hands():
    game = deal("draw_one", hands=["2H 3H", "8C KH", "5S 9H"], starter="7H", stock="AD 10D")
    play(game, "2H draw pass draw pass 3H")
    assert (game.scores, game.winners) == ([61 + 24, 0, 0], [0])
    assert game.last_hand.rewards["win"] == [1, -0.5, -0.5]


def test_a_hand_is_blocked_once_everyone_in_turn_has_only_passed():
    hands = ["JH 7C 8C 9C 10C QC KC AC 7D 8D 9D 10D QD", "JS 7S 8S 9S 10S QS KS AS JC JD KD AD 7H"]
    game = deal("classic", hands, "8H", "9H 10H QH KH AH", deck="piquet32", wild_rank="J", wild_on_wild=False)
    play(game, "draw " * 5 + "9H 7H 10H JS hearts QH JC hearts KH JD hearts AH AS JH hearts pass")
    assert (game.done, moves(game)) == (False, {"pass"})
    play(game, "pass")
    assert (game.last_hand.ending, game.scores, game.winners) == ("blocked", [0, 99 - 65], [1])


def test_a_turn_with_a_draw_does_not_count_towards_a_block():
    game = deal("draw_one", hands=["2C 3C", "4C 5C"], starter="7H")
    play(game, "draw pass " * 4)
    assert not game.done


def test_the_lowest_hand_collects_the_differences():
    game = stopped(["4C", "4D 5D", "8C KC"], wild_points=20)
    assert (game.scores, game.winners) == ([5 + 26, 0, 0], [0])


def test_tied_hands_share_the_win_and_each_collects():
    game = stopped(["4C", "AD 3D", "8C 8D"], wild_points=15)
    assert (game.scores, game.winners) == ([26, 26, 0], [0, 1])
    assert game.last_hand.rewards["win"] == [0.25, 0.25, -0.5]
    assert game.last_hand.rewards["points"] == pytest.approx([0.13, 0.13, -0.26])


def test_under_penalty_scoring_everyone_scores_their_own_hand():
    game = stopped(["4C", "4D 5D", "KC QC"], "penalty_scoring", target=None)
    assert (game.scores, game.winners) == ([4, 9, 20], [0])
    assert game.last_hand.rewards["points"] == pytest.approx([0.105, 0.03, -0.135])


def test_the_last_move_allowed_cuts_the_hand_short_unless_it_goes_out():
    assert stopped(["4C", "4D 5D"]).last_hand.cut_short
    assert stopped(["", "4D"]).last_hand.ending == "went_out"


def test_a_mau_that_is_still_to_be_called_is_cut_short():
    game = stopped(["", "4D"], last_card="mau")
    assert (game.last_hand.ending, game.winners) == ("cut_short", [0])


def test_the_game_ends_when_a_total_reaches_the_target():
    assert stopped(["", "KD"], target=10).winners == [0]
    game = stopped(["", "KD"], target=11)
    assert (game.done, game.hand_number, game.scores, game.winners) == (False, 1, [10, 0], [])
    assert game.last_hand.rewards["win"] == [0, 0]


def test_under_penalty_scoring_the_lowest_totals_share_the_game():
    game = stopped(["4C", "AD 3D", "8C 8D"], "penalty_scoring")
    assert (game.scores, game.winners) == ([4, 4, 100], [0, 1])


def test_the_next_hand_has_the_next_dealer_and_starts_upwards_with_no_penalty():
    game = deal("action_cards", hands=["AH 2C", "3C 4C", "2H 5C"], starter="7H", max_moves=2, target=100)
    play(game, "AH 2H")
    assert (game.hand_number, game.dealer, game.player, game.direction, game.penalty) == (1, 0, 1, 1, 0)
    assert sizes(game) == [2, 2, 2]
