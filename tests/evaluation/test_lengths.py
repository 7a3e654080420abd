"""The turns of hands and games. A turn is one seat's go, however many actions it takes."""

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.agents.arena import Arena
from crazy_eights.evaluation.referee import play_hands
from tests.support.seats import Lowest

each_rules = pytest.mark.parametrize(
    "rules",
    [
        ce.Rules.load("classic", players=3, target=60),
        ce.Rules.load("mau_mau+draw_one", max_moves=21, target=60),
        ce.Rules.load("pesten+sets+partners", target=100),
        ce.Rules.load("action_cards+sets", drawn_card="ends_turn", target=60),
    ],
    ids=lambda rules: rules.name,
)


def lengths(rules, seed):
    """Each hand's turns, and the game's actions. A go opens with a seat's turn decision, unless it has just drawn."""
    game, turns, last = ce.Game(rules, seed), {}, None
    while not game.done:
        view = game.view()
        hand, action = view.hand_number, Lowest().act(view)
        turns[hand] = turns.get(hand, 0) + (view.decision == "turn" and last != (hand, view.seat, ce.DRAW))
        last = hand, view.seat, action
        game.apply(action)
    return list(turns.values()), len(game.actions)


@each_rules
def test_each_deal_has_its_length(rules):
    deals = ce.evaluate(Lowest(), Lowest(), rules, 16, per_deal=True).deals
    expected = [(len(turns), sum(turns), moves) for turns, moves in (lengths(rules, seed) for seed in deals["seed"])]
    assert list(zip(deals["hands"], deals["turns"], deals["moves"], strict=True)) == expected


@each_rules
def test_games_can_be_played_hand_by_hand(rules):
    arena, seeds = Arena(rules, 5, [Lowest()]), np.arange(5)
    arena.start(seeds, np.zeros(rules.players, int), seeds, one_hand=True)
    turns = [[] for _ in seeds]
    for rows in play_hands(arena, ["lowest"]):
        for row in rows:
            turns[row].append(arena.seatings["turns"][row] - sum(turns[row]))
    assert turns == [lengths(rules, seed)[0] for seed in range(5)]
