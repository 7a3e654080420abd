"""The product of two small matrices. A library's call costs more than such a product, and cannot fuse what follows."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.native.memory import Generated, operation
from crazy_eights.envs.engine.native.simd import (
    SIMD_WIDTH,
    as_vector,
    at_least,
    data_of,
    has_feature,
    llvm_function,
    repeated,
)

NO_FLOOR = -np.inf
ROWS_TOGETHER = 8  # a matrix must have room for a multiple of this many rows
# Skipping zeros pays where a row of the result fills the registers: with fewer sums, each would wait for its last term.
SPARSE_WIDTHS, FEWEST_SPARSE_INPUTS, SCANNED = (64, 96), 48, 64


@compiled
def multiply(
    left: np.ndarray,
    row_step: int,
    inner_step: int,
    right: np.ndarray,
    start: np.ndarray,
    start_step: int,
    floor: float,
    result: np.ndarray,
    shape: tuple[int, int, int],
) -> None:
    """`result = max(start + left @ right, floor)`, where `shape` is the rows, the inner size and the columns.

    All are flat arrays, and the columns are a multiple of `SIMD_WIDTH`. `left` is read with any steps, so that it may
    be a transpose. `start` has a `start_step` of zero if it is one row, and may be `result` itself.
    """
    _tiles((left, row_step, inner_step, right, start, start_step, np.float32(floor), result, shape))


@operation
def _tiles(_typing: Any, arguments: Any) -> Generated:
    """Works on tiles of the result that just fit the processor's registers."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        *values, shape = _unpacked(context, builder, arguments, args[0])
        rows, inner, columns = cgutils.unpack_tuple(builder, shape)
        number = cgutils.intp_t
        has_avx512 = has_feature(context, "avx512f")
        tall, short, first = ROWS_TOGETHER, ROWS_TOGETHER // 2, number(0)
        tall_rows = builder.and_(builder.add(rows, number(short - 1)), number(-tall)) if has_avx512 else first
        bands = [(tall, first, tall_rows)] * has_avx512 + [(short, tall_rows, rows)]
        for width in (2 * SIMD_WIDTH, SIMD_WIDTH) if has_avx512 else (SIMD_WIDTH,):
            stop = builder.and_(columns, number(-width))
            for height, top, bottom in bands:
                with (
                    cgutils.for_range_slice(builder, first, stop, number(width)) as (column, _),
                    cgutils.for_range_slice(builder, top, bottom, number(height)) as (row, _),
                ):
                    together = [builder.add(row, number(down)) for down in range(height)]
                    _tile(builder, together, column, width, inner, columns, *values)
            first = stop

    return types.void(arguments), generate


def _tile(builder: Any, rows: list[Any], column: Any, width: int, inner: Any, columns: Any, *values: Any) -> None:
    left, row_step, inner_step, right, start, start_step, floor, result = values

    def vector_at(matrix: Any, row: Any, step: Any) -> Any:
        return as_vector(builder, builder.gep(matrix, [builder.add(builder.mul(row, step), column)]), width)

    sums = [cgutils.alloca_once(builder, ir.VectorType(ir.FloatType(), width)) for _ in rows]
    for row, total in zip(rows, sums, strict=True):
        builder.store(builder.load(vector_at(start, row, start_step), align=4), total)
    left_rows = [builder.gep(left, [builder.mul(row, row_step)]) for row in rows]
    with cgutils.for_range(builder, inner) as loop:
        factors = builder.load(vector_at(right, loop.index, columns), align=4)
        along = builder.mul(loop.index, inner_step)
        for left_row, total in zip(left_rows, sums, strict=True):
            factor = repeated(builder, builder.load(builder.gep(left_row, [along])), width)
            builder.store(llvm_function(builder, "fmuladd", factor, factors, builder.load(total)), total)
    for row, total in zip(rows, sums, strict=True):
        finished = at_least(builder, builder.load(total), repeated(builder, floor, width))
        builder.store(finished, vector_at(result, row, columns), align=4)


