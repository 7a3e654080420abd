"""A digest of whatever a user supplied under a name, which changes when that does."""

import dis
import hashlib
import inspect
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from crazy_eights.agents.loading import built_in_name, names_code, sb3_path
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.policy_file import policy_path
from crazy_eights.agents.protocol import agents_within
from crazy_eights.agents.spec import MIXTURE, read_spec
from crazy_eights.agents.user_code import require_class
from crazy_eights.agents.user_code.snapshot import locate
from crazy_eights.agents.user_code.sources import read_sources, top_level
from crazy_eights.common.imported import is_installed

_logs: dict[int, object] = {}  # a notebook's lists and dicts that were empty at first, and that its code may fill


def digests_of(names: Iterable[str], objects: Mapping[str, object]) -> dict[str, str]:
    """Of each class with the user's files that it imports, and of each policy. `objects` are agents by name.

    A built-in agent has none, and nor has a file that is not there.
    """
    return {name: digest for name in dict.fromkeys(names) if (digest := _digest(objects.get(name, name)))}


def _digest(source: object) -> str | None:
    try:
        parts = list(_named(source) if isinstance(source, str) else _identity(type(source), set()))
    except (OSError, ValueError, RuntimeError):
        return None
    parts += [each.policy.to_bytes() for each in agents_within(source) if isinstance(each, PolicyAgent)]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16] if parts else None


def _named(text: str) -> Iterator[bytes]:
    target, options = read_spec(text)
    place, _, member = (part.strip() for part in target.rpartition(":"))
    if target == MIXTURE:
        yield from (part for member in options for part in _named(member))
    elif built_in_name(target):
        yield from _named(str(options["policy"])) if options.get("policy") else ()
    elif not names_code(text):
        yield hashlib.sha256((sb3_path(target) or policy_path(target)).read_bytes()).digest()
    else:
        with suppress(ValueError):  # whoever needs the class will say so
            require_class(f"{place}:{member}")  # it may add the folders of its helpers to the import path
        if place != "__main__":
            yield from _files(*locate(place))
        elif hasattr(sys.modules[place], member):
            yield from _identity(getattr(sys.modules[place], member), set())


def _files(module: str, home: Path, file: Path | None = None) -> Iterator[bytes]:
    """Without libraries, apart from the module's own package, and whatever their line endings are."""
    own = top_level(module)
    sources = read_sources([module], home, lambda name, path: top_level(name) == own or not is_installed(path), file)
    return (b"\n".join(each.text.splitlines()) for each in sources.values() if each.text is not None)


def _identity(thing: Any, seen: set[Any]) -> Iterator[bytes]:
    """A script or a notebook holds much else, so there it is the class and whatever it names that count."""
    if isinstance(thing, str | bytes | int | float | range | Path | None):
        yield repr(thing).encode()
    elif hasattr(type(thing), "tolist"):  # whose own repr rounds and abridges
        yield repr(thing.tolist()).encode()
    elif isinstance(thing, list | dict | set | deque) and (not thing or id(thing) in _logs):
        _logs[id(thing)] = thing
    elif id(thing) not in seen:
        if not isinstance(thing, tuple | frozenset):  # equal ones may or may not be one object
            seen.add(id(thing))
        if isinstance(thing, ModuleType | type | FunctionType | BuiltinFunctionType) and (
            module := inspect.getmodule(thing)
        ):
            yield thing.__name__.encode()
            if module.__name__ != "__main__":
                if (file := getattr(module, "__file__", None)) and not is_installed(file):
                    yield from _files(module.__name__, Path(file).parent)
                return
        for part in _parts(thing):
            yield from _identity(part, seen)


def _parts(thing: Any) -> list[Any]:
    if wrapped := isinstance(thing, FunctionType | staticmethod | classmethod) and getattr(thing, "__wrapped__", None):
        return [wrapped]
    match thing:
        case type():
            members = [pair for pair in vars(thing).items() if callable(pair[1]) or not pair[0].startswith("__")]
            return [*thing.__bases__, *members]
        case FunctionType():
            named = [thing.__globals__.get(name) for name in _globals_read(thing.__code__)]
            enclosed = [cell.cell_contents for cell in thing.__closure__ or ()]
            return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, *named, *enclosed]
        case CodeType():
            return [thing.co_code, thing.co_names, thing.co_consts]
        case partial():
            return [thing.func, thing.args, thing.keywords]
        case property():
            return [thing.fget]
        case Mapping():
            return list(thing.items())
        case list() | tuple() | deque():
            return list(thing)
        case set() | frozenset():
            return sorted(thing, key=repr)
    holds_settings = isinstance(thing, Namespace | SimpleNamespace) or type(thing).__module__ == "__main__"
    return [type(thing), *getattr(thing, "__dict__", {}).items()] if holds_settings else [type(thing)]


def _globals_read(code: CodeType) -> list[str]:
    """Without those that it sets, such as a counter."""
    steps = [(step.opname, step.argval) for step in dis.get_instructions(code)]
    read = [name for kind, name in steps if kind == "LOAD_GLOBAL" and ("STORE_GLOBAL", name) not in steps]
    return read + [name for inner in code.co_consts if isinstance(inner, CodeType) for name in _globals_read(inner)]
