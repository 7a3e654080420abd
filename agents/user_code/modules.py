"""Imports a user's modules from sources that were read beforehand.

Left to itself, Python imports a module once, gives one name to the `helper.py` of two folders, and trusts a `.pyc`
whose source has the same size and the same second.
"""

import hashlib
import importlib
import importlib.util
import sys
import tempfile
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from crazy_eights.agents.user_code.sources import Source, file_of, imports_of, is_installed, read_sources, top_level
from crazy_eights.common.files import write_atomic

FILE_MODULE_PREFIX = "crazy_eights_agent_"

users_files: set[Path] = set()
_modules: dict[Source, ModuleType] = {}  # that are imported and up to date
_to_import: dict[str, Source] = {}  # perhaps much later, in a function
_seen_imports: dict[str, list[str]] = {}  # what running a module imported, which its source may not show


class Program(NamedTuple):
    """A module, and the user's files that it imports from its folder or the working one."""

    module: str
    home: Path
    sources: tuple[Source, ...]

    @classmethod
    def read(cls, place: str) -> "Program":
        """A `file.py` or a module, as it is now."""
        module, home, file = locate(place)
        folders = {home, Path.cwd().resolve()}

        def is_users(name: str, path: Path) -> bool:
            is_near = top_level(name) == top_level(module) or not folders.isdisjoint(path.parents)
            return path == file or (is_near and not is_installed(path))

        importlib.invalidate_caches()
        return cls(module, home, tuple(read_sources([module, *_seen_imports.get(module, ())], home, is_users, file)))

    @contextmanager
    def importable(self) -> Iterator[str]:
        """Within this, importing gives these sources, and not other versions or another folder's of the same names."""
        if str(self.home) not in sys.path:
            sys.path.append(str(self.home))  # last, so that a file called random.py displaces nothing
        _forget_edited(self.sources)
        _adopt(self.sources)
        namesakes = {}
        for source in self.sources:
            if (present := sys.modules.pop(source.module, None)) and present is not _modules.get(source):
                namesakes[source.module] = present
            if source in _modules:
                sys.modules[source.module] = _modules[source]
            else:
                _to_import[source.module] = source
        try:
            yield self.module
        finally:
            sys.modules.update(namesakes)


@contextmanager
def up_to_date(place: str) -> Iterator[str]:
    """`importable`, for the files as they are now."""
    before = set(sys.modules)
    with Program.read(place).importable() as module:
        yield module
        if new := sorted(sys.modules.keys() - before):
            (seen := _seen_imports.setdefault(module, [])).extend(new)
            _adopt(sources := Program.read(place).sources)
            seen[:] = [each.module for each in sources]  # without the libraries


def locate(place: str) -> tuple[str, Path, Path | None]:
    """A module's name, its folder and its file. Two files called agent.py get different names."""
    if not place.lower().endswith(".py"):
        return place, Path.cwd().resolve(), None
    if not (file := Path(place).expanduser().resolve()).is_file():
        raise ValueError(f"there is no file {place}")
    return f"{FILE_MODULE_PREFIX}{hashlib.sha256(bytes(file)).hexdigest()[:16]}", file.parent, file


def _forget_edited(sources: Iterable[Source]) -> None:
    """Drop each package with a module that was edited, and then those that may hold on to parts of one."""
    now = {(each.module, each.file): each for each in sources}
    stale = {top_level(each.module) for each in _modules if now.get((each.module, each.file), each) != each}
    while stale:
        for name in [name for name in sys.modules if top_level(name) in stale]:
            del sys.modules[name]
        for source in [each for each in _modules if top_level(each.module) in stale]:
            del _modules[source]
        stale = {
            top_level(each.module)
            for each in _modules
            if not stale.isdisjoint([*imports_of(each), *_seen_imports.get(each.module, ())])
        }


def _adopt(sources: Iterable[Source]) -> None:
    """A module that Python has imported by itself is taken to be up to date."""
    for source in sources:
        is_new = (present := sys.modules.get(source.module)) is not _modules.get(source)
        if present and is_new and (file := file_of(present.__spec__)) and file.resolve() == source.file.resolve():
            _modules[source] = present
            users_files.add(file.resolve())


class _Loader(SourceFileLoader):
    """The finder and loader of `_to_import`."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: ModuleType | None = None) -> ModuleSpec | None:
        if target or name not in _to_import or not _is_called_by_loaded_code():
            return None
        return importlib.util.spec_from_loader(name, cls(name, str(_on_this_disk(_to_import[name]))))

    def exec_module(self, module: ModuleType) -> None:
        source = _to_import.pop(self.name)
        users_files.add(Path(self.path).resolve())
        exec(self.source_to_code(source.text or b"", self.path), vars(module))
        _modules[source] = module


sys.meta_path.insert(0, _Loader)


def _is_called_by_loaded_code() -> bool:
    """A user's own `import` in a notebook reads the disk as usual."""
    loaded = {__package__, *(each.module for each in _modules)}
    return any(frame.f_globals.get("__name__") in loaded for frame, _ in traceback.walk_stack(None))


def _on_this_disk(source: Source) -> Path:
    """Another machine gets a copy, since tracebacks and Numba's cache read a module's file."""
    if source.file.exists() or (source.text is None and source.file.parent.exists()):
        return source.file
    write_atomic(copy := Path(_scratch().name, *source.file.parts[1:]), source.text or b"")
    return copy


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="crazy-eights-")
