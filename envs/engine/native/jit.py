"""How the engine is compiled, and a disk cache that cannot go stale."""

import functools
import hashlib
import inspect
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from crazy_eights.envs.engine.native.cache import CheckedCache
from crazy_eights.envs.engine.native.compact import CompactCompiler

F = TypeVar("F", bound=Callable[..., Any])

ZERO = cast(int, np.int64(0))  # for a counter: a plain 0 has every function that is given it compiled twice

ENGINE = Path(__file__).resolve().parents[1]
# Compiled code bakes in constants from these files, too.
CONSTANTS = [ENGINE.parent / name for name in ("actions.py", "cards.py", "layout/__init__.py", "layout/tokens.py")]
_PACKAGE = Path(__file__).parents[3]
_OWN_IMPORT = re.compile(r"^from crazy_eights\.([\w.]+) import", re.MULTILINE)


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
    dispatcher = _AlwaysCompiled(function, targetoptions=settings | options, pipeline_class=CompactCompiler)
    if folder := cache_folder(Path(inspect.getfile(function)).resolve().parent):
        dispatcher._cache = CheckedCache(folder, function)
    return cast(F, dispatcher)


class _AlwaysCompiled(CPUDispatcher):
    """The engine is made of machine operations that Python lacks, so `NUMBA_DISABLE_JIT` holds for other code only."""

    seconds = 0.0  # spent in this process on compiling, or on reading the cache

    def compile(self, signature: Any) -> Any:
        with global_compiler_lock:
            started = working_time()
            disabled, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, 0  # Numba's own helpers look at it
            try:
                return super().compile(signature)
            finally:
                numba.config.DISABLE_JIT = disabled
                _AlwaysCompiled.seconds = time.monotonic() - started


def working_time() -> float:
    """Seconds on a clock that stands still while the engine is compiled."""
    return time.monotonic() - _AlwaysCompiled.seconds


@functools.cache
def cache_folder(package: Path) -> Path | None:
    """Where the compiled form of `package` is kept, or None if there can be no such folder.

    Numba notices a change to a function's own file but not to a callee's, so the folder is named after
    every source file that can end up in the machine code.
    """
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources_of(package))))
    digest.update(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    root = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir()) / "crazy-eights"
    folder = root / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder


def sources_of(package: Path) -> set[Path]:
    """The engine, the files in `package` that compile something, and all that those import from this project."""
    sources = {*CONSTANTS, *ENGINE.rglob("*.py")}
    waiting = [path for path in package.glob("*.py") if b"jit import" in path.read_bytes()]
    while waiting:
        if (path := waiting.pop().resolve()) not in sources:
            sources.add(path)
            imported = (_PACKAGE.joinpath(*name.split(".")) for name in _OWN_IMPORT.findall(path.read_text("utf-8")))
            waiting += [each / "__init__.py" if each.is_dir() else each.with_suffix(".py") for each in imported]
    return sources


class _CompileNotice(event.Listener):
    """Explains the wait, once. Numba raises this event only when the cache has nothing."""

    said = False

    def on_start(self, compilation: Any) -> None:
        if not self.said and compilation.data["dispatcher"].py_func.__module__.startswith("crazy_eights."):
            self.said = True
            print("Compiling the Crazy Eights engine (under a minute; cached afterwards)...", file=sys.stderr)

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
if numba.config.DISABLE_JIT:
    print(
        "Crazy Eights keeps its engine compiled under NUMBA_DISABLE_JIT; to debug the engine, set NUMBA_BOUNDSCHECK=1.",
        file=sys.stderr,
    )