@compiled
def multiply_sparse(
    left: np.ndarray,
    row_step: int,
    right: np.ndarray,
    start: np.ndarray,
    start_step: int,
    floor: float,
    result: np.ndarray,
    shape: tuple[int, int, int],
) -> None:
    """`multiply` for a layer's inputs, half of which are zero. It may read up to `SCANNED` floats past their end."""
    arguments = left, row_step, right, start, start_step, np.float32(floor), result, shape
    if shape[1] < FEWEST_SPARSE_INPUTS or not _rows(arguments):
        multiply(left, row_step, 1, right, start, start_step, floor, result, shape)


@operation
def _rows(_typing: Any, arguments: Any) -> Generated:
    """Works on one row at a time, and returns false if that would not pay."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        *values, shape = _unpacked(context, builder, arguments, args[0])
        rows, inner, columns = cgutils.unpack_tuple(builder, shape)
        is_done = cgutils.false_bit
        for width in () if has_feature(context, "avx512f") else SPARSE_WIDTHS:
            fits = builder.icmp_signed("==", columns, columns.type(width))
            with builder.if_then(fits), cgutils.for_range(builder, rows) as loop:
                _row(builder, loop.index, width, inner, *values)
            is_done = builder.or_(is_done, fits)
        return is_done

    return types.boolean(arguments), generate


def _row(builder: Any, row: Any, width: int, inner: Any, *values: Any) -> None:
    left, row_step, right, start, start_step, floor, result = values
    number = ir.IntType(SCANNED)

    def vectors_at(matrix: Any, row: Any, step: Any) -> list[Any]:
        first = builder.gep(matrix, [builder.mul(row, step)])
        return [as_vector(builder, builder.gep(first, [number(at)]), SIMD_WIDTH) for at in range(0, width, SIMD_WIDTH)]

    sums = [
        cgutils.alloca_once_value(builder, builder.load(each, align=4)) for each in vectors_at(start, row, start_step)
    ]
    with cgutils.for_range_slice(builder, number(0), inner, number(SCANNED)) as (first, _):
        inputs = builder.gep(left, [builder.add(builder.mul(row, row_step), first)])
        scanned = builder.load(as_vector(builder, inputs, SCANNED), align=4)
        nonzero = builder.bitcast(builder.fcmp_unordered("!=", scanned, scanned.type(None)), number)
        spare = builder.sub(builder.add(first, number(SCANNED)), inner)
        spare = builder.select(builder.icmp_signed(">", spare, number(0)), spare, number(0))
        waiting = cgutils.alloca_once_value(builder, builder.and_(nonzero, builder.lshr(number(-1), spare)))
        with cgutils.for_range(builder, builder.ctpop(builder.load(waiting))):
            places = builder.load(waiting)
            place = builder.cttz(places, cgutils.true_bit)
            builder.store(builder.and_(places, builder.sub(places, number(1))), waiting)
            factor = repeated(builder, builder.load(builder.gep(inputs, [place])), SIMD_WIDTH)
            for total, each in zip(sums, vectors_at(right, builder.add(first, place), number(width)), strict=True):
                factors = builder.load(each, align=4)
                builder.store(llvm_function(builder, "fmuladd", factor, factors, builder.load(total)), total)
    for total, each in zip(sums, vectors_at(result, row, number(width)), strict=True):
        builder.store(at_least(builder, builder.load(total), repeated(builder, floor, SIMD_WIDTH)), each, align=4)


def _unpacked(context: Any, builder: Any, kinds: Any, arguments: Any) -> list[Any]:
    """A tuple's members, with a pointer for each array."""
    pairs = zip(kinds, cgutils.unpack_tuple(builder, arguments), strict=True)
    return [data_of(context, builder, kind, arg) if isinstance(kind, types.Array) else arg for kind, arg in pairs]
