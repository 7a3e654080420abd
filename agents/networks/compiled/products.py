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
        *values, shape = (
            data_of(context, builder, kind, arg) if isinstance(kind, types.Array) else arg
            for kind, arg in zip(arguments, cgutils.unpack_tuple(builder, args[0]), strict=True)
        )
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
