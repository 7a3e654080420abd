"""What `expert` thinks of a card, and of the suit that it leaves in play, apart from the card's effect."""

from typing import TypeAlias

from crazy_eights.agents.bots.baselines import suit_length
from crazy_eights.agents.bots.tips import TIP
from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.state import (
    COULD_WILD,
    ENDS_TURN,
    LIKELY_SUIT,
    OF_SUIT,
    RANK_OF,
    SUIT_OF,
    WANTED,
    Table,
    Variation,
)
from crazy_eights.envs.engine.turns import are_partners

Followers: TypeAlias = tuple[int, int]  # the next two seats that meet the suit. Only a partner matters as the second

# What things are worth, on one scale. They were fitted in play against `greedy` and the expert itself.
WILD_CARD, LAST_WILD_CARD = 8.5, 2.4
LENGTH_IN_A_DUEL, LENGTH_IN_A_CROWD, LAST_OF_ITS_SUIT = 0.5, 2.0, 2.0
NAMED_LENGTH, NAMED_VOID = 0.2, 7.5
SAME_SUIT, RANK_SEEN, SHARE_UNSEEN = 1.4, 1.1, 9.0
RIVAL_STUCK, RIVAL_STUCK_ON_ITS_LAST, RIVAL_DRAWS, RIVAL_WANTS = 2.4, 3.5, 0.35, 1.0
ANSWER_KEPT, POINT_IN_A_HAND, POINT_IN_A_GAME = 1.5, 0.04, 0.35
PARTNER_STUCK, PARTNER_WANTS, PARTNER_NEXT, RIVAL_NEXT = 5.9, 4.5, 2.3, 1.9


@inlined
def plain_merit(table: Table, rules: Variation, card: int, followers: Followers, tips: int) -> float:
    suit = SUIT_OF[card]
    left = suit_length(table, rules, suit) - 1
    merit = _suit_merit(table, rules, suit, followers, tips)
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
def wild_merit(table: Table, rules: Variation, followers: Followers, tips: int) -> float:
    merit = suit_to_name(table, rules, followers, tips)[1]
    if tips & TIP.save_wilds:
        merit -= WILD_CARD
    if tips & TIP.keep_last_wild and count(table.held[table.player] & rules.wild) == 1:
        merit -= LAST_WILD_CARD
    return merit


@compiled
def suit_to_name(table: Table, rules: Variation, followers: Followers, tips: int) -> tuple[int, float]:
    """The best suit, and its merit."""
    best, best_merit = 0, -1e9
    for suit in range(4):
        merit = _suit_merit(table, rules, suit, followers, tips) if tips & TIP.name_lacking_suit else 0.0
        if tips & TIP.name_long_suit:
            length = suit_length(table, rules, suit)
            merit += NAMED_LENGTH * length if length else -NAMED_VOID
        if merit > best_merit and has(rules.namings, NAME_SUIT + suit):
            best, best_merit = suit, merit
    return best, best_merit


@inlined
def _suit_merit(table: Table, rules: Variation, suit: int, followers: Followers, tips: int) -> float:
    first, second = followers
    if not tips & TIP.help_partner:
        return _pressure(table, rules, suit, first, tips)
    if are_partners(rules, table.player, first):
        support = _support(table, rules, suit, first, tips)
        return PARTNER_NEXT * support + _pressure(table, rules, suit, second, tips)
    support = _support(table, rules, suit, second, tips) if second != table.player else 0.0
    return RIVAL_NEXT * _pressure(table, rules, suit, first, tips) + support


@compiled
def _pressure(table: Table, rules: Variation, suit: int, rival: int, tips: int) -> float:
    """The merit of leaving `suit` in play for an opponent."""
    size, history = table.sizes[rival], table.history[rival]
    unseen = rules.deck_size - table.pile_size - table.sizes[table.player]
    # The shares of the unseen cards that follow suit and that are wild; without counting, those of a full deck
    of_suit = _share_of_suit(table, rules, suit, tips)
    wild = unseen_among(table, rules, rules.wild) / unseen if tips & TIP.count_wilds else 1 / 13

    stake = RIVAL_STUCK + RIVAL_STUCK_ON_ITS_LAST / size if tips & TIP.press_nearly_out else RIVAL_STUCK
    if rules.players == 2 and rules.max_draws > 1 and rules.drawn_card != ENDS_TURN:
        draws = 1 / (of_suit + wild + 2 / unseen)  # until it finds a card to play
        stake += RIVAL_DRAWS * draws * _chance_of_none(history[COULD_WILD] * wild)
    merit = stake * _chance_of_lacking(table, rules, suit, rival, of_suit, tips) - SHARE_UNSEEN * of_suit
    if tips & TIP.read_choices:
        merit -= RIVAL_WANTS * history[WANTED + suit] / (rules.players - 1)
    return merit


@compiled
def _support(table: Table, rules: Variation, suit: int, partner: int, tips: int) -> float:
    """The merit of leaving `suit` in play for a partner, who matters more the nearer it is to going out first."""
    of_suit = _share_of_suit(table, rules, suit, tips)
    merit = -PARTNER_STUCK * _chance_of_lacking(table, rules, suit, partner, of_suit, tips)
    if tips & TIP.read_choices:
        merit += PARTNER_WANTS * table.history[partner, WANTED + suit]
    return merit * table.sizes[table.player] / (table.sizes[table.player] + table.sizes[partner])


@inlined
def _share_of_suit(table: Table, rules: Variation, suit: int, tips: int) -> float:
    unseen = rules.deck_size - table.pile_size - table.sizes[table.player]
    return unseen_among(table, rules, OF_SUIT[suit] & ~rules.wild) / unseen if tips & TIP.count_suits else 3 / 13


@inlined
def _chance_of_lacking(table: Table, rules: Variation, suit: int, seat: int, of_suit: float, tips: int) -> float:
    expected, history = table.sizes[seat] * of_suit, table.history[seat]
    if tips & TIP.remember_draws:
        # Its cards are shared out over the suits by how many of them arrived since it last lacked each.
        room = 0.5
        for other in range(4):
            room += history[LIKELY_SUIT + other] * has(rules.namings, NAME_SUIT + other)
        expected *= count(rules.namings) * history[LIKELY_SUIT + suit] / room
    return _chance_of_none(expected)


@inlined
def _chance_of_none(expected: float) -> float:
    """Roughly, the chance that a hand has none of some cards, given how many it holds on average."""
    return 1 / (1 + expected + expected * expected)


@inlined
def unseen_among(table: Table, rules: Variation, cards: int) -> int:
    copies = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        copies += rules.copies[card] - table.pile[card] - table.hands[table.player, card]
    return copies


@inlined
def urge_to_shed(table: Table, rules: Variation, tips: int) -> float:
    """The merit of each point got rid of, which grows as an opponent comes close to going out."""
    if not tips & TIP.shed_high_cards:
        return 0.0
    fewest = 255
    for seat in range(rules.players):
        if not is_on_my_side(table, rules, seat, tips):
            fewest = min(fewest, table.sizes[seat])
    return (POINT_IN_A_GAME if rules.target else POINT_IN_A_HAND) / fewest


@inlined
def is_on_my_side(table: Table, rules: Variation, seat: int, tips: int) -> bool:
    return are_partners(rules, table.player, seat) if tips & TIP.help_partner else seat == table.player
