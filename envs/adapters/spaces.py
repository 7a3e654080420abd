"""Gymnasium spaces, the same for every variation. Each call gives a new one, with a random stream of its own."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, Space

from crazy_eights.common.formats import RULES_VERSION
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.engine.tokens import HISTORY_TOKENS
from crazy_eights.envs.layout import Layout
from crazy_eights.envs.rules import Rules

RULES_ATTRIBUTE = "crazy_eights_rules"


class MaskedActions(Discrete):
    """Samples under a mask just as `Discrete` does, but without checks that cost several steps of the game.

    A learner's environments use `Discrete` itself, so that a model saved with it loads without this package.
    """

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        is_mask = probability is None and isinstance(mask, np.ndarray) and mask.shape == (ACTIONS,)
        if is_mask and len(legal := mask.nonzero()[0]):
            return legal[self.np_random.integers(len(legal))]
        return super().sample(mask, probability)


def masked_observation_space(layout: Layout, history: int) -> Dict:
    """PettingZoo's form: the observation with its mask, and any tokens."""
    return Dict(_parts(layout, history) | {"action_mask": Box(0, 1, (ACTIONS,), np.int8)})


def learner_observation_space(layout: Layout, history: int, rules: Sequence[Rules]) -> Box | Dict:
    """Gymnasium's form: the bare observation, unless tokens come with it.

    It carries the rules as plain data, since the spaces are all that SB3 saves of a model's environment.
    """
    parts = _parts(layout, history)
    space = Dict(parts) if history else parts["observation"]
    setattr(space, RULES_ATTRIBUTE, [{"version": RULES_VERSION, **each.to_dict()} for each in rules])
    return space


def rules_of(space: Space) -> list[Rules]:
    """Those of the environment that made it. A space from elsewhere has none."""
    return [Rules.load(each) for each in getattr(space, RULES_ATTRIBUTE, [])]


def _parts(layout: Layout, history: int) -> dict[str, Any]:
    tokens = {"history": Box(0, HISTORY_TOKENS - 1, (history,), np.int16)} if history else {}
    return {"observation": Box(0, layout.high, dtype=layout.dtype), **tokens}
