"""The earlier interface of `user_code.snapshot`, until its callers have moved."""

import os
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TypeAlias

from crazy_eights.agents.loading import load_agent, sb3_path
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.spec import read_spec
from crazy_eights.agents.user_code.snapshot import CodeSnapshot
from crazy_eights.agents.user_code.snapshot import pickle_by_value as pickle_by_value


def names_code(text: str) -> bool:
    """Whether an agent that loads is `module:Class` or `file.py:Class`, rather than a built-in one or a policy."""
    if os.path.exists(text := text.strip()):  # noqa: PTH110 (pathlib raises on a very long name)
        return False
    target = read_spec(text)[0]
    return ":" in target and not sb3_path(target) and not Path(target).expanduser().exists()


class Luggage(CodeSnapshot):
    @classmethod
    def pack(cls, text: str, same_disk: bool = False) -> "Luggage":
        return cls.take(text)

    def load(self, seed: int | None) -> Agent:
        with self.opened() as name:
            return load_agent(name, seed)


Code: TypeAlias = Mapping[str, CodeSnapshot]  # by the names in a recipe
NO_CODE: Code = MappingProxyType({})
