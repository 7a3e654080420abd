"""How `expert` plays under house rules: it weighs whole turns, and asks the engine whom each one would hit.

A plan is the cards still to be played in this turn: the `last` one, and with `is_whole` all others of its rank before
it. Plans are made anew after each card, so a set can also stop half way.
"""

from crazy_eights.agents.bots.merits import (
    ANSWER_KEPT,
    Followers,
    is_on_my_side,
    plain_merit,
    suit_to_name,
    urge_to_shed,
    wild_merit,
)
from crazy_eights.agents.bots.tips import TIP
from crazy_eights.envs.actions import NAME_SUIT, PASS
from crazy_eights.envs.engine.legal import matching
from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.state import (
    ALL_CARDS,
    NO_SEAT,
    OF_RANK,
    RANK_OF,
    SET,
    SUIT,
    SUIT_OF,
    TURN,
    Table,
    Variation,
)
from crazy_eights.envs.engine.turns import effect_of_turn, seat_after

# On the scale of `merits.py`, and fitted likewise
GOING_OUT = 1e6
SET_KEPT, RANK_LEFT, ACTION_RANK_LEFT = 4.0, 14.0, 9.0
NO_PLAIN_LEFT, SHARE_SPECIAL = 27.0, 14.0
ACTION_KEPT, PENALTY, PLAYS_ON, RIVAL_PLAYS = 1.5, 6.0, 5.0, 12.5
PARTNER_PLAYS, PARTNER_NEARLY_OUT = 1.8, 9.0


@compiled
def planned_move(table: Table, rules: Variation, tips: int) -> int:
    """At a turn or in a set, with a card to play, or the suit to name."""
    if not rules.teams:
        tips &= ~TIP.help_partner
    if not (rules.sets and tips & TIP.play_sets):
        tips &= ~TIP.plan_sets
    if table.phase == SUIT:
        return NAME_SUIT + suit_to_name(table, rules, _outlook(table, rules, PASS, False)[0], tips)[0]
    options = table.legal & ALL_CARDS
    if table.phase == SET:
        options = table.legal if tips & TIP.plan_sets else options if tips & TIP.play_sets else 1 << PASS
        tips &= ~TIP.follow_suit
    if count(options) == 1:
        return lowest(options)

    best, best_merit = 0, -1e9
    while options:
        first = lowest(options)
        options &= options - 1
        merit = _merit(table, rules, first, False, tips)
        lasts = _mates(table, rules, first) if tips & TIP.plan_sets and first != PASS else 0
        while lasts:
            merit = max(merit, _merit(table, rules, lowest(lasts), True, tips))
            lasts &= lasts - 1
        if merit > best_merit:
            best, best_merit = first, merit
    return best


@inlined
def _mates(table: Table, rules: Variation, card: int) -> int:
    """The cards that could follow `card` in a set."""
    of_rank = table.held[table.player] & OF_RANK[RANK_OF[card]] & ~rules.wild
    return of_rank & ~((table.hands[table.player, card] == 1) << card)


@inlined
def _copies_played(table: Table, card: int, last: int, is_whole: bool) -> int:
    if is_whole and RANK_OF[card] == RANK_OF[last]:
        return table.hands[table.player, card] + 0
    return int(card == last)


@compiled
def _merit(table: Table, rules: Variation, last: int, is_whole: bool, tips: int) -> float:
    """Of a plan. Its `last` is PASS if it ends the set as it stands."""
    seat, top = table.player, table.top if last == PASS else last
    followers, follower, victim = _outlook(table, rules, last, is_whole)
    if has(rules.wild, top):
        merit = wild_merit(table, rules, followers, tips)
    else:
        merit = plain_merit(table, rules, top, followers, tips)

    cards, urge = table.held[seat], urge_to_shed(table, rules, tips)
    kept = size = specials = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        played = _copies_played(table, card, last, is_whole)
        left = table.hands[seat, card] - played
        kept, size, specials = kept | (left > 0) << card, size + left, specials + left * has(rules.special, card)
        merit += played * urge * rules.points[card]
        if tips & TIP.time_action_cards:
            merit -= played * ACTION_KEPT * has(rules.special & ~rules.wild, card)
            merit -= played * ANSWER_KEPT * has(rules.stacks | rules.cancels, card)
    if not size:  # unless the last card will be refused
        return GOING_OUT if rules.finish_on_special or not has(rules.special, top) else -GOING_OUT

    if tips & TIP.plan_sets and not has(rules.wild, top):
        # Each rank in the hand takes a turn, and a rank that is held in several suits will fit more often later.
        mates = kept & OF_RANK[RANK_OF[top]]
        if mates:
            merit -= RANK_LEFT if mates & ~rules.special else ACTION_RANK_LEFT
        merit -= SET_KEPT * (is_whole and table.phase == TURN)
    if tips & TIP.keep_plain_last and not rules.finish_on_special:
        merit -= NO_PLAIN_LEFT * (specials == size) + SHARE_SPECIAL * specials / size
    if not tips & TIP.time_action_cards:
        return merit
    if victim != NO_SEAT:
        merit += (-PENALTY if is_on_my_side(table, rules, victim, tips) else PENALTY) / table.sizes[victim]
    if follower == seat:
        if has(rules.wild, top) or kept & matching(rules, top, SUIT_OF[top]) & ~rules.wild:
            return merit + PLAYS_ON
        follower = followers[0]  # an extra turn with nothing to play holds nobody up
    if is_on_my_side(table, rules, follower, tips):
        return merit + PARTNER_PLAYS + PARTNER_NEARLY_OUT / table.sizes[follower]
    return merit - RIVAL_PLAYS / table.sizes[follower]


@compiled
def _outlook(table: Table, rules: Variation, last: int, is_whole: bool) -> tuple[Followers, int, int]:
    """The other seats that meet a plan's suit, the seat that has to follow it, and any that gets a penalty.

    The plan's cards are laid down for the engine to read, and taken back.
    """
    top, set_size = table.top, table.set_size
    if last != PASS:
        if table.phase != TURN:
            _add_to_set(table, top)
        cards = table.held[table.player] & OF_RANK[RANK_OF[last]]
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            for _ in range(_copies_played(table, card, last, is_whole) - (card == last)):
                _add_to_set(table, card)
        table.top = last
    direction, skips, penalty = effect_of_turn(table, rules)
    table.top, table.set_size = top, set_size

    victim = table.player
    for _ in range(skips + 1):
        victim = seat_after(rules, victim, direction)
    follower = seat_after(rules, victim, direction) if penalty and rules.penalty_ends_turn else victim
    first = seat_after(rules, follower, direction) if follower == table.player else follower
    return (first, seat_after(rules, first, direction)), follower, victim if penalty else NO_SEAT


@inlined
def _add_to_set(table: Table, card: int) -> None:
    table.set_cards[table.set_size] = card
    table.set_size += 1
