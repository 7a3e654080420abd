"""Compiled functions on disk, never stale. A file that is damaged, or cannot be written, costs only a new compile.

Numba's own cache misses a change to a callee in another file, stops at the first file that it cannot write, and runs
damaged machine code without looking.
"""

import functools
import hashlib
import pickle
import re
import sys
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult, compile_result
from numba.core.serialize import dumps

from crazy_eights.envs.engine.native.libraries import CalleeLibrary

DIGEST_SIZE = hashlib.sha256().digest_size
_OWN_IMPORT = re.compile(r"^from (crazy_eights\.[\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
ONLY_TEXT = "crazy_eights.common.parsing"  # nearly everything imports it, and nothing of it reaches machine code


class _CheckedCache(NullCache):
    """A file for each signature, which starts with a digest of its own name and the rest of its content."""

    def __init__(self, function: Any) -> None:
        self._folder = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir()) / "crazy-eights"
        self._function, self._sources = function, _fingerprint(function.__module__)

    @property
    def cache_path(self) -> str:
        return str(self._folder)

    def load_overload(self, signature: Any, context: Any) -> Any:
        file = self._file(signature, context.codegen())
        with suppress(OSError):
            content = file.read_bytes()
            if content[:DIGEST_SIZE] == _digest(file, code := content[DIGEST_SIZE:]):
                return self._rebuild(context, *pickle.loads(code))
        _explain_the_wait()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # addresses that hold in this process alone
            return
        file, code = self._file(signature, result.codegen), dumps(self._reduce(result))
        draft = file.with_name(f".{uuid.uuid4().hex}.tmp")
        with suppress(OSError):
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                draft.write_bytes(_digest(file, code) + code)
                draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)

    def _file(self, signature: Any, codegen: Any) -> Path:
        function = self._function
        compiler = sys.version, numba.__version__, numba.config.BOUNDSCHECK, codegen.magic_tuple()
        key = type(self).__name__, self._sources, function.__code__.co_firstlineno, str(signature), compiler
        name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
        return self._folder / f"{name}.{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.nbc"


class EntryCache(_CheckedCache):
    """Of machine code."""

    _rebuild = CompileResult._rebuild

    def _reduce(self, result: CompileResult) -> tuple[Any, ...]:
        """Without its callees' Python environments, which go unused, and would have much of Numba imported."""
        return *result._reduce()[:-1], ()


class CalleeCache(_CheckedCache):
    """Of intermediate code, which spares a new entry point the work of typing all that it calls."""

    def _reduce(self, result: CompileResult) -> tuple[Any, ...]:
        result.fndesc.typemap = result.fndesc.calltypes = None  # which are large, and of no more use
        return result.fndesc, result.signature, result.library._get_module_for_linking().as_bitcode()

    def _rebuild(self, context: Any, fndesc: Any, signature: Any, bitcode: bytes) -> CompileResult:
        library = CalleeLibrary.from_bitcode(context.codegen(), fndesc.qualname, bitcode)
        return compile_result(fndesc=fndesc, signature=signature, library=library, target_context=context)


@functools.cache
def _explain_the_wait() -> None:
    print("Compiling the Crazy Eights engine (under a minute; cached afterwards)...", file=sys.stderr)


def sources_of(module: str) -> set[str]:
    """A loaded module and all that it imports from this project, however indirectly."""
    found, waiting = set(), {module}
    while waiting:
        found.add(name := waiting.pop())
        waiting |= _read(name)[1] - found
    return found


@functools.cache
def _fingerprint(module: str) -> list[tuple[str, str]]:
    return [(name, _read(name)[0]) for name in sorted(sources_of(module))]


@functools.cache
def _read(module: str) -> tuple[str, set[str]]:
    """The digest of its source, and the modules that it imports."""
    source = Path(str(sys.modules[module].__file__)).read_text("utf-8")
    imported = set()
    for package, names in _OWN_IMPORT.findall(source):
        imported |= {package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))}
    return hashlib.sha256(source.encode()).hexdigest(), {name for name in imported if name in sys.modules} - {ONLY_TEXT}


def _digest(file: Path, code: bytes) -> bytes:
    return hashlib.sha256(file.name.encode() + code).digest()
