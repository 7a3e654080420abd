"""The expert: tips for good play, each behind a switch, added up in one pass over its playable cards.

It reads its own hand, the discard pile, the hands' sizes and the public history, and nothing else.
"""

from crazy_eights.agents.bots.baselines import without_a_card
from crazy_eights.agents.bots.merits import ANSWER_KEPT, plain_merit, suit_to_name, urge_to_shed, wild_merit
from crazy_eights.agents.bots.plans import planned_move
from crazy_eights.agents.bots.tips import ANY_HOUSE_TIP, TIP
from crazy_eights.envs.actions import DRAW, NAME_SUIT, PASS
from crazy_eights.envs.engine.legal import matching
from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.state import ALL_CARDS, SUIT, SUIT_OF, Table, Variation
from crazy_eights.envs.engine.turns import seat_after

PLAYS_AGAIN, HOLDS_UP = 1.9, 1.1  # on the scale of `merits.py`


@compiled
def expert(table: Table, rules: Variation, tips: int) -> int:
    cards = table.legal & ALL_CARDS
    if not cards and table.phase != SUIT:
        return without_a_card(table)
    instead = table.legal & (1 << DRAW | 1 << PASS)
    if tips & TIP.draw_to_save_wild and instead and not cards & ~rules.wild and table.sizes[table.player] > 1:
        return lowest(instead)
    # Otherwise it looks no further than the card and the next seat: published figures rest on that play.
    if rules.house_rules_change_play:
        return planned_move(table, rules, tips)
    if count(cards) == 1:
        return lowest(cards)

    tips &= ~ANY_HOUSE_TIP
    rival = seat_after(rules, table.player, table.direction)
    followers = rival, rival
    if table.phase == SUIT:
        return NAME_SUIT + suit_to_name(table, rules, followers, tips)[0]
    urge, best, best_merit = urge_to_shed(table, rules, tips), 0, -1e9
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if has(rules.wild, card):
            merit = wild_merit(table, rules, followers, tips)
        else:
            merit = plain_merit(table, rules, card, followers, tips)
        merit += urge * rules.points[card]
        if tips & TIP.time_action_cards and has(rules.special, card):
            merit += _effect_merit(table, rules, card, rival)
        if merit > best_merit:
            best, best_merit = card, merit
    return best


@inlined
def _effect_merit(table: Table, rules: Variation, card: int, rival: int) -> float:
    merit = -ANSWER_KEPT * has(rules.stacks | rules.cancels, card)
    if rules.draw[card] or has(rules.skips | rules.reverses, card):
        merit += HOLDS_UP / table.sizes[rival]
        sequels = table.held[table.player] & matching(rules, card, SUIT_OF[card]) & ~(rules.wild | 1 << card)
        if rules.players == 2 and sequels:
            merit += PLAYS_AGAIN
    return merit
