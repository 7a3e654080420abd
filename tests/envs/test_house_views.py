"""Views and positions under the house rules."""

import itertools
import json

import jsonschema
import numpy as np
import pytest
from hypothesis import Phase, given

import crazy_eights as ce
from crazy_eights.envs.view_json import view_schema
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.table import deal, moves, play, wander, without_set_passes

SETS = {"rules": "action_cards+sets", "hand": "2C 5D KD", "top": "2S", "hand_sizes": [3, 4], "decision": "set"}
PESTEN = {"rules": "pesten", "hand": "JK 5D KD", "top": "2S", "hand_sizes": [3, 4]}
TEAMS = {"rules": "partners+last_card", "hand": "5D KD", "top": "2S", "hand_sizes": [2, 1, 1, 3]}
MUST_PLAY = {"rules": {"drawn_card": "must_play"}, "hand": "5S 6S KD", "top": "2S", "hand_sizes": [3, 4]}
MIXED = {"sets": True, "effects": {"2H": {"draw": 2}, "2D": {"draw": 3}, "2C": "again"}}
NO_ONE = {"hand": "5D KD", "top": "2S", "hand_sizes": [2, 4]}
ANY = {"preset": "switch", "stacking": "any"}


def as_a_position(game, **more):
    """The JSON of the view of the seat to act, with what its events had told, and without them."""
    data, table = json.loads(game.view().to_json()), game.to_table()[0]
    silent = {"silent": int(table["turn"])} if game.decision == "catch" else {}
    del data["events"]
    return data | silent | {"draws": int(table["draws"])} | more


def test_a_view_shows_the_set_until_its_effects_apply():
    game = deal("action_cards+sets+last_card", hands=["2H 2S 2C 9D", "3H 5C 6C 7C"], starter="7H")
    seen = []
    for move in ("2H", "2S", "2C", "pass", "pass", "catch"):
        game.apply(move)
        view = game.view(1)
        seen.append((view.decision, str(list(view.earlier_in_set)), view.penalty))
        jsonschema.validate(json.loads(view.to_json()), view_schema())
    waiting = [(decision, "[2H, 2S]", 0) for decision in ("set", "call", "catch")]
    assert seen == [("set", "[]", 0), ("set", "[2H]", 0), *waiting, ("turn", "[]", 6)]


def test_the_cards_of_a_set_must_agree_with_the_events():
    game = deal("sets", hands=["2H 2S 9D", "3H 5C 6C"], starter="7H")
    play(game, "2H 2S")
    data = json.loads(game.view().to_json())
    assert (data["version"], data.pop("earlier_in_set")) == (3, ["2H"]) and ce.View.from_json(data) == game.view()
    with pytest.raises(ValueError, match=r"^earlier_in_set: the events lead to 2H, not 2C"):
        ce.View.from_json(data | {"earlier_in_set": ["2C"]})


def test_a_view_names_its_partners():
    views = ce.Game("partners", 0).view(1), ce.Game({"players": 6, "teams": True}, 0).view(2), ce.Game(seed=0).view()
    assert [view.partners for view in views] == [(3,), (0, 4), ()]


def test_a_view_needs_no_layout_until_it_is_observed():
    view = ce.Game("pesten", 0).view()
    assert view.observe("v1")[0]["cards"].shape[0] == 53
    with pytest.raises(ValueError, match='use observation="v1"'):
        view.observe()


def test_a_starter_that_goes_back_is_refused():
    data = json.loads(deal("action_cards", hands=["2H 9D", "3H 5C"], starter="JH").view().to_json())
    with pytest.raises(ValueError, match=r"^starter: must be a plain card"):
        ce.View.from_json(data | {"rules": data["rules"] | {"starter": "plain"}})


@examples(60)
@given(any_rules(house=True, sets=True), SEEDS)
def test_the_pass_that_ends_a_set_need_not_be_logged(options, seed):
    for game in itertools.islice(wander(ce.Game(options, seed), seed), seed % 7, 100, 7):
        view = game.view()
        if (events := without_set_passes(view)) is not None:
            read = ce.View.from_json(json.loads(view.to_json()) | {"events": events})
            assert read == view and read.information_state() == view.information_state()


