"""Compiled functions on disk. A file that is damaged, or cannot be written, costs only the time to compile again.

Numba's own cache stops at the first such file, and runs damaged machine code without looking.
"""

import hashlib
import pickle
import sys
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

DIGEST_SIZE = hashlib.sha256().digest_size


class CheckedCache(NullCache):
    """A file for each signature, which starts with a digest of its own name and the rest of its content."""

    def __init__(self, folder: Path, function: Any) -> None:
        self._folder, self._function = folder, function

    @property
    def cache_path(self) -> str:
        return str(self._folder)

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        file = self._file(signature, context.codegen())
        with suppress(OSError):
            content = file.read_bytes()
            if content[:DIGEST_SIZE] == _digest(file, code := content[DIGEST_SIZE:]):
                return CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # addresses that hold in this process alone
            return
        file, code = self._file(signature, result.codegen), dumps(result._reduce())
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
        key = (
            function.__module__,
            function.__code__.co_firstlineno,
            sys.version,
            codegen.magic_tuple(),
            str(signature),
        )
        name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
        return self._folder / f"{name}.{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.nbc"


def _digest(file: Path, code: bytes) -> bytes:
    return hashlib.sha256(file.name.encode() + code).digest()
