"""`outlook.py` as machine code, for one observation. A naming's figures stand in the lanes of its suit's cards."""

from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.networks.compiled.card_simd import of_cards, rank_totals, suit_totals, to_cards
from crazy_eights.agents.networks.compiled.simd import Simd, total
from crazy_eights.agents.networks.suits_v1.compiled_reading import Reading
from crazy_eights.agents.networks.suits_v2.outlook import NO_LIMIT, SLIGHT, Sequel, Threat
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.envs.engine.native.jit import inlined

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
    in_suit = to_cards(suit_totals(cards))
    return in_suit + rank_totals(cards) - cards if spent else in_suit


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
