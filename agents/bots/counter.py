"""`counter`: three rules that a person can remember.

Keep wild cards. Play the card that the fewest unseen cards can follow. Favour the suit on which the next player last
drew.
"""

from crazy_eights.agents.bots.baselines import suit_length, without_a_card
from crazy_eights.agents.bots.merits import unseen_among
from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.envs.engine.legal import matching
from crazy_eights.envs.engine.native.bits import lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.state import ALL_CARDS, COULD_SUIT, OF_SUIT, SUIT, SUIT_OF, Table, Variation
from crazy_eights.envs.engine.turns import seat_after

DREW_ON = 3  # that suit counts as having so many unseen cards fewer
NOT_HELD = 100  # so that it names a suit that it holds


@compiled
def counter(table: Table, rules: Variation, _setting: int) -> int:
    options = table.legal if table.phase == SUIT else table.legal & ALL_CARDS
    if not options:
        return without_a_card(table)
    options, drew_on = options & ~rules.wild or options, _last_drawn_on(table, rules)
    best, fewest = 0, 2 * NOT_HELD
    while options:
        action, options = lowest(options), options & options - 1
        suit = action - NAME_SUIT if table.phase == SUIT else SUIT_OF[action]
        following = OF_SUIT[suit] if table.phase == SUIT else matching(rules, action, suit)
        followers = unseen_among(table, rules, following & ~rules.wild) - DREW_ON * (suit == drew_on)
        if table.phase == SUIT and not suit_length(table, rules, suit):
            followers += NOT_HELD
        if followers < fewest:
            best, fewest = action, followers
    return best


@inlined
def _last_drawn_on(table: Table, rules: Variation) -> int:
    """By the next player, or -1. It is the suit that the fewest of its cards can be of."""
    rival = seat_after(rules, table.player, table.direction)
    latest, fewest = -1, table.sizes[rival]
    for suit in range(4):
        if table.history[rival, COULD_SUIT + suit] < fewest:
            latest, fewest = suit, table.history[rival, COULD_SUIT + suit]
    return latest
