"""Importing this registers `python_crazy_eights` with OpenSpiel. It needs `pip install '.[open-spiel]'`."""

try:
    import pyspiel
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("this needs OpenSpiel: pip install 'crazy-eights[open-spiel]'", name="pyspiel") from error

from crazy_eights.open_spiel.agent import OpenSpielAgent
from crazy_eights.open_spiel.game import GAME_TYPE, CrazyEightsGame

__all__ = ["CrazyEightsGame", "OpenSpielAgent"]

pyspiel.register_game(GAME_TYPE, CrazyEightsGame)
