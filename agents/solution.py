"""A strategy for every information state of a small game, as a file and as an agent.

The file is safetensors, with each state's `keys` and `legal` set, and the `chances` of its legal actions in order.
A response to an agent that minds the number of its seat has a row of `chances` for each dealer.
"""

import json
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy
from pydantic import Field

from crazy_eights.agents.play_style import draw_from
from crazy_eights.agents.protocol import require_turn
from crazy_eights.common.checksum import checksum
from crazy_eights.common.files import PathLike, parse_json, write_atomic
from crazy_eights.common.formats import SOLUTION_VERSION, check_version
from crazy_eights.common.parsing import Options, prefixed
from crazy_eights.common.seeds import checked_seed
from crazy_eights.envs.actions import ACTIONS, Action
from crazy_eights.envs.engine.state import TURN
from crazy_eights.envs.engine.tokens import KEY_FACTOR
from crazy_eights.envs.layout import LAYOUTS
from crazy_eights.envs.record import StoredRules
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.views.information import most_tokens
from crazy_eights.envs.views.view import View

HEADER_KEY = "crazy_eights_solution"
_KINDS = {"keys": np.uint64, "legal": np.int64, "chances": np.float64}

# For `HistoryAverage`. Exploration also brings up the positions that the strategy itself avoids.
TRIAL_TABLES, TRIAL_STEPS, EXPLORATION = 4096, 32, 0.2
SAME_CHOICE = ("hand", "top", "suit", "phase")
SAME_IF_ANY_IS = ("set_size", "penalty", "sizes", "stock_size")


class Quality(Options):
    """How good the strategy is."""

    first_player_win_rate: float = Field(ge=-1e-9, le=1 + 1e-9)  # against itself
    exploitability: float = Field(ge=0)
    iterations: int = Field(ge=0)


class _Header(Quality):
    version: int
    rules: StoredRules
    checksum: str


class Solution:
    """A solved strategy, as an agent. It draws its moves, since an equilibrium has to mix them."""

    sample = True

    def __init__(
        self, rules: Rules, table: Mapping[str, np.ndarray], quality: Quality, seed: int | None, name: str
    ) -> None:
        self.rules, self.trained_on, self.name, self._table = rules, [rules], name, dict(table)
        self.first_player_win_rate, self.exploitability = quality.first_player_win_rate, quality.exploitability
        self.iterations, self.information_states = quality.iterations, len(table["keys"])
        self._order = table["keys"].argsort()
        self._sorted_keys, self._ends = table["keys"][self._order], np.bitwise_count(table["legal"]).cumsum(dtype=int)
        self.seed(seed)

    def seed(self, seed: int | None) -> None:
        self._generator = np.random.default_rng(checked_seed(seed))

    def check_rules(self, rules: Rules) -> None:
        if rules != self.rules:
            raise ValueError(f"{self.name} is a strategy for {self.rules.name}, and has no moves for {rules.name}")

    def probabilities(self, view: View) -> dict[Action, float]:
        self.check_rules(view.rules)
        require_turn(view)
        if len(legal := view.legal_actions()) == 1:
            return {legal[0]: 1.0}
        if view.dealt is not None:
            chances = self._chances(np.array([view.tokens()]), view.dealer or 0)[0]
        elif not view.origin:
            raise ValueError(f"{self.name} needs a view that lists the seat's draws")
        elif (chances := self._history_average.chances(view)) is None:
            raise ValueError(f"{self.name} has no move here: none of its trial hands came to this position")
        return dict(zip(legal, (chances[legal] / chances[legal].sum()).tolist(), strict=True))

    def act(self, view: View) -> int:
        chances = self.probabilities(view)
        return int(list(chances)[draw_from(np.array([list(chances.values())]), self._generator)[0]])

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*Quality.option_names(), "information_states")}

    def save(self, path: PathLike) -> None:
        header = {"version": SOLUTION_VERSION, "rules": self.rules.to_dict(), "checksum": checksum(self._table)}
        header |= {name: getattr(self, name) for name in Quality.option_names()}
        write_atomic(path, safetensors.numpy.save(self._table, {HEADER_KEY: json.dumps(header)}))

    def __repr__(self) -> str:
        return f"<agent {self.name} for {self.rules.name}, with an exploitability of {self.exploitability:.6f}>"

    @cached_property
    def _history_average(self) -> "HistoryAverage":
        return HistoryAverage(self.rules, self._chances)

    def _chances(self, tokens: np.ndarray, dealer: int = 0) -> np.ndarray:
        """(rows, 61), from each row's tokens. Zeros in front of them change no key."""
        powers = np.append(np.uint64(1), np.full(tokens.shape[1] - 1, KEY_FACTOR, np.uint64)).cumprod()[::-1]
        keys = tokens.astype(np.uint64) @ powers
        places = np.searchsorted(self._sorted_keys, keys).clip(max=len(self._order) - 1)
        if not len(self._order) or (self._sorted_keys[places] != keys).any():
            raise ValueError(f"{self.name} has no move here: no deal of {self.rules.name} has this history")
        states = self._order[places]
        masks = self._table["legal"][states, None] >> np.arange(ACTIONS) & 1
        sequences = (self._ends[states] - masks.sum(1))[:, None] + masks.cumsum(1) - 1
        by_dealer = np.atleast_2d(self._table["chances"])
        return by_dealer[dealer % len(by_dealer), sequences] * masks


