"""Sets of cards, actions or seats as the bits of an int64."""

from typing import Any

from numba import types
from numba.core import cgutils

from crazy_eights.envs.engine.jit import inlined
from crazy_eights.envs.engine.memory import Generated, operation


@operation
def count(_typing: Any, members: Any) -> Generated:
    """How many members the set has."""
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@operation
def lowest(_typing: Any, members: Any) -> Generated:
    """The lowest member of a set, or 64 if it is empty."""
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.cttz(args[0], cgutils.false_bit)


@inlined
def has(members: int, member: int) -> bool:
    return (members >> member) & 1 == 1


@inlined
def nth(members: int, index: int) -> int:
    """The member with `index` lower ones before it."""
    for _ in range(index):
        members &= members - 1
    return lowest(members)


def members_of(members: int) -> list[int]:
    """A set's members, in order, for Python callers."""
    found = []
    while members:
        found.append((members & -members).bit_length() - 1)
        members &= members - 1
    return found
