"""Writes what one seat may know into an observation, and its legal actions into a mask."""

from typing import Any

import numpy as np

from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.cards import JOKER
from crazy_eights.envs.engine.deal import seat_after
from crazy_eights.envs.engine.legal import suit_is_open
from crazy_eights.envs.engine.native.jit import hot, inlined
from crazy_eights.envs.engine.native.memory import as_observation, copy, spread
from crazy_eights.envs.engine.state import (
    ALL_SUITS,
    COULD_RANK,
    COULD_RECYCLED,
    COULD_SUIT,
    COULD_WILD,
    HAND_OVER,
    LEFT,
    LIKELY_SUIT,
    NO_CARD,
    RANK_OF,
    SUIT_OF,
    SURPRISES,
    WANTED,
    Table,
    Variation,
)
from crazy_eights.envs.layout import OBSERVATION_SIZE


def blank_observations(*shape: int) -> tuple[np.ndarray, np.ndarray]:
    """New arrays for `observe` to fill."""
    return np.empty((*shape, OBSERVATION_SIZE), np.uint8), np.empty((*shape, ACTIONS), np.int8)


@hot
def observe(table: Table, rules: Variation, seat: int, observation: np.ndarray, mask: np.ndarray) -> None:
    # A seat that is not to act gets an empty mask: the actor's would show its hand.
    spread(table.legal if seat == table.player else 0, mask)

    copy(rules.blank_observation, observation)
    seen = as_observation(observation)
    copy(table.hands[seat], seen.hand)
    copy(table.pile, seen.discards)
    if rules.namings != ALL_SUITS:  # `copies` goes by rank alone, so a missing suit shows as discarded
        for card in range(JOKER):
            seen.discards[card] += as_observation(rules.blank_observation).discards[card]
    copy(table.recycled, seen.recycled)
    _mark_card(table.top, True, seen.top_suit, seen.top_rank)
    seen.suit[table.suit] = not suit_is_open(table, rules)
    # Without a drawn card this writes zeros, which is quicker than a branch that cannot be predicted.
    has_drawn = (seat == table.turn) & (table.drawn != NO_CARD)
    _mark_card(max(table.drawn, 0), has_drawn, seen.drawn_suit, seen.drawn_rank)
    if table.phase < HAND_OVER:
        seen.decision[table.phase] = 1
    seen.reversed[0] = table.direction < 0
    seen.penalty[0] = min(table.penalty, 255)
    seen.draws[0] = table.draws
    seen.passes[0] = table.passes
    seen.stock_size[0] = table.stock_size

    for place in range(rules.players):
        if seat == table.player:
            seen.to_act[0] = place
        if seat == table.turn:
            seen.turn[0] = place
        seen.hand_sizes[place] = table.sizes[seat]
        if rules.target:
            score = min(table.scores[seat], rules.target)
            seen.scores[place] = 255 * score // rules.target
            seen.points_to_go[place] = min(rules.target - score, 255)
        if place:
            _copy_history(table.history[seat], seen, place - 1)
        seat = seat_after(rules, seat, table.direction)


@inlined
def _mark_card(card: int, shown: bool, suits: np.ndarray, ranks: np.ndarray) -> None:
    ranks[RANK_OF[card]] = shown
    if card != JOKER:
        suits[SUIT_OF[card]] = shown


@inlined
def _copy_history(row: np.ndarray, seen: Any, opponent: int) -> None:
    copy(row[COULD_SUIT:], seen.could_suit[opponent])
    copy(row[COULD_RANK:], seen.could_rank[opponent])
    copy(row[LIKELY_SUIT:], seen.likely_suit[opponent])
    copy(row[WANTED:], seen.wanted[opponent])
    copy(row[LEFT:], seen.left[opponent])
    seen.could_wild[opponent] = row[COULD_WILD]
    seen.could_recycled[opponent] = row[COULD_RECYCLED]
    seen.surprises[opponent] = row[SURPRISES]
