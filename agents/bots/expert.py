"""The expert: tips for good play, each behind a switch, added up in one pass over its playable cards.

It reads its own hand, the discard pile, the hands' sizes and the public history, and nothing else.
"""

from collections import namedtuple
from collections.abc import Iterable
from typing import Any

from crazy_eights.agents.bots.baselines import suit_length, without_a_card
from crazy_eights.envs.actions import DRAW, NAME_SUIT, PASS
from crazy_eights.envs.engine.legal import matching
from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.state import (
    ALL_CARDS,
    COULD_WILD,
    LIKELY_SUIT,
    OF_SUIT,
    RANK_OF,
    SUIT,
    SUIT_OF,
    WANTED,
    Table,
    Variation,
)
from crazy_eights.envs.engine.turns import seat_after

TIPS = {
    # What players are taught
    "save_wilds": "Save wild cards until you are stuck.",
    "keep_last_wild": "Keep one wild card to go out on.",
    "steer_to_long_suit": "Steer play to your longest suit by matching ranks.",
    "name_long_suit": "After a wild card, name a suit that you hold, the longer the better.",
    "name_lacking_suit": "After a wild card, name a suit that the next player seems to lack.",
    "remember_draws": "Remember the suits that the next player drew on, and go back to them.",
    "press_nearly_out": "Try harder to leave the next player stuck the fewer cards they hold.",
    "count_wilds": "Count the wild cards seen, to judge whether a stuck player will have to draw.",
    "shed_high_cards": "Shed high cards, wild ones too, as someone comes close to going out.",
    "mix_suits": "Keep a mix of suits: hold on to the last card of each.",
    "draw_to_save_wild": "Where the rules allow it, draw rather than spend a wild card.",
    # What tuning added
    "time_action_cards": "Hold up a player who is nearly out, chain extra turns, and keep answers to penalties.",
    "count_suits": "Count the suits, and leave in play one of which few cards are unseen.",
    "count_ranks": "Play first the ranks that have mostly gone, since they will seldom match later.",
    "read_choices": "Avoid the suits that the next player named or steered to.",
    "follow_suit": "Follow suit rather than match the rank, unless the change gains something.",
}
# The two left out lose more hands than they win.
DEFAULT_TIPS = frozenset(TIPS) - {"mix_suits", "draw_to_save_wild"}

# Compiled code takes a set of tips as bits, and can read a named tuple's as constants.
TIP: Any = namedtuple("TIP", TIPS)._make(1 << bit for bit in range(len(TIPS)))  # type: ignore[attr-defined]


def switches_of(tips: Iterable[str]) -> int:
    return sum(getattr(TIP, tip) for tip in tips)


USUAL_TIPS = switches_of(DEFAULT_TIPS)


# What things are worth, on one scale. They were fitted in play against `greedy` and the expert itself.
WILD_CARD, LAST_WILD_CARD = 8.5, 2.4
LENGTH_IN_A_DUEL, LENGTH_IN_A_CROWD, LAST_OF_ITS_SUIT = 0.5, 2.0, 2.0
NAMED_LENGTH, NAMED_VOID = 0.2, 7.5
SAME_SUIT, RANK_SEEN, SHARE_UNSEEN = 1.4, 1.1, 9.0
RIVAL_STUCK, RIVAL_STUCK_ON_ITS_LAST, RIVAL_DRAWS, RIVAL_WANTS = 2.4, 3.5, 0.35, 1.0
PLAYS_AGAIN, HOLDS_UP, ANSWER_KEPT = 1.9, 1.1, 1.5
POINT_IN_A_HAND, POINT_IN_A_GAME = 0.04, 0.35


@compiled
def expert(table: Table, rules: Variation, tips: int) -> int:
    if table.phase == SUIT:
        return NAME_SUIT + _suit_to_name(table, rules, tips)[0]
    cards = table.legal & ALL_CARDS
    if not cards:
        return without_a_card(table)
    instead = table.legal & (1 << DRAW | 1 << PASS)
    if tips & TIP.draw_to_save_wild and instead and not cards & ~rules.wild and table.sizes[table.player] > 1:
        return lowest(instead)
    if count(cards) == 1:
        return lowest(cards)

    urge_to_shed = _urge_to_shed(table, rules) if tips & TIP.shed_high_cards else 0.0
    best, best_merit = 0, -1e9
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        merit = _wild_merit(table, rules, tips) if has(rules.wild, card) else _plain_merit(table, rules, card, tips)
        merit += urge_to_shed * rules.points[card]
        if tips & TIP.time_action_cards and has(rules.special, card):
            merit += _effect_merit(table, rules, card)
        if merit > best_merit:
            best, best_merit = card, merit
    return best


