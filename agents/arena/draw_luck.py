"""Control variates: how much better each drawn card was than the stock's average, in a few ways.

Each sum averages zero whoever plays, so any multiple of it can be taken from a playout's result without bias.
"""

import numpy as np

from crazy_eights.envs.engine.legal import matching
from crazy_eights.envs.engine.native.bits import has
from crazy_eights.envs.engine.native.jit import inlined
from crazy_eights.envs.engine.state import SUIT_OF, Table, Variation
from crazy_eights.envs.engine.turns import seat_after

# A card is wild, or fits, or fits and leaves the next seat stuck. Each counts by the drawer's cards and by that seat's.
KINDS_OF_LUCK = 6
RIDGE = 2.0  # keeps a fit to few draws near zero


@inlined
def note_draw(table: Table, rules: Variation, luck_by_side: np.ndarray) -> None:
    """Just before a single card is drawn from a stock whose order is pure chance. A side is a seat, or a team."""
    rival, fitting = seat_after(rules, table.player, table.direction), matching(rules, table.top, table.suit)
    wild = fits = blocks = 0.0
    for place in range(table.stock_size):
        card, share = np.int64(table.stock[place]), (place == table.stock_size - 1) - 1 / table.stock_size
        if has(rules.wild, card):
            wild += share
        elif has(fitting, card):
            fits += share
            blocks += share * (table.held[rival] & matching(rules, card, SUIT_OF[card]) == 0)  # type: ignore[arg-type]
    luck = luck_by_side[table.player % 2 if rules.teams else table.player]
    for first, size in ((0, table.sizes[table.player]), (3, table.sizes[rival])):
        luck[first] += wild / size
        luck[first + 1] += fits / size
        luck[first + 2] += blocks / size


@inlined
def share_in_luck(seat: int, side: int, sides: int) -> float:
    """One side's luck is the bad luck of the others."""
    return 1 if seat % sides == side else -1 / (sides - 1)


def luck_of(seat: int, sides: int, luck_by_side: np.ndarray) -> np.ndarray:
    """By table and kind."""
    return np.array([share_in_luck(seat, side, sides) for side in range(sides)], np.float32) @ luck_by_side[:, :sides]


def without_luck(results: np.ndarray, luck: np.ndarray) -> np.ndarray:
    """`results` are by determinization and move. Each half gets the coefficients that fit the other half."""
    halves, adjusted = np.array_split(np.arange(len(results)), 2), results.copy()
    for fitted, used in (halves, halves[::-1]) if len(results) > 1 else ():
        seen, gains = luck[fitted].swapaxes(0, 1), (results[fitted] - results[fitted].mean(0)).T[..., None]
        worth = np.linalg.solve(seen.mT @ seen + RIDGE * np.eye(KINDS_OF_LUCK), seen.mT @ gains)
        adjusted[used] -= (luck[used] * worth[..., 0]).sum(2)
    return adjusted
