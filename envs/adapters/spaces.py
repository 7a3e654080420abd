"""Gymnasium spaces, the same for every variation. Each call gives a new one, with a random stream of its own."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, Space

from crazy_eights.common.formats import RULES_VERSION
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.engine.tokens import HISTORY_TOKENS
from crazy_eights.envs.layout import Layout
from crazy_eights.envs.layout.base import named_arrays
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
    tokens = {"history": _tokens(history)} if history else {}
    return Dict({"observation": _space(_boxes(layout)), "action_mask": Box(0, 1, (ACTIONS,), np.int8), **tokens})


def learner_observation_space(layout: Layout, history: int, rules: Sequence[Rules]) -> Box | Dict:
    """Gymnasium's form: the bare observation, unless tokens come with it.

    It carries the rules as plain data, since the spaces are all that SB3 saves of a model's environment.
    """
    space = _space(with_history(_boxes(layout), _tokens(history)) if history else _boxes(layout))
    setattr(space, RULES_ATTRIBUTE, [{"version": RULES_VERSION, **each.to_dict()} for each in rules])
    return space


def rules_of(space: Space) -> list[Rules]:
    """Those of the environment that made it. A space from elsewhere has none."""
    return [Rules.load(each) for each in getattr(space, RULES_ATTRIBUTE, [])]


def with_history(observation: Any, tokens: Any) -> dict[str, Any]:
    """Side by side, since SB3 takes no nested dictionary."""
    return named_arrays(observation) | {"history": tokens}


def _boxes(layout: Layout) -> Box | dict[str, Box]:
    boxes = {name: Box(0, high, dtype=high.dtype) for name, high in named_arrays(layout.present(layout.high)).items()}
    return boxes.get("observation", boxes)


def _space(boxes: Box | dict[str, Any]) -> Box | Dict:
    return Dict(boxes) if isinstance(boxes, dict) else boxes


def _tokens(history: int) -> Box:
    return Box(0, HISTORY_TOKENS - 1, (history,), np.int16)
