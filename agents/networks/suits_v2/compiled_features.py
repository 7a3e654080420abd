"""`features.py` as machine code, in the same order. `tests/agents/networks/test_compiled.py` holds the two together."""

from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.networks.compiled.interpreter import start_of
from crazy_eights.agents.networks.compiled.program import CARDS, DECISIONS, SUITS
from crazy_eights.agents.networks.suits_v1.compiled_features import Reading, read, write_reading
from crazy_eights.agents.networks.suits_v1.features import CARD_FEATURES, SUIT_FEATURES, TABLE_FEATURES
from crazy_eights.agents.networks.suits_v2.features import NO_LIMIT, POINTS_THAT_TELL, SLIGHT, Sequel, Threat
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.envs.engine.native.bits import lowest
from crazy_eights.envs.engine.native.card_simd import (
    LANE_OF,
    by_suit,
    of_cards,
    reach,
    suit_totals,
    to_cards,
)
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.simd import Simd, lane, put, total
from crazy_eights.envs.layout.v0 import as_observation

NAMING, CARD = 0.0, 1.0  # the cards that a move spends


class Prospects(NamedTuple):
    """What holds whichever move is made."""

    size: float
    stock: float
    most_draws: float
    theirs: Simd
    weights: Simd
    no_wild: float
    drawable: Simd
    drawable_wilds: float
    in_stock: float
    pile: Simd
    pile_wilds: float
    recyclable: float
    face_down: float
    follows: Simd


class Outlook(NamedTuple):
    """For one observation. A naming's figures stand in the lanes of its suit's cards."""

    prospects: Prospects
    card: Threat
    naming: Threat
    after_card: Sequel
    after_naming: Sequel


@inlined
def look_ahead(seen: Any, reading: Reading) -> Outlook:
    ahead = _prospects(seen, reading)
    card = _threat(ahead, CARD)
    comebacks = _reach(reading.own.plain * card.hurt, CARD)
    after_card, after_naming = _sequel(ahead, card, comebacks, CARD), _sequel(ahead, card, comebacks, NAMING)
    return Outlook(ahead, card, _threat(ahead, NAMING), after_card, after_naming)


@inlined
def _prospects(seen: Any, reading: Reading) -> Prospects:
    unseen, theirs, wild = reading.unseen.every, reading.next_hand, reading.wild
    stock, size, all_unseen = np.float64(seen.stock_size[0]), max(np.float64(seen.hand_sizes[1]), 1.0), total(unseen)
    face_down = all_unseen - stock
    for seat in range(1, MAX_PLAYERS):
        face_down -= seen.hand_sizes[seat]
    face_down = max(face_down, 0.0)
    sureness = theirs.every / max(unseen, 1)
    weights = theirs.every * (1 + 2 * sureness * sureness)
    drawable = unseen - reading.surely_held.every
    pile = of_cards(seen.discards) + unseen * (face_down / max(all_unseen, 1))
    return Prospects(
        size,
        stock,
        np.float64(seen.max_draws[0] or NO_LIMIT),
        theirs.plain,
        weights - weights * wild,
        _fading(total(weights * wild) * (1 + theirs.wilds / size)),
        drawable - drawable * wild,
        total(drawable * wild),
        stock / max(total(drawable) - seen.could_recycled[0], stock, 1.0),
        pile - pile * wild,
        total(pile * wild),
        total(pile) * seen.reshuffle[0],
        face_down,
        _reach(reading.own.plain, CARD),
    )


@inlined
def _reach(cards: Simd, spent: float) -> Simd:
    return reach(cards) if spent else to_cards(suit_totals(cards))


@inlined
def _fading(amount: Any) -> Any:
    root = max(1 - amount / 8, 0)
    square = root * root
    return square * square * (square * square)


@inlined
def _threat(ahead: Prospects, spent: float) -> Threat:
    lacks = _fading(_reach(ahead.weights, spent) * (1 + _reach(ahead.theirs, spent) / ahead.size))
    in_stock = (_reach(ahead.drawable, spent) + ahead.drawable_wilds) * ahead.in_stock
    from_pile = ahead.recyclable / (_reach(ahead.pile, spent) + ahead.pile_wilds + 1)
    draws = min((ahead.stock + 1) / (in_stock + 1) + _fading(2 * in_stock) * from_pile, ahead.most_draws)
    stuck, cost = lacks * ahead.no_wild, 2 * draws / (draws + 5)
    return Threat(lacks, stuck, cost, stuck * cost)


