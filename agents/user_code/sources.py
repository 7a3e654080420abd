"""Finds the user's files that a module imports. They are read from its source, so an import in a function counts."""

import ast
import importlib.util
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from crazy_eights.common.imported import is_installed

_NEVER_THE_USERS = ("crazy_eights", "__main__", "__mp_main__")


class Source(NamedTuple):
    module: str
    file: Path
    text: bytes | None  # None for a package without an __init__.py

    @property
    def is_package(self) -> bool:
        return self.file.name == "__init__.py"


def read_sources(
    modules: Iterable[str], home: Path, wanted: Callable[[str, Path], bool], file: Path | None = None
) -> dict[str, Source]:
    """The `wanted` of these modules and of all they import, from `home` first. `file` is the first module."""
    names, found = [each for name in modules for each in _with_parents(name)], dict[str, Source]()
    for name in names:  # which grows
        if (path := file if file and name == names[0] else _find(name, home, found)) and wanted(name, path):
            found[name] = Source(name, path, path.read_bytes() if path.is_file() else None)
            names += [each for each in imports_of(found[name]) if each not in names]
    return found


@lru_cache(maxsize=1024)
def imports_of(source: Source) -> list[str]:
    """Names that may or may not be modules, as in `from kit import name`."""
    names, package = [], source.module if source.is_package else source.module.rpartition(".")[0]
    with suppress(SyntaxError, ValueError):  # running it will say so
        for node in ast.walk(ast.parse(source.text or b"")):
            if isinstance(node, ast.Import):
                names += [each.name for each in node.names]
            elif isinstance(node, ast.ImportFrom):
                with suppress(ImportError):  # too many dots
                    base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                    names += [f"{base}.{each.name}" for each in node.names]
    return list(dict.fromkeys(each for name in names for each in _with_parents(name)))


def file_of(spec: ModuleSpec | None) -> Path | None:
    if spec and spec.has_location:
        return Path(str(spec.origin))
    return next((Path(folder, "__init__.py") for folder in (spec and spec.submodule_search_locations) or ()), None)


def top_level(module: str) -> str:
    return module.partition(".")[0]


def _find(name: str, home: Path, found: dict[str, Source]) -> Path | None:
    """Unlike `find_spec` of a dotted name, this imports nothing. A file called random.py displaces no library."""
    parent, _, last = name.rpartition(".")
    file = None
    if parent in found and found[parent].is_package:
        file = file_of(PathFinder.find_spec(last, [str(found[parent].file.parent)]))
    elif not parent and name not in _NEVER_THE_USERS:
        with suppress(ValueError):  # a module that was made without a file
            file = file_of(spec := importlib.util.find_spec(name))
            is_library = spec and (not file or is_installed(file))
            if not is_library and (own := file_of(PathFinder.find_spec(name, [str(home)]))):
                file = file if file and file.exists() and not own.exists() else own  # a bare folder comes last
    return file if file and file.suffix == ".py" and (file.exists() or file.stem == "__init__") else None


def _with_parents(name: str) -> Iterable[str]:
    return accumulate(name.split("."), "{}.{}".format)
