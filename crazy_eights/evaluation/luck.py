"""Takes the luck of the cards out of finished games. `luck_loops.py` has the method."""

from dataclasses import dataclass

import numpy as np

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.arena.results import win_shares
from crazy_eights.agents.bots.builtin import bot_record
from crazy_eights.agents.bots.choice import EXTERNAL
from crazy_eights.common.files import PathLike
from crazy_eights.envs.engine.state import TABLE
from crazy_eights.envs.game import Game
from crazy_eights.envs.record import Record, as_record
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.evaluation.luck_loops import PLAYOUT, measure_luck, prepare_games
from crazy_eights.evaluation.referee import Answers

PLAYOUTS_IN_A_MATCH, PLAYOUTS_IN_A_RECORD = 300, 3_000
# Any share of the luck may be taken out without bias. Where the model is only a guess, this one leaves the least noise.
SHARE_TRUSTED = 0.75
GAMES_A_CALL = 16  # compiled code does not hear Ctrl-C


@dataclass(frozen=True)
class Luck:
    """Lists are by seat. Over many games, the mean of `adjusted` is that of `results`, with less noise."""

    results: list[float]  # shares of the win; partners both have their team's
    luck: list[float]

    @property
    def adjusted(self) -> list[float]:
        return [result - luck for result, luck in zip(self.results, self.luck, strict=True)]


def luck_of(record: Record | Game | PathLike) -> Luck:
    """Split a recorded game's result into luck and the rest. The game must be finished, and dealt at random."""
    record = as_record(record)
    choices = [len(game.legal_actions()) > 1 for game in record.positions()]
    if not (game := record.replay()).done:
        raise ValueError("the game is not finished, so there is no result to take the luck out of")
    variations, players = variation_of(game.rules), game.rules.players
    undealt = _undealt(variations, np.array([game.seed]))
    undealt["dealer"], undealt["stock"][0, : len(game.first_stock)] = game.first_dealer, game.first_stock[::-1]
    answers, bots = np.array(game.actions)[choices[:-1]], bot_record(EXTERNAL).repeat(players)
    luck = _measured(undealt, variations, bots, answers, 0, PLAYOUTS_IN_A_RECORD)[0]
    return Luck(win_shares(game.to_table()["winners"], variations, np.arange(players)).tolist(), luck.tolist())


def luck_at(arena: Arena, lineup: np.ndarray, answered: Answers, turn: int) -> np.ndarray:
    """(tables, seats) for an arena's finished games. Each `turn` of a deal gets playouts of its own."""
    rows, actions = np.concatenate([np.empty((2, 0), np.int64), *answered], 1)
    undealt, answers = _undealt(arena.variations, arena.tables["seed"].copy()), actions[rows.argsort(kind="stable")]
    return _measured(undealt, arena.variations, arena.bots[lineup], answers, turn, PLAYOUTS_IN_A_MATCH)


def _undealt(variations: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    prepare_games(tables := np.zeros(len(seeds), TABLE), variations, seeds)
    return tables


def _measured(
    undealt: np.ndarray, variations: np.ndarray, bots: np.ndarray, answers: np.ndarray, turn: int, playouts: int
) -> np.ndarray:
    work = np.zeros(PLAYOUT + 1, TABLE), bots, np.zeros(1, np.uint64), playouts
    luck = np.zeros((len(undealt), len(bots)))
    for games in (slice(first, first + GAMES_A_CALL) for first in range(0, len(undealt), GAMES_A_CALL)):
        answers = answers[measure_luck(undealt[games], variations, answers, turn, work, luck[games]) :]
    return luck if (bots["kind"] > EXTERNAL).all() else SHARE_TRUSTED * luck
