"""How a policy is played: at which level, whether it samples, and when it draws by choice.

A style narrows the mask that the policy is shown, and then picks a move from the policy's scores.

A brisk policy keeps hands short, by playing as if the rules did not allow drawing by choice. With `brisk="auto"` it
holds back only where that is needed: a hand without a reshuffle cannot go round in circles, and one in which an
opponent draws by choice is lost by a player who does not. One that was trained to be brisk has also learnt to bring
a late hand to an end. The observation v1 shows the hand's age, and a policy that reads v0 is told it here.

`web/bot/play_style.mjs` and `BRISK_GRAPH` in `export/onnx_model.py` are twins, which tests hold to this.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from crazy_eights.envs.actions import ACTIONS, DRAW, NAME_SUIT, PASS
from crazy_eights.envs.cards import JOKER
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import gathered
from crazy_eights.envs.engine.state import ALL_CARDS
from crazy_eights.envs.layout import LAYOUTS, v0
from crazy_eights.envs.record import Level

Briskness: TypeAlias = bool | Literal["auto"]

CARELESS = {"easy": 0.95, "medium": 0.5, "hard": 0.0}  # the share of its moves that a level makes without a thought
LURE_OF_A_WILD = 3  # a careless player picks a wild card this many times as often as another
# A hand is late from this many actions on, and one step later after every so many more. Stored policies rely on these.
LATE_FROM, LATER_EVERY, LATEST = 150, 50, 4
# One hand of a game to a target is a small stake, which a late v0 policy gives up too readily. So in play, though not
# for a learner, it is told that such a hand is this many actions younger.
GRACE = 50

# A style as compiled code takes it
ALWAYS_BRISK, BRISK_IF_NEEDED, TOLD_LATENESS, WITH_GRACE, SAMPLES = (1 << bit for bit in range(5))

# A row's width tells its layout, so that one style fits any policy.
_BY_WIDTH = {layout.size: layout for layout in LAYOUTS.values()}
_PLACES = np.array(
    [
        (width, (at := layout.style_places).by_choice, at.penalty, at.reshuffle, at.surprises.start, at.surprises.stop)
        for width, layout in _BY_WIDTH.items()
    ]
)
V0_WIDTH, TARGET = v0.LAYOUT.size, v0.SLICES["target"].start
LATENESS = v0.SLICES["to_act"].start  # which is otherwise zero for a seat that is to act


@dataclass(frozen=True)
class PlayStyle:
    level: Level = "hard"
    sample: bool = False  # it draws from the softmax of its scores; a lower level mixes its moves in its own way
    brisk: Briskness = False
    hurries: bool = False  # if it is brisk and reads v0, it is told how late the hand is

    @property
    def is_deterministic(self) -> bool:
        return self.level == "hard" and not self.sample

    @property
    def holds_back(self) -> Briskness:
        """When it does not draw by choice."""
        return self.brisk if self.level == "hard" else True

    @cached_property
    def flags(self) -> int:
        """For `restrict`. A lower level never draws by choice, so with `auto` its policy must not plan to."""
        brisk = BRISK_IF_NEEDED if self.holds_back == "auto" else ALWAYS_BRISK
        return (brisk | (TOLD_LATENESS | WITH_GRACE) * self.hurries if self.brisk else 0) | SAMPLES * self.sample

    def apply(
        self, observations: ArrayLike, masks: ArrayLike, moves: ArrayLike | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The rows and masks that the policy is shown. `moves`, each hand's actions so far, give the lateness."""
        layout = _BY_WIDTH.get(np.shape(observations)[-1], v0.LAYOUT)
        read = np.array if self.brisk else np.asarray  # a copy, where it will be changed
        observations, masks = read(observations, layout.dtype, order="C"), read(masks, bool, order="C")
        if observations.shape != (len(masks), layout.size) or masks.shape[1:] != (ACTIONS,):
            expected = f"observations of shape {len(masks), layout.size} and masks of shape {len(masks), ACTIONS}"
            raise ValueError(f"expected {expected}, not {observations.shape} and {masks.shape}")
        if self.brisk:
            counts = np.full(len(masks), 0 if moves is None else moves, np.int64)
            flags = np.full(len(masks), self.flags & ~TOLD_LATENESS if moves is None else self.flags)
            restrict_rows(observations, masks.view(np.int8), counts, flags)
        return observations, masks if self.level == "hard" else _sensible(observations, masks)

    def probabilities(self, scores: np.ndarray, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        """At the top level, the softmax that it draws from if it samples.

        Below it, a careless move is any sensible one, and the others are the policy's best.
        """
        if self.level == "hard":
            weights = np.exp(scores.astype(float) - scores.max(1, keepdims=True))
            return weights / weights.sum(1, keepdims=True)
        observations, masks = self.apply(observations, masks)
        lures = masks * np.where(_wild_cards(observations), LURE_OF_A_WILD, 1)
        chances = CARELESS[self.level] * lures / lures.sum(1, keepdims=True)
        chances[np.arange(len(chances)), np.where(masks, scores, -np.inf).argmax(1)] += 1 - CARELESS[self.level]
        return chances

    def choose(
        self, scores: np.ndarray, observations: np.ndarray, masks: np.ndarray, generator: np.random.Generator
    ) -> np.ndarray:
        if self.level != "hard":
            return draw_from(self.probabilities(scores, observations, masks), generator)
        return (scores + generator.gumbel(size=scores.shape) if self.sample else scores).argmax(1)


def draw_from(chances: np.ndarray, generator: np.random.Generator) -> np.ndarray:
    """A column of each row."""
    totals = chances.cumsum(1)
    return (totals > generator.random((len(totals), 1)) * totals[:, -1:]).argmax(1)


def _wild_cards(observations: np.ndarray) -> np.ndarray:
    """By action."""
    wild = np.zeros((len(observations), ACTIONS), bool)
    wild[:, :JOKER], wild[:, JOKER] = observations[:, _BY_WIDTH[observations.shape[1]].style_places.wild], True
    return wild


def _sensible(observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """The legal moves that play a card, name a suit of the hand, call or catch; all of them if there is no such one.

    So a set goes on for as long as it can.
    """
    held = observations[:, _BY_WIDTH[observations.shape[1]].style_places.held]
    plain, sensible = held * ~_wild_cards(observations)[:, :JOKER], masks.copy()
    sensible[:, NAME_SUIT:DRAW] &= plain.reshape(-1, 4, 13).any(2)
    sensible[:, [DRAW, PASS]] = False
    return np.where(sensible.any(1, keepdims=True), sensible, masks)


def lateness(moves: Any) -> Any:
    """Of one hand or of many, by the number of actions so far."""
    return np.minimum(np.maximum((np.int64(moves) - LATE_FROM) // LATER_EVERY + 1, 0), LATEST)


_lateness = inlined(lateness)


@inlined
def without_draw_by_choice(legal: int, penalty: int) -> int:
    """Of a set of actions. To take a penalty is no draw by choice."""
    return legal & ~(1 << DRAW) if legal & ALL_CARDS and not penalty else legal


@inlined
def restrict(observation: np.ndarray, mask: np.ndarray, moves: int, flags: int) -> None:
    """Make one decision brisk, in place."""
    layout = 0
    while _PLACES[layout, 0] != len(observation):
        layout += 1
    _, by_choice, penalty, reshuffle, first_surprise, end_of_surprises = _PLACES[layout]
    is_surprised = False  # only by an opponent who drew by choice
    for place in range(first_surprise, end_of_surprises):
        is_surprised |= observation[place] != 0
    if flags & ALWAYS_BRISK or (flags & BRISK_IF_NEEDED and observation[reshuffle] and not is_surprised):
        observation[by_choice] = 0
        mask[DRAW] = without_draw_by_choice(gathered(mask), observation[penalty] != 0) >> DRAW & 1
    if flags & TOLD_LATENESS and len(observation) == V0_WIDTH:
        observation[LATENESS] = _lateness(moves - GRACE if flags & WITH_GRACE and observation[TARGET] else moves)


@compiled
def restrict_rows(observations: np.ndarray, masks: np.ndarray, moves: np.ndarray, flags: np.ndarray) -> None:
    for row in range(len(masks)):
        restrict(observations[row], masks[row], moves[row], flags[row])
