"""An agent against its opponents on duplicate deals, alone or beside a rival."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from crazy_eights.agents.default_rules import choose_rules, load_agents
from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.protocol import trained_on, wrapped_agents
from crazy_eights.agents.spec import read_agents
from crazy_eights.agents.tables.opponents import other_seats, require_fit
from crazy_eights.common.seeds import Purpose, checked_seed
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.evaluation.copies import enter
from crazy_eights.evaluation.deals import (
    BLOCKED,
    CHUNK,
    CUT_SHORT,
    FIRST_PLAYER_WINS,
    GAMES,
    HANDS,
    MOVES,
    TOTALS,
    TURNS,
    Plan,
)
from crazy_eights.evaluation.results import Comparison, Match, Standing
from crazy_eights.evaluation.statistics import DIFFERENCE, SHARE, Estimate
from crazy_eights.evaluation.trial import Progress, Trial


def evaluate(
    agent: AgentLike,
    opponent: AgentLike | Sequence[AgentLike] = "greedy",
    rules: RulesLike | None = None,
    games: int | None = None,
    seed: int | None = 0,
    *,
    partner: AgentLike | None = None,
    precision: float | str | None = None,
    held_out: bool = False,
    sample: bool = False,
    threads: int | None = None,
    workers: int = 1,
    ray: str | None = None,
    progress: Progress | None = None,
    luck_adjusted: bool = False,
    per_deal: bool = False,
) -> Match:
    """Play a match on duplicate deals. `opponent` is one agent for every other seat, or a list with one for each.

    Without `rules`, they are those that the trained agents are for, or else `classic`.
    With teams an agent has every seat of its team, unless a `partner` is named for the others.
    Each deal is played once from every seat. There are 10,000 games unless `games` is given, or a `precision`:
    the margin that the win rate's interval must reach. `held_out` uses deals that are kept for picking among
    models in training, which no other evaluation sees. With `sample`, trained policies draw their moves.
    `luck_adjusted` takes the luck of the cards out of the win rates, and `per_deal` fills the match's `deals`.
    """
    purpose = Purpose.SELECTION if held_out else Purpose.EVALUATION
    plan = _plan([agent], opponent, partner, rules, seed, purpose, sample, luck_adjusted)
    trial = Trial(plan, workers, ray, progress, bool(per_deal), threads)
    trial.run(games, precision, lambda: _standing(trial, 0, 0).win_rate.margin)
    return match_at(trial, 0)


def compare(
    agent: AgentLike,
    rival: AgentLike,
    opponent: AgentLike | Sequence[AgentLike] = "greedy",
    rules: RulesLike | None = None,
    games: int | None = None,
    seed: int | None = 0,
    *,
    partner: AgentLike | None = None,
    precision: float | str | None = None,
    sample: bool = False,
    threads: int | None = None,
    workers: int = 1,
    ray: str | None = None,
    progress: Progress | None = None,
    luck_adjusted: bool = False,
    per_deal: bool = False,
) -> Comparison:
    """Compare two agents on the same deals. `agent` and `rival` have the same seats, opponents and cards.

    The arguments are those of `evaluate`; `games` is for each of the two, and `precision` is for the difference.
    """
    plan = _plan([agent, rival], opponent, partner, rules, seed, Purpose.EVALUATION, sample, luck_adjusted)
    trial = Trial(plan, workers, ray, progress, bool(per_deal), threads)

    def win_difference() -> Estimate:
        return _of_wins(trial, trial.wins(0, [0]) - trial.wins(1, [0]), trial.count(0, GAMES), DIFFERENCE)

    trial.run(games, precision, lambda: win_difference().margin)
    (lead, influence), (rivals_lead, rivals_influence) = (
        trial.moments.linearised(_points_lead(trial, table), trial.count(table, HANDS)) for table in (0, 1)
    )
    points_difference = trial.moments.estimate(lead - rivals_lead, influence - rivals_influence)
    return Comparison(win_difference(), points_difference, (match_at(trial, 0), match_at(trial, 1)))


def table_for(opponents: int, rules: RulesLike | None, agents: Sequence[AgentLike]) -> dict[str, int]:
    """Several opponents give the number of players, unless they are one team, under these rules or the agents' own."""
    if opponents < 2:
        return {}
    known: list[Rules] = []
    if rules is None:
        known = [own for agent in load_agents(agents) for part in wrapped_agents(agent) for own in trained_on(part)]
    else:
        with suppress(ValueError):  # they may yet fit that number
            known = [Rules.load(rules)]
    is_team = known and all(each.teams and opponents <= each.players // 2 for each in known)
    return {} if is_team else {"players": 1 + opponents}


def match_at(trial: Trial, table: int) -> Match:
    """What has been counted at one of a trial's tables."""
    plan, ratio = trial.plan, trial.moments.ratio
    places, others = plan.tables[table], range(1, plan.rules.sides)  # partners have the same results
    games, hands = trial.count(table, GAMES), trial.count(table, HANDS)
    return Match(
        rules=plan.rules,
        seed=plan.seed,
        games=trial.games,
        lineup=tuple(plan.entrants[place].name for place in places),
        standings=tuple(_standing(trial, table, place) for place in dict.fromkeys(places)),
        win_lead=_of_wins(
            trial, trial.wins(table, [0]) - trial.wins(table, others) / len(others), games, (-1 / len(others), 1)
        ),
        points_lead=ratio(_points_lead(trial, table), hands),
        hands_per_game=ratio(hands, games),
        moves_per_hand=ratio(trial.count(table, MOVES), hands),
        blocked=ratio(trial.count(table, BLOCKED), hands, SHARE),
        cut_short=ratio(trial.count(table, CUT_SHORT), hands, SHARE),
        first_player_win_rate=ratio(trial.count(table, FIRST_PLAYER_WINS), games, SHARE),
        unadjusted_win_rate=ratio(_unadjusted_wins(trial, table), games, SHARE) if plan.luck_adjusted else None,
        deals=_each_deal(trial, table) if trial.per_deal else None,
    )


def _of_wins(trial: Trial, wins: np.ndarray, games: np.ndarray, bounds: tuple[float, float]) -> Estimate:
    """Adjusted results are spread out, with no ends to allow for, so they get Student's interval."""
    return trial.moments.ratio(wins, games, None if trial.plan.luck_adjusted else bounds).within(bounds)


def _unadjusted_wins(trial: Trial, table: int) -> np.ndarray:
    return trial.count(table, trial.plan.counts_a_table - 1)


def _each_deal(trial: Trial, table: int) -> dict[str, list[Any]]:
    """Means over each deal's games."""
    plan, counts = trial.plan, np.concatenate(trial.kept, axis=1)
    measures = {"win_rate": trial.wins(table, [0])}
    measures |= {"unadjusted_win_rate": _unadjusted_wins(trial, table)} if plan.luck_adjusted else {}
    measures |= {"points_lead": _points_lead(trial, table)}
    measures |= {TOTALS[row]: trial.count(table, row) for row in (HANDS, TURNS, MOVES)}
    deals = counts.shape[1]
    seeds = np.concatenate([plan.seeds(range(first, min(first + CHUNK, deals))) for first in range(0, deals, CHUNK)])
    means = {name: (weights @ counts / plan.rotations).tolist() for name, weights in measures.items()}
    return {"seed": seeds.tolist(), **means}


def _plan(
    agents: list[AgentLike],
    opponent: AgentLike | Sequence[AgentLike],
    partner: AgentLike | None,
    rules: RulesLike | None,
    seed: int | None,
    purpose: int,
    sample: bool,
    luck_adjusted: bool,
) -> Plan:
    """A table for each agent, with the same opponents and partner."""
    if isinstance(opponent, str):
        opponent = read_agents(opponent) or opponent
    opponents: list[Any] = list(opponent) if isinstance(opponent, list | tuple) else [opponent]
    loaded = load_agents(sources := agents + opponents + ([] if partner is None else [partner]), sample)
    rules = choose_rules(rules, loaded, "classic", **table_for(len(opponents), None, loaded) if rules is None else {})
    require_fit(len(opponents), rules, names_partner=partner is not None)
    others = range(len(agents), len(agents) + len(opponents))
    tables = tuple(
        (place, *other_seats(others, place if partner is None else others.stop, rules)) for place in range(len(agents))
    )
    return Plan(rules, enter(sources, loaded, rules), tables, checked_seed(seed), purpose, bool(luck_adjusted))


def _standing(trial: Trial, table: int, place: int) -> Standing:
    positions = [position for position, seated in enumerate(trial.plan.tables[table]) if seated == place]
    seats, ratio = len(positions), trial.moments.ratio
    most = 1 if trial.plan.rules.teams else 1 / seats
    return Standing(
        trial.plan.entrants[place].name,
        seats,
        _of_wins(trial, trial.wins(table, positions), seats * trial.count(table, GAMES), (0, most)),
        ratio(trial.points(table, positions), seats * trial.count(table, HANDS)),
        trial.failure_rate(table, positions),
    )


def _points_lead(trial: Trial, table: int) -> np.ndarray:
    """The agent's points less its opponents' mean. Like the `points` reward, it is negated under penalty scoring."""
    rules = trial.plan.rules
    lead = trial.points(table, [0]) - trial.points(table, range(1, rules.sides)) / (rules.sides - 1)
    return -lead if rules.scoring == "penalty" else lead
