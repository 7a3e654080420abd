"""Positions without a history, and games that start from one."""

import itertools
import json
from collections import Counter

import jsonschema
import numpy as np
import pytest
from hypothesis import Phase, given

import crazy_eights as ce
from crazy_eights.envs.view_json import view_schema
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.table import finish, hand, moves, play, wander

PLAIN = {"rules": "online", "hand": "7H 8S KD", "top": "7S", "hand_sizes": [3, 2]}
DREW = {"rules": {"max_draws": 2}, "drawn": "KD"}


def position(**changes):
    return ce.position(**PLAIN | changes)


def all_cards(game):
    return sorted([card for seat in range(game.rules.players) for card in game.hand(seat)] + game.stock + game.discards)


def without_events(view):
    return {name: value for name, value in json.loads(view.to_json()).items() if name != "events"}


def test_a_position_has_no_past():
    view = position()
    assert (view.seat, view.legal_moves, view.hand_sizes) == (0, ["7H", "8S"], (3, 2))
    assert (view.events, view.starter, view.dealer, view.dealt, view.discards) == ((), None, None, None, (view.top,))
    assert len(view.unseen) == 48 and view.stock_size == 37 and not view.history().any()
    observation = view.observe()[0]
    assert (ce.could_hold(observation)[0, list(view.unseen)] == 2).all()
    assert not any(ce.unpack(observation)[name].any() for name in ("wanted", "left", "surprises", "recycled"))


def test_what_is_given_is_known():
    view = position(
        rules={"preset": "online+action_cards", "target": 100},
        top="2S",
        hand="2H 8S KD",
        hand_sizes=[3, 2, 6],
        penalty=4,
        scores=[10, 90, 0],
        stock_size=5,
        gone="2C 9D",
        lacks={1: "hearts"},
    )
    assert (view.legal_moves, view.scores, view.stock_size, view.rules.players) == (["2H", "draw"], (10, 90, 0), 5, 3)
    assert str(view.discards) == "(2C, 9D, 2S)"
    assert ce.unpack(view.observe()[0])["could_suit"][:2].tolist() == [[2, 2, 0, 2], [6, 6, 6, 6]]
    assert ce.View.from_json(view.to_json()) == view
    jsonschema.validate(json.loads(view.to_json()), view_schema(positions=True))
    assert not jsonschema.Draft202012Validator(view_schema()).is_valid(json.loads(view.to_json()))


