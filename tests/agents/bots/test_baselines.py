"""The three fixed baselines are exactly as defined, and reproduce their known results."""

import itertools
from collections import Counter

import numpy as np
import pytest
from hypothesis import given

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.loading import load_agent
from crazy_eights.envs.actions import CALL, CATCH, DRAW, NAME_SUIT, PASS, action_name
from crazy_eights.envs.cards import JOKER, suit_of
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules import Rules
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.table import deal, play, wander


def greedy_by_the_book(game):
    rules, legal, hand = game.rules, game.legal_actions(), game.hand(game.player)

    def plain_cards(cards, suit):
        return sum(suit_of(card) == suit and not rules.is_wild(card) for card in cards)

    def merit(card):
        left = hand.copy()
        left.remove(card)
        return not rules.is_wild(card), plain_cards(left, suit_of(card)), rules.points(card), -card

    if game.decision == "suit":
        return NAME_SUIT + max(range(4), key=lambda suit: (plain_cards(hand, suit), -suit))
    cards = [action for action in legal if action <= JOKER]
    return max(cards, key=merit) if cards else next(a for a in (CALL, CATCH, DRAW, PASS) if a in legal)


@examples(50)
@given(any_rules(), SEEDS)
def test_greedy_follows_its_definition(options, seed):
    greedy = load_agent("greedy")
    for game in itertools.islice(wander(Game(options, seed), seed, eagerness=0.4), 0, 120, 2):
        assert greedy.act(game.view()) == greedy_by_the_book(game)


@pytest.mark.parametrize(
    ("name", "moves_so_far", "choices"),
    [
        ("uniform", "", "2H 7C 8S draw"),
        ("random", "", "2H 7C 8S"),  # the second 2H adds nothing
        ("random", "8S", "clubs diamonds hearts spades"),
        ("random", "2H", "2D"),
        ("random", "8S spades", "draw"),
    ],
)
def test_the_random_players_pick_evenly(name, moves_so_far, choices):
    game = deal("action_cards", hands=["2H 2H 7C 8S", "2D 3C 4C 5C"], starter="7H", decks=2)
    play(game, moves_so_far)
    agent, view, choices = load_agent(name, seed=0), game.view(), choices.split()
    picks = Counter(action_name(agent.act(view)) for _ in range(600))
    assert {move: count / 600 for move, count in picks.items()} == pytest.approx(
        dict.fromkeys(choices, 1 / len(choices)), abs=0.065
    )


@pytest.mark.parametrize(
    ("name", "calls", "catches"), [("random", {CALL}, {CATCH}), ("uniform", {CALL, PASS}, {CATCH, PASS})]
)
def test_only_uniform_ever_forgets_to_call_or_catch(name, calls, catches):
    game, agent = deal("last_card", hands=["2H 9C", "3H 5C"], starter="7H"), load_agent(name, seed=0)
    for move, expected in (("2H", calls), ("pass", catches)):
        play(game, move)
        assert {agent.act(game.view()) for _ in range(30)} == expected


def hands_of(names, rules="online", rounds=10, size=20_000):
    """The share of the wins of the first player or team, seats rotated, and the actions in a hand."""
    rules, rows = Rules.load(rules, **{"players": len(names)} if len(names) > 2 else {}), np.arange(size)
    players, arena = rules.players, Arena(rules, size, [load_agent(name) for name in names])
    lineups = (np.arange(players) + rows[:, None]) % rules.sides
    shares, lengths = [], []
    for number in range(rounds):
        arena.start(rows, lineups, rows + number * size)
        won = arena.tables["winners"][:, None] >> np.arange(players) & 1
        shares.append(((won * (lineups == 0)).sum(axis=1) / won.sum(axis=1)).mean())
        lengths.append(arena.tables["moves"].mean())
    return np.mean(shares), np.mean(lengths)


@pytest.mark.parametrize(("opponents", "known"), [(1, 0.621), (3, 0.316)])
def test_greedy_beats_random_as_often_as_is_known(opponents, known):
    # The known values are good to 0.003, and 200,000 hands to 0.002.
    assert hands_of(["greedy"] + ["random"] * opponents)[0] == pytest.approx(known, abs=0.005)


@pytest.mark.parametrize(("rules", "known"), [("online+sets", 0.585), ("online+partners", 0.587), ("pesten", 0.56)])
def test_greedy_beats_random_under_house_rules_as_often_as_is_known(rules, known):
    assert hands_of(["greedy", "random"], rules)[0] == pytest.approx(known, abs=0.006)


@pytest.mark.parametrize("name", ["random", "greedy"])
def test_a_set_goes_on_while_it_can(name):
    game, agent = deal("sets", hands=["7C 7D 7H 2S", "3C 4C 5C 6C"], starter="9H"), load_agent(name, seed=0)
    while game.player == 0:
        game.apply(agent.act(game.view()))
    assert [action_name(card) for card in game.hand(0)] == ["2S"]


def test_a_hand_between_random_players_lasts_about_76_actions():
    assert hands_of(["random", "random"], rounds=2)[1] == pytest.approx(76, abs=1.5)
