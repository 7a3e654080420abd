"""The engine's entry points for one table.

They take arrays of one record, because Numba takes ten times longer to accept a bare record from Python.
"""

import numpy as np

from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.observe import observe
from crazy_eights.envs.engine.play import move_and_log


@compiled
def move_one(tables: np.ndarray, variations: np.ndarray, action: int, log: np.ndarray) -> int:
    """Returns the table's phase."""
    move_and_log(tables[0], variations[0], action, log)
    return tables[0].phase


@compiled
def observe_one(
    tables: np.ndarray, variations: np.ndarray, seat: int, observation: np.ndarray, mask: np.ndarray
) -> None:
    observe(tables[0], variations[0], seat, observation, mask)
