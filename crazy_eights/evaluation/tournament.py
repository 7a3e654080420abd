"""Round robins, in which every table plays the same deals, and their Bradley-Terry ratings."""

from collections.abc import Callable, Iterable, Mapping
from itertools import combinations, permutations
from math import comb, factorial, log, sqrt

import numpy as np

from crazy_eights.agents.default_rules import choose_rules, load_agents
from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.spec import read_agents
from crazy_eights.common.limits import MAX_TOURNAMENT_TABLES
from crazy_eights.common.seeds import checked_seed
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.evaluation.copies import enter
from crazy_eights.evaluation.deals import GAMES, Plan, Table
from crazy_eights.evaluation.match import match_at
from crazy_eights.evaluation.results import Tournament
from crazy_eights.evaluation.statistics import SHARE, Estimate, Z
from crazy_eights.evaluation.trial import Progress, Trial

ELO = 400 / log(10)
PRIOR_WINS = 0.5  # for each side of each pair, so that an agent that never wins still has a finite rating


def tournament(
    agents: Iterable[AgentLike] | Mapping[str, AgentLike],
    rules: RulesLike | None = None,
    games: int | None = None,
    seed: int | None = 0,
    *,
    mixed: bool = False,
    precision: float | str | None = None,
    sample: bool = False,
    threads: int | None = None,
    workers: int = 1,
    ray: str | None = None,
    progress: Progress | None = None,
) -> Tournament:
    """Play a round robin. Each agent meets a table full of each other one. A mapping gives them names of your own.

    With teams, it is a team against a team. With `mixed`, every seat holds a different agent, in every possible order
    of play. `games` is for each table, and `precision` is for the widest head-to-head interval. The other arguments
    are those of `evaluate`.
    """
    named = read_agents(agents) if isinstance(agents, str) else agents
    sources = list(named.values() if isinstance(named, Mapping) else named)
    loaded = load_agents(sources, sample)
    rules = choose_rules(rules, loaded, "classic")
    tables = _tables(len(sources), rules, mixed)
    entrants = enter(sources, loaded, rules, names=list(named) if isinstance(named, Mapping) else None)
    trial = Trial(Plan(rules, entrants, tables, checked_seed(seed)), workers, ray, progress, threads=threads)
    places, rotations, opposed = range(len(entrants)), trial.plan.rotations, trial.plan.opposed

    def win_rate(place: int, other: int) -> Estimate:
        meetings = [
            (number, position)
            for number, table in enumerate(tables)
            if table[:rotations].count(place) == 1
            for position in {one for one, rival in opposed if (table[one], table[rival]) == (place, other)}
        ]
        wins = sum(trial.wins(number, [position]) for number, position in meetings)
        return trial.moments.ratio(wins, len(meetings) * trial.count(0, GAMES), SHARE)  # type: ignore[arg-type]

    def matrix(cell: Callable[[int, int], Estimate]) -> tuple[tuple[Estimate | None, ...], ...]:
        return tuple(tuple(None if row == column else cell(row, column) for column in places) for row in places)

    trial.run(games, precision, lambda: max(win_rate(*pair).margin for pair in permutations(places, 2)))
    ratings = Ratings(trial)
    return Tournament(
        rules=rules,
        seed=trial.plan.seed,
        games=trial.games,
        mixed=mixed,
        agents=tuple(entrant.name for entrant in entrants),
        ratings=tuple(map(ratings.of, places)),
        rating_gaps=matrix(ratings.gap),
        head_to_head=matrix(win_rate),
        matches=tuple(match_at(trial, number) for number in range(len(tables))),
    )


def _tables(agents: int, rules: Rules, mixed: bool) -> tuple[Table, ...]:
    players = rules.players
    if agents < 2:
        raise ValueError("a tournament needs at least two agents")
    if mixed and agents < players:
        raise ValueError(f"mixed tables of {players} players need at least {players} agents, not {agents}")
    if not mixed and rules.sides == 2:  # a pair then has only one table
        mixed, players = True, 2
    needed = comb(agents, players) * factorial(players - 1) if mixed else agents * (agents - 1)
    if needed > MAX_TOURNAMENT_TABLES:
        raise ValueError(f"{agents:,} agents would need {needed:,} tables, and the limit is {MAX_TOURNAMENT_TABLES}")
    if not mixed:
        return tuple((one, *[others] * (players - 1)) for one, others in permutations(range(agents), 2))
    # Rotation moves everyone round the table, so only the order after the first seat is left to vary.
    groups = combinations(range(agents), players)
    return tuple(
        (first, *order) * (rules.players // players) for first, *rest in groups for order in permutations(rest)
    )


class Ratings:
    """A seat's win counts as a win over each opposing agent's seat, which estimates Luce's strengths at any table.

    The fit's own standard errors would assume independent games. These follow each deal's counts, over all
    tables at once, through the fit's score equations (a sandwich estimate).
    """

    def __init__(self, trial: Trial) -> None:
        from choix import ilsr_pairwise_dense  # slow to import

        self._moments = moments = trial.moments
        size = len(trial.plan.entrants)
        beats = np.zeros((size, size, len(moments.totals)))  # the weights that count the row's wins over the column
        for number, table in enumerate(trial.plan.tables):
            for position, rival in trial.plan.opposed:
                if (winner := table[position]) != (loser := table[rival]):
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
        self._pseudo_samples = self._influence @ _pseudo_samples(trial).T

    def of(self, place: int) -> Estimate:
        return self._estimate(np.eye(len(self._strengths))[place])

    def gap(self, place: int, other: int) -> Estimate:
        each = np.eye(len(self._strengths))
        return self._estimate(each[place] - each[other])

    def _estimate(self, contrast: np.ndarray) -> Estimate:
        weights = ELO * contrast
        unseen = float(np.sum((weights @ self._pseudo_samples) ** 2))
        return self._moments.estimate(float(weights @ self._strengths), weights @ self._influence, unseen=unseen)


def _pseudo_samples(trial: Trial) -> np.ndarray:
    """Imagined deals, as departures from the mean deal: one side of one table wins every rotation.

    Without them a clean sweep, which never varies, would be rated with no doubt at all.
    """
    plan, mean = trial.plan, trial.moments.totals / trial.moments.count
    players, sides = plan.rules.players, plan.rules.sides
    departures = [
        plan.rotations * trial.wins(table, range(side, players, sides)) - mean * trial.wins(table, range(players))
        for table in range(len(plan.tables))
        for side in range(sides)
    ]
    return np.array(departures) * Z / sqrt(sides)  # Z² of them a table, as for a win rate
