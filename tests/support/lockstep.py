"""Plays a game in the engine and in the reference, and compares them after every move."""

import random
from collections import Counter

from crazy_eights.envs.actions import action_name
from crazy_eights.envs.cards import CARD_KINDS, SUITS, card_code
from crazy_eights.envs.game import Game
from tests.support import reference
from tests.support.table import moves, wander

CODES = [card_code(card) for card in range(CARD_KINDS)]


def codes(cards):
    return [CODES[card] for card in cards]


class EngineShuffles:
    """Gives the reference the orders that the engine has just shuffled, if they are of the right cards."""

    def __init__(self, game, first_deal):
        self.game, self.first_deal, self.hand_number = game, first_deal, -1

    def new_deal(self, cards, dealer):
        self.hand_number += 1
        if self.hand_number == 0:
            return list(self.first_deal)
        game, players = self.game, self.game.rules.players
        hands = [game.hand((dealer + 1 + place) % players) for place in range(players)]
        order = codes([*(card for one_each in zip(*hands, strict=False) for card in one_each), game.top, *game.stock])
        assert sorted(order) == sorted(cards)
        return order

    def reshuffle(self, cards, seat, hand):
        redealt = self.game.hand_number > self.hand_number
        drawn = Counter(codes(self.game.last_hand.hands[seat] if redealt else self.game.hand(seat))) - Counter(hand)
        order = [*drawn.elements(), *((Counter(cards) - drawn).elements() if redealt else codes(self.game.stock))]
        assert sorted(order) == sorted(cards)
        return order


def assert_same(game, plain):
    hands = [codes(game.hand(seat)) for seat in plain.seats]
    assert list(map(sorted, hands)) == list(map(sorted, plain.hands))
    assert codes(game.stock) == plain.stock
    assert sorted(codes(game.discards)) == sorted(plain.discards)
    assert sum(map(len, hands)) + len(plain.stock) + len(plain.discards) == len(game.rules.cards)
    assert (moves(game), game.scores, game.hand_number) == (plain.legal, plain.scores, plain.hand_number)
    assert (game.done, game.winners) == (plain.winners is not None, plain.winners or [])
    if not game.done:
        assert (game.player, CODES[game.top]) == (plain.player, plain.discards[-1])
        assert (game.penalty, game.direction) == (plain.penalty, plain.direction)
        assert plain.suit in (None, SUITS[game.suit])
    ours, theirs = game.last_hand, plain.last_hand
    assert (ours is None) == (theirs is None)
    if ours and (game.done or plain.moves == 0):
        assert [sorted(codes(hand)) for hand in ours.hands] == list(map(sorted, theirs.hands))
        assert (ours.points, ours.winners) == (theirs.points, theirs.winners)
        assert (ours.blocked, ours.cut_short) == (theirs.out is None, theirs.cut_short)


def play_in_lockstep(options, seed, reading=reference.Reference):
    chance = random.Random(seed)
    deck = reference.all_cards(reference.CLASSIC | options)
    chance.shuffle(deck)
    game = Game(options, seed, stock=deck)
    plain = reading(options, game.dealer, EngineShuffles(game, deck))
    for _ in wander(game, seed, eagerness=chance.choice([0.2, 0.8, 0.9, 1])):
        if game.actions:
            plain.apply(action_name(game.actions[-1]))
        assert_same(game, plain)
        assert len(game.actions) < 100_000, "the game should have ended"
    plain.apply(action_name(game.actions[-1]))
    assert_same(game, plain)
    assert sorted(codes([*game.stock, *game.discards]) + [card for hand in plain.hands for card in hand]) == sorted(
        deck
    )
    return game
