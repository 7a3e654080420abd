"""`features.py` as machine code, in the same order. `tests/agents/networks/test_compiled.py` holds the two together."""

import math
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.networks.compiled.interpreter import start_of
from crazy_eights.agents.networks.compiled.program import CARDS, DECISIONS, HOME_SUIT, HOME_TABLE, SAME_RANK, SUITS
from crazy_eights.agents.networks.suits_v1.features import DOUBT, FACE_POINTS, Cards
from crazy_eights.envs.cards import JOKER, MAX_PLAYERS, OPPONENTS
from crazy_eights.envs.engine.native.bits import lowest
from crazy_eights.envs.engine.native.card_simd import (
    LANE_OF,
    of_cards,
    of_ranks,
    of_ranks_and_joker,
    of_suits,
    rank_totals,
    suit_totals,
    to_cards,
)
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.simd import SIMD_WIDTH, Simd, exp, lane, put, total
from crazy_eights.envs.layout.v0 import CANCELS_BIT, DRAW_BITS, REVERSE_BIT, SKIP_BIT, STACKS_BIT, as_observation

_IS_JOKER = (np.arange(64) == JOKER).astype(np.uint8)
_FACE_POINTS = np.resize(FACE_POINTS, 64).astype(np.uint8)


class Reading(NamedTuple):
    joker: Simd
    wild: Simd
    points: Simd
    draw: Simd
    answers: Simd
    skips: Simd
    reverses: Simd
    reshuffled: float
    own: Cards
    unseen: Cards
    surely_held: Cards
    next_hand: Cards


@inlined
def read(seen: Any) -> Reading:
    wild_rank, joker = of_ranks(seen.wild_rank), of_cards(_IS_JOKER)
    wild = wild_rank + joker
    plain = 1 - wild
    points = of_cards(_FACE_POINTS) * (1 - wild_rank) + wild_rank * seen.wild_points[0]

    two_players = np.float32(seen.players[0] == 2)
    reverses = min(of_cards(seen.effects, REVERSE_BIT), 1)
    skips = max(min(of_cards(seen.effects, SKIP_BIT), 1), reverses * two_players)
    answers = min(of_cards(seen.effects, STACKS_BIT | CANCELS_BIT), 1)

    own, recycled = of_cards(seen.hand), of_cards(seen.recycled)
    unseen = of_ranks_and_joker(seen.copies) - own - of_cards(seen.discards)
    reshuffled, has_stock = min(total(recycled), 1), np.float32(seen.stock_size[0] > 0)
    held = max(unseen - (recycled + 4 * (1 - reshuffled)) * has_stock, 0)

    by_grid = min(to_cards(of_suits(seen.could_suit[0])), of_ranks(seen.could_rank[0]))
    could = by_grid * plain + seen.could_wild[0] * wild
    fresh = seen.could_recycled[0] * has_stock
    old_weight = held * min(max(could - fresh, DOUBT), 1)
    fresh_weight = (unseen - held) * max(min(could, fresh), DOUBT)
    expected = old_weight * ((seen.hand_sizes[1] - fresh) / max(total(old_weight), DOUBT))
    expected = expected + fresh_weight * (fresh / max(total(fresh_weight), DOUBT))

    return Reading(
        joker,
        wild,
        points,
        of_cards(seen.effects, DRAW_BITS),
        answers,
        skips,
        reverses * (1 - two_players),
        reshuffled,
        _cards(own, plain),
        _cards(unseen, plain),
        _cards(held, plain),
        _cards(min(expected, unseen), plain),
    )


@inlined
def _cards(every: Simd, is_plain: Simd) -> Cards:
    """`by_suit` has four lanes, and `by_rank` stands in the lane of each card of the rank."""
    plain = every * is_plain
    return Cards(every, plain, suit_totals(plain), rank_totals(plain), total(every - plain))


@compiled
def write_features(workspace: Any, observation: np.ndarray, playable: int, row: int, card_row: int) -> None:
    """Those of one decision, at its row of the block, and those of its playable cards from `card_row` on."""
    seen = as_observation(observation)
    write_reading(workspace, seen, read(seen), playable, row, card_row)


