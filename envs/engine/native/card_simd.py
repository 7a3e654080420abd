"""A number for each card as 64 lanes, or for each suit as four. A suit has 16 lanes; the joker ends the first suit."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from crazy_eights.envs.cards import CARD_KINDS, JOKER
from crazy_eights.envs.engine.native.memory import Generated, operation
from crazy_eights.envs.engine.native.simd import SIMD_WIDTH, SimdType, as_vector, data_of, repeated, shuffled

LANE_OF = np.array([SIMD_WIDTH * (card // 13) + card % 13 for card in range(JOKER)] + [13])
_EVERY_LANE = range(4 * SIMD_WIDTH)
_CARD_IN = [LANE_OF.tolist().index(lane) if lane in LANE_OF else CARD_KINDS for lane in _EVERY_LANE]
_CARDS, _SUITS = SimdType(4 * SIMD_WIDTH), SimdType(4)


def _reader(size: int, places: Sequence[int]) -> Callable[..., Any]:
    """Gives each lane the whole number at its place among `size`, or zero if that is past their end.

    It reads up to the next power of two, which is far quicker, so that many numbers must be there.
    """
    span = 1 << (size - 1).bit_length()

    def read(_typing: Any, array: Any, bits: Any = 255) -> Generated:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            found = builder.load(as_vector(builder, data_of(context, builder, array, args[0]), span), align=1)
            found = shuffled(builder, found, [place % span for place in places])
            found = builder.and_(found, found.type([-(place < size) for place in places]))
            if array.dtype == types.uint8:
                kept = context.cast(builder, args[1], signature.args[1], types.uint8)
                found = builder.and_(found, repeated(builder, kept, len(places)))
            return builder.uitofp(found, ir.VectorType(ir.FloatType(), len(places)))

        return SimdType(len(places))(array, types.int64), generate

    return operation(read)


# Each takes an array of whole numbers. Of bytes, it may be given the bits to keep.
of_cards = _reader(CARD_KINDS, _CARD_IN)
of_ranks = _reader(13, [lane % SIMD_WIDTH for lane in _EVERY_LANE])
of_ranks_and_joker = _reader(14, [lane % SIMD_WIDTH if lane % SIMD_WIDTH < 13 else lane for lane in _EVERY_LANE])
of_suits = _reader(4, range(4))


@operation
def lanes_of(_typing: Any, cards: Any) -> Generated:
    """A set of cards as the set of their lanes."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        word, lanes = args[0].type, args[0].type(0)
        for first, count in (*((13 * suit, 13) for suit in range(4)), (JOKER, 1)):
            bits = builder.and_(builder.lshr(args[0], word(first)), word((1 << count) - 1))
            lanes = builder.or_(lanes, builder.shl(bits, word(int(LANE_OF[first]))))
        return lanes

    return types.int64(types.int64), generate


@operation
def among(_typing: Any, lanes: Any, cards: Any, others: Any = 0) -> Generated:
    """The numbers of `cards` in this set of lanes, and the number `others` elsewhere."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.select(_flags(builder, args[0]), args[1], repeated(builder, args[2], _CARDS.count))

    return _CARDS(types.int64, _CARDS, types.float32), generate


def _flags(builder: Any, bits: Any) -> Any:
    return builder.bitcast(bits, ir.VectorType(ir.IntType(1), bits.type.width))


def store_cards(builder: Any, cards: Any, address: Any) -> None:
    """Generates the writing of a vector or a set as 53 floats. The last store overlaps the one before it."""
    for first in (0, SIMD_WIDTH, 2 * SIMD_WIDTH, CARD_KINDS - SIMD_WIDTH):
        if isinstance(cards.type, ir.VectorType):
            part = shuffled(builder, cards, LANE_OF[first : first + SIMD_WIDTH].tolist())
        else:
            bits = builder.trunc(builder.lshr(cards, cards.type(first)), ir.IntType(SIMD_WIDTH))
            part = builder.uitofp(_flags(builder, bits), ir.VectorType(ir.FloatType(), SIMD_WIDTH))
        builder.store(part, as_vector(builder, builder.gep(address, [ir.IntType(64)(first)]), SIMD_WIDTH), align=4)


@operation
def suit_totals(_typing: Any, cards: Any) -> Generated:
    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        vector = args[0]
        while (count := vector.type.count) > 4:
            vector = builder.fadd(*(shuffled(builder, vector, range(start, count, 2)) for start in (0, 1)))
        return vector

    return _SUITS(_CARDS), generate


@operation
def rank_totals(_typing: Any, cards: Any) -> Generated:
    """For each card, the total of its rank."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        suits = [shuffled(builder, args[0], range(suit * SIMD_WIDTH, (suit + 1) * SIMD_WIDTH)) for suit in range(4)]
        ranks = builder.fadd(builder.fadd(*suits[:2]), builder.fadd(*suits[2:]))
        return shuffled(builder, ranks, [lane % SIMD_WIDTH for lane in _EVERY_LANE])

    return _CARDS(_CARDS), generate


@operation
def to_cards(_typing: Any, suits: Any) -> Generated:
    """For each card, its suit's number."""
    places = [lane // SIMD_WIDTH for lane in _EVERY_LANE]
    return _CARDS(_SUITS), lambda _c, builder, _s, args: shuffled(builder, args[0], places)


@operation
def by_suit(_typing: Any, cards: Any) -> Generated:
    """The other way round: each suit's number, where all its cards have the same."""
    return _SUITS(_CARDS), lambda _c, builder, _s, args: shuffled(builder, args[0], _EVERY_LANE[::SIMD_WIDTH])
