"""Helpers that let a test read like a hand at the table."""

import json
import random

from crazy_eights.envs.actions import action_name
from crazy_eights.envs.cards import card_code, parse_card
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules import Rules


def deal(rules, hands, starter, stock="", seed=0, **options):
    """A game in which seat 0 plays first. The hands are of one size, and `stock` is what is drawn next."""
    cards = [hand.split() for hand in hands]
    rules = Rules.load(rules, players=len(hands), hand_size=len(cards[0]), **options)
    dealt = [card for one_each in zip(*cards, strict=True) for card in one_each]
    order = [*dealt, *starter.split(), *stock.split()]
    return Game(rules, seed=seed, dealer=len(hands) - 1, stock=map(parse_card, order))


def play(game, names):
    """Apply moves such as `"8H spades draw"`."""
    for name in names.split():
        game.apply(name)


def moves(game):
    return set(map(action_name, game.legal_actions()))


def hand(game, seat):
    return set(map(card_code, game.hand(seat)))


def sizes(game):
    return [len(game.hand(seat)) for seat in range(game.rules.players)]


def wander(game, seed=0, eagerness=0.8):
    """Play on at random, yielding the game before each move. Cards are preferred, so that hands end."""
    chance = random.Random(seed)
    while not game.done:
        yield game
        legal = game.legal_actions()
        cards = [action for action in legal if action <= 52]
        game.apply(chance.choice(cards if cards and chance.random() < eagerness else legal))


def finish(game, seed=0):
    for _ in wander(game, seed):
        pass
    return game


def without_set_passes(view):
    """Its events as JSON, as a site logs them: without the passes that end sets.

    None if that hides what happened, since a set is followed by its own seat's play of the same rank.
    """
    events, kept = json.loads(view.to_json())["events"], []
    for place, event in enumerate(view.events):
        before, after = place and view.events[place - 1], next(iter(view.events[place + 1 :]), None)
        ends_set = before and before.type == "play" and event.type == "pass" and not view.rules.is_wild(before.card)
        later = [each for each in view.events[place:] if each.seat == event.seat] if ends_set else ()
        change = sum((each.type == "play") - (each.cards or 0) for each in later)
        if not (ends_set and view.rules.sets and view.hand_sizes[event.seat] + change):
            kept.append(events[place])
        elif after and after.seat == event.seat and after.card is not None and after.card.rank == before.card.rank:
            return None
    return kept