@inlined
def write_reading(workspace: Any, seen: Any, reading: Reading, playable: int, row: int, card_row: int) -> None:
    _, matrices, links, memory, _ = workspace
    last = min(max(seen.players[0] - 2, 0), OPPONENTS - 1)
    _table_features(seen, reading, last, memory[start_of(matrices[DECISIONS], row) :])
    _suit_features(seen, reading, last, memory[start_of(matrices[SUITS], 4 * row) :], matrices[SUITS].padded)
    while playable:
        out = memory[start_of(matrices[CARDS], card_row) :]
        _card_features(reading, LANE_OF[lowest(playable)], row, out, links[:, card_row])
        playable, card_row = playable & playable - 1, card_row + 1


@inlined
def _table_features(seen: Any, reading: Reading, last: int, out: np.ndarray) -> None:
    """`last` is the opponent who plays last."""
    own, unseen, held, theirs = reading.own, reading.unseen, reading.surely_held, reading.next_hand
    sizes, stock, points, draw = seen.hand_sizes, seen.stock_size[0], reading.points, reading.draw
    smallest, best_score = 255, 0
    for seat in range(1, MAX_PLAYERS):
        smallest = min(smallest, sizes[seat] if sizes[seat] else 255)
        best_score = max(best_score, seen.scores[seat])
    copies = total(of_ranks(seen.copies)) / 4
    wild_on_top = seen.top_rank[13] + total(of_ranks(seen.top_rank) * reading.wild) / 4
    size, all_unseen = np.float64(sizes[0]), max(total(unseen.every), 1)

    cards = (
        own.wilds / 2,
        min(own.wilds, 1),
        own.wilds / max(size, 1),
        total(own.every * points) / 100,
        total(own.every * reading.wild * draw) / 4,
        total(min(own.by_rank, 1)) / 4 / 8,
        unseen.wilds / 2,
        unseen.wilds / all_unseen * 5,
        total(unseen.every * points) / all_unseen / 10,
        total(unseen.every * draw) / 8,
        held.wilds,
        total(held.every) / 10,
        theirs.wilds,
        math.exp(-2 * theirs.wilds),
        total(theirs.every * points) / 100,
        total(theirs.every * draw) / 2,
    )
    play = (
        min(seen.surprises[0], 3) / 2,
        wild_on_top,
        min(seen.penalty[0], 20) / 4,
        seen.draws[0] > 0,
        seen.passes[0] / 2,
        stock / 20,
        2 / (2 + stock),
        stock > 0,
        total(of_cards(seen.discards)) / 20,
        reading.reshuffled,
    )
    rules = (
        seen.players[0] == 2,
        seen.players[0] / 4,
        seen.wild_on_wild[0],
        1 / seen.max_draws[0] if seen.max_draws[0] else 0.0,
        seen.voluntary_draw[0],
        seen.reshuffle[0],
        seen.finish_on_special[0],
        seen.penalty_scoring[0],
        copies / 13 - 1,
        total(reading.skips) / 8,
        seen.target[0] > 0,
        seen.scores[0] / 255,
        best_score / 255,
    )
    at = put(out, put(out, put(out, 0, 0, cards), 0, play), 0, rules)
    at = put(out, at, 1, (of_suits(seen.decision),)) + 3
    at = put(out, at, 0, (seen.last_card[0], seen.last_card[1]))

    seats = (0, 1, 2, last + 1)
    for place in range(5):  # those seats and then the smallest hand, for each of four features
        held_cards = sizes[seats[place]] if place < 4 else smallest
        out[at + place] = held_cards / 10
        out[at + 5 + place] = 2 / held_cards if held_cards else 0
        out[at + 10 + place] = held_cards == 1
        out[at + 15 + place] = held_cards == 2
    for place in range(4):
        seat, to_go = seats[place], seen.points_to_go[seats[place]]
        if place:
            out[at + 19 + place] = seen.could_wild[seat - 1] / max(sizes[seat], 1)
        out[at + 23 + place] = to_go / 100
        out[at + 27 + place] = math.exp(to_go / -30) if to_go else 0
    put(out, at + 31, 0, (min(max(size - sizes[1], -6), 6) / 3, min(max(size - smallest, -6), 6) / 3))


