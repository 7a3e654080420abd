"""What every layout of the observation states about itself."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, filterfalse, pairwise
from pkgutil import resolve_name
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.engine.history_tokens import since_last_decision
from crazy_eights.envs.engine.state import Table, Variation


class Part(NamedTuple):
    shape: tuple[int, ...]
    high: int | tuple[float, ...]  # of all its numbers, or of each channel. The least is always zero
    meaning: str


class StylePlaces(NamedTuple):
    """Where a row holds what a play style needs. It asks of each number only whether it is zero."""

    by_choice: int  # the option `voluntary_draw`, which a brisk style sets to zero
    penalty: int  # cards pending
    reshuffle: int  # the option
    surprises: range  # cards that opponents played though their draws had seemed to rule them out
    held: Sequence[int]  # by card, without the joker
    wild: Sequence[int]  # the same
    lateness: range = range(0)  # where a layout that does not show the hand's age can be told it


@dataclass(frozen=True, eq=False, repr=False)
class Layout:
    """An observation is one row of numbers, which holds the named parts one after another."""

    name: str
    version: int  # as policy files state it
    dtype: Any  # compiled code knows a layout by this, so no two have the same
    parts: Mapping[str, Part]
    # Into the parts of a zeroed row, once for each variation. The result is the `template` of its observations.
    write_rules: Callable[[Variation, dict[str, np.ndarray]], None]
    write: Callable[[Table, Variation, int, np.ndarray], None]  # compiled: what a seat may know, into a row
    style_places: StylePlaces
    shows_house_rules: bool = True
    events: int = 0  # so many tokens end each row. `write` leaves them to `add_events`

    @cached_property
    def slices(self) -> dict[str, slice]:
        ends = accumulate((math.prod(part.shape) for part in self.parts.values()), initial=0)
        return {name: slice(*span) for name, span in zip(self.parts, pairwise(ends), strict=True)}

    @cached_property
    def high(self) -> np.ndarray:
        """The upper bound of each number."""
        return np.concatenate([np.full(part.shape, part.high, self.dtype).ravel() for part in self.parts.values()])

    @cached_property
    def size(self) -> int:
        return len(self.high)

    @property
    def template(self) -> str:
        """The field of a variation's record that holds the row from `write_rules`."""
        return f"template_{self.name}"

    def shows(self, rules: Any) -> bool:
        return self.shows_house_rules or not rules.house_rules

    def require_shown(self, *variations: Any, reader: str = "", remedy: str = "") -> None:
        """Refuse rules that would be played blind. `reader` names the policy that reads this layout."""
        for rules in filterfalse(self.shows, variations):
            subject = f"{reader} reads the observation {self.name}, which" if reader else f"the observation {self.name}"
            remedy = remedy or ("train a policy on v1, or use expert" if reader else 'use observation="v1"')
            raise ValueError(f"{subject} cannot show {', '.join(rules.house_rules)} in the rules {rules}; {remedy}")

    def present(self, rows: Any) -> Any:
        """One row or a batch, in numpy or torch, as users see it. It shares their memory."""
        return rows

    def rows_of(self, presented: Any) -> Any:
        """The reverse of `present`. Rows pass unchanged."""
        return presented

    def unpack(self, observation: np.ndarray) -> dict[str, np.ndarray]:
        """The named parts of one observation or of a batch, each in its own shape."""
        if isinstance(observation, Mapping):
            raise ValueError(f"expected an array of the observation {self.name}, not a dictionary")
        batch, slices = observation.shape[:-1], self.slices
        return {name: observation[..., slices[name]].reshape(*batch, *part.shape) for name, part in self.parts.items()}

    def blank(self, *batch: int, into: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Observations and masks for `observe` to fill. The observations are new, or else the first rows of `into`."""
        shape = (*batch, self.size)
        rows = np.empty(shape, self.dtype) if into is None else np.ndarray(shape, self.dtype, into)
        return rows, np.empty((*batch, ACTIONS), np.int8)

    def add_events(self, rows: np.ndarray, tokens: np.ndarray) -> None:
        """From the observers' rows of the engine's tokens."""
        rows[..., -self.events :] = since_last_decision(tokens, self.events)

    def __reduce__(self) -> tuple[object, ...]:
        """By reference, like a class: its functions are compiled."""
        return resolve_name, (f"{self.write.__module__}:LAYOUT",)

    def __repr__(self) -> str:
        return f"<layout {self.name}>"


def named_arrays(observation: Any) -> dict[str, Any]:
    """An observation of any layout, or its space, as a flat dictionary."""
    return dict(observation) if isinstance(observation, Mapping) else {"observation": observation}
