"""`reading.py` as machine code, for one observation."""

from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.networks.compiled.card_simd import (
    of_cards,
    of_ranks,
    of_ranks_and_joker,
    of_suits,
    rank_totals,
    suit_totals,
    to_cards,
)
from crazy_eights.agents.networks.compiled.simd import Simd, total
from crazy_eights.agents.networks.suits_v1.reading import DOUBT, FACE_POINTS, Cards
from crazy_eights.envs.cards import JOKER
from crazy_eights.envs.engine.native.jit import inlined
from crazy_eights.envs.layout.v0 import CANCELS_BIT, DRAW_BITS, REVERSE_BIT, SKIP_BIT, STACKS_BIT

_IS_JOKER = (np.arange(64) == JOKER).astype(np.uint8)
_FACE_POINTS = np.resize(FACE_POINTS, 64).astype(np.uint8)


class Reading(NamedTuple):
    joker: Simd
    wild: Simd
    points: Simd
    draw: Simd
    answers: Simd
    skips: Simd
    reverses: Simd
    reshuffled: float
    own: Cards
    unseen: Cards
    surely_held: Cards
    next_hand: Cards


@inlined
def read(seen: Any) -> Reading:
    wild_rank, joker = of_ranks(seen.wild_rank), of_cards(_IS_JOKER)
    wild = wild_rank + joker
    plain = 1 - wild
    points = of_cards(_FACE_POINTS) * (1 - wild_rank) + wild_rank * seen.wild_points[0]

    two_players = np.float32(seen.players[0] == 2)
    reverses = min(of_cards(seen.effects, REVERSE_BIT), 1)
    skips = max(min(of_cards(seen.effects, SKIP_BIT), 1), reverses * two_players)
    answers = min(of_cards(seen.effects, STACKS_BIT | CANCELS_BIT), 1)

    own, recycled = of_cards(seen.hand), of_cards(seen.recycled)
    unseen = of_ranks_and_joker(seen.copies) - own - of_cards(seen.discards)
    reshuffled, has_stock = min(total(recycled), 1), np.float32(seen.stock_size[0] > 0)
    held = max(unseen - (recycled + 4 * (1 - reshuffled)) * has_stock, 0)

    by_grid = min(to_cards(of_suits(seen.could_suit[0])), of_ranks(seen.could_rank[0]))
    could = by_grid * plain + seen.could_wild[0] * wild
    fresh = seen.could_recycled[0] * has_stock
    old_weight = held * min(max(could - fresh, DOUBT), 1)
    fresh_weight = (unseen - held) * max(min(could, fresh), DOUBT)
    expected = old_weight * ((seen.hand_sizes[1] - fresh) / max(total(old_weight), DOUBT))
    expected = expected + fresh_weight * (fresh / max(total(fresh_weight), DOUBT))

    return Reading(
        joker,
        wild,
        points,
        of_cards(seen.effects, DRAW_BITS),
        answers,
        skips,
        reverses * (1 - two_players),
        reshuffled,
        _cards(own, plain),
        _cards(unseen, plain),
        _cards(held, plain),
        _cards(min(expected, unseen), plain),
    )


@inlined
def _cards(every: Simd, is_plain: Simd) -> Cards:
    """`by_suit` has four lanes, and `by_rank` stands in the lane of each card of the rank."""
    plain = every * is_plain
    return Cards(every, plain, suit_totals(plain), rank_totals(plain), total(every - plain))
