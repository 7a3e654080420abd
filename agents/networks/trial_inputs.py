"""Real positions on which to check a network."""

from collections.abc import Sequence

import numpy as np

from crazy_eights.envs.layout import DEFAULT_LAYOUT, Layout
from crazy_eights.envs.rules import RulesLike

MOVES = 12  # deep enough into a hand for every kind of decision


def trial_inputs(
    count: int,
    history: int = 0,
    rules: Sequence[RulesLike] = ("switch",),
    layout: Layout = DEFAULT_LAYOUT,
    state_size: int = 0,
) -> tuple[np.ndarray, ...]:
    """Rows of the layout, boolean masks, any history and any states, from random play. They are the same every time."""
    from crazy_eights.envs.adapters.vector import VectorEnv  # Gymnasium is slow to import

    batch = VectorEnv(list(rules)[:count], count, seed=0, history=history, observation=layout.name)
    for _ in range(MOVES):
        batch.step(batch.sample_actions())
    seen = batch.last()[0]
    return (
        layout.rows_of(seen["observation"]),
        seen["action_mask"].astype(bool),
        *([seen["history"]] if history else []),
        *([np.random.default_rng(0).random((count, state_size), np.float32)] if state_size else []),
    )
