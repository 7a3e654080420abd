"""Compiled players behind the agent protocol."""

from functools import lru_cache
from typing import Any

import numpy as np

from crazy_eights.agents.bots.choice import BOT, STRATEGY, choose, choose_for
from crazy_eights.agents.bots.counter import counter
from crazy_eights.agents.bots.expert import expert
from crazy_eights.agents.bots.hoarders import hoarder, staller
from crazy_eights.agents.protocol import require_turn
from crazy_eights.common.seeds import checked_seed, game_seeds
from crazy_eights.envs.engine.native.addresses import address_of
from crazy_eights.envs.engine.state import TABLE
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View

STRATEGIES = {"counter": counter, "expert": expert, "hoarder": hoarder, "staller": staller}


@lru_cache(maxsize=256)
def bot_record(kind: int | str, setting: int = 0, forget_call: float = 0, miss_catch: float = 0) -> np.ndarray:
    """An array of one `BOT`, for this process alone. Do not modify it. `kind` may name one of the `STRATEGIES`."""
    if isinstance(kind, int):
        return np.array([(kind, 0, setting, forget_call, miss_catch)], BOT)
    address = address_of(STRATEGIES[kind], np.zeros(1, TABLE)[0], variation_of(Rules())[0], setting)
    return np.array([(STRATEGY, address, setting, forget_call, miss_catch)], BOT)


class CompiledAgent:
    """In an arena it plays inside the engine, on the table's own random stream."""

    forget_call = miss_catch = 0.0

    def __init__(self, name: str, kind: int | str, seed: int | None = None, setting: int = 0) -> None:
        self.name, self._kind, self._setting = name, kind, setting
        self.seed(seed)

    @property
    def bot(self) -> np.ndarray:
        return bot_record(self._kind, self._setting, self.forget_call, self.miss_catch)

    def seed(self, seed: int | None) -> None:
        self._stream = game_seeds(checked_seed(seed), 1).astype(np.uint64)

    def act(self, view: View) -> int:
        require_turn(view)
        table = view.to_table()[0]
        table["bot_stream"] = self._stream
        action = choose(table, variation_of(view.rules)[0], self.bot[0])
        self._stream = table["bot_stream"].copy()
        if view.is_lenient and action not in view.legal_actions():  # it may offer only what the bot never thinks of
            return int(view.legal_actions()[0])
        return action

    def label(self, tables: Any) -> np.ndarray:
        """What it would do at each table of a `VectorEnv`, or in each of the `decisions` of `LearnerTables`."""
        if not hasattr(tables, "waiting_tables"):
            raise ValueError(f"{self.name} labels a ce.vector_env or ce.LearnerTables, not {type(tables).__name__}")
        return self.choose_at(*tables.waiting_tables())

    def choose_at(self, tables: np.ndarray, variations: np.ndarray, rows: np.ndarray) -> np.ndarray:
        choose_for(tables, variations, rows, self.bot, self._stream, actions := np.empty(len(rows), np.int64))
        return actions

    def __repr__(self) -> str:
        return f"<agent {self.name}>"
