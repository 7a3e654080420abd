"""Arrays that record what numpy does to them as an ONNX graph. Only what the built-in networks do is here.

Each carries two examples, of different batches. Numpy works out the types and shapes from those, and an axis on which
they differ is dynamic.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.lib.mixins import NDArrayOperatorsMixin
from onnx import helper, numpy_helper

_ARITHMETIC = {
    "add": "Add",
    "subtract": "Sub",
    "multiply": "Mul",
    "divide": "Div",
    "floor_divide": "Div",  # of whole numbers from zero up
    "remainder": "Mod",
    "negative": "Neg",
    "exp": "Exp",
    "minimum": "Min",
    "maximum": "Max",
    "matmul": "MatMul",
    "bitwise_and": "BitwiseAnd",
    "invert": "Not",  # of booleans
}
_COMPARISONS = {"equal": "Equal", "greater": "Greater"}
_END = np.iinfo(np.int64).max


def record(
    function: Callable[..., Sequence[Any]], inputs: Mapping[str, Sequence[np.ndarray]], outputs: Sequence[str]
) -> onnx.GraphProto:
    """`inputs` has the two examples of each argument. The first axis of every input and output is the batch."""
    graph = _Graph()
    given = [Symbol(graph, name, examples) for name, examples in inputs.items()]
    results = dict(zip(outputs, function(*given), strict=True))
    nodes = [helper.make_node("Identity", [each.name], [name]) for name, each in results.items()]
    needed = {each.name for each in results.values()}
    for node in reversed(graph.nodes.values()):
        if node.output[0] in needed:
            nodes.append(node)
            needed.update(node.input)
    constants = [each for each in graph.constants.values() if each.name in needed]
    declared = [each.declared(each.name) for each in given], [each.declared(name) for name, each in results.items()]
    return helper.make_graph(nodes[::-1], "policy", *declared, constants)


class _Graph:
    """Equal nodes, and equal constants, are kept once."""

    def __init__(self) -> None:
        self.nodes: dict[object, onnx.NodeProto] = {}
        self.constants: dict[object, onnx.TensorProto] = {}

    def node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """The name of its output. An input is a symbol, a name or a constant."""
        names = [each.name if isinstance(each, Symbol) else self._name(each) for each in inputs]
        if (key := repr((operator, names, attributes))) not in self.nodes:
            self.nodes[key] = helper.make_node(operator, names, [f"n{len(self.nodes)}"], **attributes)
        return self.nodes[key].output[0]

    def _name(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        if (key := ((array := np.asarray(value)).dtype, array.shape, array.tobytes())) not in self.constants:
            self.constants[key] = numpy_helper.from_array(array, f"c{len(self.constants)}")
        return self.constants[key].name


class Symbol(NDArrayOperatorsMixin):
    device = "cpu"

    def __init__(self, graph: _Graph, name: str, examples: Sequence[Any]) -> None:
        self.graph, self.name, self.examples = graph, name, [*map(np.asarray, examples)]
        self.dtype, self.ndim = self.examples[0].dtype, self.examples[0].ndim

    def declared(self, name: str) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(name, _type_of(self.dtype), ["batch", *self.examples[0].shape[1:]])

    @property
    def shape(self) -> tuple[Any, ...]:
        whole = self._made([each.shape for each in self.examples], "Shape", self)
        one, other = whole.examples
        return tuple(int(one[axis]) if one[axis] == other[axis] else whole[axis] for axis in range(self.ndim))

    @property
    def T(self) -> "Symbol":
        return self._transposed(range(self.ndim)[::-1])

    def swapaxes(self, one: int, other: int) -> "Symbol":
        order = list(range(self.ndim))
        order[one], order[other] = order[other], order[one]
        return self._transposed(order)

    def reshape(self, *sizes: Any) -> "Symbol":
        sizes = sizes[0] if isinstance(sizes[0], tuple) else sizes
        return self._made(_tried(np.reshape, self, sizes), "Reshape", self, np.stack(sizes), allowzero=1)

    def astype(self, kind: Any) -> "Symbol":
        if self.dtype == kind:
            return self
        return self._made([each.astype(kind) for each in self.examples], "Cast", self, to=_type_of(kind))

    def sum(self, axis: int) -> "Symbol":
        return self._reduced(np.sum, "ReduceSum", axis)

    def clip(self: Any, min: Any = None, max: Any = None) -> Any:
        raised = self if min is None else np.maximum(self, min)
        return raised if max is None else np.minimum(raised, max)

    def __getitem__(self, key: Any) -> "Symbol":
        parts, examples = key if isinstance(key, tuple) else (key,), _tried(np.ndarray.__getitem__, self, key)
        if isinstance(parts[0], Symbol | np.ndarray):
            return self._made(examples, "GatherND", self, self._places(parts))
        spare = self.ndim - sum(part is not None and part is not ... for part in parts)
        parts = tuple(each for part in parts for each in ([slice(None)] * spare if part is ... else [part]))
        name, kept = self.name, [part for part in parts if not isinstance(part, int)]
        for axis, part in reversed([*enumerate(part for part in parts if part is not None)]):
            if isinstance(part, int):
                name = self.graph.node("Gather", name, part, axis=axis)
            elif part != slice(None):
                stop = _END if part.stop is None else part.stop
                name = self.graph.node("Slice", name, [part.start or 0], [stop], [axis], [part.step or 1])
        if added := [axis for axis, part in enumerate(kept) if part is None]:
            name = self.graph.node("Unsqueeze", name, added)
        return Symbol(self.graph, name, examples)

    def __setitem__(self, key: Any, value: Any) -> None:
        """Unlike numpy's, it leaves the arrays that were taken from this one as they were."""
        parts = key if isinstance(key, tuple) else (np.asarray(np.arange(self.shape[0])[key]),)
        changes = self.graph.node("Expand", _cast(value, self.dtype), self.graph.node("Shape", self[parts]))
        self.name = self.graph.node("ScatterND", self, self._places(parts), changes)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, out: Any = None) -> "Symbol":
        with np.errstate(all="ignore"):
            examples = _tried(ufunc, *inputs)
        kind = _tried(np.result_type, *inputs)[0] if ufunc.__name__ in _COMPARISONS else examples[0].dtype
        operator = (_ARITHMETIC | _COMPARISONS)[ufunc.__name__]
        return self._made(examples, operator, *(_cast(each, kind) for each in inputs))

    def __array_function__(self, function: Any, _types: Any, args: Any, kwargs: Any) -> Any:
        examples = _tried(lambda *given: function(*given, **kwargs), *args)
        match function.__name__, *args:
            case "concatenate" | "stack" as name, parts, *axis:
                parts, along = [_cast(each, examples[0].dtype) for each in parts], (*axis, 0)[0]
                parts = [self.graph.node("Unsqueeze", each, [along]) for each in parts] if name == "stack" else parts
                return self._made(examples, "Concat", *parts, axis=along)
            case "where", flags:
                places = self._made(examples, "NonZero", flags)
                return tuple(places[axis] for axis in range(self.ndim))
            case "where", flags, *choices:
                return self._made(examples, "Where", flags, *(_cast(each, examples[0].dtype) for each in choices))
            case "zeros_like" | "ones_like" as name, _:
                number = _cast(name == "ones_like", examples[0].dtype)
                return self._made(examples, "Expand", number, self.graph.node("Shape", self))
            case "amax" | "amin" as name, _, axis:
                return self._reduced(function, f"Reduce{name[1:].title()}", axis)
            case "swapaxes", _, one, other:
                return self.swapaxes(one, other)
        return NotImplemented

    def _made(self, examples: Sequence[Any], operator: str, *inputs: Any, **attributes: Any) -> "Symbol":
        return Symbol(self.graph, self.graph.node(operator, *inputs, **attributes), examples)

    def _transposed(self, order: Sequence[int]) -> "Symbol":
        return self._made(_tried(np.transpose, self, order), "Transpose", self, perm=list(order))

    def _reduced(self, function: Any, operator: str, axis: int) -> "Symbol":
        examples = _tried(function, self, axis)
        return self._made(examples, operator, self.astype(examples[0].dtype), [axis], keepdims=0)

    def _places(self, arrays: Sequence[Any]) -> Any:
        """Of arrays that index the first axes together."""
        return np.stack([each + 0 * sum(arrays) for each in arrays] if arrays[1:] else arrays, -1)


def _tried(function: Callable[..., Any], *arguments: Any) -> list[Any]:
    """The function's result on each of the two examples."""

    def example(value: Any, which: int) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(example(each, which) for each in value)
        return value.examples[which] if isinstance(value, Symbol) else value

    return [function(*example(arguments, which)) for which in range(2)]


def _cast(value: Any, kind: Any) -> Any:
    return value.astype(kind) if isinstance(value, Symbol) else np.asarray(value, kind)


def _type_of(kind: Any) -> int:
    return helper.np_dtype_to_tensor_dtype(np.dtype(kind))
