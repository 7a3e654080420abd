"""Operations on arrays and records that Numba has no name for. They work in compiled code only."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic

from crazy_eights.common.buffers import CACHE_LINE
from crazy_eights.envs.actions import ACTIONS

Generated = tuple[Any, Callable[..., Any]]
operation: Callable[[Callable[..., Generated | None]], Callable[..., Any]] = intrinsic


def _arrays(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    pairs = zip(signature.args, args, strict=True)
    return [context.make_array(kind)(context, builder, arg) for kind, arg in pairs if isinstance(kind, types.Array)]


def _transfer(instruction: Callable[..., None], source: Any, target: Any) -> Generated:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        origin, goal = _arrays(context, builder, signature, args)
        instruction(builder, goal.data, origin.data, goal.nitems, goal.itemsize)

    return types.void(source, target), generate


@operation
def copy(_typing: Any, source: Any, target: Any) -> Generated:
    """Fill the contiguous array `target` from the start of `source`."""
    return _transfer(cgutils.raw_memcpy, source, target)


@operation
def shift(_typing: Any, source: Any, target: Any) -> Generated:
    """`copy`, for arrays that overlap."""
    return _transfer(cgutils.raw_memmove, source, target)


@operation
def clear(_typing: Any, target: Any) -> Generated:
    """Zero a contiguous array."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        (goal,) = _arrays(context, builder, signature, args)
        cgutils.memset(builder, goal.data, builder.mul(goal.nitems, goal.itemsize), 0)

    return types.void(target), generate


def prefetcher(*spans: range) -> Callable[..., Any]:
    """An operation that starts loading these bytes, of a record or an array, into the processor's cache.

    It may be told to start so many bytes `later`, where there need be no memory.
    """

    def fetch(_typing: Any, holder: Any, later: Any = 0) -> Generated:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
            start = next((array.data for array in _arrays(context, builder, signature, args)), args[0])
            word, first = ir.IntType(32), builder.gep(builder.bitcast(start, cgutils.voidptr_t), [args[1]])
            kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
            hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
            for offset in (cgutils.intp_t(offset) for span in spans for offset in span[::CACHE_LINE]):
                builder.call(hint, [builder.gep(first, [offset]), word(0), word(3), word(1)])  # read, keep, data

        return types.void(holder, types.int64), generate

    return operation(fetch)


@operation
def spread(_typing: Any, actions: Any, mask: Any) -> Generated:
    """Write a set of actions as `ACTIONS` bytes of 0 or 1."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        (goal,) = _arrays(context, builder, signature, args)
        flags = ir.VectorType(ir.IntType(8), 32)
        # Two halves that overlap: without AVX-512, LLVM would write one vector of all the actions bit by bit.
        for first in map(cgutils.intp_t, (0, ACTIONS - 32)):
            half = builder.trunc(builder.lshr(args[0], first), ir.IntType(32))
            bits = builder.bitcast(half, ir.VectorType(ir.IntType(1), 32))
            address = builder.bitcast(builder.gep(goal.data, [first]), flags.as_pointer())
            builder.store(builder.zext(bits, flags), address, align=1)

    return types.void(types.int64, mask), generate


@operation
def gathered(_typing: Any, mask: Any) -> Generated:
    """The set of actions whose bytes are not zero: the reverse of `spread`."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (array,) = _arrays(context, builder, signature, args)
        flags, actions = ir.VectorType(ir.IntType(8), 32), cgutils.intp_t(0)
        for first in map(cgutils.intp_t, (0, ACTIONS - 32)):
            half = builder.load(builder.bitcast(builder.gep(array.data, [first]), flags.as_pointer()), align=1)
            bits = builder.bitcast(builder.icmp_unsigned("!=", half, flags(None)), ir.IntType(32))
            actions = builder.or_(actions, builder.shl(builder.zext(bits, actions.type), first))
        return actions

    return types.int64(mask), generate


def record_reader(dtype: np.dtype) -> Callable[..., Any]:
    """An operation that gives an array's memory as a record, so that its parts have names."""
    record = from_dtype(dtype)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (array,) = _arrays(context, builder, signature, args)
        return builder.bitcast(array.data, context.get_value_type(record))

    return operation(lambda _typing, array: (record(array), generate))


# The rest changes a row of 32 bytes in one go, where Numba would turn so short a loop into 32 separate steps.
# `columns` is a set, as in `bits.py`.
WIDTH = 32
_BYTE = ir.IntType(8)
_ROW = ir.VectorType(_BYTE, WIDTH)
_COLUMNS = ir.VectorType(ir.IntType(1), WIDTH)


@operation
def zero(_typing: Any, row: Any, columns: Any) -> Generated:
    return types.void(row, types.int64), _change("usub.sat", 255)


@operation
def count_up(_typing: Any, row: Any, columns: Any) -> Generated:
    """Add one, stopping at 255."""
    return types.void(row, types.int64), _change("uadd.sat", 1)


@operation
def count_down(_typing: Any, row: Any, columns: Any) -> Generated:
    """Take one away, stopping at 0."""
    return types.void(row, types.int64), _change("usub.sat", 1)


@operation
def raise_to(_typing: Any, row: Any, columns: Any, least: Any) -> Generated:
    return types.void(row, types.int64, types.int64), _change("umax")


@operation
def at_least(_typing: Any, row: Any, least: Any) -> Generated:
    """The set of columns that hold `least` or more."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = builder.load(_address(context, builder, signature, args), align=1)
        columns = builder.icmp_unsigned(">=", values, _repeated(builder, args[1]))
        return builder.zext(builder.bitcast(columns, ir.IntType(WIDTH)), ir.IntType(64))

    return types.int64(row, types.int64), generate


def _change(instruction: str, amount: int | None = None) -> Callable[..., None]:
    """Generates LLVM's `instruction` between the row and `amount` (or the last argument) in the chosen columns."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature, args)
        columns = builder.bitcast(builder.trunc(args[1], ir.IntType(WIDTH)), _COLUMNS)
        repeated = _repeated(builder, args[-1] if amount is None else cgutils.intp_t(amount))
        amounts = builder.select(columns, repeated, _ROW(None))
        name = f"llvm.{instruction}.v{WIDTH}i8"
        function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(_ROW, [_ROW, _ROW]), name)
        builder.store(builder.call(function, [builder.load(address, align=1), amounts]), address, align=1)

    return generate


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    (row,) = _arrays(context, builder, signature, args)
    return builder.bitcast(row.data, _ROW.as_pointer())


def _repeated(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_ROW(None), builder.trunc(value, _BYTE), ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))
