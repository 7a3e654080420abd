"""`features.py` as machine code, in the same order. `tests/agents/networks/test_compiled.py` holds the two together."""

import numpy as np

from crazy_eights.agents.networks.cards_v1.architecture import CARD_CHANNELS, SUIT_CHANNELS, TABLE_INPUTS, write_inputs
from crazy_eights.agents.networks.cards_v2 import features
from crazy_eights.agents.networks.cards_v2.features import READ, SLIGHT
from crazy_eights.agents.networks.compiled.interpreter import start_of
from crazy_eights.agents.networks.compiled.program import CARDS, DECISIONS, SAME_RANK, SUITS, Workspace
from crazy_eights.agents.networks.suits_v1.features import RANK_HOLDERS
from crazy_eights.envs.cards import CARD_KINDS
from crazy_eights.envs.engine.native.bits import lowest
from crazy_eights.envs.engine.native.card_simd import LANE_OF, in_lanes, other_suits, reach, suit_totals
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.simd import Simd, lane, put, total

WILD, POINTS, DRAW, HELD, EXPECTED, UNSEEN, OUT_OF_STOCK = (CARD_KINDS * channel for channel in READ)
chance_of_none = inlined(features.chance_of_none)
cost_of_drawing = inlined(features.cost_of_drawing)
saturated = inlined(features.saturated)


@compiled
def write_features(workspace: Workspace, observation: np.ndarray, playable: int, row: int, card_row: int) -> None:
    write_inputs(workspace, observation, playable, row, card_row)
    _, matrices, links, memory, _ = workspace
    wild, points = in_lanes(observation[WILD:]), in_lanes(observation[POINTS:])
    held, expected = in_lanes(observation[HELD:]), in_lanes(observation[EXPECTED:])
    unseen, plain = in_lanes(observation[UNSEEN:]), 1 - wild
    sureness = expected / max(unseen, 1)
    weighted, in_stock = expected * (1 + 3 * sureness * sureness), unseen - in_lanes(observation[OUT_OF_STOCK:])
    own, theirs, weights, drawable = held * plain, expected * plain, weighted * plain, in_stock * plain
    no_wild, wilds, all_drawable = chance_of_none(total(weighted * wild)), total(in_stock * wild), total(in_stock)

    lacks, cost = chance_of_none(reach(weights)), cost_of_drawing(reach(drawable) + wilds, all_drawable)
    suit_lacks = chance_of_none(suit_totals(weights))
    suit_cost = cost_of_drawing(suit_totals(drawable) + wilds, all_drawable)
    is_trap, is_trap_after = max(1 - reach(own), 0), min(max(2 - reach(own), 0), 1)
    hurt, replies, traps = lacks * cost, reach(theirs), reach(theirs * is_trap_after)
    comebacks = reach(theirs * reach(own * hurt)) - replies * hurt

    of_table = (
        2 * no_wild,
        total(expected * wild) / 2,
        wilds / 2,
        5 * wilds / (all_drawable + 1),
        saturated(total(expected * points) / 5),
        saturated(total(expected * in_lanes(observation[DRAW:]))),
        min(max(total(held - expected) / 4, -2.0), 2.0),
    )
    put(memory, start_of(matrices[DECISIONS], row) + TABLE_INPUTS, 0, of_table)
    of_suits = (
        suit_totals(own * lacks),
        2 * suit_totals(own * hurt),
        suit_totals(own * is_trap_after),
        suit_totals(own * points) / 4,
        suit_totals(drawable) / 6,
        suit_totals(theirs * is_trap),
        suit_totals(theirs * is_trap_after),
        2 * suit_totals(theirs * is_trap * cost),
        suit_totals(drawable * is_trap) / 3,
        2 * suit_lacks,
        3 * suit_cost,
        3 * suit_lacks * no_wild * suit_cost,
    )
    put(memory, start_of(matrices[SUITS], 4 * row) + SUIT_CHANNELS, matrices[SUITS].padded, of_suits)

    edges = links[SAME_RANK + RANK_HOLDERS :, 4 * row :]
    for kind, (ours, others) in enumerate(((own, theirs), (own, own), (theirs, own), (0.4 * drawable, own))):
        _write_edges(edges[kind], row, ours, others)

    each = 2 / (replies + SLIGHT)
    of_cards = 2 * lacks, 3 * cost, 3 * hurt * no_wild, saturated(replies / 2), 1 - chance_of_none(traps)
    while playable:
        at, place = LANE_OF[lowest(playable)], start_of(matrices[CARDS], card_row) + CARD_CHANNELS
        for column, figure in enumerate((*of_cards, each * traps, each * comebacks)):
            memory[place + column] = lane(figure, at) * lane(plain, at)
        playable, card_row = playable & playable - 1, card_row + 1


@inlined
def _write_edges(links: np.ndarray, row: int, ours: Simd, others: Simd) -> None:
    for place, swapped in enumerate(other_suits(others)):
        pairs = saturated(suit_totals(ours * swapped))
        for suit in range(4):
            links[suit].first, links[suit].shares[suit ^ (place + 1)] = 4 * row, lane(pairs, suit)
