"""How agents are written on the command line and in YAML: `name` or `name(option=value, ...)`."""

import math
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from crazy_eights.agents.protocol import is_agent, name_of
from crazy_eights.common.commas import join_thousands, require_clear_list
from crazy_eights.common.parsing import TRUTH, is_none, quote, real_number, whole_number

MIXTURE = "mixture"
_MIXTURE = re.compile(rf"{MIXTURE}\s*\((.*)\)", re.DOTALL | re.IGNORECASE)
_WITH_OPTIONS = re.compile(r"(.+?)\s*\(([^()]*)\)", re.DOTALL)
_OPTION = re.compile(r"([^\W\d][\w -]*?)\s*=\s*(\S.*)", re.DOTALL)
_MINUTES_OR_MILLIONS = re.compile(r"([\d.]+) ?m")  # only the user's class knows which


def split_agents(text: str) -> list[str]:
    """Split `greedy, search(playouts=500, forget_call=0.1)` at the commas outside brackets."""
    require_clear_list(re.sub(r"\(.*?\)|\[.*?]", "_", text))
    parts, depth = [""], 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if character == "," and depth <= 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


class OneName(str):
    """Text that is known to name one agent, though it may be a path with `,` or `=` that is not there any more."""


def read_lineup(given: str | Sequence[Any]) -> Any:
    """One agent; a list, from `greedy, expert`; or weights by agent, from `self=3, greedy=1`."""
    parts = read_agents(given) if isinstance(given, str) else given
    weighted = [isinstance(part, str) and "=" in part.rpartition(")")[2] and not _is_one_name(part) for part in parts]
    if not any(weighted):
        return parts[0] if isinstance(given, str) and len(parts) == 1 else parts or given
    if not all(weighted):
        raise ValueError("give every agent a weight, as in self=3,greedy=1, or none of them")
    weights = {name.strip(): weight for name, _, weight in (part.rpartition("=") for part in parts)}
    if len(weights) < len(parts):
        raise ValueError("an agent is given twice")
    return {name: real_number(weight, counts=True) for name, weight in weights.items()}


def read_weights(given: Iterable[Any]) -> list[float]:
    problem = "weights must be zero or more, and not all zero"
    try:
        weights = [real_number(each, counts=True) if isinstance(each, str) else float(each) for each in given]
    except (ValueError, TypeError) as error:
        raise ValueError(f"{problem}: {error}") from None
    if not 0 < sum(weights) < math.inf or min(weights) < 0:
        raise ValueError(problem)
    return weights


def read_agents(text: str) -> list[str]:
    """Agents that are separated by commas. A path keeps its own."""
    return [text] if _is_one_name(text) else split_agents(text)


def _is_one_name(text: str) -> bool:
    """A sweep's folders have `=` in their names. Options in brackets, and a class, may follow a path."""
    target = match[1] if (match := _WITH_OPTIONS.fullmatch(text.strip())) else text.strip()
    file, _, name = target.rpartition(":")
    paths = (text, target, *[file] * name.replace(".", "").strip().isidentifier())
    return isinstance(text, OneName) or any(map(is_on_disk, paths))


def is_on_disk(text: str) -> bool:
    return os.path.exists(os.path.expanduser(text))  # noqa: PTH110, PTH111 (pathlib raises on a very long name)


def read_spec(text: str) -> tuple[str, dict[str, Any]]:
    """What `text` names, and its options. A path keeps its brackets, and a mixture has its members' weights."""
    if is_on_disk(text):
        return text, {}
    if text.count("(") != text.count(")"):
        raise ValueError(f"the brackets in {quote(text)} do not match; in a YAML [list], put the agent in quotes")
    if match := _MIXTURE.fullmatch(text):
        return MIXTURE, _members_in(match[1])
    if not (match := _WITH_OPTIONS.fullmatch(text)):
        return text, {}
    options: dict[str, Any] = {}
    for item in split_agents(join_thousands(match[2])):
        if not (option := _OPTION.fullmatch(item)):
            raise ValueError(f"{quote(item)} in {quote(text)} should be written as option=value")
        if option[1] in options:
            raise ValueError(f"{option[1]} is given twice in {quote(text)}")
        options[option[1]] = read_value(option[2], option[1] if ":" in match[1] else None)
    return match[1], options


def _members_in(text: str) -> dict[str, float]:
    """A folder of policies, such as a run's pool, stands for all of them, and they share its weight."""
    given = read_lineup(text) if text.strip() else {}
    weights = given if isinstance(given, dict) else Counter([given] if isinstance(given, str) else given)
    members: dict[str, float] = {}
    for name, weight in weights.items():
        is_pool = is_on_disk(name) and not (folder := Path(name).expanduser()).joinpath("last.safetensors").exists()
        files = sorted(map(str, folder.glob("*.safetensors"))) if is_pool else []
        members |= dict.fromkeys(files or [name], weight / (len(files) or 1))
    return members


def files_of(*agents: object) -> Iterator[str]:
    """What a command must not write over: any path in their names and options, as in `search(policy=mine.onnx)`."""
    for text in (os.fspath(agent).strip() for agent in agents if isinstance(agent, str | os.PathLike)):
        name, options = read_spec(text)
        yield name
        yield from files_of(*(options if name == MIXTURE else options.values()))


def write_spec(name: str, options: Mapping[str, Any]) -> str:
    written = [f"{key}={_written(value)}" for key, value in options.items()]
    return f"{name}({', '.join(written)})" if written else name


def _written(value: Any) -> Any:
    if isinstance(value, bool):
        return "on" if value else "off"
    return name_of(value) if is_agent(value) else value


def read_value(text: str, users_option: str | None = None) -> Any:
    """A number, on or off, none, a [list] or text. `users_option` names an option whose meaning we do not know."""
    if users_option and (minutes := _MINUTES_OR_MILLIONS.fullmatch(text)):
        hint = f"write {minutes[1]}M for a count, or '{text}' in quotes for text"
        raise ValueError(f"{users_option}={text} could be minutes or millions; {hint}")
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return text[1:-1]
    if text[0] == "[" and text[-1] == "]":
        return [read_value(item) for item in split_agents(text[1:-1])]
    if is_none(text):
        return None
    with suppress(ValueError):
        number = real_number(text, counts=True)
        if "." not in text and number.is_integer():
            return whole_number(text)
        return number
    return TRUTH.get(text.lower(), text)
