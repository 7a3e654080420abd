"""Gymnasium spaces, the same for every variation. Each call gives a new one, with a random stream of its own."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, Space

from crazy_eights.common.formats import RULES_VERSION
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.layout import HIGH
from crazy_eights.envs.layout.tokens import HISTORY_TOKENS
from crazy_eights.envs.rules import Rules

RULES_ATTRIBUTE = "crazy_eights_rules"


class MaskedActions(Discrete):
    """Samples under a mask just as `Discrete` does, but without checks that cost several steps of the game."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        is_mask = probability is None and isinstance(mask, np.ndarray) and mask.shape == (ACTIONS,)
        if is_mask and len(legal := mask.nonzero()[0]):
            return legal[self.np_random.integers(len(legal))]
        return super().sample(mask, probability)


def action_space() -> Discrete:
    """Gymnasium's own class, so that a model saved with it loads without this package."""
    return Discrete(ACTIONS)


def observation_space() -> Box:
    return Box(np.zeros_like(HIGH), HIGH, dtype=np.uint8)


def masked_observation_space(history: int = 0) -> Dict:
    """PettingZoo's form: the observation with its mask, and any tokens."""
    return Dict({"observation": observation_space(), "action_mask": Box(0, 1, (ACTIONS,), np.int8)} | _tokens(history))


def learner_observation_space(history: int = 0, rules: Sequence[Rules] = ()) -> Box | Dict:
    """Gymnasium's form: the bare observation, unless tokens come with it.

    It carries the rules as plain data, since the spaces are all that SB3 saves of a model's environment.
    """
    space = Dict({"observation": observation_space()} | _tokens(history)) if history else observation_space()
    setattr(space, RULES_ATTRIBUTE, [{"version": RULES_VERSION, **each.to_dict()} for each in rules])
    return space


def rules_of(space: Space) -> list[Rules]:
    """Those of the environment that made it. A space from elsewhere has none."""
    return [Rules.load(each) for each in getattr(space, RULES_ATTRIBUTE, [])]


def _tokens(length: int) -> dict[str, Any]:
    return {"history": Box(0, HISTORY_TOKENS - 1, (length,), np.int16)} if length else {}


def state_space(players: int) -> Box:
    """Every seat's observation, one after another."""
    return Box(0, np.tile(HIGH, players), dtype=np.uint8)
