"""Keeps the modules behind users' agents as their files now are.

Left to itself, Python imports a module once, gives one name to the `helper.py` of two folders, and trusts a `.pyc`
whose source has the same size and the same second.
"""

import importlib
import itertools
import re
import sys
import sysconfig
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

NEVER_RELOADED = ("crazy_eights", "__main__", "__mp_main__")
INSTALLED = re.compile(rf"^{re.escape(sysconfig.get_path('stdlib'))}|(site|dist)-packages")


class _Imported(NamedTuple):
    name: str
    module: ModuleType
    source: bytes
    moment: int

    @property
    def package(self) -> str:
        """A package is imported anew as a whole."""
        return self.name.partition(".")[0]


class _Pin(NamedTuple):
    folder: Path
    sources: Mapping[Path, bytes]


_folders: set[Path] = set()  # whatever is imported from within these is the user's
_imported: dict[Path, _Imported] = {}
_replaced: dict[str, int] = {}  # the moment at which each package last was
_moments = itertools.count(1)
_home: ContextVar[Path | None] = ContextVar("home", default=None)
_pin: ContextVar[_Pin | None] = ContextVar("pin", default=None)


@contextmanager
def up_to_date(name: str, file: Path | None = None) -> Iterator[None]:
    """Within this, importing the module gives it and its helpers as they now are, first from its own folder."""
    pin = _pin.get()
    home = file.parent if file else pin.folder if pin else Path.cwd().resolve()
    if str(home) not in sys.path:
        sys.path.append(str(home))  # last, so that a file called random.py displaces nothing
    if not pin or home not in _folders:
        watch(home, Path.cwd())
    _forget_stale(_needed_by({name.partition(".")[0], *_names_imported(_read(file) if file else b"")}, home))

    namesakes = {each.name for path, each in _imported.items() if _has_another(home, each.package, path)}
    hidden = {each: sys.modules.pop(each) for each in namesakes & sys.modules.keys()}
    for path, each in _imported.items():
        if each.name in namesakes and _lies_in(home, each.package, path):
            sys.modules[each.name] = each.module
    token = _home.set(home)
    try:
        yield
    finally:
        _home.reset(token)
        sys.modules.update(hidden)


@contextmanager
def pinned(folder: Path, sources: Mapping[Path, bytes]) -> Iterator[None]:
    """Within this, these files are as given, whatever the disk holds, and `folder` stands for the working folder."""
    token = _pin.set(_Pin(folder, sources))
    try:
        yield
    finally:
        _pin.reset(token)


def watch(*folders: Path) -> None:
    """Look out for edits in these folders. What has been imported from them already is taken to be up to date."""
    _folders.update(folder.resolve() for folder in folders)
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder)
    importlib.invalidate_caches()
    for name, module in sys.modules.copy().items():
        if (file := _users_file(name, getattr(module, "__dict__", {}).get("__file__"))) and file not in _imported:
            _imported[file] = _Imported(name, module, _read(file), 0)


def imported_sources() -> dict[Path, bytes]:
    """Each of the user's files that has been imported, as it was then."""
    return {file: each.source for file, each in _imported.items()}


class SourceLoader(SourceFileLoader):
    """Runs the source and never a `.pyc`, and notes what it ran."""

    def get_code(self, fullname: str) -> CodeType:
        self._source = _pinned(Path(self.path).resolve()) or self.get_data(self.path)
        return self.source_to_code(self._source, self.path)

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        file, now = Path(self.path).resolve(), _Imported(self.name, module, self._source, next(_moments))
        if _imported.get(file, now).source != now.source:  # the user has reloaded it
            _replaced[now.package] = now.moment
        _imported[file] = now


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None = None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec and (file := _users_file(name, spec.origin)):
            if path is None and (home := _home.get()) and _has_another(home, name, file):
                spec = PathFinder.find_spec(name, [str(home)]) or spec
            spec.loader = SourceLoader(name, str(spec.origin))
        return spec


def _users_file(name: str, origin: object) -> Path | None:
    if not isinstance(origin, str) or INSTALLED.search(origin) or not origin.lower().endswith(".py"):
        return None
    if name.partition(".")[0] in NEVER_RELOADED:
        return None
    file = Path(origin).resolve()
    return None if _folders.isdisjoint(file.parents) else file


def _pinned(file: Path) -> bytes | None:
    return pin.sources.get(file) if (pin := _pin.get()) else None


def _read(file: Path) -> bytes:
    with suppress(OSError):
        return _pinned(file) or file.read_bytes()
    return b""


@lru_cache(maxsize=1024)
def _names_imported(source: bytes) -> frozenset[str]:
    """Every word of a line that imports. One too many costs nothing."""
    lines = (line for line in source.decode(errors="replace").splitlines() if "import" in line)
    return frozenset(re.findall(r"\w+", " ".join(lines)))


def _needed_by(names: set[str], home: Path) -> set[str]:
    needed: set[str] = set()
    while names := names - needed:
        needed |= names
        files = {file for file, each in _imported.items() if each.package in names}
        names = {
            name for file in files | {home / f"{name}.py" for name in names} for name in _names_imported(_read(file))
        }
    return needed


def _forget_stale(packages: set[str]) -> None:
    """Drop those of the packages that were edited, and those that may hold on to parts of one."""

    def is_stale(file: Path, each: _Imported) -> bool:
        others = _names_imported(each.source) - {each.package}
        return _read(file) != each.source or any(_replaced.get(other, 0) > each.moment for other in others)

    while stale := {
        each.package for file, each in _imported.items() if each.package in packages and is_stale(file, each)
    }:
        _replaced.update(dict.fromkeys(stale, next(_moments)))
        for file in [file for file, each in _imported.items() if each.package in stale]:
            del _imported[file]
        for name in [name for name in sys.modules if name.partition(".")[0] in stale]:
            origin = getattr(sys.modules[name], "__file__", None)
            if origin is None or not INSTALLED.search(origin):  # a folder without an __init__.py has none
                del sys.modules[name]


def _has_another(home: Path, package: str, file: Path) -> bool:
    own = (home / f"{package}.py", home / package / "__init__.py")
    return any(map(Path.is_file, own)) and not _lies_in(home, package, file)


def _lies_in(home: Path, package: str, file: Path) -> bool:
    return file == (home / f"{package}.py").resolve() or file.is_relative_to((home / package).resolve())
