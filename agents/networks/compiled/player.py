"""A compiled network with its weights: what an agent hands over to play inside the engine."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.networks.compiled.choices import choose_at
from crazy_eights.agents.networks.compiled.machine import Machine


class Player(NamedTuple):
    machine: Machine
    packed: np.ndarray
    flags: int  # of its play style

    def choose(self, table: np.ndarray, variations: np.ndarray) -> int:
        """At an array of one table, whose game is not over."""
        rows, actions, *_ = buffers = self.machine.buffers()
        rows[0] = 0
        choose_at(table, variations, 1, buffers, self.packed, self.flags)
        return actions.item(0)


def engine_player(agent: Any) -> Player | None:
    """What its method of this name gives. A subclass, a wrapper or an object with its own methods gets None."""
    is_plain = "engine_player" in vars(type(agent)) and vars(agent).keys().isdisjoint(("act_batch", "assess"))
    return agent.engine_player() if is_plain else None


class Packer:
    """Packs weights again only when they differ from the last, as after training, or a user's edit of a policy."""

    def __init__(self) -> None:
        self._latest: tuple[Machine, list[bytes], np.ndarray] | None = None

    def player(self, machine: Machine, weights: Sequence[Any], flags: int) -> Player:
        latest = self._latest
        if not (latest and latest[0] is machine and _are_the_same(latest[1], weights)):
            self._latest = latest = machine, [array.tobytes() for array in weights], machine.pack(weights)
        return Player(machine, latest[2], flags)

    def __reduce__(self) -> tuple[Any, ...]:
        return Packer, ()


def _are_the_same(known: list[bytes], weights: Sequence[Any]) -> bool:
    try:
        return all(map(bytes.startswith, known, weights))  # unlike ==, it copies nothing
    except ValueError:  # an array that is not contiguous
        return False