@inlined
def _suit_features(seen: Any, reading: Reading, last: int, out: np.ndarray, row_step: int) -> None:
    own, unseen, theirs = reading.own, reading.unseen, reading.next_hand
    length = own.by_suit
    own_bridges, their_bridges = min(own.by_rank - own.plain, 1), theirs.by_rank - theirs.plain
    features = (
        of_suits(seen.suit),
        length / 3,
        min(length, 1),
        min(length, 2) - min(length, 1),
        length / max(seen.hand_sizes[0], 1),
        suit_totals(own.plain * reading.points) / 20,
        suit_totals(own.plain * reading.draw) / 2,
        suit_totals(own.plain * reading.skips),
        suit_totals(own.plain * reading.reverses),
        suit_totals(own.plain * reading.answers),
        suit_totals(own.plain * own_bridges) / 2,
        suit_totals(own.plain * (unseen.by_rank - unseen.plain)) / 6,
        suit_totals(own.plain * their_bridges),
        suit_totals(unseen.plain * own_bridges) / 3,
        suit_totals(theirs.plain * own_bridges),
        suit_totals(unseen.plain * reading.draw) / 2,
        suit_totals(unseen.plain * reading.skips),
        unseen.by_suit / 6,
        unseen.by_suit / max(total(unseen.by_suit), 1) * 3,
        min(unseen.by_suit, 1),
        reading.surely_held.by_suit / 2,
        theirs.by_suit / 2,
        exp(0 - theirs.by_suit) * 2,
        suit_totals(theirs.plain * their_bridges),
        suit_totals(of_cards(seen.discards) * (1 - reading.joker)) / 6,
        suit_totals(own.plain * of_ranks(seen.top_rank)),
    )
    at = put(out, 0, row_step, features)
    for place, opponent in enumerate((0, 1, last)):
        size = max(seen.hand_sizes[opponent + 1], 1)
        put(out, at + place, row_step, (of_suits(seen.could_suit[opponent]) / size,))
        put(out, at + 3 + place, row_step, (of_suits(seen.likely_suit[opponent]) / size,))
        put(out, at + 6 + place, row_step, (of_suits(seen.wanted[opponent]) / 3,))
        put(out, at + 9 + place, row_step, (min(of_suits(seen.left[opponent]), 2) / 2,))


@inlined
def _card_features(reading: Reading, card: int, row: int, out: np.ndarray, links: np.ndarray) -> None:
    """`card` is its lane, and `row` its decision's."""
    own, theirs, unseen = reading.own, reading.next_hand, reading.unseen
    wild = lane(reading.wild, card)
    plain = 1 - wild
    own_follows = lane(to_cards(own.by_suit) + own.by_rank - own.every, card) * plain
    their_replies = lane(to_cards(theirs.by_suit) + theirs.by_rank - theirs.every, card) * plain
    unseen_replies = lane(to_cards(unseen.by_suit) + unseen.by_rank - unseen.every, card) * plain
    unseen_of_rank = lane(unseen.by_rank, card) * plain
    features = (
        wild,
        min(lane(reading.points, card), 20) / 10,
        lane(reading.draw, card) / 2,
        lane(reading.skips, card),
        lane(reading.reverses, card),
        lane(reading.answers, card),
        (lane(own.every, card) - 1) * plain,
        (lane(own.by_rank, card) - 1) * plain,
        lane(theirs.by_rank, card) * plain * 2,
        unseen_of_rank / 2,
        min(unseen_of_rank, 1),
        own_follows / 3,
        min(own_follows, 2) - plain,
        their_replies / 2,
        math.exp(-their_replies - theirs.wilds) * 2,
        unseen_replies / 8,
        4 / (2 + unseen_replies + unseen.wilds),
    )
    put(out, 0, 0, features)

    links[HOME_SUIT].first, links[HOME_SUIT].shares[0] = 4 * row + card // SIMD_WIDTH, wild == 0
    links[HOME_TABLE].first, links[HOME_TABLE].shares[0] = row, wild > 0
    for holder, holding in enumerate((own.plain, theirs.plain, unseen.plain)):
        link = links[SAME_RANK + holder]
        link.first = 4 * row
        for suit in range(4):
            link.shares[suit] = lane(holding, suit * SIMD_WIDTH + card % SIMD_WIDTH)
