"""What becomes of a function's LLVM code: a callee's is kept as it is, and an entry point's is linked and finished."""

from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary


class CalleeLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    @classmethod
    def from_bitcode(cls, codegen: Any, name: str, bitcode: bytes) -> "CalleeLibrary":
        library = cls(codegen, name)
        library._shared_module, library._finalized = llvm.parse_bitcode(bitcode), True
        return library


class EntryLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:  # a callee, which nothing outside will ask for
                function.linkage = llvm.Linkage.internal
        super()._optimize_final_module()
