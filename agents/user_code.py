"""Agents that users write themselves, named as `module:Class` or `file.py:Class`."""

import hashlib
import importlib
import importlib.util
import inspect
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from crazy_eights.agents import user_modules
from crazy_eights.agents.asking import with_act
from crazy_eights.agents.protocol import Agent, has_method
from crazy_eights.common.parsing import did_you_mean, match_keys, normalise, quote
from crazy_eights.common.terminal import on_one_line

FILE_MODULE_PREFIX = "crazy_eights_agent_"


def load_class(place: str, name: str, options: Mapping[str, Any], seed: int | None) -> Agent:
    """Import the class as its file now is, and make one. A function that returns an agent will also do."""
    agent = construct(f"{place}:{name}", options, seed=seed)
    with explained(f"{place}:{name} could not be made"):
        if (
            seed is not None
            and "seed" not in map(normalise, options)
            and callable(restart := getattr(agent, "seed", None))
        ):
            restart(seed)
    if not any(has_method(agent, method) for method in ("act", "act_batch")):
        raise ValueError(
            f"{place}:{name} is not an agent: it needs a method act(view) or act_batch(observations, masks)"
        )
    return with_act(agent)


def construct(text: str, options: Mapping[str, Any], *arguments: Any, seed: int | None = None) -> Any:
    """Make a `file.py:Class` or `module:Class`. It gets the seed if it has a parameter of that name."""
    with _found_class(text) as maker:
        name, parameters = text.rpartition(":")[2], list(inspect.signature(maker).parameters.values())[len(arguments) :]
        names = [each.name for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
        if options and not any(each.kind is each.VAR_KEYWORD for each in parameters):
            if not names:
                raise ValueError(f"{name} has no option {quote(next(iter(options)))}")
            options = match_keys(options, names, f"{name} option")
        seeded = {"seed": seed} if seed is not None and "seed" in names else {}
        with explained(f"{text} could not be made"):
            return maker(*arguments, **{**seeded, **options})


def require_class(text: str) -> None:
    """Import it, so that a wrong name shows now."""
    with _found_class(text):
        pass


@contextmanager
def _found_class(text: str) -> Iterator[Any]:
    """The class as its file now is. Whatever it imports within this is up to date too."""
    place, _, name = text.rpartition(":")
    if not place.lower().endswith(".py"):
        with user_modules.up_to_date(place):
            yield _member(_import_module(place), place, name)
        return
    file = Path(place).expanduser().resolve()
    # Named after the whole path, so that a file called random.py, or two called agent.py, displace nothing.
    module = f"{FILE_MODULE_PREFIX}{hashlib.sha256(bytes(file)).hexdigest()[:16]}"
    with user_modules.up_to_date(module, file):
        yield _member(sys.modules.get(module) or _import_file(module, file, place), place, name)


def what_happened(error: BaseException) -> str:
    """What a user's code raised and where, in one line. The place is in the user's own files, if it can be."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename not in (__file__, user_modules.__file__) and not frame.filename.startswith("<")
    ]
    frames = [frame for frame in frames if _is_users(frame)] or frames
    where = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    if isinstance(error, SystemExit):
        return f"SystemExit: it called sys.exit({'' if error.code is None else quote(error.code)}){where}"
    return on_one_line(f"{type(error).__name__}: {error}{'' if isinstance(error, SyntaxError) else where}")


def came_from_user(error: BaseException) -> bool:
    """Whether it passed through a file that an agent, a network or an algorithm was loaded from."""
    return any(map(_is_users, traceback.extract_tb(error.__traceback__)))


def _is_users(frame: traceback.FrameSummary) -> bool:
    return Path(frame.filename).resolve() in user_modules.imported_sources()


def _member(module: ModuleType, place: str, name: str) -> Any:
    if not callable(maker := getattr(module, name, None)):
        classes = [key for key, value in vars(module).items() if isinstance(value, type) and _is_ours_to_run(value)]
        raise ValueError(f"{place} has no class {quote(name)}{f'; {did_you_mean(name, classes)}' if classes else ''}")
    return maker


def _is_ours_to_run(kind: type) -> bool:
    """An agent, a network or an algorithm."""
    return any(hasattr(kind, method) for method in ("act", "act_batch", "forward", "collect"))


def _import_module(name: str) -> ModuleType:
    package = name.partition(".")[0]
    with explained(f"{name} could not be imported"):
        # It may live anywhere on the import path, and not only in the working folder.
        if package not in sys.modules and (spec := importlib.util.find_spec(package)):
            files = spec.submodule_search_locations or ([spec.origin] if spec.has_location and spec.origin else [])
            user_modules.watch(*(Path(file).parent for file in files))
        return importlib.import_module(name)


def _import_file(name: str, file: Path, place: str) -> ModuleType:
    if not file.is_file():
        raise ValueError(f"there is no file {place}")
    spec = importlib.util.spec_from_loader(name, user_modules.SourceLoader(name, str(file)))
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        with explained(f"{file.name} could not be imported"):
            spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise ValueError(f"{failure}: {what_happened(error)}") from error
