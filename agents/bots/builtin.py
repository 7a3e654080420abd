"""Compiled players behind the agent protocol."""

from typing import Any

import numpy as np

from crazy_eights.agents.bots.choice import BOT, choose, choose_for
from crazy_eights.agents.protocol import require_turn
from crazy_eights.common.seeds import checked_seed, game_seeds
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View


def bot_record(kind: int, switches: int = 0) -> np.ndarray:
    """An array of one `BOT`."""
    return np.array([(kind, switches, 0, 0)], BOT)


class CompiledAgent:
    """In an arena it plays inside the engine, on the table's own random stream."""

    def __init__(self, name: str, kind: int, seed: int | None = None, switches: int = 0) -> None:
        self.name = name
        self.bot = bot_record(kind, switches)
        self.seed(seed)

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
        state, variations, rows = tables.waiting_tables()
        choose_for(state, variations, rows, self.bot, self._stream, actions := np.empty(len(rows), np.int64))
        return actions

    def __repr__(self) -> str:
        return f"<agent {self.name}>"