@inlined
def _plain_merit(table: Table, rules: Variation, card: int, tips: int) -> float:
    suit = SUIT_OF[card]
    left = suit_length(table, rules, suit) - 1
    merit = _pressure(table, rules, suit, tips)
    if tips & TIP.steer_to_long_suit:
        merit += left * (LENGTH_IN_A_DUEL if rules.players == 2 else LENGTH_IN_A_CROWD)
    if tips & TIP.mix_suits and left == 0:
        merit -= LAST_OF_ITS_SUIT
    if tips & TIP.follow_suit and suit == table.suit:
        merit += SAME_SUIT
    if tips & TIP.count_ranks:
        for mate in range(RANK_OF[card], 52, 13):
            merit += RANK_SEEN * table.pile[mate] / rules.copies[card]
    return merit


@inlined
def _wild_merit(table: Table, rules: Variation, tips: int) -> float:
    merit = _suit_to_name(table, rules, tips)[1]
    if tips & TIP.save_wilds:
        merit -= WILD_CARD
    if tips & TIP.keep_last_wild and count(table.held[table.player] & rules.wild) == 1:
        merit -= LAST_WILD_CARD
    return merit


@inlined
def _effect_merit(table: Table, rules: Variation, card: int) -> float:
    merit = -ANSWER_KEPT * has(rules.stacks | rules.cancels, card)
    if rules.draw[card] or has(rules.skips | rules.reverses, card):
        merit += HOLDS_UP / table.sizes[seat_after(rules, table.player, table.direction)]
        sequels = table.held[table.player] & matching(rules, card, SUIT_OF[card]) & ~(rules.wild | 1 << card)
        if rules.players == 2 and sequels:
            merit += PLAYS_AGAIN
    return merit


@compiled
def _suit_to_name(table: Table, rules: Variation, tips: int) -> tuple[int, float]:
    """The best suit, and its merit."""
    best, best_merit = 0, -1e9
    for suit in range(4):
        merit = _pressure(table, rules, suit, tips) if tips & TIP.name_lacking_suit else 0.0
        if tips & TIP.name_long_suit:
            length = suit_length(table, rules, suit)
            merit += NAMED_LENGTH * length if length else -NAMED_VOID
        if merit > best_merit and has(rules.namings, NAME_SUIT + suit):
            best, best_merit = suit, merit
    return best, best_merit


@compiled
def _pressure(table: Table, rules: Variation, suit: int, tips: int) -> float:
    """The merit of leaving `suit` in play for the next player."""
    rival = seat_after(rules, table.player, table.direction)
    size, history = table.sizes[rival], table.history[rival]
    unseen = rules.deck_size - table.pile_size - table.sizes[table.player]
    # The shares of the unseen cards that follow suit and that are wild; without counting, those of a full deck
    of_suit = _unseen(table, rules, OF_SUIT[suit] & ~rules.wild) / unseen if tips & TIP.count_suits else 3 / 13
    wild = _unseen(table, rules, rules.wild) / unseen if tips & TIP.count_wilds else 1 / 13

    expected = size * of_suit
    if tips & TIP.remember_draws:
        # Its cards are shared out over the suits by how many of them arrived since it last lacked each.
        room = 0.5
        for other in range(4):
            room += history[LIKELY_SUIT + other] * has(rules.namings, NAME_SUIT + other)
        expected *= count(rules.namings) * history[LIKELY_SUIT + suit] / room

    stake = RIVAL_STUCK + RIVAL_STUCK_ON_ITS_LAST / size if tips & TIP.press_nearly_out else RIVAL_STUCK
    if rules.players == 2 and rules.max_draws > 1:
        draws = 1 / (of_suit + wild + 2 / unseen)  # until it finds a card to play
        stake += RIVAL_DRAWS * draws * _chance_of_none(history[COULD_WILD] * wild)
    merit = stake * _chance_of_none(expected) - SHARE_UNSEEN * of_suit
    if tips & TIP.read_choices:
        merit -= RIVAL_WANTS * history[WANTED + suit] / (rules.players - 1)
    return merit


@inlined
def _chance_of_none(expected: float) -> float:
    """Roughly, the chance that a hand has none of some cards, given how many it holds on average."""
    return 1 / (1 + expected + expected * expected)


@inlined
def _unseen(table: Table, rules: Variation, cards: int) -> int:
    copies = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        copies += rules.copies[card] - table.pile[card] - table.hands[table.player, card]
    return copies


@inlined
def _urge_to_shed(table: Table, rules: Variation) -> float:
    """The merit of each point got rid of, which grows as another player comes close to going out."""
    fewest = 255
    for seat in range(rules.players):
        if seat != table.player:
            fewest = min(fewest, table.sizes[seat])
    return (POINT_IN_A_GAME if rules.target else POINT_IN_A_HAND) / fewest
