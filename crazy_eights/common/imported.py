"""Notes what the file of a user's module holds when the user imports it, which Python itself does not keep."""

import marshal
import re
import sys
import sysconfig
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

_PYC_HEADER = 16  # bytes
_INSTALLED = re.compile(rf"^{re.escape(sysconfig.get_path('stdlib'))}|(site|dist)-packages")


def is_installed(file: Path | str) -> bool:
    return bool(_INSTALLED.search(str(file)))


def text_when_imported(spec: ModuleSpec, now: bytes | None) -> bytes | None:
    """One that came before this package was noted late, and only its bytecode shows an edit in between."""
    if not isinstance(noted := spec.loader_state, bytes):
        return now
    with suppress(OSError, ValueError, EOFError, SyntaxError):
        ran = marshal.loads(Path(str(spec.cached)).read_bytes()[_PYC_HEADER:])
        if ran != compile(noted, "", "exec", dont_inherit=True):
            return b"# an earlier version"
    return noted


def _noted(spec: ModuleSpec | None) -> ModuleSpec | None:
    if spec and isinstance(spec.loader, SourceFileLoader):
        with suppress(OSError):
            if not (spec.name.startswith("crazy_eights") or is_installed(spec.loader.path)):
                spec.loader_state = Path(spec.loader.path).read_bytes()
    return spec


class _NotingFinder:
    """Stands just before Python's own finder of files, and gives that one's answers."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return _noted(PathFinder.find_spec(name, path, target))


for _module in [*sys.modules.values()]:
    if type(_module) is ModuleType:  # to look at a lazy one would run it
        _noted(getattr(_module, "__spec__", None))
sys.meta_path.insert(sys.meta_path.index(PathFinder), _NotingFinder)
