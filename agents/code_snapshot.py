"""Takes a user's code along to workers as it was when the work began, also to those that share no disk."""

import functools
import os
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import TypeAlias

from crazy_eights.agents import user_modules
from crazy_eights.agents.loading import load_agent, sb3_path
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.spec import read_spec
from crazy_eights.agents.user_code import FILE_MODULE_PREFIX


def names_code(text: str) -> bool:
    """Whether an agent that loads is `module:Class` or `file.py:Class`, rather than a built-in one or a policy."""
    if os.path.exists(text := text.strip()):  # noqa: PTH110 (pathlib raises on a very long name)
        return False
    target = read_spec(text)[0]
    return ":" in target and not sb3_path(target) and not Path(target).expanduser().exists()


def pickle_by_value(agent: object) -> None:
    """Let an object whose class was loaded from a file, which no worker can import by name, take the class along."""
    within = getattr(agent, "agent", None)
    for part in (agent, within, getattr(within, "agent", None)):
        if (name := type(part).__module__).startswith(FILE_MODULE_PREFIX) and name in sys.modules:
            import cloudpickle

            cloudpickle.register_pickle_by_value(sys.modules[name])


@dataclass(frozen=True)
class Luggage:
    """A user's class by name, with the modules that have been imported from its folder."""

    file: str | None  # within the folder; None for `module:Class`
    rest: str  # what follows the file in the agent's name
    sources: tuple[tuple[str, bytes], ...]
    folder: Path | None = None  # where they lie, if the workers share this disk
    from_main: tuple[str, object] | None = None  # a notebook's or a script's class, which no worker can import

    @classmethod
    def pack(cls, text: str, same_disk: bool = False) -> "Luggage":
        """Call this once the agent has been loaded."""
        text = text.strip()
        place, _, member = (part.strip() for part in read_spec(text)[0].rpartition(":"))
        path = Path(place).expanduser().resolve() if place.lower().endswith(".py") else None
        folder = path.parent if path else Path.cwd().resolve()
        sources = sorted(
            ((file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix(), source)
            for file, source in user_modules.imported_sources().items()
            if same_disk or file.is_relative_to(folder)
        )
        rest = text.removeprefix(place) if path else text
        from_main = (member, getattr(sys.modules[place], member)) if place == "__main__" else None
        return cls(path.name if path else None, rest, tuple(sources), folder if same_disk else None, from_main)

    def unpack(self) -> str:
        """The agent's name on this machine."""
        folder = self._folder_here()
        return f"{folder / self.file}{self.rest}" if self.file else self.rest

    def load(self, seed: int | None) -> Agent:
        with self.opened() as name:
            return load_agent(name, seed)

    @contextmanager
    def opened(self) -> Iterator[str]:
        """Within this, the name that it gives loads the code as it was packed."""
        folder = self._folder_here()
        if self.from_main:
            setattr(sys.modules["__main__"], *self.from_main)
        with user_modules.pinned(folder, {folder / name: source for name, source in self.sources}):
            yield self.unpack()

    def _folder_here(self) -> Path:
        return self.folder or Path(_laid_out(self.sources).name).resolve()


Code: TypeAlias = Mapping[str, Luggage]  # by the names in a recipe
NO_CODE: Code = MappingProxyType({})


@functools.cache
def _laid_out(sources: tuple[tuple[str, bytes], ...]) -> tempfile.TemporaryDirectory[str]:
    """A folder on the import path that lasts as long as the worker."""
    folder = tempfile.TemporaryDirectory(prefix="crazy-eights-")
    for name, source in sources:
        path = Path(folder.name, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source)
    sys.path.append(str(Path(folder.name).resolve()))
    return folder
