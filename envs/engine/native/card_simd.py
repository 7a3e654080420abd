"""A number for each card as 64 lanes, or for each suit as four. A suit has 16 lanes; the joker ends the first suit.

Counts may stay bytes, which take a quarter of the instructions that floats do.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from crazy_eights.envs.cards import CARD_KINDS, JOKER
from crazy_eights.envs.engine.native.jit import inlined
from crazy_eights.envs.engine.native.memory import Generated, operation
from crazy_eights.envs.engine.native.simd import (
    SIMD_WIDTH,
    Simd,
    SimdType,
    added,
    as_floats,
    as_vector,
    data_of,
    has_feature,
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
# The lanes that are stored at each card's place, in this order. Each run overwrites the spare lanes of the one before.
STORED_LANES = {13 * suit: range(SIMD_WIDTH * suit, SIMD_WIDTH * (suit + 1)) for suit in range(3)} | {
    first: LANE_OF[first : first + 8].tolist() for first in (39, CARD_KINDS - 8)
}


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
# These give each card a byte, as does `in_lanes`.
rank_bytes = _reader(13, _RANK_IN, types.uint8)
suit_bytes = _reader(4, _SUIT_IN, types.uint8)


@operation
def in_lanes(_typing: Any, array: Any) -> Generated:
    """Of an array by card. A load for each suit is quicker than one shuffle of them all, but for AVX-512."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = data_of(context, builder, array, args[0])
        parts = [builder.gep(first, [ir.IntType(64)(13 * suit)]) for suit in range(4)]
        found = _joined(builder, [builder.load(as_vector(builder, part, SIMD_WIDTH), align=1) for part in parts])
        places = [lane if lane % SIMD_WIDTH < 13 else LANES for lane in _EVERY_LANE]
        places[LANE_OF[JOKER]] = 3 * SIMD_WIDTH + 13
        return shuffled(builder, found, places)

    return SimdType(LANES, array.dtype)(array), generate


@operation
def of_lanes(_typing: Any, array: Any) -> Generated:
    """From an array that has a number for each lane."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(as_vector(builder, data_of(context, builder, array, args[0]), LANES), align=1)

    return SimdType(LANES, array.dtype)(array), generate


def floats_of_cards(builder: Any, given: Any, first: int) -> Any:
    """Generates the numbers of one run of `STORED_LANES`, from a vector or a set."""
    if isinstance(given.type, ir.VectorType):
        return as_floats(builder, given, STORED_LANES[first])
    count = len(STORED_LANES[first])
    bits, floats = (
        builder.trunc(builder.lshr(given, given.type(first)), ir.IntType(count)),
        ir.VectorType(ir.FloatType(), count),
    )
    return builder.select(builder.bitcast(bits, ir.VectorType(ir.IntType(1), count)), floats(1), floats(None))


def _joined(builder: Any, vectors: list[Any]) -> Any:
    while len(vectors) > 1:
        both = ir.VectorType(ir.IntType(32), 2 * vectors[0].type.count)
        pairs = zip(vectors[::2], vectors[1::2], strict=True)
        vectors = [builder.shuffle_vector(*pair, both(list(range(both.count)))) for pair in pairs]
    return vectors[0]


def _with_neighbours(builder: Any, vector: Any, *distances: int) -> Any:
    for distance in distances:
        others = shuffled(builder, vector, [lane ^ distance for lane in range(vector.type.count)])
        vector = added(builder, vector, others)
    return vector


def _sums_of_bytes(context: Any, builder: Any, cards: Any) -> Any:
    """Each suit's total, in both of its words of eight lanes."""
    words, half = ir.VectorType(ir.IntType(64), LANES // 8), ir.VectorType(ir.IntType(8), LANES // 2)
    if has_feature(context, "avx2"):
        kind = ir.FunctionType(ir.VectorType(words.element, words.count // 2), [half, half])
        distance = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.avx2.psad.bw")
        halves = [shuffled(builder, cards, range(first, first + half.count)) for first in (0, half.count)]
        sums = _joined(builder, [builder.call(distance, [each, half(None)]) for each in halves])
    else:
        sums = builder.lshr(builder.mul(builder.bitcast(cards, words), words(_ONES)), words(56))
    return _with_neighbours(builder, sums, 1)


@operation
def suit_totals(_typing: Any, cards: Any) -> Generated:
    """As floats."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        vector = args[0]
        if cards != _CARDS:
            sums = builder.bitcast(_sums_of_bytes(context, builder, vector), ir.VectorType(ir.IntType(32), LANES // 4))
            return builder.sitofp(shuffled(builder, sums, range(0, LANES // 4, 4)), ir.VectorType(ir.FloatType(), 4))
        while (count := vector.type.count) > SIMD_WIDTH:  # these shuffles stay within four lanes, which is quickest
            fours = [two + four for two in range(0, count, 2 * SIMD_WIDTH) for four in range(0, SIMD_WIDTH, 4)]
            evens = [four + pair for four in fours for pair in (0, 2, SIMD_WIDTH, SIMD_WIDTH + 2)]
            vector = builder.fadd(*(shuffled(builder, vector, [even + odd for even in evens]) for odd in (0, 1)))
        return shuffled(builder, _with_neighbours(builder, vector, 4, 8), range(4))

    return _SUITS(cards), generate


@operation
def own_suit_totals(_typing: Any, cards: Any) -> Generated:
    """Of bytes: for each card, the total of its suit."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        sums = builder.bitcast(_sums_of_bytes(context, builder, args[0]), args[0].type)
        return shuffled(builder, sums, [SIMD_WIDTH * suit for suit in _SUIT_IN])

    return cards(cards), generate


@operation
def byte_total(_typing: Any, cards: Any) -> Generated:
    """The total of bytes, as a byte."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        sums = _with_neighbours(builder, _sums_of_bytes(context, builder, args[0]), 4, 2)
        return builder.trunc(builder.extract_element(sums, ir.IntType(32)(0)), ir.IntType(8))

    return types.uint8(cards), generate


@operation
def rank_totals(_typing: Any, cards: Any) -> Generated:
    """For each card, the total of its rank."""
    return cards(cards), lambda _c, builder, _s, args: _with_neighbours(builder, args[0], SIMD_WIDTH, 2 * SIMD_WIDTH)


@operation
def other_suits(_typing: Any, cards: Any) -> Generated:
    """For each card, the number of its rank in another suit, three times: the suit's own number xor 1, 2 and 3."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        swaps = ([lane ^ SIMD_WIDTH * other for lane in _EVERY_LANE] for other in (1, 2, 3))
        return context.make_tuple(builder, signature.return_type, [shuffled(builder, args[0], each) for each in swaps])

    return types.UniTuple(cards, 3)(cards), generate


@operation
def to_cards(_typing: Any, suits: Any) -> Generated:
    """For each card, its suit's number."""
    return _CARDS(_SUITS), lambda _c, builder, _s, args: shuffled(builder, args[0], _SUIT_IN)


@operation
def by_suit(_typing: Any, cards: Any) -> Generated:
    """The other way round: each suit's number, where all its cards have the same."""
    return _SUITS(_CARDS), lambda _c, builder, _s, args: shuffled(builder, args[0], _EVERY_LANE[::SIMD_WIDTH])


@inlined
def reach(cards: Simd) -> Simd:
    """For each card, the total of those that share its suit or its rank."""
    return to_cards(suit_totals(cards)) + rank_totals(cards) - cards
