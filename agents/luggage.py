"""Takes a user's code along to workers that cannot import it, or that share no disk with the caller."""

import functools
import os
import sys
import sysconfig
import tempfile
from dataclasses import dataclass
from pathlib import Path

from crazy_eights.agents.spec import read_spec
from crazy_eights.agents.user_code import FILE_MODULE_PREFIX


def names_code(text: str) -> bool:
    """Whether an agent that loads is `module:Class` or `file.py:Class`, rather than a built-in one or a policy."""
    if os.path.exists(text := text.strip()):  # noqa: PTH110 (pathlib raises on a very long name)
        return False
    target = read_spec(text)[0]
    return ":" in target and not Path(target).expanduser().exists()


def pickle_by_value(agent: object) -> None:
    """Let an object whose class was loaded from a file, which no worker can import by name, take the class along."""
    for part in (agent, getattr(agent, "agent", None)):
        if (name := type(part).__module__).startswith(FILE_MODULE_PREFIX):
            import cloudpickle

            cloudpickle.register_pickle_by_value(sys.modules[name])


@dataclass(frozen=True)
class Luggage:
    """A user's class by name, with the modules that have been imported from its folder."""

    file: str | None  # within the folder; None for `module:Class`
    rest: str  # what follows the file in the agent's name
    sources: tuple[tuple[str, bytes], ...]

    @classmethod
    def pack(cls, text: str) -> "Luggage":
        text = text.strip()
        place = read_spec(text)[0].rpartition(":")[0].strip()
        if not place.lower().endswith(".py"):
            return cls(None, text, _imported_from(Path.cwd().resolve()))
        path = Path(place).expanduser().resolve()
        return cls(path.name, text.removeprefix(place), _imported_from(path.parent))

    def unpack(self) -> str:
        """The agent's name on this machine."""
        folder = Path(_laid_out(self.sources).name)
        return f"{folder / self.file}{self.rest}" if self.file else self.rest


def _imported_from(folder: Path) -> tuple[tuple[str, bytes], ...]:
    installed = [Path(sysconfig.get_path(kind)).resolve() for kind in ("stdlib", "purelib", "platlib")]
    sources = {}
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and file.lower().endswith(".py") and name.partition(".")[0] != "crazy_eights":
            path = Path(file).resolve()
            if path.is_relative_to(folder) and not any(map(path.is_relative_to, installed)) and path.is_file():
                sources[path.relative_to(folder).as_posix()] = path.read_bytes()
    return tuple(sorted(sources.items()))


@functools.cache
def _laid_out(sources: tuple[tuple[str, bytes], ...]) -> tempfile.TemporaryDirectory[str]:
    """A folder on the import path that lasts as long as the worker."""
    folder = tempfile.TemporaryDirectory(prefix="crazy-eights-")
    for name, source in sources:
        path = Path(folder.name, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source)
    sys.path.append(folder.name)
    return folder
