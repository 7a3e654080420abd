"""The layouts of the observation, and the one way from a table to an observation in any of them.

A released layout never changes. A new one is a file beside `v0.py` with its own `LAYOUT`, and an entry in `LAYOUTS`.
"""

from typing import Any

import numpy as np
from numba import from_dtype, typeof

from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.engine.native.addresses import entry_point
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import Generated, operation, prefetcher, spread
from crazy_eights.envs.engine.state import Table, Variation
from crazy_eights.envs.layout import memory, v0, v1
from crazy_eights.envs.layout.base import Layout

LAYOUTS = {layout.version: layout for layout in [v0.LAYOUT, v1.LAYOUT, memory.LAYOUT]}
DEFAULT_LAYOUT = LAYOUTS[0]
OBSERVATION_SIZE = DEFAULT_LAYOUT.size

PREFETCHED = min(layout.high.nbytes for layout in LAYOUTS.values())  # bytes
prefetch_observation = prefetcher(range(PREFETCHED))
_entry_points: dict[Layout, Any] = {}


def layout_of(name: object) -> Layout:
    """From `memory`, `v1`, `1` or `CrazyEights-v1`."""
    if isinstance(name, Layout):
        return name
    for layout in LAYOUTS.values():
        if str(name).strip().lower().removeprefix("crazyeights-") in (layout.name, str(layout.version)):
            return layout
    raise ValueError(f"unknown observation {name!r}: choose from {', '.join(each.name for each in LAYOUTS.values())}")


@operation
def _write(typing: Any, table: Any, rules: Any, seat: Any, observation: Any) -> Generated:
    """Chooses the layout's writer while compiling, so every loop serves every layout at no cost to any."""
    (writer,) = (typeof(each.write) for each in LAYOUTS.values() if from_dtype(each.dtype) == observation.dtype)
    signature = typing.resolve_function_type(writer, (table, rules, seat, observation), {})
    return signature, lambda context, builder, _, args: context.get_function(writer, signature)(builder, args)


@inlined
def observe(table: Table, rules: Variation, seat: int, observation: np.ndarray, mask: np.ndarray) -> None:
    """Fill rows from a layout's `blank` with what the seat may know, and with its legal actions."""
    # A seat that is not to act gets an empty mask: the actor's would show its hand.
    spread(table.legal if seat == table.player else 0, mask)
    _write(table, rules, seat, observation)


@compiled
def _observe_first(tables: np.ndarray, variations: np.ndarray, seat: int, row: np.ndarray, mask: np.ndarray) -> None:
    observe(tables[0], variations[0], seat, row, mask)


def observe_table(
    tables: np.ndarray, variations: np.ndarray, seat: int, layout: Layout = DEFAULT_LAYOUT
) -> tuple[np.ndarray, np.ndarray]:
    """A new observation and mask. It takes arrays of one record, which Numba accepts far quicker than a bare one."""
    observation, mask = np.empty(layout.size, layout.dtype), np.empty(ACTIONS, np.int8)
    if not (write := _entry_points.get(layout)):
        write = _entry_points[layout] = entry_point(_observe_first, tables, variations, 0, observation, mask)
    write(tables, variations, seat, observation, mask)
    return observation, mask
