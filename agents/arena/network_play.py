"""A compiled network at an arena's tables. It plays on inside the engine, as bots do, but at many tables at once."""

from typing import Any

import numpy as np

from crazy_eights.agents.arena.seating import advance
from crazy_eights.agents.networks.compiled.choices import choose_at
from crazy_eights.agents.networks.compiled.player import Player
from crazy_eights.envs.engine.native.addresses import address_of, call
from crazy_eights.envs.engine.native.jit import compiled


def play_network(start: int, stop: int, rows: np.ndarray, places: np.ndarray, player: Player, arena: Any) -> None:
    """Until none of these tables waits for the player, whose `places` in the arena are marked."""
    buffers = player.machine.buffers()
    advance_at = address_of(advance, 0, 0, *buffers[:2], arena)  # a second copy would take seconds to compile
    _play(rows[start:stop], places, buffers, player.packed, player.flags, advance_at, arena)


@compiled
def _play(
    rows: np.ndarray,
    places: np.ndarray,
    buffers: tuple[Any, ...],
    weights: np.ndarray,
    flags: int,
    advance_at: int,
    arena: tuple[Any, ...],
) -> None:
    """A table stays in the buffers, and so in the processor's cache, for as long as it comes back to this player."""
    tables, variations, waiting_for = arena[0], arena[2], arena[6]
    current, actions = buffers[:2]
    count = taken = 0
    while True:
        while count < len(current) and taken < len(rows):
            current[count], count, taken = rows[taken], count + 1, taken + 1
        if not count:
            return
        choose_at(tables, variations, count, buffers, weights, flags)
        call(advance_at, (0, count, current, actions, arena))
        played, count = count, 0
        for row in current[:played]:
            if places[waiting_for[row]]:
                current[count], count = row, count + 1
