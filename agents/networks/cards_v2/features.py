"""The inputs that this version adds: what may follow a plain card, which is the next player's reply and then one's own.

A card *reaches* the plain cards of its suit and of its rank. A *trap* is a card of theirs that reaches none of ours.
"""

from types import ModuleType
from typing import NamedTuple

from crazy_eights.agents.networks.cards_v1 import architecture as first
from crazy_eights.agents.networks.suits_v1.features import Array, real
from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.envs.cards import JOKER
from crazy_eights.envs.layout.v1 import CHANNELS, LAYOUT

FEATURE_COUNTS = first.TABLE_INPUTS + 7, first.SUIT_CHANNELS + 12, first.CARD_CHANNELS + 7
KINDS_OF_EDGE = 4
READ = tuple(
    CHANNELS["cards"][name] for name in ("wild", "points", "draw", "held", "next_holds", "unseen", "out_of_stock")
)
SLIGHT = 0.05  # added to a divisor that may be zero


class Features(NamedTuple):
    """Those of `suits_v1`, and the edges."""

    masks: Array
    playable: Array
    table: Array
    suits: Array
    cards: Array
    homes: Array
    same_rank: Array
    edges: Array  # (batch, KINDS_OF_EDGE, 4, 4) how much each suit hears of each other one


def chance_of_none(expected: Array) -> Array:
    return 1 / (1 + expected + expected * expected)


def cost_of_drawing(fitting: Array, drawable: Array) -> Array:
    """It rises towards 1 as fewer of the cards that may be drawn would end the draws."""
    return (drawable + 1) / (drawable + 3.5 + 5 * fitting)


def saturated(amount: Array) -> Array:
    return 2 * amount / (1 + amount)


def features_of(xp: ModuleType, observations: Array, masks: Array) -> Features:
    """Figures of the plain cards have the shape (batch, 4, 13)."""
    wild, points, draw, held, expected, unseen, out_of_stock = (
        LAYOUT.present(observations)["cards"][..., channel] for channel in READ
    )
    sureness = expected / unseen.clip(min=1)
    weighted, in_stock = expected * (1 + 3 * sureness * sureness), unseen - out_of_stock  # a sure card is never missing
    own, theirs, weights, drawable = (_grid(each * (1 - wild)) for each in (held, expected, weighted, in_stock))
    no_wild, wilds, all_drawable = (
        each[:, None, None]
        for each in (chance_of_none((weighted * wild).sum(1)), (in_stock * wild).sum(1), in_stock.sum(1))
    )

    lacks, cost = chance_of_none(_reach(weights)), cost_of_drawing(_reach(drawable) + wilds, all_drawable)
    suit_lacks = chance_of_none(weights.sum(2)[..., None])
    suit_cost = cost_of_drawing(drawable.sum(2)[..., None] + wilds, all_drawable)
    is_trap, is_trap_after = ((cards - _reach(own)).clip(min=0, max=1) for cards in (1, 2))  # after one of ours
    hurt, replies, traps = lacks * cost, _reach(theirs), _reach(theirs * is_trap_after)
    comebacks = _reach(theirs * _reach(own * hurt)) - replies * hurt

    of_table = [
        2 * no_wild[:, 0, 0],
        (expected * wild).sum(1) / 2,
        wilds[:, 0, 0] / 2,
        5 * (wilds / (all_drawable + 1))[:, 0, 0],
        saturated((expected * points).sum(1) / 5),
        saturated((expected * draw).sum(1)),
        ((held - expected).sum(1) / 4).clip(min=-2, max=2),
    ]
    by_suit = [own * lacks, 2 * own * hurt, own * is_trap_after, own * _grid(points) / 4, drawable / 6]
    by_suit += [theirs * is_trap, theirs * is_trap_after, 2 * theirs * is_trap * cost, drawable * is_trap / 3]
    of_naming = 2 * suit_lacks, 3 * suit_cost, 3 * suit_lacks * no_wild * suit_cost
    of_suits = [*(each.sum(2) for each in by_suit), *(each[..., 0] for each in of_naming)]
    of_cards = [2 * lacks, 3 * cost, 3 * hurt * no_wild, saturated(replies / 2), 1 - chance_of_none(traps)]
    of_cards += [2 * each / (replies + SLIGHT) for each in (traps, comebacks)]

    # An edge counts the pairs of one rank: a card of the suit, and one of the other suit that could be played on it.
    pairs = (own, theirs), (own, own), (theirs, own), (0.4 * drawable, own)
    suits = xp.arange(4, device=masks.device)
    edges = xp.stack([ours @ others.swapaxes(1, 2) for ours, others in pairs], 1) * real(~(suits[:, None] == suits))

    features, (rows, cards) = first.inputs_of(xp, observations, masks), xp.where(masks[:, :NAME_SUIT])
    playable = xp.stack(of_cards, 3).reshape(-1, JOKER, len(of_cards))[rows, cards % JOKER]
    features = features._replace(
        table=xp.concatenate([features.table, xp.stack(of_table, 1)], 1),
        suits=xp.concatenate([features.suits, xp.stack(of_suits, 2)], 2),
        cards=xp.concatenate([features.cards, playable * (1 - wild[rows, cards])[:, None]], 1),
    )
    return Features(*features, saturated(edges))


def _grid(cards: Array) -> Array:
    return cards[:, :JOKER].reshape(-1, 4, 13)


def _reach(cards: Array) -> Array:
    return cards.sum(2)[..., None] + cards.sum(1)[:, None] - cards
