"""Seats OpenSpiel's information-set tree search against `greedy`: `python examples/open_spiel_bot.py`."""

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import crazy_eights as ce
from crazy_eights.open_spiel import OpenSpielAgent


def main(simulations: int = 50, games: int = 200) -> None:
    game, generator = pyspiel.load_game("python_crazy_eights", {"rules": "tiny"}), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, generator), 2.0, simulations, random_state=generator)
    print(ce.evaluate(OpenSpielAgent(bot), "greedy", "tiny", games, luck_adjusted=True))


if __name__ == "__main__":
    main()
