"""A seat's equity: its chance of winning the game, or its team's, from the scores after a hand.

A game that is over gives its result, and one that is still open is judged by the lead. Where that estimate must be
unbiased, the game is first played on with the points of simulated hands from a `HandPool`.
"""

import math
from collections.abc import Callable

import numpy as np

from crazy_eights.agents.search.tally import GROUPS
from crazy_eights.envs.engine.deal import LUCK_STREAM
from crazy_eights.envs.engine.native.clock import working_time
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.rng import below, seed_stream
from crazy_eights.envs.engine.scoring import add_points, win_share
from crazy_eights.envs.engine.state import TABLE, Table, Variation
from crazy_eights.envs.engine.turns import seat_after

SCORE_SPREAD = 6.0  # times the root of the points to go: the lead that multiplies the odds by e
FEWEST_GROUPS, TRIAL_HANDS, MOST_HANDS_A_GROUP, MOST_HANDS_A_GAME = 8, 32, 8_000, 100_000
HANDS_ADDED_UP = 150  # for each chance, over as many games as that makes
LONG_GAME = 2_000  # hands, which take longer to add up than one takes to play


@inlined
def chance_of_winning(table: Table, rules: Variation, seat: int) -> float:
    """After a hand. If the game goes on, a lead counts for more the nearer the target is."""
    if table.winners:
        return win_share(table.winners, rules, seat)
    highest = 0
    for other in range(rules.players):
        highest = max(highest, table.scores[other])
    spread = SCORE_SPREAD * math.sqrt(rules.target - highest + 10) * (-1 if rules.penalty_scoring else 1)
    odds = 0.0
    for other in range(2 if rules.teams else rules.players):  # partners have the same score
        odds += math.exp((table.scores[other] - table.scores[seat]) / spread)
    return 1 / odds


class HandPool:
    """The points of hands between the same players, in groups, so that the spread between groups shows their noise.

    `play` gives the dealers and the points of about `batch` new hands at a time, by seats upwards from the one whose
    chance is wanted. Between players that are all `alike`, each hand serves for every dealer.
    """

    def __init__(self, rules: Variation, play: Callable[[int], np.ndarray], alike: bool, batch: int) -> None:
        self._rules, self._play, self._alike, players = rules, play, alike, int(rules["players"])
        usual_length = rules["target"] / max(play(TRIAL_HANDS)["points"][:, :players].mean(), 0.1)
        # A game that used a hand twice would be less random than a real one, so a group must outlast it.
        hands_a_group = min(round(2 * usual_length) + 4 * players, MOST_HANDS_A_GROUP)
        self.groups = int(np.clip(batch // hands_a_group, FEWEST_GROUPS, GROUPS))
        self._games = max(round(HANDS_ADDED_UP / max(usual_length, 4)), 1)
        self._hands_a_row = 1 if alike else players
        self._points = np.empty((self.groups, 0, players, players), np.int32)  # by group, row, dealer and seat
        self._batch, self._fewest = batch, max(batch, self.groups * hands_a_group)
        self.is_long = usual_length > LONG_GAME
        self.fill(deadline=-math.inf)

    def fill(self, hands: int = 0, deadline: float = math.inf) -> None:
        """To so many hands, and enough to outlast a game, unless the time is up and each group has some."""
        while (missing := max(hands, self._fewest) - self.groups * self._points.shape[1] * self._hands_a_row) > 0:
            if self._points.size and working_time() > deadline:
                break
            self._add(self._play(max(min(missing, self._batch), 2 * self.groups * self._hands_a_row) * 11 // 10))

    def _add(self, hands: np.ndarray) -> None:
        players = self._rules["players"]
        dealers, points = hands["dealer"], hands["points"][:, :players]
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
        _play_on(np.zeros(1, TABLE)[0], self._rules, self._points, self._hands_a_row, self._games, rows, chances)
        return chances


@compiled
def _play_on(
    table: Table,
    rules: Variation,
    points: np.ndarray,
    hands_a_row: int,
    games: int,
    rows: np.ndarray,
    chances: np.ndarray,
) -> None:
    size = points.shape[1]
    for row in range(len(rows)):
        seed_stream(table.card_stream, rows[row, 2], LUCK_STREAM)
        won = 0.0
        for _ in range(games):
            first, dealer, table.winners = below(table.card_stream, size), rows[row, 0], 0
            for seat in range(rules.players):
                table.scores[seat] = rows[row, 3 + seat]
            for hand in range(MOST_HANDS_A_GAME):
                dealer, step = seat_after(rules, dealer, 1), hand // hands_a_row
                place = (first + step) % size if step < size else below(table.card_stream, size)
                for seat in range(rules.players):
                    table.points[seat] = points[rows[row, 1], place, dealer, seat]
                add_points(table, rules)
                if table.winners:
                    break
            won += chance_of_winning(table, rules, 0)
        chances[row] = won / games
