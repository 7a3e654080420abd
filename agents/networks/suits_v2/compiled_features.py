"""`features.py` as machine code, in the same order. `tests/agents/networks/test_compiled.py` holds the two together."""

from typing import Any

import numpy as np

from crazy_eights.agents.networks.compiled.blocks import end_of_block, run_block
from crazy_eights.agents.networks.compiled.card_simd import LANE_OF, by_suit, suit_totals
from crazy_eights.agents.networks.compiled.simd import Lanes, lane, put, total
from crazy_eights.agents.networks.compiled.steps import CARDS, DECISIONS, SUITS
from crazy_eights.agents.networks.suits_v1.compiled_features import card_features, suit_features, table_features
from crazy_eights.agents.networks.suits_v1.compiled_reading import Reading, read
from crazy_eights.agents.networks.suits_v1.features import CARD_FEATURES, SUIT_FEATURES, TABLE_FEATURES
from crazy_eights.agents.networks.suits_v2.compiled_outlook import Outlook, look_ahead
from crazy_eights.agents.networks.suits_v2.features import POINTS_THAT_TELL
from crazy_eights.envs.cards import OPPONENTS
from crazy_eights.envs.engine.batch import LOOK_AHEAD
from crazy_eights.envs.engine.native.bits import lowest
from crazy_eights.envs.engine.native.jit import ZERO, compiled, inlined
from crazy_eights.envs.engine.native.memory import gathered
from crazy_eights.envs.engine.state import ALL_CARDS
from crazy_eights.envs.layout import prefetch_observation
from crazy_eights.envs.layout.v0 import as_observation


@compiled
def run_batch(
    machine: tuple[Any, ...],
    weights: np.ndarray,
    observations: np.ndarray,
    masks: np.ndarray,
    scores: np.ndarray,
    values: np.ndarray,
    learning: tuple[Any, ...],
) -> None:
    """Write the features of each block, and run it."""
    first = ZERO
    while first < len(masks):
        rows, cards = slice(first, end_of_block(masks, first)), ZERO
        for row in range(first, rows.stop):
            prefetch_observation(observations[min(row + LOOK_AHEAD, len(masks) - 1)])
            playable = gathered(masks[row]) & ALL_CARDS
            cards = _write(machine, as_observation(observations[row]), playable, row - first, cards)
        run_block(machine, weights, cards, first, masks[rows], scores[rows], values[rows], learning)
        first = rows.stop


@inlined
def _write(machine: tuple[Any, ...], seen: Any, playable: int, row: int, card_row: int) -> int:
    """One decision's features. Returns the next free row of cards."""
    _, matrices, links, memory = machine
    table, suits, cards = matrices[DECISIONS], matrices[SUITS], matrices[CARDS]
    reading, last = read(seen), min(max(seen.players[0] - 2, 0), OPPONENTS - 1)
    ahead = look_ahead(seen, reading)
    of_table, of_suits = memory[table.start + row * table.padded :], memory[suits.start + 4 * row * suits.padded :]
    table_features(seen, reading, last, of_table)
    _table_features(seen, reading, ahead, playable, of_table)
    suit_features(seen, reading, last, of_suits, suits.padded)
    _suit_features(reading, ahead, of_suits, suits.padded)
    while playable:
        card, of_card = LANE_OF[lowest(playable)], memory[cards.start + card_row * cards.padded :]
        card_features(reading, card, row, of_card, links[:, card_row])
        _card_features(reading, ahead, card, of_card)
        playable, card_row = playable & playable - 1, card_row + 1
    return card_row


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
def _highest(suits: Lanes) -> float:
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
