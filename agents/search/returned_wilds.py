"""Wild cards that were turned up before the starter went back at the middle of the stock.

So a deal with a run of wild cards there comes about in one more way for each number that may have been returned.
Under `starter: plain` the action cards go back too, and count as wild here.
"""

import numpy as np

from crazy_eights.agents.search.chain import Chain
from crazy_eights.agents.search.constraints import STOCK
from crazy_eights.envs.engine.deal import returned_wilds_depth
from crazy_eights.envs.engine.tokens import UNKNOWN_CARD
from crazy_eights.envs.views.view import View


class ReturnedWilds:
    """Depths count from the top of the hand's first stock."""

    def __init__(self, view: View, chain: Chain) -> None:
        rules, owners = view.rules, chain.slots["owner"]
        self._dealt, self._in_stock = rules.players * rules.hand_size, view.stock_size
        self._drawn, first_stock = np.count_nonzero(owners != STOCK) - self._dealt, len(rules.cards) - self._dealt - 1
        is_wild = np.array([card < UNKNOWN_CARD and rules.cannot_start(card) for card in range(UNKNOWN_CARD + 1)])
        most = 0 if view.origin else min(is_wild[list(rules.cards)].sum(), first_stock)
        starts = np.array([returned_wilds_depth(first_stock - returned) for returned in range(most + 1)])
        self._runs = np.column_stack([starts, starts + np.arange(most + 1)])

        wild_pieces = is_wild[chain.pieces["card"]]
        self._columns = np.flatnonzero(wild_pieces[chain.movable])
        wild_pieces[chain.movable] = False
        self._is_wild = wild_pieces[chain.slots["piece"]]  # by slot, whatever the particle
        self._is_open = np.ones(len(owners), bool)
        if most:  # the seat's own pieces lie in any order, but it knows which of its draws were wild
            own, taken = np.flatnonzero(owners == view.seat)[rules.hand_size :], np.frombuffer(view.taken, np.uint8)
            own, taken = own[taken != UNKNOWN_CARD], taken[taken != UNKNOWN_CARD]
            self._is_wild[own], self._is_open[own] = is_wild[taken], False

    def ways(self, particles: np.ndarray) -> np.ndarray:
        """By particle and number returned: the share of the stock's orders that allow it."""
        slots, ways = particles[:, self._columns], np.ones((len(particles), len(self._runs)))
        in_stock = (slots >= self._dealt + self._drawn).sum(1)
        for returned, (start, stop) in enumerate(self._runs.tolist()):
            for slot in range(self._dealt + start, self._dealt + min(stop, self._drawn)):
                ways[:, returned] *= self._is_wild[slot] | (self._is_open[slot] & (slots == slot).any(1))
            for placed in range(stop - max(start, self._drawn)):
                ways[:, returned] *= np.maximum(in_stock - placed, 0) / (self._in_stock - placed)
        return ways

    def places(self, particles: np.ndarray, generator: np.random.Generator) -> np.ndarray:
        """Draws a number for each particle, and gives the range of the engine's stock that is then wild."""
        totals = self.ways(particles).cumsum(1)
        runs = self._runs[(totals > generator.random((len(totals), 1)) * totals[:, -1:]).argmax(1)]
        return np.ascontiguousarray(self._in_stock - np.maximum(runs[:, ::-1] - self._drawn, 0))
