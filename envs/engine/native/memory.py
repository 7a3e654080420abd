"""Single machine operations that Numba has no name for. They work in compiled code only."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic

from crazy_eights.envs.actions import ACTIONS

CACHE_LINE = 64

Generated = tuple[Any, Callable[..., Any]]
operation: Callable[[Callable[..., Generated]], Callable[..., Any]] = intrinsic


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
    """An operation that starts loading these bytes, of a record or an array, into the processor's cache."""

    def fetch(_typing: Any, holder: Any) -> Generated:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
            start = next((array.data for array in _arrays(context, builder, signature, args)), args[0])
            word, first = ir.IntType(32), builder.bitcast(start, cgutils.voidptr_t)
            kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
            hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
            for offset in (cgutils.intp_t(offset) for span in spans for offset in span[::CACHE_LINE]):
                builder.call(hint, [builder.gep(first, [offset]), word(0), word(3), word(1)])  # read, keep, data

        return types.void(holder), generate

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
