"""History dropout: tables as they would be if they had come as positions, without some of their past.

It changes copies of the tables before they are observed, so whatever a layout derives from the past follows.
"""

import numpy as np

from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.state import COULD_RECYCLED, WANTED
from crazy_eights.envs.layout import Layout, observe


def without_moves(tables: np.ndarray) -> np.ndarray:
    """Without what the moves have shown of the hands, and how many they were."""
    tables = tables.copy()
    tables["history"][..., :WANTED] = tables["sizes"][..., None]
    tables["history"][..., WANTED:] = tables["recycled"] = tables["moves"] = 0
    return tables


def without_discards(tables: np.ndarray, kept: np.ndarray | int = 0) -> np.ndarray:
    """All but the top card, and at most the copies of each card that are `kept`. The reshuffle goes with them."""
    tables = tables.copy()
    pile, on_top = tables["pile"], (np.arange(len(tables)), tables["top"])
    np.minimum(pile, kept, out=pile)
    pile[on_top] = pile[on_top].clip(min=1)
    tables["face_down"] += (tables["pile_size"] - pile.sum(1, np.int64)).astype(np.uint8)
    tables["pile_size"], tables["recycled"] = pile.sum(1), 0
    tables["history"][..., COULD_RECYCLED] = tables["sizes"]
    return tables


def observe_copies(tables: np.ndarray, variations: np.ndarray, seats: np.ndarray, layout: Layout) -> np.ndarray:
    observations, masks = layout.blank(len(tables))
    _observe_each(tables, variations, seats, observations, masks)
    return observations


@compiled
def _observe_each(
    tables: np.ndarray, variations: np.ndarray, seats: np.ndarray, observations: np.ndarray, masks: np.ndarray
) -> None:
    for row, table in enumerate(tables):
        observe(table, variations[table.variation], seats[row], observations[row], masks[row])
