"""Numba's compiler, told to keep the code small.

The engine's loops run over a few seats or cards. LLVM would unroll and vectorize each of them in every caller,
which gains nothing and makes compiling take half as long again.
"""

from typing import Any

from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering


class _CompactLower(Lower):
    def setup_function(self, fndesc: Any) -> None:
        super().setup_function(fndesc)
        self.function.attributes.add("optsize")


@register_pass(mutates_CFG=True, analysis_only=False)
class _CompactLowering(NativeLowering):
    _name = "crazy_eights_compact_lowering"
    lowering_class = _CompactLower


class CompactCompiler(CompilerBase):
    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [(_CompactLowering if step is NativeLowering else step, s) for step, s in pipeline.passes]
        pipeline.finalize()
        return [pipeline]