@inlined
def _sequel(ahead: Prospects, card: Threat, comebacks: Simd, spent: float) -> Sequel:
    theirs, is_trap = ahead.theirs, min(max(1 + spent - ahead.follows, 0), 1)
    replies, traps = _reach(theirs, spent), _reach(theirs * is_trap, spent)
    each = 1 / (replies + SLIGHT)
    return Sequel(
        _fading(_reach(ahead.weights * is_trap, spent) * (1 + traps / ahead.size)),
        traps * each,
        _reach(ahead.drawable * is_trap, spent) / (_reach(ahead.drawable, spent) + SLIGHT),
        _reach(theirs * is_trap * card.cost, spent) * each,
        (_reach(theirs * comebacks, spent) - replies * card.hurt * spent) * each,
    )


@compiled
def write_features(workspace: Any, observation: np.ndarray, playable: int, row: int, card_row: int) -> None:
    seen = as_observation(observation)
    reading = read(seen)
    write_reading(workspace, seen, reading, playable, row, card_row)
    ahead, (_, matrices, _, memory, _) = look_ahead(seen, reading), workspace
    _table_features(seen, reading, ahead, playable, memory[start_of(matrices[DECISIONS], row) :])
    _suit_features(reading, ahead, memory[start_of(matrices[SUITS], 4 * row) :], matrices[SUITS].padded)
    while playable:
        _card_features(reading, ahead, LANE_OF[lowest(playable)], memory[start_of(matrices[CARDS], card_row) :])
        playable, card_row = playable & playable - 1, card_row + 1


@inlined
def _table_features(seen: Any, reading: Reading, ahead: Outlook, playable: int, out: np.ndarray) -> None:
    own, theirs, prospects = reading.own, reading.next_hand, ahead.prospects
    own_points, their_points = total(own.every * reading.points), total(theirs.every * reading.points)
    own_to_go, their_to_go = np.float32(seen.points_to_go[0]), np.float32(seen.points_to_go[1])
    features = (
        playable != 0,
        seen.to_act[0] / 2,
        seen.to_act[0] > 0,
        prospects.face_down / 20,
        min(prospects.face_down, 1),
        4 / (4 + prospects.stock + prospects.recyclable),
        prospects.no_wild,
        _highest(by_suit(ahead.naming.stuck)),
        _highest(by_suit(ahead.naming.hurt)),
        _highest(own.by_suit) / max(seen.hand_sizes[0], 1),
        total(own.every * reading.answers) / 2,
        total(theirs.every * reading.answers),
        min(seen.hand_sizes[0] - own.wilds, 3) / 2,
        own_points / (own_points + their_points + 1),
        _lead(their_points - own_points),
    )
    at = put(out, TABLE_FEATURES, 0, features)
    reaching = own_points - own_to_go, own_points - their_to_go, their_points - own_to_go, their_points - their_to_go
    for place, points in enumerate((their_to_go - own_to_go, *reaching)):
        out[at + place] = _lead(points) if seen.target[0] else 0


@inlined
def _highest(suits: Simd) -> float:
    return max(lane(suits, 0), lane(suits, 1), lane(suits, 2), lane(suits, 3))


@inlined
def _lead(points: Any) -> float:
    return min(max(points / POINTS_THAT_TELL, -1), 1)


@inlined
def _suit_features(reading: Reading, ahead: Outlook, out: np.ndarray, row_step: int) -> None:
    own, threat, sequel = reading.own.plain, ahead.naming, ahead.after_naming
    features = (
        by_suit(threat.lacks),
        by_suit(threat.stuck),
        by_suit(threat.cost),
        by_suit(threat.hurt),
        by_suit(sequel.safe),
        by_suit(sequel.trapped),
        by_suit(sequel.trapped_by_draw),
        by_suit(sequel.pain),
        by_suit(sequel.comeback),
        suit_totals(own * ahead.card.stuck) / 2,
        suit_totals(own * ahead.card.hurt) / 2,
        suit_totals(own * ahead.after_card.trapped) / 2,
        suit_totals(own * max(2 - ahead.prospects.follows, 0)) / 2,
        suit_totals(ahead.prospects.drawable) / 6,
    )
    put(out, SUIT_FEATURES, row_step, features)


@inlined
def _card_features(reading: Reading, ahead: Outlook, card: int, out: np.ndarray) -> None:
    """`card` is its lane."""
    plain, threat, sequel = 1 - lane(reading.wild, card), ahead.card, ahead.after_card
    features = (
        lane(threat.lacks, card) * plain,
        lane(threat.stuck, card) * plain,
        lane(threat.cost, card) * plain,
        lane(threat.hurt, card) * plain,
        lane(sequel.safe, card) * plain,
        lane(sequel.trapped, card) * plain,
        lane(sequel.trapped_by_draw, card) * plain,
        lane(sequel.pain, card) * plain,
        lane(sequel.comeback, card) * plain,
    )
    put(out, CARD_FEATURES, 0, features)