def test_no_other_pass_may_be_left_out():
    game = deal("sets+last_card", hands=["2H 9D", "3H 5C"], starter="7H")
    play(game, "2H pass pass pass 3H")
    data = json.loads(game.view().to_json())
    with pytest.raises(ValueError, match=r"^events\.1: seat 1 cannot play 3H"):
        ce.View.from_json(data | {"events": [event for event in data["events"] if event["type"] == "play"]})


def test_a_position_in_a_set_plays_on_with_all_its_effects():
    view = ce.position(**SETS, earlier_in_set="2H", penalty=2)
    assert (view.legal_moves, str(view.discards)) == (["2C", "pass"], "(2D, 2H, 2S)")
    jsonschema.validate(json.loads(view.to_json()), view_schema(positions=True))
    facts = {"decision": "set", "earlier_in_set": "2H", "penalty": 2}
    game = ce.Game.from_position(SETS["rules"], [SETS["hand"], "3C 4C 5C 6C"], "2S", **facts)
    assert game.view() == view == ce.View.from_json(view.to_json())
    play(game, "2C pass")
    assert (game.player, game.penalty, moves(game)) == (1, 8, {"draw"})
    assert ce.View.from_json(game.view().to_json()) == game.view()


def test_the_cards_of_a_set_read_as_people_write_them():
    spelt = {ce.position(**SETS, earlier_in_set=cards) for cards in ("2h, 2♦", "two of hearts 2D", [27, "D2"])}
    assert [str(view.earlier_in_set) for view in spelt] == ["(2H, 2D)"]
    assert {ce.position(**SETS, earlier_in_set=cards) for cards in (None, "", "none")} == {ce.position(**SETS)}


def test_the_cards_for_not_calling_go_to_the_silent_seat_of_a_position():
    game = ce.Game.from_position("last_card", ["7H KD", "2C"], "7S", seed=1, decision="catch", stock="4D 5H")
    play(game, "catch")
    for seat, draws in enumerate(["()", "(4D, 5H)"]):
        view = game.view(seat)
        assert str(view.draws) == draws == str(ce.View.from_json(view.to_json()).draws)
        copied = ce.Game.from_table(game.rules, game.to_table(), view.log, view)
        np.testing.assert_equal([view.history(), copied.history(seat)], [game.history(seat)] * 2)
        assert view.tokens() == view.history()[-1 - 2 * seat :].tolist()


@pytest.mark.parametrize(
    ("facts", "legal", "discards"),
    [
        (PESTEN | {"penalty": 7}, ["JK", "draw"], "(2S, JK)"),
        (PESTEN | {"top": "JK", "suit": "D", "penalty": 13}, ["JK", "draw"], "(2C, 2D, 2H, 2S, JK)"),
        (NO_ONE | {"rules": MIXED, "penalty": 5}, ["draw"], "(2D, 2H, 2S)"),
        (NO_ONE | {"rules": ANY, "hand": "JH KD", "penalty": 12}, ["JH", "draw"], "(JC, 2S, JS)"),
        (NO_ONE | {"rules": {"effects": {"2": "stacks", "2H": {"draw": 3}}}, "penalty": 3}, ["draw"], "(2H, 2S)"),
        (MUST_PLAY | {"drawn": "6S", "draws": 2}, ["6S"], "(2S,)"),
        (MUST_PLAY | {"drawn": "KD"}, ["5S", "6S", "draw"], "(2S,)"),
        (TEAMS | {"decision": "catch"}, ["pass", "catch"], "(2S,)"),
    ],
)
def test_a_position_has_the_moves_and_the_discards_that_follow_from_it(facts, legal, discards):
    view = ce.position(**facts)
    assert (view.legal_moves, str(view.discards)) == (legal, discards)


def test_only_a_starter_that_acts_leaves_the_whole_stock_under_a_penalty():
    def stock_size(starter, penalty):
        rules = {"preset": "action_cards", "starter": starter}
        return ce.position(rules, "3C 4C 5C 6C 7C 9C KC", "2S", [7, 7], penalty=penalty).stock_size

    assert [stock_size(*each) for each in (("acts", 2), ("inert", 2), ("inert", 0), ("plain", 0))] == [37, 36, 37, 36]


