"""How the engine is compiled."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NativeLowering

from crazy_eights.envs.engine.native.cache import CheckedCache
from crazy_eights.envs.engine.native.clock import clock_stopped

F = TypeVar("F", bound=Callable[..., Any])

ZERO = cast(int, np.int64(0))  # for a counter: a plain 0 has every function that is given it compiled twice


def compiled(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL and cannot allocate arrays."""
    return _compile(function)


def inlined(function: F) -> F:
    """Compile a function that only compiled code calls, and fold it into its callers."""
    return _compile(function, forceinline=True, no_cpython_wrapper=True)


def shared(function: F) -> F:
    """Compile a function that only compiled code calls, and that is too large to fold into each caller."""
    return _compile(function, no_cpython_wrapper=True)


def hot(function: F) -> F:
    """Both: Python may call it, and the loops that spend their time in it get their own copy."""
    return _compile(function, forceinline=True)


def _compile(function: F, **options: Any) -> F:
    settings = {
        "nopython": True,
        "nogil": True,
        "error_model": "numpy",
        "no_cfunc_wrapper": True,
        "_nrt": False,  # reference counts would cost more than the rules do
    }
    dispatcher = _AlwaysCompiled(function, targetoptions=settings | options, pipeline_class=_CompactCompiler)
    dispatcher._cache = CheckedCache(function)
    return cast(F, dispatcher)


class _AlwaysCompiled(CPUDispatcher):
    """The engine is made of machine operations that Python lacks, so `NUMBA_DISABLE_JIT` holds for other code only."""

    def compile(self, signature: Any) -> Any:
        with global_compiler_lock, clock_stopped():
            disabled, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, 0  # Numba's own helpers look at it
            try:
                return super().compile(signature)
            finally:
                numba.config.DISABLE_JIT = disabled


class _CompactLower(Lower):
    def setup_function(self, fndesc: Any) -> None:
        super().setup_function(fndesc)
        self.function.attributes.add("optsize")


@register_pass(mutates_CFG=True, analysis_only=False)
class _CompactLowering(NativeLowering):
    _name = "crazy_eights_compact_lowering"
    lowering_class = _CompactLower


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