class SolutionInBatches(Solution):
    """For rules under which a seat takes one card at a time, so that the history has them in their order."""

    @property
    def observation(self) -> str:
        return _observation_for(self.rules)

    @property
    def history_length(self) -> int:
        return most_tokens(self.rules)

    def probabilities_batch(self, observations: Any, masks: np.ndarray, history: np.ndarray) -> np.ndarray:
        chances = (np.asarray(masks) > 0).astype(float)
        if (has_choice := chances.sum(1) > 1).any():
            chances[has_choice] = self._chances(np.asarray(history)[has_choice])
        return chances

    def act_batch(self, observations: Any, masks: np.ndarray, history: np.ndarray) -> np.ndarray:
        return draw_from(self.probabilities_batch(observations, masks, history), self._generator)


def make_solution(
    rules: Rules, table: Mapping[str, np.ndarray], quality: Quality, seed: int | None = None, name: str = "solution"
) -> Solution:
    has_penalties = rules.last_card == "catch" or any(rules.effect(card).draw for card in rules.cards)
    needs_views = has_penalties or table["chances"].ndim > 1
    return (Solution if needs_views else SolutionInBatches)(rules, table, quality, seed, name)


def is_solution(path: Path) -> bool:
    """By its first bytes, so that a truncated one is still told as such."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return f'"{HEADER_KEY}"'.encode() in file.read(64)


def load_solution(path: Path, seed: int | None = None) -> Solution:
    try:
        with prefixed(f"{path}: "), safetensors.safe_open(path, "numpy") as file:
            data = parse_json(file.metadata()[HEADER_KEY])
            check_version(data.get("version") if isinstance(data, dict) else None, SOLUTION_VERSION, "solution")
            header, table = _Header.parse(data), {name: file.get_tensor(name) for name in _KINDS}
            if not _fits_together(table) or checksum(table) != header.checksum:
                raise ValueError("the file is damaged: its strategy does not match its checksum")
    except safetensors.SafetensorError as error:
        raise ValueError(f"{path} is truncated or damaged ({error})") from None
    return make_solution(header.rules, table, header, seed, str(path))


def _fits_together(table: Mapping[str, np.ndarray]) -> bool:
    if any(table[name].dtype != kind for name, kind in _KINDS.items()):
        return False
    states, sequences = table["legal"].size, np.bitwise_count(table["legal"]).sum()
    in_a_row = table["keys"].shape == table["legal"].shape == (states,)
    return in_a_row and table["chances"].shape in ((sequences,), (2, sequences))


class HistoryAverage:
    """What a strategy does in a position with no known history: its mean over trial hands against itself.

    `chances_at` takes rows of tokens.
    """

    def __init__(self, rules: Rules, chances_at: Callable[[np.ndarray], np.ndarray]) -> None:
        from crazy_eights.envs.adapters.vector import VectorEnv  # Gymnasium is slow to import

        options: dict[str, Any] = {"history": most_tokens(rules), "observation": _observation_for(rules)}
        env = VectorEnv(rules, TRIAL_TABLES, 0, skip_forced=True, **options)
        generator, rows = np.random.default_rng(0), []
        for _ in range(TRIAL_STEPS):
            seen = env.last()[0]
            masks, chances = seen["action_mask"] > 0, np.zeros(seen["action_mask"].shape, np.float32)
            has_choice = masks.sum(1) > 1
            chances[has_choice] = chances_at(seen["history"][has_choice])
            rows.append((_positions(env.waiting_tables()[0]), masks, chances))
            odds = masks * (chances + EXPLORATION / masks.sum(1, keepdims=True))
            env.step((odds / generator.exponential(size=odds.shape)).argmax(1))
        self._positions, self._masks, self._chances = map(np.concatenate, zip(*rows, strict=True))

    def chances(self, view: View) -> np.ndarray | None:
        """Of each action, or None if no such position came up."""
        position, mask = _positions(view.to_table())[0], np.isin(np.arange(ACTIONS), view.legal_actions())
        rows = np.flatnonzero((self._masks == mask).all(1))
        for name in (*SAME_CHOICE, *SAME_IF_ANY_IS):
            fits = (self._positions[name][rows] == position[name]).all(1)
            rows = rows[fits] if fits.any() or name in SAME_CHOICE else rows
        discards = (self._positions["pile"][rows] >= position["pile"]).all(1)
        rows = rows[discards] if discards.any() else rows
        return self._chances[rows].mean(0, float) if len(rows) else None


def _positions(tables: np.ndarray) -> np.ndarray:
    """What the player at each table sees, as far as positions are told apart by it."""
    rows, player = np.arange(len(tables)), tables["player"]
    parts = {name: tables[name][:, None] for name in ("top", "phase", "set_size", "penalty", "stock_size")} | {
        "hand": tables["hands"][rows, player],
        "suit": np.where(tables["phase"] == TURN, tables["suit"], 0)[:, None],  # else it is open, or the top's
        "sizes": tables["sizes"][rows[:, None], np.column_stack([player, 1 - player])],
        "pile": tables["pile"],
    }
    return np.rec.fromarrays([*parts.values()], [(name, np.uint8, part.shape[1:]) for name, part in parts.items()])


def _observation_for(rules: Rules) -> str:
    """A solution reads only the history, so any layout will do that is offered under its rules."""
    return next(layout.name for layout in LAYOUTS.values() if layout.shows(rules))
