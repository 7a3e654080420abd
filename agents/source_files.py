"""The user's files that a module imports. They are read from its source, so an import in a function counts too."""

import ast
import importlib.util
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path

from crazy_eights.agents.user_modules import INSTALLED, NEVER_RELOADED


def with_imports(files: Iterable[Path], home: Path, package: str = "") -> list[Path]:
    """Modules are looked for in `home` first. Libraries are left out, apart from `package`."""
    found = list(dict.fromkeys(file.resolve() for file in files))
    for file in found:  # which grows
        with suppress(SyntaxError):  # running it will say so
            for level, name in _imports(file):
                each = (
                    _along([file.parents[level - 1]], name.split(".")) if level else module_files(name, home, package)
                )
                found += [new for new in dict.fromkeys(map(Path.resolve, each)) if new not in found]
    return found


def module_files(module: str, home: Path, package: str = "") -> list[Path]:
    """Its own and those of its packages. Unlike `find_spec` of a dotted name, this imports none of them."""
    top, *rest = module.split(".")
    if top in NEVER_RELOADED:
        return []
    with suppress(ValueError):  # a module that was made without a file
        if spec := PathFinder.find_spec(top, [str(home)]) or importlib.util.find_spec(top):
            folders = spec.submodule_search_locations
            files = _along(map(Path, folders), rest) if folders else [Path(spec.origin or "")]
            return [
                file for file in files if file.suffix == ".py" and (top == package or not INSTALLED.search(str(file)))
            ]
    return []


def _imports(file: Path) -> Iterator[tuple[int, str]]:
    """The number of leading dots, and a name whose last part may or may not be a module."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from ((0, each.name) for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level <= len(file.parents):
            yield from ((node.level, ".".join(filter(None, [node.module, each.name]))) for each in node.names)


def _along(folders: Iterable[Path], parts: Sequence[str]) -> list[Path]:
    files = []
    for folder in folders:
        files.append(folder / "__init__.py")
        for depth, part in enumerate(parts):
            files += [folder.joinpath(*parts[:depth], name) for name in (f"{part}/__init__.py", f"{part}.py")]
    return list(filter(Path.is_file, files))
