"""`Game` as programs use it."""

import numpy as np
import pytest

from crazy_eights.envs.actions import IllegalAction
from crazy_eights.envs.adapters.vector import VectorEnv
from crazy_eights.envs.cards import parse_card
from crazy_eights.envs.game import Game
from tests.support.table import deal, finish, play


@pytest.mark.parametrize("action", ["3C", "KH", "pass", "clubs", "nonsense", 61, -1, 2**70, 27.0, None, True])
def test_an_illegal_action_names_the_legal_ones_and_changes_nothing(action):
    game = deal("classic", hands=["2H 3C", "4C 5C"], starter="7H")
    before = game.to_table()
    with pytest.raises(IllegalAction, match=r"27 \(2H\), 57 \(draw\)"):
        game.apply(action)
    assert (game.to_table(), game.actions) == (before, [])


@pytest.mark.parametrize("action", [60, 61, -1, 2**40])
def test_in_a_batch_it_names_the_table_and_no_table_moves(action):
    batch = VectorEnv("classic", 5, seed=0)
    before, actions = batch._tables.tobytes(), batch.sample_actions()
    actions[3] = action
    with pytest.raises(IllegalAction, match=r"table 3: .*57 \(draw\)"):
        batch.step(actions)
    assert batch._tables.tobytes() == before


def test_a_finished_game_takes_no_more_actions():
    game = finish(Game("online", seed=0))
    assert (game.legal_actions(), game.decision) == ([], "over")
    with pytest.raises(IllegalAction, match="over"):
        game.apply("draw")


def test_actions_may_be_numbers_numpy_numbers_or_names():
    game = deal("classic", hands=["2H 3H 9C", "4H 5C 6C"], starter="7H")
    for action in (27, np.uint8(29), "3♥"):
        game.apply(action)
    assert game.actions == [27, 29, 28]


def test_a_clone_has_the_same_future_and_leaves_the_original_alone():
    game = Game("online+penalty_scoring", seed=3)
    before = game.view()
    clone = finish(game.clone())
    assert (game.view(), game.actions, game.last_hand) == (before, [], None)
    assert finish(game).last_hand == clone.last_hand


def test_the_seed_shuffles_what_lies_under_a_scripted_stock():
    stocks = [Game("classic", seed, stock=[5, 6, 7]).first_stock for seed in (1, 1, 2)]
    assert stocks[0] == stocks[1] != stocks[2]
    assert stocks[2][:3] == [5, 6, 7] and sorted(stocks[2]) == list(range(52))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"stock": [5, 5]}, "more of 6C"),
        ({"stock": [52]}, "more of JK"),
        ({"stock": [99]}, "not a card"),
        ({"dealer": 2}, "dealer must be from 0 to 1"),
        ({"dealer": -1}, "dealer must be from 0 to 1"),
        ({"seed": -1}, "seed"),
        ({"seed": 1.5}, "seed"),
    ],
)
def test_an_impossible_deal_is_refused(arguments, reason):
    with pytest.raises(ValueError, match=reason):
        Game("classic", **arguments)


@pytest.mark.parametrize("ask", [Game.hand, Game.view, Game.observe])
@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_is_not_at_the_table_is_refused(ask, seat):
    with pytest.raises(ValueError, match="seat must be from 0 to 1"):
        ask(Game("classic", 0), seat)


def test_the_last_hand_stays_on_show_after_the_next_deal():
    game = deal("classic", hands=["2H", "KS"], starter="7H", target=100)
    play(game, "2H")
    result = game.last_hand
    assert (result.number, result.hands, result.points, result.winners) == (0, [[], [parse_card("KS")]], [10, 0], [0])
    assert (game.hand_number, game.events) == (1, [])