@pytest.mark.parametrize(
    "spelt",
    [
        {"hand": " kd,7♥ ; 8 ♠ "},
        {"hand": "seven of hearts, eight of spades, KD"},
        {"hand": "[7H, 8S, KD]", "hand_sizes": "3, 2"},
        {"hand": np.array([32, 46, 25]), "top": 45, "hand_sizes": np.array([3, 2]), "suit": 3},
        {"lacks": "seat 1: Hearts and clubs"},
        {"lacks": "1=ch"},
        {"lacks": [None, ["♣", 2]]},
    ],
    ids=str,
)
def test_it_reads_as_people_write(spelt):
    assert position(**{"lacks": {1: "C H"}} | spelt) == position(lacks={1: "C H"})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hand": "7H 8S"}, "^hand: has 2 cards, but hand_sizes says 3"),
        ({"hand": "7H 7H KD"}, "^hand: the deck has no 7H left"),
        ({"hand": "7S 8S KD"}, "^hand: the deck has no 7S left"),
        ({"hand": "7H 8S JK"}, "^hand: the deck has no JK$"),
        ({"hand": "7H 8S 1X"}, "^hand: '1X' is not a card"),
        ({"hand": "7H " * 9999}, "^hand: is longer than"),
        ({"hand": itertools.repeat(3)}, "^hand: lists more than"),
        ({"gone": "7S"}, "^gone: 7S is given more often"),
        ({"gone": "KD"}, "^hand: the deck has no KD left"),
        ({"top": "8H"}, "^suit: 8H is wild"),
        ({"suit": "H"}, "^suit: 7S is not wild"),
        ({"rules": "tiny", "hand": "7H", "top": "8S", "hand_sizes": [1, 1], "suit": "C"}, "^suit: the deck has only"),
        ({"hand_sizes": [3]}, "^hand_sizes: needs one for each of 2 to 7"),
        ({"hand_sizes": [3, 0]}, "^hand_sizes: seat 1 is out"),
        ({"hand_sizes": [3, 49]}, "^hand_sizes: .* more than the deck's 52"),
        ({"rules": "classic", "hand_sizes": [3, 45]}, "^hand_sizes: from a deal of 7"),
        ({"rules": "big_table"}, "^hand_sizes: needs one for each of 6"),
        ({"rules": ce.Rules.load("online"), "hand_sizes": [3, 2, 2]}, "^hand_sizes: needs one for each of 2"),
        ({"rules": "classic", "stock_size": 38}, "^stock_size: can be at most 37"),
        ({"stock_size": 47}, "^stock_size: can be at most 46"),
        ({"penalty": 2}, "^penalty: 7S makes nobody draw"),
        ({"rules": "mau_mau", "penalty": 3}, "^penalty: can be 2 or 4 or 6 on 7S"),
        ({"rules": "last_card", "hand_sizes": [3, 1, 1], "decision": "catch"}, "^silent: is needed"),
        ({"lacks": "1:"}, "^lacks: a seat in '1:' has no suit"),
        ({"rules": "online+online_actions", "top": "2S", "penalty": 4}, "^penalty: can be 2 on 2S"),
        ({"scores": [5, 0]}, "^scores: count only in a game to a target"),
        ({"rules": "penalty_scoring", "scores": [100, 0]}, "^scores: the target is reached"),
        ({"lacks": {0: "H"}}, "^lacks: seat 0 holds 7H"),
        ({"lacks": {2: "H"}}, "^lacks: there is no seat 2"),
        ({"lacks": "hearts"}, "^lacks: write the seat"),
        (
            {"lacks": {1: "CDHS", 2: "CDHS"}, "hand_sizes": [3, 2, 2]},
            "^lacks: seat 1 and 2 cannot hold 4 when 3 unseen",
        ),
        ({"drawn": "2C"}, "^drawn: must be the card in the hand"),
        ({"drawn": "KD"}, "^drawn: these rules allow no draw"),
        (DREW, "^draws: is needed, since these rules limit them: .* 1 to 2$"),
        (DREW | {"draws": 3}, "^draws: the rules allow 2"),
        (DREW | {"draws": 0}, "^draws: cannot be 0"),
        (DREW | {"draws": -1}, "^draws: should be from 0"),
        (DREW | {"draws": "some"}, "^draws: 'some' is not a number"),
        (DREW | {"draws": 2, "drawn": None}, "^drawn: is needed"),
        (DREW | {"draws": 3, "rules": "classic"}, "^draws: the player held no card"),
        ({"decision": "suit"}, "^decision: a suit is named only"),
        ({"decision": "call"}, "^decision: these rules have no call"),
        ({"decision": "over"}, "^decision"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        position(**change)


@pytest.mark.parametrize("name", ["uniform", "random", "greedy", "expert", "search(playouts=50)", "hard"])
def test_every_agent_takes_one(name):
    assert ce.load_agent(name, 0).act(position(hand="7H 2C KD", rules="online")) == ce.parse_card("7H")
    assert ce.load_agent(name, 0).act(position()) in position().legal_actions()


def test_a_solution_plays_one_as_it_does_over_the_histories_that_lead_there():
    solution, view = ce.solve("tiny", exploitability=1e-3), ce.position("tiny", "8H 5H", "6H", [2, 2])
    dealt = ce.Game("tiny", 0, dealer=1, stock=["8H", "5S", "5H", "6S", "6H"]).view()
    assert solution.probabilities(view) == pytest.approx(solution.probabilities(dealt), abs=1e-4)


def test_json_reads_as_the_keywords_do():
    written = {"version": 2, "rules": "online", "hand": "7h, 8s kd", "top": "7S", "hand_sizes": "3 2 4"}
    assert ce.View.from_json(written) == position(hand_sizes=[3, 2, 4])


@pytest.mark.parametrize(("draws", "legal"), [(1, ["7H", "8S", "draw"]), (2, ["pass"]), ("2", ["pass"])])
def test_the_draws_of_the_turn_count_against_the_limit(draws, legal):
    view = position(**DREW, draws=draws)
    assert view.legal_moves == legal and ce.unpack(view.observe()[0])["draws"] == int(draws)
    assert ce.View.from_json(view.to_json()) == view == ce.View.from_json(PLAIN | DREW | {"version": 3, "draws": draws})
    jsonschema.validate(json.loads(view.to_json()), view_schema(positions=True))
    game = ce.Game.from_position(hands=["7H 8S KD", "2C 3C"], top="7S", **DREW, draws=draws)
    assert moves(game) == set(legal)


def test_the_draws_need_no_count_where_it_follows_or_cannot_matter():
    assert position(**DREW, hand="7H KD", hand_sizes=[2, 2]).legal_moves == ["7H", "draw"]
    assert position(drawn="KD", rules="draw_one").legal_moves == ["pass"]
    assert position(drawn="KD", rules="classic").legal_moves == ["7H", "8S", "draw"]


def test_only_a_position_that_counts_its_draws_is_written_in_the_newest_version():
    views = (position(**DREW, draws=1), position(), ce.Game(seed=0).view())
    assert [json.loads(view.to_json())["version"] for view in views] == [3, 2, 2]


def test_a_penalty_shows_which_cards_are_gone_when_it_can_have_no_other_cause():
    assert str(position(rules="mau_mau", penalty=6).discards) == "(7C, 7D, 7S)"
    assert str(position(rules="mau_mau", penalty=4).discards) == "(7S,)"


def test_an_unknown_dealer_may_be_anyone():
    assert {sample.dealer for sample in itertools.islice(ce.Sampler(position(), 0), 20)} == {0, 1}
    assert {sample.dealer for sample in itertools.islice(ce.Sampler(position(dealer=0), 0), 20)} == {0}


def test_guesses_keep_to_what_is_given_and_are_otherwise_even():
    view = position(gone="2C 3C", lacks={1: "H"})
    samples = list(itertools.islice(ce.Sampler(view, 0), 1200))
    assert all(sample.view() == view and all_cards(sample) == list(view.rules.cards) for sample in samples[:20])
    held = Counter(card for sample in samples for card in hand(sample, 1))
    assert len(held) == 46 - 11 and "8H" in held and not held.keys() & {"2C", "3C", "2H"}
    assert all(times == pytest.approx(1200 * 2 / 35, abs=32) for times in held.values())


@examples(25, phases=[Phase.generate])
@given(any_rules(), SEEDS)
def test_any_view_without_its_events_is_a_position_that_plays_on(options, seed):
    rules = ce.Rules.load(options)
    for game in itertools.islice(wander(ce.Game(rules, seed), seed), 5, 120, 38):
        view = game.view()
        silent = {"silent": int(game.to_table()["turn"][0])} if view.decision == "catch" else {}
        alone = ce.View.from_json(without_events(view) | silent | {"draws": int(game.to_table()["draws"][0])})
        assert (alone.hand, alone.penalty, alone.direction) == (view.hand, view.penalty, view.direction)
        assert alone.legal_actions() == view.legal_actions()
        for later in itertools.islice(wander(ce.sample_game(alone, seed), seed, eagerness=0.4), 0, 150, 30):
            seen = later.view((later.player + seed) % rules.players)
            guess = ce.sample_game(seen, seed)
            assert ce.View.from_json(seen.to_json()) == seen == guess.view(seen.seat)
            np.testing.assert_equal(seen.observe("v1"), later.observe(seen.seat, "v1"))
            np.testing.assert_equal(guess.history(seen.seat), later.history(seen.seat))
            assert all_cards(later) == all_cards(guess) == list(rules.cards)


def test_a_game_starts_from_a_full_position():
    game = ce.Game.from_position("online", ["7H 8S KD", "2C 3C"], "7S", seed=1, stock="4D 5H")
    assert game.view() == position() and moves(game) == {"7H", "8S"}
    play(game, "7H draw draw 5H")
    assert hand(game, 1) == {"2C", "3C", "4D"} and all_cards(game) == list(game.rules.cards)
    assert game.clone().view() == game.view() and finish(game).winners
    with pytest.raises(ValueError, match="no record"):
        ce.Record.of(game)


def test_a_seat_that_is_caught_in_a_position_takes_the_penalty():
    game = ce.Game.from_position("last_card", ["7H KD", "2C"], "7S", seed=1, decision="catch")
    play(game, "catch")
    assert str(game.events) == "[<seat 0: catch>, <seat 1: penalty 2>]" == str(list(game.view().events))


def test_unknown_discards_come_back_with_a_reshuffle_and_stay_unknown():
    def after_a_draw(others):
        game = ce.Game.from_position("online", ["2H 3H", others], "7S", seed=1, stock_size=0, gone="9D")
        play(game, "draw")
        assert len(game.stock) == 52 - 5 - 1 and all_cards(game) == list(game.rules.cards)
        return ce.unpack(game.observe(0)[0]), game.view(0)

    seen, view = after_a_draw("2C 3C")
    assert not seen["recycled"].any()
    assert not any("9D" in hand(sample, 1) for sample in itertools.islice(ce.Sampler(view, 0), 200))


def test_the_next_hand_of_such_a_game_is_dealt_as_any_other():
    game = ce.Game.from_position("penalty_scoring", ["7H", "2C 3C"], "7S", seed=1, scores=[20, 30])
    play(game, "7H")
    assert game.scores == [20, 35] and game.view().dealt and len(game.view().unseen) == 44


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hands": ["7H", "7H"]}, "^hands: 7H is given more often"),
        ({"stock": "2C"}, "^stock: 2C is given more often"),
        ({"stock": "4D 5D", "stock_size": 1}, "^stock: lists more"),
        ({"lacks": {1: "C"}}, "^lacks: seat 1 holds 2C"),
        ({"hands": "7H 2C"}, "^hands: give a list"),
    ],
)
def test_an_impossible_full_position_is_refused(change, cause):
    with pytest.raises(ValueError, match=cause):
        ce.Game.from_position("online", **{"hands": ["7H", "2C"], "top": "7S"} | change)
