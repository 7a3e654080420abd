"""The end of a hand: points, winners and rewards."""

import numpy as np

from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.state import CUT_SHORT, GAME_OVER, HAND_OVER, Table, Variation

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
    all_hands = 0
    for seat in range(rules.players):
        table.points[seat] = hand_total(table, rules, seat)
        all_hands += table.points[seat]
    table.hand_winners = _leaders(table.points, rules.players, -1)  # an empty hand is the lowest

    for seat in range(0 if rules.penalty_scoring else rules.players):
        collected = all_hands - rules.players * table.points[seat]
        table.points[seat] = collected if has(table.hand_winners, seat) else 0
    add_points(table, rules)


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
    players = rules.players
    if kind == POINTS:
        everyone = 0
        for seat in range(players):
            everyone += table.points[seat]
        for seat in range(players):
            lead = table.points[seat] - (everyone - table.points[seat]) / (players - 1)
            rewards[seat] += (-lead if rules.penalty_scoring else lead) / 100
    elif table.phase == GAME_OVER:
        for seat in range(players):
            share = has(table.winners, seat) / count(table.winners)
            rewards[seat] += (players * share - 1) / (players - 1)


def reward_kind(name: str) -> int:
    try:
        return REWARDS[str(name).strip().lower()]
    except KeyError:
        raise ValueError(f"unknown reward {name!r}: use win or points") from None
