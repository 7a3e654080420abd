"""Facts in plain words. The sentences are in `configs/words/reasons.yaml`."""

from crazy_eights.analysis.facts import Fact
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.phrases import Phrases
from crazy_eights.evaluation.statistics import Estimate

MOST_FACTS = 2


def reason(best: str, other: str, lead: Estimate, facts: list[Fact], rules: Rules) -> str:
    """Why `best` beats `other`, both in words. Without a clear lead there are no facts."""
    values = {
        "best": best,
        "other": other,
        "lead": f"{100 * lead.value:.1f} ±{100 * lead.margin:.1f}",
        "is_close": lead.ci_low <= 0,
        "facts": [fact | {"also": place > 0} for place, fact in enumerate(facts[:MOST_FACTS])],
    }
    return Phrases("reasons", rules.deck).say("{reason}", values)
