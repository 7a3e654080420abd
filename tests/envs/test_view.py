"""A seat's view, in Python and as JSON that a website writes by hand."""

import json

import pytest

from crazy_eights.envs.game import Game
from crazy_eights.envs.rules.presets import PRESETS
from crazy_eights.envs.views.view import View
from tests.support.table import deal, finish, play

BY_HAND = {
    "version": 1,
    "rules": {"preset": "online", "hand_size": 3},
    "seat": 0,
    "decision": "turn",
    "hand": ["5♠", "kd"],
    "top": "9S",
    "suit": "spades",
    "hand_sizes": [2, 3],
    "stock_size": 44,
    "scores": [0, 0],
    "dealer": 1,
    "starter": "7H",
    "events": [
        {"seat": 0, "type": "play", "card": "8H"},
        {"seat": 0, "type": "suit", "suit": "S"},
        {"seat": 1, "type": "draw"},
        {"seat": 1, "type": "play", "card": "9S"},
    ],
}


@pytest.fixture
def game():
    game = deal("online", hands=["8H 5S KD", "2C 3C 4C"], starter="7H", stock="9S")
    play(game, "8H spades draw 9S")
    return game


def test_a_view_reads_by_name(game):
    view = game.view()
    assert (str(view.hand), view.legal_moves, view.hand_sizes) == ("(KD, 5S)", ["5S"], (2, 3))
    assert [(event.seat, event.type) for event in view.events] == [(0, "play"), (0, "suit"), (1, "draw"), (1, "play")]
    assert sorted(view.unseen) == sorted(game.hand(1) + game.stock)
    assert game.view(1).legal_moves == []


def test_a_view_stays_as_it_was_when_the_game_moves_on(game):
    view = game.view()
    text = view.to_json()
    finish(game)
    assert View.from_json(text) == view and len(view.events) == 4


def test_reshuffles_and_penalties_are_public_events():
    game = deal("last_card+reshuffle", hands=["2H 9C", "3H 5C"], starter="7H")
    play(game, "draw " * 47 + "2H 3H pass catch")
    assert [event.type for event in game.view(0).events[-4:]] == ["pass", "catch", "reshuffle", "penalty"]
    assert (game.events[-1].seat, game.events[-1].cards) == (1, 2)


def test_json_written_by_hand_gives_the_same_view(game):
    assert View.from_json(json.dumps(BY_HAND)) == game.view()


@pytest.mark.parametrize("preset", PRESETS)
def test_the_view_of_a_finished_game_survives_json(preset):
    view = finish(Game(preset, seed=0)).view(1)
    assert View.from_json(view.to_json()) == view


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": 4}, "newer"),
        ({"draws": ["5S"]}, "^draws: lists 1 cards, but the seat has taken 0"),
        ({"seat": 2}, "^seat"),
        ({"rules": "house.yaml"}, "^rules"),
        ({"hand": ["5S"]}, "^hand"),
        ({"hand": ["5S", "5S"]}, "^hand"),
        ({"hand": ["5S", "9S"]}, "^hand"),
        ({"hand": ["5S", "XX"]}, "^hand"),
        ({"drawn": "5S"}, "^drawn"),
        ({"top": "8H"}, "^top"),
        ({"suit": "H"}, "^suit"),
        ({"decision": "call"}, "^decision"),
        ({"hand_sizes": [2, 4]}, "^hand_sizes"),
        ({"stock_size": 45}, "^stock_size"),
        ({"scores": [0]}, "^scores"),
        ({"starter": "8C"}, "^starter"),
        ({"events": [{"seat": 1, "type": "draw"}]}, r"^events\.0"),
        ({"events": [{"seat": 0, "type": "play", "card": "2C"}]}, r"^events\.0"),
        ({"events": [{"seat": 0, "type": "play"}]}, r"^events\.0"),
        ({"stock": 44}, "did you mean stock_size"),
    ],
)
def test_an_impossible_view_is_refused_with_the_field_at_fault(change, reason):
    with pytest.raises(ValueError, match=reason):
        View.from_json(json.dumps(BY_HAND | change))
