"""The chance of winning a game to a target from the scores after a hand.

The players play a stock of fresh hands once. A game is then finished many times over by adding up the points of those.
The stock is split into groups, so that the spread between groups shows its noise too.
"""

import math
from collections.abc import Callable

import numpy as np

from crazy_eights.envs.engine.deal import LUCK_STREAM, seat_after
from crazy_eights.envs.engine.native.bits import count, has
from crazy_eights.envs.engine.native.jit import compiled, working_time
from crazy_eights.envs.engine.rng import below, seed_stream
from crazy_eights.envs.engine.scoring import add_points
from crazy_eights.envs.engine.state import GAME_OVER, HAND_OVER, TABLE, Variation

FEWEST_GROUPS, MOST_GROUPS = 8, 128
TRIAL_HANDS, MOST_HANDS_A_GROUP, MOST_HANDS_A_GAME = 32, 8_000, 100_000
HANDS_ADDED_UP = 150  # for each chance, over as many games as that makes
LONG_GAME = 2_000  # hands, which take longer to add up than one takes to play


class Equity:
    """Seats count upwards from the one whose chance is wanted. `play` gives the dealers and points of new hands.

    Between players that are all `alike`, each hand serves for every dealer. About so many `hands` are played at a time.
    """

    def __init__(
        self, rules: Variation, play: Callable[[int], tuple[np.ndarray, np.ndarray]], alike: bool, hands: int
    ) -> None:
        self._rules, self._play, self._alike, players = rules, play, alike, rules["players"]
        usual_length = rules["target"] / max(play(TRIAL_HANDS)[1].mean(), 0.1)
        # A game that used a hand twice would be less random than a real one, so a group must outlast it.
        hands_a_group = min(round(2 * usual_length) + 4 * players, MOST_HANDS_A_GROUP)
        self.groups = int(np.clip(hands // hands_a_group, FEWEST_GROUPS, MOST_GROUPS))
        self._games = max(round(HANDS_ADDED_UP / max(usual_length, 4)), 1)
        self._hands_a_row = 1 if alike else int(players)
        self._points = np.empty((self.groups, 0, players, players), np.int32)  # by dealer, and then by seat
        self._batch, self._fewest = hands, max(hands, self.groups * hands_a_group)
        self.is_long = usual_length > LONG_GAME
        self.stock_up(deadline=-math.inf)

    def stock_up(self, hands: int = 0, deadline: float = math.inf) -> None:
        """To so many hands, and enough to outlast a game, unless the time is up and each group has some."""
        while (missing := max(hands, self._fewest) - self.groups * self._points.shape[1] * self._hands_a_row) > 0:
            if self._points.size and working_time() > deadline:
                break
            self._add(*self._play(max(min(missing, self._batch), 2 * self.groups * self._hands_a_row) * 11 // 10))

    def _add(self, dealers: np.ndarray, points: np.ndarray) -> None:
        players = self._rules["players"]
        if self._alike:
            turned = (np.arange(players) - np.arange(players)[:, None] + dealers[:, None, None]) % players
            by_dealer = np.take_along_axis(points[:, None], turned, 2)
        else:
            parts = [points[dealers == dealer] for dealer in range(players)]
            by_dealer = np.stack([part[: min(map(len, parts))] for part in parts], 1)
        rows = len(by_dealer) // self.groups
        whole = by_dealer[: rows * self.groups].reshape(self.groups, rows, players, players)
        self._points = np.concatenate([self._points, whole], 1)

    def chances(self, scores: np.ndarray, dealers: np.ndarray, groups: np.ndarray, seeds: np.ndarray) -> np.ndarray:
        """`dealers` dealt last. Rows with the same group and seed meet the same hands."""
        rows, chances = np.column_stack([dealers, groups, seeds, scores]).astype(np.int64), np.empty(len(scores))
        _finish_games(np.zeros(1, TABLE), self._rules, self._points, self._hands_a_row, self._games, rows, chances)
        return chances


@compiled
def _finish_games(
    tables: np.ndarray,
    rules: Variation,
    points: np.ndarray,
    hands_a_row: int,
    games: int,
    rows: np.ndarray,
    chances: np.ndarray,
) -> None:
    table, size = tables[0], points.shape[1]
    for row in range(len(rows)):
        seed_stream(table.card_stream, rows[row, 2], LUCK_STREAM)
        won = 0.0
        for _ in range(games):
            first, dealer, table.phase = below(table.card_stream, size), rows[row, 0], HAND_OVER
            table.winners = (1 << rules.players) - 1
            for seat in range(rules.players):
                table.scores[seat] = rows[row, 3 + seat]
            for hand in range(MOST_HANDS_A_GAME):
                dealer, step = seat_after(rules, dealer, 1), hand // hands_a_row
                place = (first + step) % size if step < size else below(table.card_stream, size)
                for seat in range(rules.players):
                    table.points[seat] = points[rows[row, 1], place, dealer, seat]
                add_points(table, rules)
                if table.phase == GAME_OVER:
                    break
            won += has(table.winners, 0) / count(table.winners)
        chances[row] = won / games
