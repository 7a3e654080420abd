"""Changes to a row of 32 bytes, each made in one go by the processor. `columns` is a set, as in `bits.py`.

Numba would turn a loop this short into 32 separate steps.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from crazy_eights.envs.engine.native.memory import Generated, operation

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
    row = context.make_array(signature.args[0])(context, builder, args[0])
    return builder.bitcast(row.data, _ROW.as_pointer())


def _repeated(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_ROW(None), builder.trunc(value, _BYTE), ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))
