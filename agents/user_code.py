"""Agents that users write themselves, named as `module:Class` or `file.py:Class`."""

import hashlib
import importlib
import importlib.machinery
import importlib.util
import inspect
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from crazy_eights.agents.protocol import Agent
from crazy_eights.common.spelling import did_you_mean, match_keys, quote

FILE_MODULE_PREFIX = "crazy_eights_agent_"


def load_class(place: str, name: str, options: Mapping[str, Any], seed: int | None) -> Agent:
    """Import the class, which runs its module, and make one. A function that returns an agent will also do."""
    module = _import_file(Path(place).expanduser()) if place.lower().endswith(".py") else _import_module(place)
    if not callable(maker := getattr(module, name, None)):
        agents = [key for key, value in vars(module).items() if isinstance(value, type) and hasattr(value, "act")]
        hint = did_you_mean(name, agents) if agents else "nor any other with an act method"
        raise ValueError(f"{place} has no class {quote(name)}; {hint}")

    parameters = inspect.signature(maker).parameters
    if options and not any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
        if not parameters:
            raise ValueError(f"{name} has no option {quote(next(iter(options)))}")
        options = match_keys(options, parameters, f"{name} option")
    seeded = {"seed": seed} if seed is not None and "seed" in parameters else {}
    with _explained(f"{place}:{name} could not be made"):
        agent = maker(**{**seeded, **options})
        if seed is not None and "seed" not in options and callable(restart := getattr(agent, "seed", None)):
            restart(seed)
    if not callable(getattr(agent, "act", None)):
        raise ValueError(f"{place}:{name} is not an agent: it needs a method act(self, view)")
    return agent


def _import_module(name: str) -> ModuleType:
    _also_import_from(Path.cwd())  # an installed command, unlike `python -m`, does not look here
    with _explained(f"{name} could not be imported"):
        return importlib.import_module(name)


def _import_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    path = path.resolve()
    # Named after the whole path, so that a file called random.py, or two called agent.py, displace nothing.
    name = f"{FILE_MODULE_PREFIX}{hashlib.sha256(bytes(path)).hexdigest()[:16]}"
    if name not in sys.modules:
        _also_import_from(path.parent)
        spec = importlib.util.spec_from_loader(name, importlib.machinery.SourceFileLoader(name, str(path)))
        assert spec and spec.loader
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            with _explained(f"{path.name} could not be imported"):
                spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _also_import_from(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    importlib.invalidate_caches()


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    """Turn whatever the user's code raises into one line that says where."""
    try:
        yield
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        theirs = frame.filename != __file__ and not frame.filename.startswith("<")
        where = f" ({frame.filename}, line {frame.lineno})" if theirs else ""
        raise ValueError(f"{failure}: {type(error).__name__}: {error}{where}") from error