def test_a_penalty_outlasts_the_reshuffle_of_the_cards_that_made_it():
    options = {"ranks": "2-8", "suits": "HS", "effects": {"2": {"draw": 2, "stacks": True}}}
    game = deal("reshuffle+last_card", hands=["2H 3H", "2S 4H"], starter="7H", **options)
    play(game, "draw " * 9 + "2H 2S pass catch")
    assert (game.penalty, len(game.discards)) == (4, 1)
    view = ce.View.from_json(as_a_position(game))
    assert (view.penalty, view.discards) == (4, game.view().discards)


def test_the_totals_of_two_teams_are_those_of_their_seats():
    facts = TEAMS | {"rules": {"preset": "partners", "target": 100}}
    assert ce.position(**facts, scores="10 40") == ce.position(**facts, scores=[10, 40, 10, 40])
    with pytest.raises(ValueError, match=r"^scores: partners always have the same total"):
        ce.position(**facts, scores=[10, 40, 0, 0])


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        (SETS | {"rules": "classic"}, "^decision: these rules have no sets"),
        (SETS | {"top": "8S"}, "^decision: 8S is wild"),
        (SETS | {"earlier_in_set": "3S"}, "^earlier_in_set: 3S does not have the rank of 2S"),
        (SETS | {"earlier_in_set": "2H 2S"}, "^earlier_in_set: 2S is given more often"),
        (SETS | {"earlier_in_set": "2C"}, "^hand: the deck has no 2C left"),
        (SETS | {"earlier_in_set": "2H", "decision": "turn"}, "^earlier_in_set: goes only with the decision set"),
        (SETS | {"earlier_in_set": "8H", "top": "8S", "decision": "suit"}, "^earlier_in_set: 8S is wild"),
        (SETS | {"earlier_in_set": "2H", "penalty": 4}, "^penalty: can be 0 or 2 on 2S here, not 4"),
        (SETS | {"drawn": "2C"}, "^drawn: goes only with a turn"),
        (SETS | {"top": "5S", "penalty": 2}, "^penalty: can be 0 on 5S"),
        (TEAMS | {"earlier_in_set": "2H"}, "^earlier_in_set: these rules have no sets"),
        (TEAMS | {"decision": "catch", "silent": 2}, "^silent: must be an opponent"),
        (PESTEN | {"penalty": 5}, "^penalty: can be 2 or 4 or 6 or 7 or 8 or 9 or 11 or 13 on 2S"),
        (PESTEN | {"penalty": 10**30}, "^penalty: can be"),
        (PESTEN | {"penalty": 2, "top": "8S"}, "^penalty: 8S makes nobody draw"),
        (NO_ONE | {"rules": ANY, "penalty": 3}, "^penalty: can be for example 2 or 4"),
        (NO_ONE | {"rules": ANY, "top": "JH", "penalty": 2}, "^penalty: JH makes nobody draw"),
        (NO_ONE | {"rules": MIXED | {"sets": False}, "penalty": 5}, "^penalty: 2S makes nobody draw"),
        (MUST_PLAY | {"drawn": "KD", "draws": 2}, "^draws: can be at most 1, since a drawn card that fits"),
        (MUST_PLAY | {"rules": {"drawn_card": "ends_turn", "max_draws": 2}, "drawn": "KD"}, "^drawn: a draw ends"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(facts, cause):
    with pytest.raises(ValueError, match=cause):
        ce.position(**facts)


@examples(80, phases=[Phase.generate])
@given(any_rules(), SEEDS)
def test_no_position_of_a_real_game_is_refused(options, seed):
    for number, game in enumerate(itertools.islice(wander(ce.Game(options, seed), seed, eagerness=0.9), 120)):
        view = game.view()
        if number % 20 and not (view.penalty or view.earlier_in_set):
            continue
        gone = [card.name for card in view.discards]
        gone.remove(view.top.name)
        for facts in ({"gone": gone}, {}, {"stock_size": None}):
            read = ce.View.from_json(as_a_position(game, **facts))
            assert (read.penalty, read.earlier_in_set) == (view.penalty, view.earlier_in_set)
            if "stock_size" not in facts:
                assert read.legal_moves == view.legal_moves
            if "gone" in facts:
                assert read.discards == view.discards
