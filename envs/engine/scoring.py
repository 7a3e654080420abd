"""The end of a hand: points, winners and rewards."""

import numpy as np

from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.state import CUT_SHORT, GAME_OVER, HAND_OVER, WENT_OUT, Table, Variation
from crazy_eights.envs.engine.turns import are_partners

WIN, POINTS = range(2)
REWARDS = {"win": WIN, "points": POINTS}


@inlined
def hand_total(table: Table, rules: Variation, seat: int) -> int:
    total, cards = 0, table.held[seat]
    while cards:
        card = lowest(cards)
        total += table.hands[seat, card] * rules.points[card]
        cards &= cards - 1
    return total


@compiled
def end_hand(table: Table, rules: Variation, ending: int) -> None:
    table.ending = ending
    table.cut_short |= ending == CUT_SHORT
    for seat in range(rules.players):
        table.points[seat] = hand_total(table, rules, seat)
    if rules.teams:
        _score_teams(table, rules)
    else:
        _score_seats(table, rules)
    add_points(table, rules)


@inlined
def _score_seats(table: Table, rules: Variation) -> None:
    """Turn `points` from each hand's total into what it scores."""
    all_hands = table.points[: rules.players].sum()
    table.hand_winners = _leaders(table.points, rules.players, -1)  # an empty hand is the lowest
    for seat in range(0 if rules.penalty_scoring else rules.players):
        collected = all_hands - rules.players * table.points[seat]
        table.points[seat] = collected if has(table.hand_winners, seat) else 0


@inlined
def _score_teams(table: Table, rules: Variation) -> None:
    totals = table.points[0 : rules.players : 2].sum(), table.points[1 : rules.players : 2].sum()
    went_out = table.ending == WENT_OUT
    table.hand_winners = 0
    for seat in range(rules.players):
        own, theirs = totals[seat % 2], totals[1 - seat % 2]
        wins = are_partners(rules, seat, table.turn) if went_out else own <= theirs
        table.hand_winners |= wins << seat
        collected = theirs if went_out else theirs - own
        table.points[seat] = own if rules.penalty_scoring else collected * wins


@inlined
def add_points(table: Table, rules: Variation) -> None:
    """To the totals, which may end the game."""
    target_reached = False
    for seat in range(rules.players):
        table.scores[seat] += table.points[seat]
        target_reached |= table.scores[seat] >= rules.target

    table.phase = GAME_OVER if target_reached else HAND_OVER
    if rules.target == 0:
        table.winners = table.hand_winners
    elif target_reached:
        table.winners = _leaders(table.scores, rules.players, -1 if rules.penalty_scoring else 1)


@inlined
def _leaders(totals: np.ndarray, players: int, sign: int) -> int:
    """The seats with the highest total, or with the lowest if `sign` is -1."""
    leaders, best = 1, sign * totals[0]
    for seat in range(1, players):
        if sign * totals[seat] > best:
            leaders, best = 0, sign * totals[seat]
        if sign * totals[seat] == best:
            leaders |= 1 << seat
    return leaders


@compiled
def add_rewards(table: Table, rules: Variation, kind: int, rewards: np.ndarray) -> None:
    """Add what the hand that has just ended pays each seat. Both kinds are zero-sum."""
    sides = 2 if rules.teams else rules.players  # the first seats stand for them, since partners score alike
    if kind == POINTS:
        everyone = table.points[:sides].sum()
        for seat in range(rules.players):
            lead = table.points[seat] - (everyone - table.points[seat]) / (sides - 1)
            rewards[seat] += (-lead if rules.penalty_scoring else lead) / 100
    elif table.phase == GAME_OVER:
        for seat in range(rules.players):
            rewards[seat] += (sides * win_share(table.winners, rules, seat) - 1) / (sides - 1)


@inlined
def win_share(winners: int, rules: Variation, seat: int) -> float:
    """The part of the win that goes to the seat, or to its team. `winners` is a set of seats, and not empty."""
    return has(winners, seat) * (rules.players // 2 if rules.teams else 1) / count(winners)


def reward_kind(name: str) -> int:
    try:
        return REWARDS[str(name).strip().lower()]
    except KeyError:
        raise ValueError(f"unknown reward {name!r}: use win or points") from None
