"""The earlier interface of `user_code.snapshot`, until its callers have moved."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import TypeAlias

from crazy_eights.agents.loading import load_agent
from crazy_eights.agents.loading import names_code as names_code
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.user_code.snapshot import CodeSnapshot


class Luggage(CodeSnapshot):
    @classmethod
    def pack(cls, text: str, same_disk: bool = False) -> "Luggage":
        return cls.take(text)

    def load(self, seed: int | None) -> Agent:
        with self.opened() as name:
            return load_agent(name, seed)


Code: TypeAlias = Mapping[str, CodeSnapshot]  # by the names in a recipe
NO_CODE: Code = MappingProxyType({})
