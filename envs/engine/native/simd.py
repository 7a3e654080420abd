"""Several floats, or bytes, that the processor treats as one number. They work in compiled code only.

Each is a lane of the SIMD vector. Arithmetic, `min` and `max` act on each lane, and a plain number stands for itself
in all of them. A difference of bytes stops at zero.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from crazy_eights.envs.engine.native.memory import Generated, operation

Simd: TypeAlias = Any

SIMD_WIDTH = 16  # in a `load`: one cache line
_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)

Instruction = Callable[[Any, Any, Any], Any]  # a builder, and two vectors


class SimdType(types.Type):
    def __init__(self, count: int, element: types.Number = types.float32) -> None:
        self.count, self.element = count, element
        super().__init__(f"Simd({count} x {element})")


@register_model(SimdType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: SimdType) -> None:
        super().__init__(manager, kind, ir.VectorType(manager.lookup(kind.element).get_value_type(), kind.count))


def has_feature(context: Any, name: str) -> bool:
    """Whether the processor that the code is for has these instructions."""
    return f"+{name}" in context.codegen().magic_tuple()[2].split(",")


def shuffled(builder: Any, vector: Any, places: Iterable[int]) -> Any:
    """The lanes at these places. The place after the last one holds zero."""
    chosen = list(places)
    return builder.shuffle_vector(vector, vector.type(None), ir.VectorType(_INDEX, len(chosen))(chosen))


def repeated(builder: Any, number: Any, count: int) -> Any:
    return shuffled(
        builder, builder.insert_element(ir.VectorType(number.type, 1)(None), number, _INDEX(0)), [0] * count
    )


def as_vector(builder: Any, address: Any, count: int) -> Any:
    """A pointer to `count` numbers, from a pointer to the first."""
    return builder.bitcast(address, ir.VectorType(address.type.pointee, count).as_pointer())


def data_of(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return context.make_array(kind)(context, builder, array).data


def llvm_function(builder: Any, name: str, *vectors: Any) -> Any:
    kind = vectors[0].type
    declared = ir.FunctionType(kind, [kind] * len(vectors))
    function = cgutils.get_or_insert_function(
        builder.module, declared, f"llvm.{name}.v{kind.count}{kind.element.intrinsic_name}"
    )
    return builder.call(function, vectors)


def at_least(builder: Any, vector: Any, floor: Any) -> Any:
    """It lets a NaN through, so that a network that has diverged shows it."""
    return builder.select(builder.fcmp_ordered("<", vector, floor), floor, vector)


def added(builder: Any, left: Any, right: Any) -> Any:
    return builder.fadd(left, right) if left.type.element == _FLOAT else builder.add(left, right)


def as_floats(builder: Any, vector: Any, places: Iterable[int]) -> Any:
    """`shuffled`, and as floats if they are bytes."""
    if vector.type.element == _FLOAT:
        return shuffled(builder, vector, places)
    zero = vector.type.count  # one shuffle also widens each byte to a word
    words = shuffled(builder, vector, [each for place in places for each in (place, zero, zero, zero)])
    count = words.type.count // 4
    return builder.sitofp(builder.bitcast(words, ir.VectorType(_INDEX, count)), ir.VectorType(_FLOAT, count))


def _define(function: Any, on_floats: Instruction, on_bytes: Instruction | None = None) -> None:
    @type_callable(function)
    def typing(_context: Any) -> Any:
        def result(left: Any, right: Any) -> Any:
            kinds = {kind for kind in (left, right) if isinstance(kind, SimdType)}
            return kinds.pop() if len(kinds) == 1 else None

        return result

    @lower_builtin(function, SimdType, SimdType)
    @lower_builtin(function, SimdType, types.Number)
    @lower_builtin(function, types.Number, SimdType)
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        count, element = signature.return_type.count, signature.return_type.element

        def as_simd(kind: Any, value: Any) -> Any:
            if isinstance(kind, SimdType):
                return value
            return repeated(builder, context.cast(builder, value, kind, element), count)

        instruction = on_bytes if on_bytes and element == types.uint8 else on_floats
        return instruction(builder, *map(as_simd, signature.args, args))


def _named(name: str) -> Instruction:
    return lambda builder, left, right: llvm_function(builder, name, left, right)


def _at_most(builder: Any, vector: Any, ceiling: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", vector, ceiling), ceiling, vector)


_define(operator.add, added)
_define(operator.sub, ir.IRBuilder.fsub, _named("usub.sat"))
_define(operator.mul, ir.IRBuilder.fmul, ir.IRBuilder.mul)
_define(operator.truediv, lambda builder, left, right: builder.fdiv(left, right, flags=["arcp"]))
_define(min, _at_most, _named("umin"))
_define(max, at_least, _named("umax"))


@operation
def real(_typing: Any, simd: Any) -> Generated:
    """Bytes as floats."""
    return SimdType(simd.count)(simd), lambda _c, builder, _s, args: as_floats(builder, args[0], range(simd.count))


@operation
def load(_typing: Any, array: Any, place: Any) -> Generated:
    """`SIMD_WIDTH` floats from this place on."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = builder.gep(data_of(context, builder, array, args[0]), [args[1]])
        return builder.load(as_vector(builder, first, SIMD_WIDTH), align=4)

    return SimdType(SIMD_WIDTH)(array, types.int64), generate


