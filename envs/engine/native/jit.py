"""How the engine is compiled.

Numba would optimize every function, make machine code of it, and do both again inside each of its callers. Here a
function that compiled code calls stays LLVM's intermediate code, and only an entry point from Python is finished.
"""

import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba import types
from numba.core.compiler import CompilerBase, CompileResult, DefaultPassBuilder
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NativeLowering

from crazy_eights.common.garbage import collector_paused
from crazy_eights.envs.engine.native.cache import CalleeCache, EntryCache
from crazy_eights.envs.engine.native.clock import clock_stopped
from crazy_eights.envs.engine.native.libraries import CalleeLibrary, EntryLibrary

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {
    "nopython": True,
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "_nrt": False,  # reference counts would cost more than the rules do
}


def compiled(function: F) -> F:
    """Compile a function, for Python and for compiled code. It releases the GIL and cannot allocate arrays."""
    return cast(F, _Entry(function, forceinline=False))


def inlined(function: F) -> F:
    """The same, but compiled callers each get a copy of it."""
    return cast(F, _Entry(function, forceinline=True))


class _AlwaysCompiled(CPUDispatcher):
    """The engine is made of machine operations that Python lacks, so `NUMBA_DISABLE_JIT` holds for other code only."""

    def compile(self, signature: Any) -> Any:
        with global_compiler_lock, clock_stopped(), collector_paused():
            disabled, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, 0  # Numba's own helpers look at it
            try:
                return super().compile(signature)
            finally:
                numba.config.DISABLE_JIT = disabled


class _Entry(_AlwaysCompiled):
    """The function as Python calls it."""

    def __init__(self, function: Callable[..., Any], forceinline: bool) -> None:
        super().__init__(function, targetoptions=_OPTIONS, pipeline_class=_CompactCompiler)
        self._cache, self._forceinline = EntryCache(function), forceinline
        self._callee: _Callee | None = None

    @property
    def _numba_type_(self) -> Any:
        self._callee = self._callee or _Callee(self.py_func, self._forceinline)
        return types.Dispatcher(self._callee)


class _Callee(_AlwaysCompiled):
    """The function as compiled code calls it."""

    def __init__(self, function: Callable[..., Any], forceinline: bool) -> None:
        options = _OPTIONS | {"forceinline": forceinline, "no_cpython_wrapper": True}
        super().__init__(function, targetoptions=options, pipeline_class=_CompactCompiler)
        self._cache = CalleeCache(function)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Numba would compile it again for each constant that it is given."""
        return super().get_call_template(tuple(map(types.unliteral, args)), kws)

    def add_overload(self, result: CompileResult) -> None:
        """With no machine code, its name stands for it."""
        name = result.fndesc.mangled_name
        self.targetctx.insert_user_function(name, result.fndesc, [result.library])
        self.overloads[tuple(result.signature.args)] = result._replace(entry_point=name)


class _CompactLower(Lower):
    def setup_function(self, fndesc: Any) -> None:
        super().setup_function(fndesc)
        self.function.attributes.add("optsize")


@register_pass(mutates_CFG=True, analysis_only=False)
class _CompactLowering(NativeLowering):
    _name = "crazy_eights_compact_lowering"
    lowering_class = _CompactLower

    def run_pass(self, state: Any) -> bool:
        state.flags.no_compile = is_callee = state.flags.no_cpython_wrapper
        library = CalleeLibrary if is_callee else EntryLibrary
        state.library = library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return super().run_pass(state)


class _CompactCompiler(CompilerBase):
    """Keeps the code small. The engine's loops run over a few seats or cards, and LLVM would unroll and vectorize each
    of them in every caller, which gains nothing and makes compiling take half as long again.
    """

    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [(_CompactLowering if step is NativeLowering else step, s) for step, s in pipeline.passes]
        pipeline.finalize()
        return [pipeline]


if numba.config.DISABLE_JIT:
    print(
        "Crazy Eights keeps its engine compiled under NUMBA_DISABLE_JIT; to debug the engine, set NUMBA_BOUNDSCHECK=1.",
        file=sys.stderr,
    )
