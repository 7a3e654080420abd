"""The chance of winning a game to a target from the scores after a hand.

The players play a stock of fresh hands once. A game is then finished many times over by adding up the points of those.
"""

from collections.abc import Callable

import numpy as np

from crazy_eights.envs.engine.chance import below, seed_stream
from crazy_eights.envs.engine.deal import LUCK_STREAM, seat_after
from crazy_eights.envs.engine.native.bits import count, has
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.scoring import add_points
from crazy_eights.envs.engine.state import GAME_OVER, HAND_OVER, TABLE, Variation

GROUPS = 128  # each has hands of its own, so the spread between groups shows their noise too
GAMES_TO_100, MOST_HANDS_A_GAME = 24, 100_000  # longer games are finished fewer times


class Equity:
    """Seats count upwards from the one whose chance is wanted. `play` gives the dealers and points of new hands."""

    def __init__(self, rules: Variation, play: Callable[[int], tuple[np.ndarray, np.ndarray]], alike: bool) -> None:
        self._rules, self._play, self.alike = rules, play, alike
        self._points = np.empty((GROUPS, 0, rules["players"], rules["players"]), np.int32)  # by dealer, then by seat

    def stock_up(self, hands: int) -> None:
        """Between players that are all alike, each hand serves for every dealer."""
        players = self._rules["players"]
        while (missing := hands - self._points[..., 0].size // (players if self.alike else 1)) > 0:
            dealers, points = self._play(max(missing, GROUPS * players) * 11 // 10)
            if self.alike:
                turned = (np.arange(players) - np.arange(players)[:, None] + dealers[:, None, None]) % players
                by_dealer = np.take_along_axis(points[:, None], turned, 2)
            else:
                parts = [points[dealers == dealer] for dealer in range(players)]
                by_dealer = np.stack([part[: min(map(len, parts))] for part in parts], 1)
            whole = by_dealer[: len(by_dealer) // GROUPS * GROUPS].reshape(GROUPS, -1, players, players)
            self._points = np.concatenate([self._points, whole], 1)

    def chances(self, scores: np.ndarray, dealers: np.ndarray, groups: np.ndarray, seeds: np.ndarray) -> np.ndarray:
        """`dealers` dealt last. Rows with the same group and seed meet the same hands."""
        rows, chances = np.column_stack([dealers, groups, seeds, scores]).astype(np.int64), np.empty(len(scores))
        _finish_games(np.zeros(1, TABLE), self._rules, self._points, rows, chances)
        return chances


@compiled
def _finish_games(
    tables: np.ndarray, rules: Variation, points: np.ndarray, rows: np.ndarray, chances: np.ndarray
) -> None:
    table, size = tables[0], points.shape[1]
    games = max(GAMES_TO_100 * 100 // max(rules.target, 100), 1)
    for row in range(len(rows)):
        seed_stream(table.card_stream, rows[row, 2], LUCK_STREAM)
        won = 0.0
        for _ in range(games):
            # Hands are taken in a row, so that none counts twice in a game of usual length.
            first, dealer, table.phase = below(table.card_stream, size), rows[row, 0], HAND_OVER
            table.winners = (1 << rules.players) - 1
            for seat in range(rules.players):
                table.scores[seat] = rows[row, 3 + seat]
            for hand in range(first, first + MOST_HANDS_A_GAME):
                dealer = seat_after(rules, dealer, 1)
                for seat in range(rules.players):
                    table.points[seat] = points[rows[row, 1], hand % size, dealer, seat]
                add_points(table, rules)
                if table.phase == GAME_OVER:
                    break
            won += has(table.winners, 0) / count(table.winners)
        chances[row] = won / games
