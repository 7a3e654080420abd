"""Imports a user's modules from sources that were read beforehand, here or on a worker that shares no disk.

Left to itself, Python imports a module once, gives one name to the `helper.py` of two folders, and trusts a `.pyc`
whose source has the same size and the same second.
"""

import builtins
import hashlib
import importlib.util
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from crazy_eights.agents.protocol import agents_within
from crazy_eights.agents.spec import read_spec
from crazy_eights.agents.user_code.sources import Source, file_of, imports_of, read_sources, top_level
from crazy_eights.common.files import write_atomic
from crazy_eights.common.imported import is_installed, text_when_imported

FILE_MODULE_PREFIX = "crazy_eights_agent_"

users_files: set[Path] = set()
_modules: dict[Source, ModuleType | None] = {}  # each file as a load last read it, and its module once it has run
_dynamic_imports: dict[str, set[str]] = {}  # what a module may have imported, although its source does not show it
_opened: ContextVar[tuple["CodeSnapshot", ...]] = ContextVar("open snapshots", default=())


def locate(place: str) -> tuple[str, Path, Path | None]:
    """A module's name, its folder and its file. Two files called agent.py get different names."""
    if not place.lower().endswith(".py"):
        return place, Path.cwd().resolve(), None
    if not (file := Path(place).expanduser().resolve()).is_file():
        raise ValueError(f"there is no file {place}")
    return f"{FILE_MODULE_PREFIX}{hashlib.sha256(bytes(file)).hexdigest()[:16]}", file.parent, file


@dataclass(frozen=True)
class Program:
    """A module and the user's files that it imports. While it is `active`, it is their finder."""

    module: str
    home: Path
    sources: dict[str, Source]

    @classmethod
    def read(cls, place: str, others: Iterable[str] = ()) -> Self:
        """A `file.py` or a module as it is now, with what it imports from its folder or the working one."""
        module, home, file = locate(place)
        folders = {home, Path.cwd().resolve()}

        def is_users(name: str, path: Path) -> bool:
            is_near = top_level(name) == top_level(module) or not folders.isdisjoint(path.parents)
            return path == file or (is_near and not is_installed(path))

        importlib.invalidate_caches()
        names = [module, *_dynamic_imports.get(module, ()), *others]
        return cls(module, home, read_sources(names, home, is_users, file))

    def make_current(self) -> None:
        """Forget other versions of these files. A module that the user has imported is kept, unless it is one."""
        if str(self.home) not in sys.path:
            sys.path.append(str(self.home))  # last, so that a file called random.py displaces nothing
        for name, source in self.sources.items():
            users_files.add(source.file.resolve())
            spec = getattr(sys.modules.get(name), "__spec__", None)
            if spec and (file := file_of(spec)) and file.resolve() == source.file.resolve():
                _modules[source._replace(text=text_when_imported(spec, source.text))] = sys.modules[name]
        now = {(each.module, each.file): each for each in self.sources.values()}
        _forget({top_level(each.module) for each in _modules if now.get((each.module, each.file), each) != each})
        for source in self.sources.values():
            _modules.setdefault(source, None)

    @contextmanager
    def active(self) -> Iterator[None]:
        """Within this, importing gives these sources, and not another folder's of the same names."""
        displaced = {name: sys.modules.pop(name) for name in self.sources if name in sys.modules}
        sys.modules.update({name: module for name, each in self.sources.items() if (module := _modules.get(each))})
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            sys.modules.update(displaced)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.sources:
            return None
        return importlib.util.spec_from_loader(name, _Loader(self, self.sources[name]))


class _Loader(SourceFileLoader):
    def __init__(self, program: Program, source: Source) -> None:
        """Another machine gets a copy of the file, since tracebacks and Numba's cache read it."""
        file = source.file
        if not (file.parent if source.text is None else file).exists():
            write_atomic(file := Path(_scratch().name, *file.parts[1:]), source.text or b"")
        super().__init__(source.module, str(file))
        self.program, self.source = program, source
        users_files.add(file.resolve())

    def exec_module(self, module: ModuleType) -> None:
        """It gets its own `__import__`, so that an import in a function, however late, gives the program's sources."""

        @cache
        def imported(name: str, fromlist: tuple[str, ...], level: int) -> ModuleType:
            with nullcontext() if self.program in sys.meta_path else self.program.active():
                return __import__(name, vars(module), None, fromlist, level)

        def own_import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
            return imported(name, tuple(fromlist or ()), level)

        vars(module)["__builtins__"] = vars(builtins) | {"__import__": own_import}
        exec(self.source_to_code(self.source.text or b"", self.path), vars(module))
        _modules[self.source] = module


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="crazy-eights-")


def _forget(stale: set[str]) -> None:
    """Drop these packages, and then those that may hold on to parts of one."""
    while stale:
        for name in [name for name in sys.modules if top_level(name) in stale]:
            del sys.modules[name]
        for source in [each for each in _modules if top_level(each.module) in stale]:
            del _modules[source]
        stale = {
            top_level(each.module)
            for each in _modules
            if not stale.isdisjoint([*imports_of(each), *_dynamic_imports.get(each.module, ())])
        }


@dataclass(frozen=True)
class CodeSnapshot:
    """A user's class as it was when a match or a sweep began."""

    name: str  # `file.py:Class` or `module:Class`, with any options
    place: str
    program: Program
    from_main: tuple[str, object] | None  # a notebook's or a script's class, which no worker can import

    @classmethod
    def take(cls, name: str) -> Self:
        """Call this once the class has been loaded."""
        place, _, member = (part.strip() for part in read_spec(name.strip())[0].rpartition(":"))
        from_main = (member, getattr(sys.modules[place], member)) if place == "__main__" else None
        return cls(name, place, Program.read(place), from_main)

    @contextmanager
    def opened(self) -> Iterator[str]:
        """Within this, the name that it gives loads the code as it was."""
        if self.from_main:
            setattr(sys.modules["__main__"], *self.from_main)
        token = _opened.set((self, *_opened.get()))
        try:
            yield self.name
        finally:
            _opened.reset(token)


@contextmanager
def importable(place: str) -> Iterator[str]:
    """A file or module as an open snapshot has it, or else as it is now. It gives the name to import."""
    pinned = next((each.program for each in _opened.get() if each.place == place), None)
    program, before = pinned or Program.read(place), set(sys.modules)
    program.make_current()
    with program.active():
        yield program.module
        if not pinned and (new := sys.modules.keys() - before - program.sources.keys()):
            whole = Program.read(place, new)
            dynamic = {name: each for name, each in whole.sources.items() if name not in program.sources}
            for name in whole.sources:
                _dynamic_imports.setdefault(name, set()).update(dynamic)
            replace(whole, sources=dynamic).make_current()


def pickle_by_value(agent: object) -> None:
    """Let an object whose class was loaded from a file, which no worker can import by name, take the class along."""
    for part in agents_within(agent):
        if (name := type(part).__module__).startswith(FILE_MODULE_PREFIX) and name in sys.modules:
            import cloudpickle

            cloudpickle.register_pickle_by_value(sys.modules[name])
