"""Puts facts into words, from `configs/words/reasons.yaml`, and names the seats."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from crazy_eights.analysis.moves import in_words
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.phrases import Phrases
from crazy_eights.envs.views.view import View
from crazy_eights.evaluation.statistics import Estimate

MOST_FACTS = 2


class Cast(NamedTuple):
    """The seats, as they are called before the one whose game it is. A name stays just as it was given."""

    rules: Rules
    seat: int
    names: Sequence[str]  # by seat, or none

    @property
    def own_name(self) -> str | None:
        """Only if another seat is called "You"."""
        is_taken = any(name.lower() == "you" for seat, name in enumerate(self.names) if seat != self.seat)
        return self.names[self.seat] if is_taken else None

    @property
    def your(self) -> str:
        return f"{self.own_name}'s" if self.own_name else "your"

    def name(self, seat: int, starts: bool = False) -> str:
        """`starts` if it is a sentence's first word."""
        if self.names and (seat != self.seat or self.own_name):
            return self.names[seat]
        word = "you" if seat == self.seat else f"seat {seat}"
        return word.capitalize() if starts else word

    def side(self, seat: int, starts: bool = False) -> str:
        if not self.rules.teams:
            return self.name(seat, starts)
        is_own = (seat - self.seat) % 2 == 0
        words = f"{self.your} team" if is_own else "the other team"
        return words.capitalize() if starts and not (is_own and self.own_name) else words


def reason(
    best: str, other: str, lead: Estimate, facts: list[dict[str, Any]], view: View, names: Sequence[str] = ()
) -> str:
    """Why `best` beats `other`, both as actions' names."""
    rules = view.rules

    def values_of(fact: dict[str, Any], place: int) -> dict[str, Any]:
        seat_name = names[fact["seat"]] if names and "seat" in fact else None
        return fact | {"also": place > 0, "seat_name": seat_name}

    values = {
        "best": in_words(best, rules),
        "other": in_words(other, rules),
        "lead": f"{lead.value:.1%} ±{100 * lead.margin:.1f}",
        "is_close": lead.ci_low <= 0 and not facts,
        "own_name": Cast(rules, view.seat, names).own_name,
        "facts": [values_of(fact, place) for place, fact in enumerate(facts[:MOST_FACTS])],
    }
    return Phrases("reasons", rules.deck).say("{reason}", values)
