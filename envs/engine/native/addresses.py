"""Lets compiled code call a function that is chosen at run time. Passing the function itself would defeat the cache."""

from typing import Any

import numba
from numba import types
from numba._dispatcher import compute_fingerprint
from numba.core import cgutils

from crazy_eights.envs.engine.native.memory import Generated, operation

_known: dict[tuple[Any, bytes], tuple[int, Any]] = {}


def address_of(function: Any, *examples: object) -> int:
    """Of a compiled function, for arguments like these. It holds in this process alone."""
    return _compiled_for(function, examples)[0]


def entry_point(function: Any, *examples: object) -> Any:
    """The function for arguments like these and no others. Numba's check of their types takes longer than a move."""
    return _compiled_for(function, examples)[1]


def _compiled_for(function: Any, examples: Any) -> tuple[int, Any]:
    if (key := (function, compute_fingerprint(examples))) not in _known:  # which is far quicker than their types
        function.compile(kinds := tuple(map(numba.typeof, examples)))
        compiled = function.overloads[kinds]
        _known[key] = compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name), compiled.entry_point
    return _known[key]


@operation
def call(_typing: Any, address: Any, arguments: Any) -> Generated:
    """Nothing checks that the tuple of arguments is like the examples that the address was asked for."""
    return _call_returning(types.none, arguments)


@operation
def call_for_number(_typing: Any, address: Any, arguments: Any) -> Generated:
    """The same for a function that returns an int64."""
    return _call_returning(types.int64, arguments)


def _call_returning(result: Any, arguments: Any) -> Generated:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        convention, kinds = context.call_conv, tuple(arguments)
        function = builder.inttoptr(args[0], convention.get_function_type(result, kinds).as_pointer())
        status, value = convention.call_function(
            builder, function, result, kinds, cgutils.unpack_tuple(builder, args[1])
        )
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return value

    return result(types.int64, arguments), generate
