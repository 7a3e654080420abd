"""The three fixed baselines. Published win rates are measured against them, so they never change."""

from crazy_eights.envs.actions import CALL, CATCH, NAME_SUIT
from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import inlined
from crazy_eights.envs.engine.rng import any_of
from crazy_eights.envs.engine.state import ALL_CARDS, OF_SUIT, SUIT, SUIT_OF, Table, Variation


@inlined
def uniform(table: Table) -> int:
    return any_of(table.bot_stream, table.legal)


@inlined
def random(table: Table) -> int:
    if table.phase == SUIT:
        return uniform(table)
    cards = table.legal & ALL_CARDS
    return any_of(table.bot_stream, cards) if cards else without_a_card(table)


@inlined
def greedy(table: Table, rules: Variation) -> int:
    if table.phase == SUIT:
        return NAME_SUIT + longest_suit(table, rules)
    cards = table.legal & ALL_CARDS
    if not cards:
        return without_a_card(table)
    if cards & ~rules.wild:
        cards &= ~rules.wild
    best, best_merit = 0, (-1, 0)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        # The cards compared are all wild or all plain, so the suit's length ranks them as what is left would.
        merit = (suit_length(table, rules, SUIT_OF[card]), rules.points[card] + 0)
        if merit > best_merit:
            best, best_merit = card, merit
    return best


@inlined
def without_a_card(table: Table) -> int:
    """Call or catch when possible; else draw or pass, of which only one is legal."""
    speak_up = table.legal & (1 << CALL | 1 << CATCH)
    return lowest(speak_up or table.legal)


@inlined
def suit_length(table: Table, rules: Variation, suit: int) -> int:
    """How many plain cards of `suit` the player holds, copies included."""
    seat = table.player
    cards = table.held[seat] & OF_SUIT[suit] & ~rules.wild
    if count(table.held[seat]) == table.sizes[seat]:
        return count(cards)  # no card is held twice
    length = 0
    while cards:
        length += table.hands[seat, lowest(cards)]
        cards &= cards - 1
    return length


@inlined
def longest_suit(table: Table, rules: Variation) -> int:
    longest, most = 0, -1
    for suit in range(4):
        length = suit_length(table, rules, suit)
        if length > most and has(rules.namings, NAME_SUIT + suit):
            longest, most = suit, length
    return longest
