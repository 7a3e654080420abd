"""Which rules can be solved, and all their deals."""

from itertools import combinations, permutations
from math import factorial

import numpy as np

from crazy_eights.common.limits import MAX_SOLVED_DEALS
from crazy_eights.envs.rules import Rules


class Unsolvable(ValueError):
    """Rules that are too large for an exact answer, or that have none."""

    @classmethod
    def because(cls, rules: Rules, reason: str) -> "Unsolvable":
        return cls(f"{rules.name} cannot be solved exactly: {reason}. The presets tiny and small can be")


def require_few_deals(rules: Rules) -> None:
    """All that can be told without walking the game."""
    if rules.teams:
        raise Unsolvable.because(rules, "it is played in teams, and the limit is one player against another")
    if rules.players != 2:
        raise Unsolvable.because(rules, f"it has {rules.players} players, and the limit is 2")
    if rules.target:
        raise Unsolvable.because(rules, f"it is played to {rules.target:,} points, and the limit is a single hand")
    if rules.reshuffle:
        raise Unsolvable.because(rules, "with reshuffle a hand can loop, and the limit is one pass through the stock")
    if (deals := factorial(len(rules.cards)) // factorial(rules.hand_size) ** 2) > MAX_SOLVED_DEALS:
        number = f"{deals:,}" if deals < 10**12 else f"about 10^{len(str(deals)) - 1}"
        raise Unsolvable.because(
            rules, f"its {len(rules.cards)} cards make {number} deals, and the limit is {MAX_SOLVED_DEALS:,}"
        )


def all_deals(rules: Rules) -> np.ndarray:
    """Equally likely orders of the deck, top first: every pair of hands, over every order of the other cards."""
    require_few_deals(rules)
    places, size = set(range(len(rules.cards))), rules.hand_size
    starts = np.array(
        [
            [*np.ravel([first, second], "F"), *sorted(places - {*first, *second})]
            for first in combinations(places, size)
            for second in combinations(places - {*first}, size)
        ]
    )
    dealt = range(2 * size)
    orders = np.array([(*dealt, *rest) for rest in permutations(range(len(dealt), len(places)))])
    return np.array(rules.cards, np.uint8)[starts][:, orders].reshape(-1, len(places))
