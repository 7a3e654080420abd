"""A game as one seat sees it, or as a spectator does, with every hand open."""

import warnings
from typing import Any

import numpy as np

from crazy_eights.common.parsing import match_name
from crazy_eights.common.terminal import printable
from crazy_eights.envs.game import Game
from crazy_eights.envs.render.text import as_text

RENDER_MODES = ["ansi", "human", "rgb_array"]
RENDER_METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 2}


def checked_render_mode(mode: str | None) -> str | None:
    return None if mode is None else match_name(mode, RENDER_MODES, "render mode")


def render(game: Game, mode: str | None, seat: int | None = None) -> str | np.ndarray | None:
    """`ansi` returns text, `human` prints it, and `rgb_array` returns a picture. With `seat`, only its hand is open."""
    if mode == "ansi":
        return as_text(game, seat)
    if mode == "rgb_array":
        from crazy_eights.envs.render.picture import as_picture  # Pillow is slow to import

        return np.array(as_picture(game, seat))
    if mode == "human":
        print(printable(as_text(game, seat)), end="\n\n")
    else:
        warnings.warn("render() does nothing unless the environment is made with a render_mode", stacklevel=3)
    return None
