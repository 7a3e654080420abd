"""How the engine is compiled, and a disk cache that cannot go stale."""

import functools
import hashlib
import inspect
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event

from crazy_eights.envs.engine.native.compact import CompactCompiler

F = TypeVar("F", bound=Callable[..., Any])

ENGINE = Path(__file__).resolve().parents[1]
# Compiled code bakes in constants from these files, too.
CONSTANTS = [ENGINE.parent / name for name in ("actions.py", "cards.py", "layout.py")]
_PACKAGE = Path(__file__).parents[3]
_OWN_IMPORT = re.compile(r"^from crazy_eights\.([\w.]+) import", re.MULTILINE)


def compiled(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL and cannot allocate arrays."""
    return _compile(function)


def inlined(function: F) -> F:
    """Compile a function that only compiled code calls, and fold it into its callers."""
    return _compile(function, forceinline=True, no_cpython_wrapper=True)


def hot(function: F) -> F:
    """Both: Python may call it, and the loops that spend their time in it get their own copy."""
    return _compile(function, forceinline=True)


def _compile(function: F, **options: bool) -> F:
    folder = cache_folder(Path(inspect.getfile(function)).resolve().parent)
    # Numba reads its cache folder from a global while it decorates.
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        jit = numba.njit(
            cache=folder is not None,
            nogil=True,
            pipeline_class=CompactCompiler,
            error_model="numpy",
            no_cfunc_wrapper=True,
            _nrt=False,  # reference counts would cost more than the rules do
            **options,
        )
        return cast(F, jit(function))
    finally:
        numba.config.CACHE_DIR = users_folder


@functools.cache
def cache_folder(package: Path) -> Path | None:
    """Where the compiled form of `package` is kept, or None if nothing can be written there.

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
    return folder if os.access(folder, os.W_OK) else None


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
