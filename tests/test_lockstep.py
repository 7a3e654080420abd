"""The engine and the plain reading of the rules play the same games, and must agree after every move."""

import inspect
import random
from collections import Counter

import pytest
from hypothesis import Phase, given

from crazy_eights.envs.actions import action_name
from crazy_eights.envs.cards import CARD_KINDS, SUITS, card_code
from crazy_eights.envs.game import Game
from crazy_eights.envs.presets import PRESETS
from crazy_eights.envs.rules import Rules
from tests import reference
from tests.any_rules import SEEDS, any_rules, examples
from tests.table import moves, wander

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


@examples(200)
@given(any_rules(), SEEDS)
def test_the_engine_plays_by_the_book_under_any_rules(options, seed):
    play_in_lockstep(options, seed)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_engine_plays_by_the_book_under_each_preset(preset):
    for players in (2, 4, 7):
        play_in_lockstep(Rules.load(preset, players=players).to_dict(), seed=players)


@pytest.mark.parametrize("scoring", ["winner_collects", "penalty"])
def test_and_at_tables_that_often_block(scoring):
    options = {"deck": "piquet32", "players": 4, "hand_size": 6, "finish_on_special": False, "scoring": scoring}
    options["effects"] = {"7": {"draw": 2}, "9": {"skip": True}, "A": {"reverse": True}}
    endings = [play_in_lockstep(options, seed).last_hand.ending for seed in range(25)]
    assert endings.count("blocked") >= 3


# One rule misread in each: what the reference says, and what it is made to say.
BREAKAGES = {
    "named suit is ignored": ("card[-1] == self.suit", "card[-1] == top[-1]"),
    "wild starters go to the bottom": ("len(self.stock) // 2", "len(self.stock)"),
    "the deal does not move": ("(self.dealer + 1) %", "self.dealer %"),
    "an ace counts eleven": ('"A": 1,', '"A": 11,'),
    "any card may follow the last draw": ("moves & {self.hands[seat][-1]} |", "moves |"),
    "a wild card answers a penalty": ("stacks_or_cancels and not self.is_wild(card)", "stacks_or_cancels"),
    "reverse never skips": ("and len(self.seats) == 2)", "and False)"),
    "cancelling keeps the penalty": ('0 if "cancels" in effect else ', ""),
    "a catch costs one card": ("self.draw(seat, 2)", "self.draw(seat, 1)"),
    "no mau on the last card": ("left <= 1", "left == 1"),
    "drawing and passing blocks": ('"drew" if drawn else "idle"', '"idle"'),
    "a blocked winner keeps its own points": ("total - totals[seat] for", "total for"),
    "the target must be passed": (">= self.rules.target", "> self.rules.target"),
    "the highest total wins under penalty": ("min(self.scores) if", "max(self.scores) if"),
}
# Options under which a rare position comes up sooner
SOONER = {
    "a catch costs one card": {"last_card": "catch", "hand_size": 2},
    "drawing and passing blocks": {"max_draws": 1},
    "the target must be passed": {"target": 10, "hand_size": 1, "scoring": "penalty"},
}


@pytest.mark.parametrize("name", BREAKAGES)
def test_the_check_notices_a_broken_rule(name):
    right, wrong = BREAKAGES[name]
    source, broken = inspect.getsource(reference), {}
    assert source.count(right) == 1
    exec(source.replace(right, wrong), broken)

    @examples(2000, phases=[Phase.generate], report_multiple_bugs=False)
    @given(any_rules(), SEEDS)
    def check(options, seed):
        play_in_lockstep(options | SOONER.get(name, {}), seed, broken["Reference"])

    with pytest.raises(AssertionError):
        check()
