"""Lock-step with OpenSpiel's `crazy_eights`, wherever the two games agree. Its scores are not compared."""

import random
from collections import Counter

import pytest

from crazy_eights.envs.actions import DRAW, NAME_SUIT, PASS
from crazy_eights.envs.cards import rank_of, suit_of
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules import Rules

pyspiel = pytest.importorskip("pyspiel")

THEIR_DRAW, THEIR_PASS, THEIR_SUITS, THEIR_DEALERS = 52, 53, 54, 52


def theirs(action):
    if action < NAME_SUIT:
        return (rank_of(action) - 1) % 13 * 4 + suit_of(action)
    return {DRAW: THEIR_DRAW, PASS: THEIR_PASS}.get(action, THEIR_SUITS + action - NAME_SUIT)


def their_rules(players, special):
    effects = {"2": {"draw": 2, "stacks": True}, "Q": "skip"}
    if players > 2:  # between two players their ace does nothing
        effects["A"] = "reverse"
    return Rules.load(players=players, effects=effects if special else None)


def play_both(game, state, chance):
    """Returns whether the hand could be followed to its end."""
    dealt = game.first_stock[: game.rules.players * game.rules.hand_size]
    for outcome in [THEIR_DEALERS + game.dealer, *map(theirs, [*dealt, game.top])]:
        state.apply_action(outcome)
    while not game.done:
        if game.penalty and not game.stock:
            return False  # there a penalty lapses on an empty stock; here it still costs the turn
        legal, stock, seat = game.legal_actions(), game.stock, game.player
        anyone_may_pass = {THEIR_PASS} if not stock and game.decision == "turn" else set()
        assert state.current_player() == seat
        assert set(state.legal_actions()) == set(map(theirs, legal)) | anyone_may_pass
        assert Counter(map(theirs, stock)) == Counter(dict(enumerate(state.get_dealer_deck())))

        action = legal[0] if chance.random() < 0.6 else chance.choice(legal)
        game.apply(action)
        state.apply_action(theirs(action))
        for card in stock[: len(stock) - len(game.stock)]:
            assert state.is_chance_node()
            state.apply_action(theirs(card))
    if game.last_hand.blocked and not state.is_terminal():
        state.apply_action(THEIR_PASS)  # it blocks one pass later
    assert state.is_terminal()
    return True


@pytest.mark.parametrize("special", [False, True], ids=["plain", "special"])
@pytest.mark.parametrize("players", range(2, 8))
def test_the_same_seat_has_the_same_moves(players, special):
    rules = their_rules(players, special)
    options = {"players": players, "use_special_cards": special, "max_draw_cards": 1000, "max_turns": 10_000}
    peer = pyspiel.load_game("crazy_eights", options)
    games = [Game(rules, seed) for seed in range(20)]
    # There a starter's effect applies.
    followed = [
        play_both(game, peer.new_initial_state(), random.Random(game.seed))
        for game in games
        if not rules.effect(game.top)
    ]
    assert sum(followed) >= 5
