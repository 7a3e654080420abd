"""What the observation infers about other hands is never wrong where the rules make it certain."""

import itertools
import random

import numpy as np
import pytest
from hypothesis import given

from crazy_eights.envs.actions import DRAW
from crazy_eights.envs.cards import CARD_KINDS, card_code
from crazy_eights.envs.engine.state import COULD_RANK, COULD_RECYCLED, COULD_SUIT, COULD_WILD, SURPRISES
from crazy_eights.envs.game import Game
from crazy_eights.envs.layout.v0 import LAYOUT, could_hold, unpack
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.table import deal, play, wander


def assert_sound(game, seat):
    observation, _ = game.observe(seat)
    rules, part = game.rules, unpack(observation)
    others = [(seat + game.direction * place) % rules.players for place in range(1, rules.players)]
    held = np.array([np.bincount(np.array(game.hand(other), int), minlength=CARD_KINDS) for other in others])
    wild = np.array([rules.is_wild(card) for card in range(CARD_KINDS)])
    plain = (held * ~wild)[:, :52].reshape(-1, 4, 13)
    assert (held <= could_hold(observation)[: len(others)]).all()
    assert (plain.sum(axis=2) <= part["could_suit"][: len(others)]).all()
    assert (plain.sum(axis=1) <= part["could_rank"][: len(others)]).all()
    assert (held @ wild <= part["could_wild"][: len(others)]).all()
    assert not part["surprises"].any()
    assert (observation <= LAYOUT.high).all()


def assert_history_sound(game):
    """The engine's own counts, which every layout reads."""
    table, rules = game.to_table()[0], game.rules
    wild = np.array([rules.is_wild(card) for card in range(CARD_KINDS)])
    all_recycled = table["recycled"] == np.bincount(rules.cards, minlength=CARD_KINDS)
    for held, row in zip(table["hands"][: rules.players], table["history"], strict=False):
        plain = (held * ~wild)[:52].reshape(4, 13)
        assert (plain.sum(axis=1) <= row[COULD_SUIT:][:4]).all()
        assert (plain.sum(axis=0) <= row[COULD_RANK:][:13]).all()
        assert held[wild].sum() <= row[COULD_WILD]
        assert held[all_recycled].sum() <= row[COULD_RECYCLED]
        assert not row[SURPRISES]


def possible(game, seat=1):
    """The cards that `seat` thinks the seat after it could hold."""
    return set(map(card_code, np.flatnonzero(could_hold(game.observe(seat)[0])[0])))


@examples(80)
@given(any_rules(house=False, voluntary_draw=False), SEEDS)
def test_no_card_that_is_held_is_ruled_out(options, seed):
    for game in itertools.islice(wander(Game(options, seed), seed), 0, 300, 3):
        assert_sound(game, game.player)


@examples(150)
@given(any_rules(house=True, voluntary_draw=False), SEEDS)
def test_nor_under_house_rules(options, seed):
    for game in itertools.islice(wander(Game(options, seed), seed), 200):
        assert_history_sound(game)


@pytest.mark.parametrize("drawn_card", ["may_play", "must_play", "ends_turn"])
@pytest.mark.parametrize("max_draws", [None, 1, 2])
@pytest.mark.parametrize("sets", [False, True])
def test_nor_where_a_last_card_may_not_be_played(drawn_card, max_draws, sets):
    rules = {"preset": "pesten+online", "hand_size": 2, "drawn_card": drawn_card, "max_draws": max_draws, "sets": sets}
    for seed in range(15):
        for game in itertools.islice(wander(Game(rules, seed), seed), 60):
            assert_history_sound(game)


def test_nor_across_many_reshuffles_and_penalties_with_two_decks():
    reshuffles = 0
    for seed in range(6):
        rules = {"preset": "online+switch+jokers_wild+last_card", "players": 7, "hand_size": 13, "max_moves": 400}
        for game in itertools.islice(wander(Game(rules, seed), seed), 0, None, 3):
            assert_sound(game, game.player)
        reshuffles += sum(event.type == "reshuffle" for event in game.events)
    assert reshuffles >= 12


def test_nor_where_players_may_draw_by_choice_but_never_do():
    for seed in range(10):
        game, chance = Game("action_cards+reshuffle", seed), random.Random(seed)
        while not game.done:
            assert_sound(game, game.player)
            game.apply(chance.choice([action for action in game.legal_actions() if action != DRAW] or [DRAW]))


def test_a_draw_rules_out_the_suit_the_rank_and_wild_cards():
    game = deal("online", hands=["2C 3C", "4C 5C"], starter="7H", stock="9H")
    assert possible(game) >= {"KH", "7S", "8D", "2C"}
    play(game, "draw 9H")
    assert possible(game) & {"KH", "7S", "8D", "2C"} == {"2C"}


def test_a_penalty_makes_them_possible_again():
    game = deal("online+online_actions", hands=["4C 3C", "2H 5C"], starter="7H", stock="9H")
    play(game, "draw 9H 2H draw")
    assert possible(game) >= {"KH", "7S", "8D"}


def test_a_card_that_ruled_itself_out_counts_as_a_surprise():
    game = deal("draw_one", hands=["2H 3C", "4H 5C"], starter="7H", stock="9H")
    play(game, "draw 9H 4H 2H")
    assert unpack(game.observe(1)[0])["surprises"][0] == 1
