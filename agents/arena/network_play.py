"""A compiled network at an arena's tables. It plays on inside the engine, as bots do, but at many tables at once."""

from typing import Any

import numpy as np

from crazy_eights.agents.arena.seating import advance
from crazy_eights.agents.networks.compiled.choices import Manner, choose_at
from crazy_eights.envs.engine.native.jit import ZERO, compiled


@compiled
def play_on(
    rows: np.ndarray,
    places: np.ndarray,
    desk: tuple[Any, ...],
    weights: np.ndarray,
    manner: Manner,
    arena: tuple[Any, ...],
) -> None:
    """Until none of these tables waits for the player, whose `places` in the arena are marked.

    A table stays on the desk, and so in the processor's cache, for as long as it comes back to this player.
    """
    tables, variations, waiting_for = arena[0], arena[2], arena[6]
    on_desk, actions = desk[:2]
    count = taken = ZERO
    while True:
        while count < len(on_desk) and taken < len(rows):
            on_desk[count], count, taken = rows[taken], count + 1, taken + 1
        if not count:
            return
        choose_at(tables, variations, count, desk, weights, manner)
        advance(ZERO, count, on_desk, actions, arena)
        played, count = count, 0
        for row in on_desk[:played]:
            if places[waiting_for[row]]:
                on_desk[count], count = row, count + 1
