"""Bradley-Terry ratings, with intervals that respect the pairing of deals."""

from itertools import permutations
from math import log, sqrt

import numpy as np

from crazy_eights.evaluation.statistics import Estimate, Z
from crazy_eights.evaluation.trial import Trial

ELO = 400 / log(10)
PRIOR_WINS = 0.5  # for each side of each pair, so that an agent that never wins still has a finite rating


class Ratings:
    """A seat's win counts as a win over every other agent's seat, which estimates Luce's strengths at any table size.

    The fit's own standard errors would assume independent games. These follow each deal's counts, over all
    tables at once, through the fit's score equations (a sandwich estimate).
    """

    def __init__(self, trial: Trial) -> None:
        from choix import ilsr_pairwise_dense  # slow to import

        self._moments = moments = trial.moments
        size = len(trial.plan.entrants)
        beats = np.zeros((size, size, len(moments.totals)))  # the weights that count the row's wins over the column
        for number, table in enumerate(trial.plan.tables):
            for (position, winner), (_, loser) in permutations(enumerate(table), 2):
                if winner != loser:
                    beats[winner, loser] += trial.wins(number, [position])
        wins = beats @ moments.totals + PRIOR_WINS * (1 - np.eye(size))
        self._strengths = ilsr_pairwise_dense(wins, max_iter=10_000)

        chances = 1 / (1 + np.exp(self._strengths - self._strengths[:, None]))  # that the row beats the column
        surprises = beats * chances.T[..., None]
        scores = surprises.sum(axis=1) - surprises.sum(axis=0)
        curvature = (wins + wins.T) * chances * chances.T
        information = (np.diag(curvature.sum(axis=1)) - curvature) / moments.count
        # Ratings are free to shift together. The constant pins their mean, which the scores never move.
        self._influence = np.linalg.solve(information + 1, scores)
        self._upsets = self._influence @ _upsets(trial).T

    def of(self, place: int) -> Estimate:
        return self._estimate(np.eye(len(self._strengths))[place])

    def gap(self, place: int, other: int) -> Estimate:
        each = np.eye(len(self._strengths))
        return self._estimate(each[place] - each[other])

    def _estimate(self, contrast: np.ndarray) -> Estimate:
        weights = ELO * contrast
        unseen = float(np.sum((weights @ self._upsets) ** 2))
        return self._moments.estimate(float(weights @ self._strengths), weights @ self._influence, unseen=unseen)


def _upsets(trial: Trial) -> np.ndarray:
    """Pseudo-samples, as departures from the mean deal: one position of one table wins every rotation.

    Without them a clean sweep, which never varies, would be rated with no doubt at all.
    """
    players, mean = trial.plan.rules.players, trial.moments.totals / trial.moments.count
    departures = [
        players * trial.wins(table, [position]) - mean * trial.wins(table, range(players))
        for table in range(len(trial.plan.tables))
        for position in range(players)
    ]
    return np.array(departures) * Z / sqrt(players)  # Z² of them a table, as for a win rate
