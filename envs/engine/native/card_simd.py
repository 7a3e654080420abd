"""A number for each card as 64 lanes, or for each suit as four. A suit has 16 lanes; the joker ends the first suit.

Counts may stay bytes, which take a quarter of the instructions that floats do.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from crazy_eights.envs.cards import CARD_KINDS, JOKER
from crazy_eights.envs.engine.native.memory import Generated, operation
from crazy_eights.envs.engine.native.simd import (
    SIMD_WIDTH,
    SimdType,
    added,
    as_floats,
    as_vector,
    data_of,
    repeated,
    shuffled,
)

LANE_OF = np.array([SIMD_WIDTH * (card // 13) + card % 13 for card in range(JOKER)] + [13])
LANES = 4 * SIMD_WIDTH
_EVERY_LANE = range(LANES)
_CARD_IN = [LANE_OF.tolist().index(lane) if lane in LANE_OF else CARD_KINDS for lane in _EVERY_LANE]
_RANK_IN, _SUIT_IN = [lane % SIMD_WIDTH for lane in _EVERY_LANE], [lane // SIMD_WIDTH for lane in _EVERY_LANE]
_CARDS, _SUITS = SimdType(LANES), SimdType(4)
_ONES = 0x0101010101010101  # a product with this has the sum of a word's bytes as its last, if none overflows
# The last overlaps the one before it.
STORED_CARDS = [range(first, first + SIMD_WIDTH) for first in (0, SIMD_WIDTH, 2 * SIMD_WIDTH, CARD_KINDS - SIMD_WIDTH)]


def _reader(size: int, places: Sequence[int], element: types.Number = types.float32) -> Callable[..., Any]:
    """Gives each lane the byte at its place among `size`, or zero if that is past their end.

    It reads up to the next power of two, which is far quicker, so that many bytes must be there.
    """
    span = 1 << (size - 1).bit_length()

    def read(_typing: Any, array: Any, bits: Any = 255) -> Generated:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            found = builder.load(as_vector(builder, data_of(context, builder, array, args[0]), span), align=1)
            found = shuffled(builder, found, [place if place < size else span for place in places])
            kept = context.cast(builder, args[1], signature.args[1], types.uint8)
            found = builder.and_(found, repeated(builder, kept, len(places)))
            if element == types.uint8:
                return found
            return builder.uitofp(found, ir.VectorType(ir.FloatType(), len(places)))

        return SimdType(len(places), element)(array, types.int64), generate

    return operation(read)


# Each takes an array of bytes, and may be given the bits to keep.
of_cards = _reader(CARD_KINDS, _CARD_IN)
of_ranks = _reader(13, _RANK_IN)
of_ranks_and_joker = _reader(14, [lane % SIMD_WIDTH if lane % SIMD_WIDTH < 13 else lane for lane in _EVERY_LANE])
of_suits = _reader(4, range(4))
# These give each card a byte.
card_bytes = _reader(CARD_KINDS, _CARD_IN, types.uint8)
rank_bytes = _reader(13, _RANK_IN, types.uint8)
suit_bytes = _reader(4, _SUIT_IN, types.uint8)


@operation
def of_lanes(_typing: Any, floats: Any) -> Generated:
    """From an array that has a float for each lane."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(as_vector(builder, data_of(context, builder, floats, args[0]), LANES), align=4)

    return _CARDS(floats), generate


@operation
def among(_typing: Any, lanes: Any, cards: Any, others: Any = 0) -> Generated:
    """The numbers of `cards` in this set of lanes, and the number `others` elsewhere."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        flags = builder.bitcast(args[0], ir.VectorType(ir.IntType(1), cards.count))
        return builder.select(flags, args[1], repeated(builder, args[2], cards.count))

    return cards(types.int64, cards, cards.element), generate


def floats_of_cards(builder: Any, given: Any, cards: range) -> Any:
    """Generates the numbers of some cards in their own order, from a vector or a set."""
    if isinstance(given.type, ir.VectorType):
        return as_floats(builder, given, LANE_OF[cards].tolist())
    bits = builder.trunc(builder.lshr(given, given.type(cards.start)), ir.IntType(len(cards)))
    floats = ir.VectorType(ir.FloatType(), len(cards))
    return builder.select(builder.bitcast(bits, ir.VectorType(ir.IntType(1), len(cards))), floats(1), floats(None))


def _with_neighbours(builder: Any, vector: Any, *distances: int) -> Any:
    for distance in distances:
        others = shuffled(builder, vector, [lane ^ distance for lane in range(vector.type.count)])
        vector = added(builder, vector, others)
    return vector


def _sums_of_bytes(builder: Any, cards: Any) -> Any:
    """Each suit's total, in its last lane."""
    words = builder.bitcast(cards, ir.VectorType(ir.IntType(64), LANES // 8))
    sums = builder.mul(_with_neighbours(builder, words, 1), words.type(_ONES))
    return builder.bitcast(sums, cards.type)


@operation
def suit_totals(_typing: Any, cards: Any) -> Generated:
    """As floats."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        vector = args[0]
        if cards != _CARDS:
            return as_floats(builder, _sums_of_bytes(builder, vector), _EVERY_LANE[SIMD_WIDTH - 1 :: SIMD_WIDTH])
        while (count := vector.type.count) > SIMD_WIDTH:  # these shuffles stay within four lanes, which is quickest
            fours = [two + four for two in range(0, count, 2 * SIMD_WIDTH) for four in range(0, SIMD_WIDTH, 4)]
            evens = [four + pair for four in fours for pair in (0, 2, SIMD_WIDTH, SIMD_WIDTH + 2)]
            vector = builder.fadd(*(shuffled(builder, vector, [even + odd for even in evens]) for odd in (0, 1)))
        return shuffled(builder, _with_neighbours(builder, vector, 4, 8), range(4))

    return _SUITS(cards), generate


@operation
def own_suit_totals(_typing: Any, cards: Any) -> Generated:
    """Of bytes: for each card, the total of its suit."""
    places = [lane | SIMD_WIDTH - 1 for lane in _EVERY_LANE]
    return cards(cards), lambda _c, builder, _s, args: shuffled(builder, _sums_of_bytes(builder, args[0]), places)


@operation
def byte_total(_typing: Any, cards: Any) -> Generated:
    """The total of bytes, as a byte."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        word = ir.IntType(64)
        words = builder.bitcast(args[0], ir.VectorType(word, LANES // 8))
        folded = builder.extract_element(_with_neighbours(builder, words, 4, 2, 1), word(0))
        return builder.trunc(builder.lshr(builder.mul(folded, word(_ONES)), word(56)), ir.IntType(8))

    return types.uint8(cards), generate


@operation
def rank_totals(_typing: Any, cards: Any) -> Generated:
    """For each card, the total of its rank."""
    return cards(cards), lambda _c, builder, _s, args: _with_neighbours(builder, args[0], SIMD_WIDTH, 2 * SIMD_WIDTH)


@operation
def to_cards(_typing: Any, suits: Any) -> Generated:
    """For each card, its suit's number."""
    return _CARDS(_SUITS), lambda _c, builder, _s, args: shuffled(builder, args[0], _SUIT_IN)


@operation
def by_suit(_typing: Any, cards: Any) -> Generated:
    """The other way round: each suit's number, where all its cards have the same."""
    return _SUITS(_CARDS), lambda _c, builder, _s, args: shuffled(builder, args[0], _EVERY_LANE[::SIMD_WIDTH])
