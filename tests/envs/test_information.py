"""An information state tells two views apart just when their seat can."""

import itertools
import json
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given

import crazy_eights as ce
from crazy_eights.agents.arena import Arena
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.table import deal, play, wander


def state(rules="classic", hands=("2C 3C", "4D 5D"), stock="KS QS JS", moves="draw draw", seat=0):
    game = deal(rules, hands=list(hands), starter="7C", stock=stock)
    play(game, moves)
    return game.view(seat).information_state()


def test_it_reads_as_the_hand_went():
    assert state(moves="draw 2C draw") == "seat 0, dealer 1, dealt 2C 3C, starter 7C | 0:draw=KS 0:2C 1:draw"


def test_the_dealt_cards_are_a_set_and_the_drawn_ones_a_sequence():
    assert state() == state(hands=("3C 2C", "9D 10D"), stock="KS QS 2H")
    assert len({state(), state(stock="QS KS"), state(hands=("2C KS", "4D 5D"), stock="3C QS"), state(seat=1)}) == 4
    assert state(seat=1) == state(stock="QS KS", seat=1)
    penalties = {state("action_cards", stock=stock, moves="2C draw", seat=1) for stock in ("KS QS", "QS KS")}
    assert len(penalties) == 2


@examples(60)
@given(any_rules(), SEEDS)
def test_a_view_has_its_seats_deal_and_draws_however_it_travels(options, seed):
    seat, before = seed % options["players"], None
    for game in itertools.islice(wander(ce.Game(options, seed), seed), 400):
        view = game.view(seat)
        if not view.events:
            dealt, draws = view.hand, ()
        else:
            new = view.draws[len(draws) :]
            assert view.draws[: len(draws)] == draws and Counter(new) == Counter(view.hand) - Counter(before[0])
            if before[1][: len(new)] and not any(event.type == "reshuffle" for event in view.events[-3:]):
                assert list(new) == before[1][: len(new)]
            draws = view.draws
        assert view.dealt == dealt
        before = view.hand, game.stock
    view = game.view(seat)
    copies = [ce.View.from_json(view.to_json()), game.clone().view(seat), pickle.loads(pickle.dumps(game)).view(seat)]
    copies += [ce.sample_game(view, 0).view(seat)] if not game.done else []
    assert {each.information_state() for each in copies} == {view.information_state()}


def test_a_penalty_that_runs_through_a_reshuffle_keeps_its_order():
    rules = ce.Rules.load("small+reshuffle", voluntary_draw=True, effects={"4": {"draw": 3}})
    game = deal(rules, hands=["5H 4H 7S", "6H 5S 6S"], starter="7H", stock="4S 8H 8S")
    play(game, "draw draw 5H 6H 4H draw")
    first, *others = game.view(1).draws
    assert str(first) == "8S" and others == game.to_table()["stock"][0, [2, 1]].tolist()


def test_an_arena_gives_the_views_of_a_game():
    class Recorder:
        def act(self, view):
            assert view.information_state() == game.view().information_state()
            game.apply(move := view.legal_actions()[-1 if len(view.hand) < 9 else 0])
            while len(legal := game.legal_actions()) == 1:
                game.apply(legal[0])
            return move

    game = ce.Game(ce.Rules.load("action_cards+reshuffle+last_card", target=120, max_moves=200), 5)
    arena = Arena(game.rules, 1, [Recorder()])
    arena.start(np.array([0]), np.zeros(2, int), [5])
    while arena.ask_agents():
        pass
    assert game.done and game.hand_number > 0


def test_a_view_without_its_draws_says_what_it_does_not_know():
    game = deal("classic", hands=["2C 3C", "4D 5D"], starter="7C", stock="KS QS")
    play(game, "draw draw")
    data = json.loads(game.view().to_json())
    released = ce.View.from_json({name: value for name, value in data.items() if name != "draws"} | {"version": 1})
    assert released == game.view() and (released.dealt, released.draws) == (None, (None, None))
    assert released.information_state().endswith("holds 2C 3C QS KS, just drawn QS, starter 7C | 0:draw=? 0:draw=?")
    assert ce.View.from_json(released.to_json()).information_state() == released.information_state()
    for draws, reason in ((["QS", "KS"], "should end with QS"), (["AS", "QS"], "neither played nor kept the AS")):
        with pytest.raises(ValueError, match=f"^draws: .*{reason}"):
            ce.View.from_json(data | {"draws": draws})
