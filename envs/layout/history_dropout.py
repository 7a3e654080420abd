"""Turns observations of whole hands into those of positions that come without their history. All work in place."""

import numpy as np

from crazy_eights.envs.cards import JOKER
from crazy_eights.envs.layout import HISTORY, SLICES, unpack


def forget_moves(observations: np.ndarray) -> None:
    """What the opponents' moves have shown of their hands."""
    parts = unpack(observations)
    sizes = parts["hand_sizes"][:, 1:]
    for name in HISTORY:
        known = sizes if name.startswith(("could", "likely")) else np.zeros_like(sizes)
        observations[:, SLICES[name]] = known.repeat(parts[name][0, 0].size, 1) if len(sizes) else 0
    _forget_reshuffle(parts)


def forget_discards(observations: np.ndarray, kept: np.ndarray | int = 0) -> None:
    """All but the top card, and at most the copies of each card that are `kept`."""
    parts = unpack(observations)
    top = np.zeros_like(parts["discards"])
    top[:, :JOKER] = (parts["top_suit"][:, :, None] * parts["top_rank"][:, None, :13]).reshape(-1, JOKER)
    top[:, JOKER] = parts["top_rank"][:, 13]
    parts["discards"][:] = np.maximum(np.minimum(parts["discards"], kept), top)
    _forget_reshuffle(parts)


def _forget_reshuffle(parts: dict[str, np.ndarray]) -> None:
    parts["recycled"][:] = 0
    parts["could_recycled"][:] = parts["hand_sizes"][:, 1:]
