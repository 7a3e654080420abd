"""The value of each move in a position."""

from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.protocol import require_turn
from crazy_eights.analysis.analyst import Analyst, Opponents
from crazy_eights.analysis.results import Analysis
from crazy_eights.analysis.study import Progress, study_of
from crazy_eights.common.limits import MAX_ANALYSIS_SECONDS
from crazy_eights.common.parsing import duration, quote
from crazy_eights.envs.engine.native.clock import working_time
from crazy_eights.envs.views.view import View
from crazy_eights.evaluation.trial import read_precision

USUAL_PRECISION, USUAL_SECONDS = 0.01, 10


def analyse(
    view: View,
    *,
    policy: AgentLike | None = None,
    opponent: Opponents = None,
    partner: AgentLike | None = None,
    precision: float | str = USUAL_PRECISION,
    seconds: float | str = USUAL_SECONDS,
    seed: int | None = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """Each legal move's chance of winning. It works until all are within `precision` or the time is up.

    `policy` plays on for the seat, and for the others unless `opponent` or `partner` names them. By default it is
    `hard`, or `expert` with a partial deck. With teams, a chance is the team's. In an
    endgame where both hands are known, the values are exact unless an opponent is named.
    """
    require_turn(view)
    precision, deadline = read_precision(precision), deadline_in(seconds)
    study = study_of(Analyst(view.rules, policy, opponent, seed, threads, partner), view, precision)
    study.run(deadline, progress)
    return study.analysis()


def deadline_in(given: float | str) -> float:
    if not 0 < (seconds := duration(given)) <= MAX_ANALYSIS_SECONDS:
        raise ValueError(f"seconds should be above 0 and at most {MAX_ANALYSIS_SECONDS:,}, not {quote(given)}")
    return working_time() + seconds
