"""`features.py` as machine code, in the same order. `tests/agents/networks/test_compiled.py` holds the two together."""

from typing import Any

import numpy as np

from crazy_eights.agents.networks.compiled.blocks import start_of
from crazy_eights.agents.networks.compiled.card_simd import LANE_OF, by_suit, suit_totals
from crazy_eights.agents.networks.compiled.program import CARDS, DECISIONS, SUITS
from crazy_eights.agents.networks.compiled.simd import Simd, lane, put, total
from crazy_eights.agents.networks.suits_v1.compiled_features import write_reading
from crazy_eights.agents.networks.suits_v1.compiled_reading import Reading, read
from crazy_eights.agents.networks.suits_v1.features import CARD_FEATURES, SUIT_FEATURES, TABLE_FEATURES
from crazy_eights.agents.networks.suits_v2.compiled_outlook import Outlook, look_ahead
from crazy_eights.agents.networks.suits_v2.features import POINTS_THAT_TELL
from crazy_eights.envs.engine.native.bits import lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.layout.v0 import as_observation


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