@operation
def store(_typing: Any, array: Any, place: Any, simd: Any) -> Generated:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        first = builder.gep(data_of(context, builder, array, args[0]), [args[1]])
        builder.store(args[2], as_vector(builder, first, simd.count), align=4)

    return types.void(array, types.int64, simd), generate


def copier(*spans: range) -> Callable[..., Any]:
    """An operation `(source, target)` that copies these places, rounded up to whole vectors, with no loop."""

    def copy(_typing: Any, source: Any, target: Any) -> Generated:
        def generate(context: Any, builder: Any, _signature: Any, args: Any) -> None:
            arrays = [data_of(context, builder, *each) for each in zip((source, target), args, strict=True)]
            for place in (cgutils.intp_t(place) for span in spans for place in span[::SIMD_WIDTH]):
                origin, goal = (as_vector(builder, builder.gep(array, [place]), SIMD_WIDTH) for array in arrays)
                builder.store(builder.load(origin, align=4), goal, align=4)

        return types.void(source, target), generate

    return operation(copy)


def picker(step: int, less: Any) -> Callable[..., Any]:
    """An operation `(source, first, target)` that copies floats which lie `step` apart, each less its own amount."""

    def pick(_typing: Any, source: Any, first: Any, target: Any) -> Generated:
        def generate(context: Any, builder: Any, _signature: Any, args: Any) -> None:
            origin, goal = builder.gep(data_of(context, builder, source, args[0]), [args[1]]), args[2]
            for done in range(0, len(less), SIMD_WIDTH):
                amounts = [float(amount) for amount in less[done : done + SIMD_WIDTH]]
                vector = ir.VectorType(_FLOAT, len(amounts))(None)
                for lane in range(len(amounts)):
                    found = builder.load(builder.gep(origin, [cgutils.intp_t(step * (done + lane))]))
                    vector = builder.insert_element(vector, found, _INDEX(lane))
                place = builder.gep(data_of(context, builder, target, goal), [cgutils.intp_t(done)])
                builder.store(builder.fsub(vector, vector.type(amounts)), as_vector(builder, place, len(amounts)), 4)

        return types.void(source, types.int64, target), generate

    return operation(pick)


@operation
def filled(_typing: Any, number: Any) -> Generated:
    return SimdType(SIMD_WIDTH)(types.float32), lambda _c, builder, _s, args: repeated(builder, args[0], SIMD_WIDTH)


@operation
def lane(_typing: Any, simd: Any, place: Any) -> Generated:
    return types.float32(simd, types.int64), lambda _c, builder, _s, args: builder.extract_element(*args)


@operation
def exp(_typing: Any, simd: Any) -> Generated:
    return simd(simd), lambda _c, builder, _s, args: llvm_function(builder, "exp", args[0])


@operation
def sqrt(_typing: Any, simd: Any) -> Generated:
    return simd(simd), lambda _c, builder, _s, args: llvm_function(builder, "sqrt", args[0])


@operation
def where_positive(_typing: Any, signs: Any, simd: Any) -> Generated:
    """`simd`, but zero wherever `signs` is not positive."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        zero, one = args[0].type(None), args[0].type(1)
        # A product, since LLVM would turn a choice into a masked store, which is slow on AMD's processors
        return builder.fmul(args[1], builder.select(builder.fcmp_ordered(">", args[0], zero), one, zero))

    return simd(signs, simd), generate


@operation
def total(_typing: Any, simd: Any) -> Generated:
    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        vector = args[0]
        while half := vector.type.count // 2:
            vector = builder.fadd(*(shuffled(builder, vector, range(start, start + half)) for start in (0, half)))
        return builder.extract_element(vector, _INDEX(0))

    return types.float32(simd), generate


@operation
def put(_typing: Any, array: Any, place: Any, row_step: Any, values: Any) -> Generated:
    """Write a tuple as neighbouring floats from `place` on, and return the place after them.

    A vector goes down a column, a row for each lane.
    """

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = builder.gep(data_of(context, builder, array, args[0]), [args[1]])
        for column, (kind, value) in enumerate(zip(values, cgutils.unpack_tuple(builder, args[3]), strict=True)):
            if isinstance(kind, SimdType):
                numbers = [builder.extract_element(value, _INDEX(row)) for row in range(kind.count)]
            else:
                numbers = [context.cast(builder, value, kind, types.float32)]
            for row, number in enumerate(numbers):
                offset = builder.add(builder.mul(args[2], cgutils.intp_t(row)), cgutils.intp_t(column))
                builder.store(number, builder.gep(first, [offset]))
        return builder.add(args[1], cgutils.intp_t(len(values)))

    return types.int64(array, types.int64, types.int64, values), generate
