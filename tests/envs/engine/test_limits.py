"""The largest legal games overflow nothing, and anything larger is refused at once."""

import pytest

from crazy_eights.envs.adapters.vector import VectorEnv
from crazy_eights.envs.cards import RANKS
from crazy_eights.envs.game import Game
from crazy_eights.envs.layout.v0 import LAYOUT, unpack
from crazy_eights.envs.views.view import View
from tests.support.lockstep import play_in_lockstep
from tests.support.table import deal, moves, play, sizes

LARGEST = {
    "players": 7,
    "deck": "jokers54",
    "decks": 2,
    "hand_size": 13,
    "wild_points": 1000,
    "reshuffle": True,
    "effects": {key: {"draw": 50, "stacks": True} for key in (*RANKS, "JK")},
    "last_card": "catch",
    "target": 10_000,
    "max_moves": 150,
}


@pytest.mark.parametrize("scoring", ["winner_collects", "penalty"])
def test_the_largest_game_goes_by_the_book(scoring):
    play_in_lockstep(LARGEST | {"scoring": scoring}, seed=1)


def test_totals_go_past_a_million():
    game = Game(LARGEST | {"target": 1_000_000, "max_moves": 1}, seed=0)
    totals = [0] * 7
    while not game.done:
        game.apply(game.legal_actions()[0])
        totals = [total + points for total, points in zip(totals, game.last_hand.points, strict=True)]
    assert game.scores == totals and max(totals) >= 1_000_000


def test_a_stack_of_400_takes_every_card_there_is():
    hands = ["2C 2S KC", "2C KD KD", "2D KH KH", "2D KS KS", "2H QC QC", "2H QD QD", "2S QH QH"]
    game = deal("jokers_wild+reshuffle", hands, starter="7C", effects={2: {"draw": 50, "stacks": True}})
    play(game, "2C 2C 2D 2D 2H 2H 2S 2S")
    assert (game.penalty, moves(game)) == (400, {"draw"})
    assert unpack(game.observe()[0])["penalty"] == 255
    play(game, "draw")
    assert sum(sizes(game)) == 107
    assert View.from_json(game.view(1).to_json()) == game.view(1)


def test_observations_of_the_largest_games_stay_within_their_bounds():
    batch = VectorEnv([LARGEST, LARGEST | {"players": 2, "hand_size": 1, "effects": {}}], 64, seed=0)
    for _ in range(500):
        assert (batch.last()[0]["observation"] <= LAYOUT.high).all()
        batch.step(batch.sample_actions())


@pytest.mark.parametrize("tables", [0, 10**9, 2.5])
def test_an_impossible_number_of_tables_is_refused(tables):
    with pytest.raises(ValueError, match="num_envs"):
        VectorEnv("classic", tables)
