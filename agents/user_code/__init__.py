"""Agents, networks and algorithms that users write themselves, named as `module:Class` or `file.py:Class`."""

import importlib
import inspect
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from crazy_eights.agents.asking import with_act
from crazy_eights.agents.protocol import Agent, is_agent, reseed
from crazy_eights.agents.user_code.snapshot import importable, users_files
from crazy_eights.common.parsing import did_you_mean, match_keys, normalise, quote
from crazy_eights.common.terminal import on_one_line

_METHODS = ("act", "act_batch", "forward", "collect")  # of the classes that a user may mean


def load_class(place: str, name: str, options: Mapping[str, Any], seed: int | None) -> Agent:
    """Import the class as its file now is, and make one. A function that returns an agent will also do."""
    agent = construct(text := f"{place}:{name}", options, seed=seed)
    if not is_agent(agent):
        raise ValueError(f"{text} is not an agent: it needs a method act(view) or act_batch(observations, masks)")
    if seed is not None and "seed" not in map(normalise, options):
        with explained(f"{text} could not be made"):
            reseed(agent, seed)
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
    with importable(place) as module_name:
        with explained(f"{Path(place).name} could not be imported"):
            module = importlib.import_module(module_name)
        if not callable(maker := getattr(module, name, None)):
            kinds = {key: kind for key, kind in vars(module).items() if isinstance(kind, type)}
            meant = [key for key, kind in kinds.items() if any(hasattr(kind, method) for method in _METHODS)]
            raise ValueError(f"{place} has no class {quote(name)}{f'; {did_you_mean(name, meant)}' if meant else ''}")
        yield maker


def what_happened(error: BaseException) -> str:
    """What a user's code raised and where, in one line. The place is in the user's own files, if it can be."""
    frames = traceback.extract_tb(error.__traceback__)
    outside = [each for each in frames if not each.filename.startswith(("<", str(Path(__file__).parent)))]
    place = next(reversed([*outside, *filter(_is_users, frames)]), None)
    where = f" ({place.filename}, line {place.lineno})" if place else ""
    if isinstance(error, SystemExit):
        return f"SystemExit: it called sys.exit({'' if error.code is None else quote(error.code)}){where}"
    return on_one_line(f"{type(error).__name__}: {error}{'' if isinstance(error, SyntaxError) else where}")


def came_from_user(error: BaseException) -> bool:
    """Whether it passed through a file that an agent, a network or an algorithm was loaded from."""
    return any(map(_is_users, traceback.extract_tb(error.__traceback__)))


def _is_users(frame: traceback.FrameSummary) -> bool:
    return Path(frame.filename).resolve() in users_files


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise ValueError(f"{failure}: {what_happened(error)}") from error
