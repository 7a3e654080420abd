"""A compiled network with its weights: what an agent hands over to play inside the engine."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from crazy_eights.agents.networks.compiled.choices import choose_at
from crazy_eights.agents.networks.compiled.machine import Machine

Kind = TypeVar("Kind", bound=type)

_PLAYING_METHODS = ("act_batch", "assess")
_as_written: dict[type, list[Any]] = {}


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


def plays_in_the_engine(kind: Kind) -> Kind:
    """Marks a class that has an `engine_player` method."""
    _as_written[kind] = _methods_of(kind)
    return kind


def _methods_of(kind: type) -> list[Any]:
    return [getattr(kind, name, None) for name in _PLAYING_METHODS]


def engine_player(agent: Any) -> Player | None:
    """What its method of this name gives, unless a subclass, a wrapper or a patch may have changed how it plays."""
    is_as_written = _as_written.get(type(agent)) == _methods_of(type(agent))
    return agent.engine_player() if is_as_written and vars(agent).keys().isdisjoint(_PLAYING_METHODS) else None


class Packer:
    """Packs weights again only when they differ from the last, as after training, or a user's edit of a policy."""

    def __init__(self) -> None:
        self._latest: tuple[Machine, list[bytes], np.ndarray] | None = None

    def player(self, machine: Machine, weights: Sequence[Any], flags: int) -> Player:
        latest = self._latest
        if not (latest and latest[0] is machine and _are_the_same(latest[1], weights)):
            self._latest = latest = machine, [array.tobytes() for array in weights], machine.pack(machine.flat(weights))
        return Player(machine, latest[2], flags)

    def __reduce__(self) -> tuple[Any, ...]:
        return Packer, ()


def _are_the_same(known: list[bytes], weights: Sequence[Any]) -> bool:
    try:
        return all(map(bytes.startswith, known, weights))  # unlike ==, it copies nothing
    except ValueError:  # an array that is not contiguous
        return False
