"""Sets of cards, actions or seats as the bits of an int64."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from crazy_eights.envs.engine.native.memory import Generated, operation


@operation
def count(_typing: Any, members: Any) -> Generated:
    """How many members the set has."""
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@operation
def lowest(_typing: Any, members: Any) -> Generated:
    """The lowest member of a set, or 64 if it is empty."""
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.cttz(args[0], cgutils.false_bit)


@operation
def has(_typing: Any, members: Any, member: Any) -> Generated:
    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.trunc(builder.ashr(args[0], builder.and_(args[1], args[1].type(63))), ir.IntType(1))

    return types.boolean(types.int64, types.int64), generate


@operation
def nth(_typing: Any, members: Any, index: Any) -> Generated:
    """The member with `index` lower ones before it."""

    def one_by_one(members: int, index: int) -> int:
        for _ in range(index):
            members &= members - 1
        return lowest(members)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        _triple, _processor, features = context.codegen().magic_tuple()
        if "+bmi2" not in features:
            return context.compile_internal(builder, one_by_one, signature, args)
        word = args[0].type
        deposit = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(word, [word, word]), "llvm.x86.bmi.pdep.64"
        )
        return builder.cttz(builder.call(deposit, [builder.shl(word(1), args[1]), args[0]]), cgutils.false_bit)

    return types.int64(types.int64, types.int64), generate


def members_of(members: int) -> list[int]:
    """A set's members, in order, for Python callers."""
    found = []
    while members:
        found.append((members & -members).bit_length() - 1)
        members &= members - 1
    return found
