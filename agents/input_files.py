"""The files that agents are loaded from, which a command must not write over."""

import os
from collections.abc import Iterator

from crazy_eights.agents.spec import read_spec


def files_of(*agents: object) -> Iterator[str]:
    """Whatever may be a path in their names and options, as in `search(policy=mine.safetensors)`."""
    for text in (os.fspath(agent).strip() for agent in agents if isinstance(agent, str | os.PathLike)):
        name, options = read_spec(text)
        yield name
        yield from files_of(*options.values())
