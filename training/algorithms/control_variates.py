"""Takes the luck of drawn cards out of PPO's rewards, which removes about a quarter of the advantages' variance.

Each kind of luck averages zero, and its worth is fitted to earlier rollouts alone, so the gradient keeps its mean.
"""

import numpy as np

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.arena.draw_luck import KINDS_OF_LUCK, share_in_luck
from crazy_eights.agents.arena.results import win_chances
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.native.memory import clear

TERMS = 2 * KINDS_OF_LUCK  # each kind by itself, and times how open the game is
RIDGE = 10.0  # keeps a fit to few draws near zero
MEMORY = 0.98  # the weight that the fit's past keeps at each rollout


class ControlVariates:
    """A linear fit for each variation. It is not saved, since a resumed run has it again within a few rollouts."""

    def __init__(self, arena: Arena, samples: int) -> None:
        self._arena, distinct = arena, {rules: place for place, rules in enumerate(dict.fromkeys(arena.rules))}
        self._fits = np.array([distinct[rules] for rules in arena.rules])[arena.tables["variation"]]  # by table
        self._sides = np.array([rules.sides for rules in arena.rules])[arena.tables["variation"]]
        self._luck, self._rows = np.zeros((samples, KINDS_OF_LUCK), np.float32), np.zeros(samples, np.int64)
        self._moments = np.zeros((len(distinct), TERMS, TERMS + 1))
        self._worths: np.ndarray = np.zeros((len(distinct), TERMS))

    def start_with(self, kept: np.ndarray) -> None:
        for each in (self._luck, self._rows):
            each[: len(kept)] = each[kept]
        self._luck[len(kept) :] = 0

    def before_step(self, first: int, rows: np.ndarray) -> None:
        """The tables at these `rows` have the samples from `first` on."""
        self._rows[first : first + len(rows)] = rows
        self._arena.seatings["counts_luck"] = True  # which a new game turns off

    def after_step(self, latest: np.ndarray) -> None:
        """`latest` has each seat's latest sample by table, or a negative number."""
        _hand_over(self._arena.seatings, self._sides, latest, self._luck)

    def terms(self, samples: np.ndarray, values: np.ndarray) -> np.ndarray:
        luck, chances = self._luck[samples], win_chances(values, self._sides[self._rows[samples]]).clip(0, 1)
        return np.hstack([luck, luck * (4 * chances * (1 - chances))[:, None]])

    def gains(self, samples: np.ndarray, terms: np.ndarray) -> np.ndarray:
        """What luck added to each of these samples' returns."""
        return np.einsum("ij,ij->i", terms, self._worths[self._fits[self._rows[samples]]])

    def fit(self, samples: np.ndarray, terms: np.ndarray, advantages: np.ndarray) -> None:
        """To advantages that still have their luck in them."""
        self._moments *= MEMORY
        _add_moments(self._fits[self._rows[samples]], np.column_stack([terms, advantages]), self._moments)
        gram, products = self._moments[..., :-1] + RIDGE * np.eye(TERMS), self._moments[..., -1:]
        self._worths = np.linalg.solve(gram, products)[..., 0]


@compiled
def _hand_over(seatings: np.ndarray, sides: np.ndarray, latest: np.ndarray, luck: np.ndarray) -> None:
    for row in range(len(latest)):
        by_side = seatings[row].luck
        for seat, sample in enumerate(latest[row]):
            for side in range(sides[row] if sample >= 0 else 0):
                share = share_in_luck(seat, side, sides[row])
                for kind in range(KINDS_OF_LUCK):
                    luck[sample, kind] += share * by_side[side, kind]
        clear(by_side)


@compiled
def _add_moments(fits: np.ndarray, terms: np.ndarray, moments: np.ndarray) -> None:
    for sample in range(len(fits)):
        own, found = moments[fits[sample]], terms[sample]
        for one in range(TERMS if found[0] or found[1] else 0):
            for other in range(TERMS + 1):
                own[one, other] += found[one] * found[other]
