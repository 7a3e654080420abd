"""Takes a user's code along to workers as it was when the work began, also to those that share no disk."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Self

from crazy_eights.agents.protocol import wrapped_agents
from crazy_eights.agents.spec import read_spec
from crazy_eights.agents.user_code.modules import FILE_MODULE_PREFIX, Program, up_to_date


@dataclass(frozen=True)
class CodeSnapshot:
    name: str  # `file.py:Class` or `module:Class`, with any options
    place: str
    program: Program
    from_main: tuple[str, object] | None  # a notebook's or a script's class, which no worker can import

    @classmethod
    def take(cls, name: str) -> Self:
        """Call this once the class has been loaded."""
        place, _, member = (part.strip() for part in read_spec(name.strip())[0].rpartition(":"))
        from_main = (member, getattr(sys.modules[place], member)) if place == "__main__" else None
        return cls(name, place, Program.read(place), from_main)

    @contextmanager
    def opened(self) -> Iterator[str]:
        """Within this, the name that it gives loads the code as it was."""
        if self.from_main:
            setattr(sys.modules["__main__"], *self.from_main)
        token = _opened.set(self)
        try:
            yield self.name
        finally:
            _opened.reset(token)


_opened: ContextVar[CodeSnapshot | None] = ContextVar("opened", default=None)


def importable(place: str) -> AbstractContextManager[str]:
    """A file or module as the open snapshot has it, or else as it is now. It gives the name to import."""
    snapshot = _opened.get()
    return snapshot.program.importable() if snapshot and snapshot.place == place else up_to_date(place)


def pickle_by_value(agent: object) -> None:
    """Let an object whose class was loaded from a file, which no worker can import by name, take the class along."""
    for part in wrapped_agents(agent):
        if (name := type(part).__module__).startswith(FILE_MODULE_PREFIX) and name in sys.modules:
            import cloudpickle

            cloudpickle.register_pickle_by_value(sys.modules[name])
