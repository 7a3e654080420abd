"""One table of agents on duplicate deals."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from crazy_eights.agents.loading import AgentLike
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.envs.seeds import checked_seed
from crazy_eights.evaluation.deals import (
    BLOCKED,
    CUT_SHORT,
    EVALUATION,
    FIRST_PLAYER_WINS,
    GAMES,
    HANDS,
    MOVES,
    SELECTION,
    Plan,
)
from crazy_eights.evaluation.entrants import Entrant
from crazy_eights.evaluation.statistics import SHARE, Estimate
from crazy_eights.evaluation.trial import Progress, Trial

RESULT_VERSION = 1


@dataclass(frozen=True)
class Standing:
    """How one agent did. Both measures are for one of its seats."""

    name: str
    seats: int
    win_rate: Estimate  # a shared win is split
    points_per_hand: Estimate  # under penalty scoring, fewer is better


@dataclass(frozen=True)
class Match:
    """A table's result, told from the side of the first of its `standings`."""

    rules: Rules
    seed: int
    games: int
    lineup: tuple[str, ...]  # in the order of play
    standings: tuple[Standing, ...]
    # The agent less the mean of the other seats, deal by deal
    win_lead: Estimate
    points_lead: Estimate
    hands_per_game: Estimate
    moves_per_hand: Estimate
    blocked: Estimate  # shares of hands
    cut_short: Estimate
    first_player_win_rate: Estimate

    @property
    def win_rate(self) -> float:
        return self.standings[0].win_rate.value

    @property
    def ci_low(self) -> float:
        return self.standings[0].win_rate.ci_low

    @property
    def ci_high(self) -> float:
        return self.standings[0].win_rate.ci_high

    @property
    def fair_share(self) -> float:
        return 1 / self.rules.players

    def to_dict(self) -> dict[str, Any]:
        headline = {name: getattr(self, name) for name in ("win_rate", "ci_low", "ci_high", "games", "fair_share")}
        rest = asdict(self) | {"rules": self.rules.to_dict(), "lineup": list(self.lineup)}
        rest["standings"] = list(rest["standings"])
        return {"version": RESULT_VERSION, "kind": "match", **headline, **rest}

    def __repr__(self) -> str:
        agent, *others = self.lineup
        return (
            f"<{agent} wins {self.win_rate:.1%} ({self.ci_low:.1%} to {self.ci_high:.1%}) "
            f"of {self.games:,} games of {self.rules.name} against {', '.join(others)}>"
        )


def evaluate(
    agent: AgentLike,
    opponent: AgentLike | Sequence[AgentLike] = "greedy",
    rules: RulesLike = "classic",
    games: int | None = None,
    seed: int | None = 0,
    *,
    precision: float | None = None,
    held_out: bool = False,
    sample: bool = False,
    workers: int = 1,
    ray: str | None = None,
    progress: Progress | None = None,
) -> Match:
    """Play `agent` against one opponent in every other seat, or against a list with one for each.

    Each deal is played once from every seat. There are 10,000 games unless `games` is given, or a `precision`:
    the margin that the win rate's interval must reach. `held_out` uses deals that are kept for picking among
    models in training, which no other evaluation sees. With `sample`, trained policies draw their moves.
    """
    rules = Rules.load(rules)
    others = opponents_at(rules, opponent, sample)
    entrants = (Entrant.of(agent, sample), *others)
    table = (0, *opponent_places(rules, len(others), first=1))
    plan = Plan(rules, entrants, (table,), checked_seed(seed), SELECTION if held_out else EVALUATION)
    trial = Trial(plan, workers, ray, progress)
    trial.run(games, precision, lambda: standing(trial, 0, 0).win_rate.margin)
    return match_at(trial, 0)


def opponents_at(rules: Rules, opponent: AgentLike | Sequence[AgentLike], sample: bool) -> list[Entrant]:
    sources = list(opponent) if isinstance(opponent, list | tuple) else [opponent]
    if len(sources) not in (1, rules.players - 1):
        raise ValueError(
            f"{len(sources)} opponents do not fit {rules.players} players; name one, or one for each other seat"
        )
    return [Entrant.of(source, sample) for source in sources]  # type: ignore[arg-type]


def opponent_places(rules: Rules, opponents: int, first: int) -> list[int]:
    return [first + seat % opponents for seat in range(rules.players - 1)]


def standing(trial: Trial, table: int, place: int) -> Standing:
    positions = [position for position, seated in enumerate(trial.plan.tables[table]) if seated == place]
    seats, ratio = len(positions), trial.moments.ratio
    return Standing(
        trial.plan.entrants[place].name,
        seats,
        ratio(trial.wins(table, positions), seats * trial.count(table, GAMES), (0, 1 / seats)),
        ratio(trial.points(table, positions), seats * trial.count(table, HANDS)),
    )


def match_at(trial: Trial, table: int) -> Match:
    plan, ratio = trial.plan, trial.moments.ratio
    places, others = plan.tables[table], range(1, plan.rules.players)
    games, hands = trial.count(table, GAMES), trial.count(table, HANDS)
    return Match(
        rules=plan.rules,
        seed=plan.seed,
        games=trial.moments.count * plan.rules.players,
        lineup=tuple(plan.entrants[place].name for place in places),
        standings=tuple(standing(trial, table, place) for place in dict.fromkeys(places)),
        win_lead=ratio(trial.wins(table, [0]) - trial.wins(table, others) / len(others), games, (-1 / len(others), 1)),
        points_lead=ratio(trial.points(table, [0]) - trial.points(table, others) / len(others), hands),
        hands_per_game=ratio(hands, games),
        moves_per_hand=ratio(trial.count(table, MOVES), hands),
        blocked=ratio(trial.count(table, BLOCKED), hands, SHARE),
        cut_short=ratio(trial.count(table, CUT_SHORT), hands, SHARE),
        first_player_win_rate=ratio(trial.count(table, FIRST_PLAYER_WINS), games, SHARE),
    )
