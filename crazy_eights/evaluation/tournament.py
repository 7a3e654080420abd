"""Round robins: every table plays the same deals."""

from collections.abc import Callable, Iterable, Mapping
from itertools import combinations, permutations
from math import comb, factorial

from crazy_eights.agents.default_rules import choose_rules, load_agents
from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.spec import read_agents
from crazy_eights.common.limits import MAX_TOURNAMENT_TABLES
from crazy_eights.common.seeds import checked_seed
from crazy_eights.envs.rules import RulesLike
from crazy_eights.evaluation.deals import GAMES, Plan, Table
from crazy_eights.evaluation.entrants import enter
from crazy_eights.evaluation.match import match_at
from crazy_eights.evaluation.ratings import Ratings
from crazy_eights.evaluation.results import Tournament
from crazy_eights.evaluation.statistics import SHARE, Estimate
from crazy_eights.evaluation.trial import Progress, Trial


def tournament(
    agents: Iterable[AgentLike] | Mapping[str, AgentLike],
    rules: RulesLike | None = None,
    games: int | None = None,
    seed: int | None = 0,
    *,
    mixed: bool = False,
    precision: float | str | None = None,
    sample: bool = False,
    workers: int = 1,
    ray: str | None = None,
    progress: Progress | None = None,
) -> Tournament:
    """Play a round robin. Each agent meets a table full of each other one. A mapping gives them names of your own.

    With `mixed`, every seat holds a different agent, in every possible order of play. `games` is for each table,
    and `precision` is for the widest head-to-head interval. The other arguments are those of `evaluate`.
    """
    named = read_agents(agents) if isinstance(agents, str) else agents
    sources = list(named.values() if isinstance(named, Mapping) else named)
    loaded = load_agents(sources, sample)
    rules = choose_rules(rules, loaded, "classic")
    tables = _tables(len(sources), rules.players, mixed)
    entrants = enter(sources, loaded, rules, names=list(named) if isinstance(named, Mapping) else None)
    trial = Trial(Plan(rules, entrants, tables, checked_seed(seed)), workers, ray, progress)
    places = range(len(entrants))

    def win_rate(place: int, other: int) -> Estimate:
        meetings = [
            (number, table.index(place))
            for number, table in enumerate(tables)
            if table.count(place) == 1 and other in table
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


def _tables(agents: int, players: int, mixed: bool) -> tuple[Table, ...]:
    if agents < 2:
        raise ValueError("a tournament needs at least two agents")
    if mixed and agents < players:
        raise ValueError(f"mixed tables of {players} players need at least {players} agents, not {agents}")
    mixed |= players == 2  # a pair then has only one table
    needed = comb(agents, players) * factorial(players - 1) if mixed else agents * (agents - 1)
    if needed > MAX_TOURNAMENT_TABLES:
        raise ValueError(f"{agents:,} agents would need {needed:,} tables, and the limit is {MAX_TOURNAMENT_TABLES}")
    if not mixed:
        return tuple((one, *[others] * (players - 1)) for one, others in permutations(range(agents), 2))
    # Rotation moves everyone round the table, so only the order after the first seat is left to vary.
    groups = combinations(range(agents), players)
    return tuple((first, *order) for first, *rest in groups for order in permutations(rest))
