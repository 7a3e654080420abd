"""The one search: try moves in determinizations that a belief deals, score them with an evaluator, and rank them.

It goes in rounds, whose sizes a budget gives. It has no clock and no randomness of its own.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from crazy_eights.agents.search.tally import GROUPS, Outcomes, Tally
from crazy_eights.envs.actions import action_name
from crazy_eights.envs.cards import JOKER
from crazy_eights.envs.views.view import View

SMALLEST_ROUND, LARGEST_ROUND = 16, 8192  # determinizations, under a counted budget
FIRST_PART = 1 + 2 + 4  # the first round takes this part of the budget, so that two more spend it


class Move(NamedTuple):
    """An action, and perhaps the suit that its wild card is to name, or the rest of its set."""

    action: int
    naming: int = 0
    rest: tuple[int, ...] = ()  # cards, and then a pass if yet another could be played

    @property
    def actions(self) -> tuple[int, ...]:
        """But the naming, which may have to wait for a call."""
        return self.action, *self.rest

    @property
    def cards(self) -> list[int]:
        return [action for action in self.actions if action <= JOKER]

    @property
    def name(self) -> str:
        """Such as `7H`, `8S hearts` or `7H 7C`."""
        return " ".join(map(action_name, (self.action, self.naming) if self.naming else self.actions))


class Determinizations(NamedTuple):
    """Equally likely tables that look like the view, and what else a belief can say of each."""

    tables: np.ndarray
    places: np.ndarray  # in the Markov chain, from 0 to 1. Only near ones depend on each other
    greedy_seats: np.ndarray = np.empty(0)  # the set of those that play like `greedy`
    drawn_cards: np.ndarray = np.empty(0)  # by seat, as the engine notes them, if an agent reads its history

    def groups(self, count: int = GROUPS) -> np.ndarray:
        return (self.places * count).astype(int).clip(max=count - 1)


class Belief(Protocol):
    view: View

    def sample(self, count: int) -> Determinizations: ...


Evaluator = Callable[[View, Determinizations, Sequence[Move]], Outcomes]
Budget = Callable[["Search"], Iterator[int]]  # gives the determinizations of each round, once the last one is ranked


class Ranking(NamedTuple):
    """In margins, which are half the width of the 95% interval of a difference between two moves."""

    clearly_behind: float  # a move that is so far behind the best is tried no more
    handicaps: ArrayLike = 0  # by move, and rising, so that noise alone seldom overrules the first
    kept: Collection[int] = ()  # the moves that are tried to the end in any case
    is_cautious: bool = False  # margins allow for results that have not come up


class Search:
    """`best` and the `live` moves, which are still being tried, are places in `moves`."""

    def __init__(self, belief: Belief, evaluator: Evaluator, moves: Sequence[Move], ranking: Ranking) -> None:
        self.belief, self.evaluator, self.moves, self.ranking = belief, evaluator, moves, ranking
        self.tally = Tally(len(moves), ranking.is_cautious)
        self.best, self.live = 0, list(range(len(moves)))

    def run(self, budget: Budget) -> Move:
        """Returns the best move."""
        for count in budget(self):
            moves = [self.moves[move] for move in self.live]
            self.tally.add(self.live, self.evaluator(self.belief.view, self.belief.sample(count), moves))
            self._rank()
        return self.moves[self.best]

    def _rank(self) -> None:
        """Handicaps count from the likeliest move that is left, and shrink with the noise."""
        tally, ranking, first = self.tally, self.ranking, self.live[0]
        handicaps = np.full(len(self.moves), ranking.handicaps)
        handicaps = (handicaps - handicaps[first]) * tally.margins[first]
        self.best = best = max(self.live, key=(tally.chances.clip(0, 1) - handicaps).__getitem__)
        is_close = tally.leads[best] + handicaps - handicaps[best] < ranking.clearly_behind * tally.margins[best]
        self.live = [move for move in self.live if is_close[move] or move == best or move in ranking.kept]


def counted(rollouts: int) -> Budget:
    """At most so many rollouts, until one move is left. Each round has twice as many as the one before."""

    def sizes(search: Search) -> Iterator[int]:
        while (moves := len(search.live)) > 1:
            spent = search.tally.rollouts
            wanted = max((spent + rollouts // FIRST_PART) // moves, SMALLEST_ROUND)
            count = min(wanted, (rollouts - spent) // moves, LARGEST_ROUND)
            if count < (SMALLEST_ROUND if spent else 1):
                return
            yield count

    return sizes
