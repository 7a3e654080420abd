"""A whole game in sequence form: each seat's states, and a sparse matrix of what pairs of sequences win."""

from functools import lru_cache
from statistics import fmean

import numpy as np

from crazy_eights.agents.solution import Quality, Solution, make_solution
from crazy_eights.common.limits import MAX_SOLVED_POSITIONS, MAX_SOLVED_STATES
from crazy_eights.envs.engine.state import TABLE
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.information import most_tokens
from crazy_eights.solving.deals import Unsolvable, all_deals
from crazy_eights.solving.passes import respond_best, spread_reach
from crazy_eights.solving.walk import ENDING, FRAME, SEATS, STATE, TOTALS, walk


class Tree:
    """Seat 0 leads. Make one with `tree_of`."""

    def __init__(self, rules: Rules) -> None:
        from scipy.sparse import csr_array  # slow to import

        self.rules, self.deals = rules, all_deals(rules)
        self.states, self.paths, endings = _walked(rules, self.deals)
        self.choices = np.bitwise_count(self.states["legal"]).astype(np.int32)
        self.sequences = SEATS + int(self.choices.sum())
        spans = np.column_stack([self.states["first"], self.states["first"] + self.choices, self.states["parent"]])
        self.spans = [spans[self.states["seat"] == seat] for seat in range(SEATS)]
        leads = endings["lead"].astype(float) / len(self.deals)
        first_seats = csr_array((leads, tuple(endings["sequences"].T)), shape=(self.sequences, self.sequences))
        self._leads = first_seats, (-first_seats.T).tocsr()

    def values(self, seat: int, reach: np.ndarray) -> np.ndarray:
        """What each of the seat's sequences wins at once, beyond a half, against the other seat's reach."""
        return self._leads[seat] @ reach

    def reach(self, strategy: np.ndarray) -> np.ndarray:
        reach = np.ones(self.sequences)
        for spans in self.spans:
            spread_reach(spans, strategy, reach)
        return reach

    def normalised(self, weights: np.ndarray) -> np.ndarray:
        """The strategy that plays in proportion to them, and evenly at a state where they are all zero."""
        own, choices = weights[SEATS:], self.choices
        totals = np.add.reduceat(own, self.states["first"] - SEATS).repeat(choices) if len(own) else own
        return np.append(np.ones(SEATS), np.divide(own, totals, out=1 / choices.repeat(choices), where=totals > 0))

    def first_player_win_rate(self, first: np.ndarray, second: np.ndarray) -> float:
        return 0.5 + float(self.reach(first) @ self.values(0, self.reach(second)))

    def best_response(self, strategy: np.ndarray) -> tuple[np.ndarray, list[float]]:
        """The response, and its win rate from each seat."""
        reach, response, win_rates = self.reach(strategy), np.ones(self.sequences), []
        for seat, spans in enumerate(self.spans):
            respond_best(spans, values := self.values(seat, reach), response)
            win_rates.append(0.5 + float(values[seat]))
        return response, win_rates

    def exploitability(self, strategy: np.ndarray) -> float:
        return max(sum(self.best_response(strategy)[1]) / SEATS - 0.5, 0.0)  # rounding could make it negative

    def solution(self, strategy: np.ndarray, name: str, iterations: int = 0) -> Solution:
        """The strategy, or one for each dealer, as an agent."""
        rows = np.atleast_2d(strategy)
        quality = Quality(
            first_player_win_rate=fmean(map(self.first_player_win_rate, rows, rows)),
            exploitability=fmean(map(self.exploitability, rows)),
            iterations=iterations,
        )
        chances = rows[0, SEATS:] if len(rows) == 1 else rows[:, SEATS:].copy()
        table = {"keys": self.states["key"].copy(), "legal": self.states["legal"].copy(), "chances": chances}
        return make_solution(self.rules, table, quality, name=name)


@lru_cache(maxsize=2)
def tree_of(rules: Rules) -> Tree:
    return Tree(rules)


def _walked(rules: Rules, deals: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The states, the choices that lead to each, and the endings. A first walk finds out how much room they need."""
    depth = most_tokens(rules)

    def walk_with_room(states: int, endings: int) -> tuple[np.void, tuple[np.ndarray, ...]]:
        slots = np.zeros(2 << states.bit_length(), np.int32)
        found = np.zeros(states, STATE), np.zeros((states, depth), np.uint8), slots, np.zeros(endings, ENDING)
        stack, totals = (np.zeros(depth, TABLE), np.zeros(depth, FRAME)), np.zeros(1, TOTALS)
        walk(variation_of(rules), deals, stack, found, totals, MAX_SOLVED_POSITIONS + 1)
        return totals[0], found

    counted, _ = walk_with_room(0, 0)
    if counted["positions"] > MAX_SOLVED_POSITIONS:
        raise Unsolvable.because(
            rules, f"its deals lead to more than the limit of {MAX_SOLVED_POSITIONS:,} choices and endings"
        )
    choices, endings = int(counted["positions"] - counted["endings"]), int(counted["endings"])
    total, (states, paths, _, ended) = walk_with_room(min(choices, MAX_SOLVED_STATES) + 1, endings)
    if total["states"] > MAX_SOLVED_STATES:
        raise Unsolvable.because(rules, f"it has more than the limit of {MAX_SOLVED_STATES:,} information states")
    states = states[: total["states"]].copy()
    return states, paths[: len(states), : states["depth"].max(initial=0)].copy(), ended
