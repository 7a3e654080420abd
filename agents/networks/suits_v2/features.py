"""The first version's inputs, and after them those that this one adds.

Most come from an `Outlook`: what may follow a plain card, or the naming of a suit, in the next player's reply and then
the player's own. Its arrays are (4, 13, batch) by card. For a naming they are (4, 1, batch).
"""

from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

from crazy_eights.agents.networks.suits_v1 import features as first
from crazy_eights.agents.networks.suits_v1.features import Array, Reading, real, take
from crazy_eights.envs.actions import NAME_SUIT

SLIGHT = 0.05  # added to a divisor that may be zero
NO_LIMIT = 255  # of draws in a turn

Reach = Callable[[Array], Array]  # from copies of each card to how many of them are replies
FEATURE_COUNTS = first.TABLE_FEATURES + 20, first.SUIT_FEATURES + 14, first.CARD_FEATURES + 9
POINTS_THAT_TELL = 20  # a lead beyond this is as good as any


def on_suit(cards: Array) -> Array:
    return cards.sum(1)[:, None]


def on_card(cards: Array) -> Array:
    return on_suit(cards) + cards.sum(0) - cards


def fading(amount: Array) -> Array:
    """About `exp(-amount)`, in a few products."""
    root = (1 - amount / 8).clip(min=0)
    square = root * root
    return square * square * (square * square)


class Threat(NamedTuple):
    """To the next player."""

    lacks: Array  # the chance that it has no plain reply
    stuck: Array  # nor a wild card
    cost: Array  # of being stuck: it rises from 1/3 towards 2 with the cards that will be drawn
    hurt: Array  # those two multiplied


class Sequel(NamedTuple):
    """After its reply. A trap is a reply that the player cannot follow with a plain card."""

    safe: Array  # the chance that it holds no trap
    trapped: Array  # the share of traps among the replies that it holds
    trapped_by_draw: Array  # and among those that it may draw
    pain: Array  # what its traps cost, by their share
    comeback: Array  # the `hurt` of all the cards that the player could follow with


class Outlook:
    def __init__(self, seen: Reading) -> None:
        self._seen, xp, unseen, theirs = seen, seen.xp, seen.unseen, seen.next_hand
        stock, all_unseen = seen["stock_size"], unseen.every.sum(0)
        self.face_down = (all_unseen - stock - seen["hand_sizes"][1:].sum(0)).clip(min=0)
        self._size = seen["hand_sizes"][1].clip(min=1)
        self._most_draws = xp.where(seen["max_draws"] > 0, seen["max_draws"], NO_LIMIT)

        # A card that is all but certain counts threefold, which leaves next to no chance that it is missing.
        sureness = theirs.every / unseen.every.clip(min=1)
        self._weights, wild_weight = self._parted(theirs.every * (1 + 2 * sureness * sureness))
        self.no_wild = self._chance_of_none(wild_weight, theirs.wilds)

        # What may be drawn: the cards that can be in the stock, and after them the discards.
        drawable = unseen.every - seen.surely_held.every
        self.drawable, self._drawable_wilds = self._parted(drawable)
        self._in_stock = stock / xp.maximum(drawable.sum(0) - seen["could_recycled"][0], stock).clip(min=1)
        pile = seen["discards"] + unseen.every * (self.face_down / all_unseen.clip(min=1))
        self._pile, self._pile_wilds = self._parted(pile)
        self.recyclable = pile.sum(0) * seen["reshuffle"]

        self.follows = on_card(seen.own.plain)
        self.card, self.naming = self._threat(on_card), self._threat(on_suit)
        self._comebacks = on_card(seen.own.plain * self.card.hurt)
        self.after_card, self.after_naming = self._sequel(on_card, 1), self._sequel(on_suit, 0)

    def _parted(self, cards: Array) -> tuple[Array, Array]:
        """The plain ones, and the number of wild ones."""
        wild = cards * self._seen.wild
        return self._seen.grid(cards - wild), wild.sum(0)

    def _chance_of_none(self, weight: Array, expected: Array) -> Array:
        return fading(weight * (1 + expected / self._size))

    def _threat(self, reach: Reach) -> Threat:
        seen = self._seen
        lacks = self._chance_of_none(reach(self._weights), reach(seen.next_hand.plain))
        in_stock = (reach(self.drawable) + self._drawable_wilds) * self._in_stock
        from_pile = self.recyclable / (reach(self._pile) + self._pile_wilds + 1)
        draws = (seen["stock_size"] + 1) / (in_stock + 1) + fading(2 * in_stock) * from_pile
        draws = seen.xp.minimum(draws, self._most_draws)
        stuck, cost = lacks * self.no_wild, 2 * draws / (draws + 5)
        return Threat(lacks, stuck, cost, stuck * cost)

    def _sequel(self, reach: Reach, spent: int) -> Sequel:
        """A card that is `spent` would itself have followed each of its replies."""
        theirs, is_trap = self._seen.next_hand.plain, (1 + spent - self.follows).clip(min=0, max=1)
        replies, traps = reach(theirs), reach(theirs * is_trap)
        comebacks = reach(theirs * self._comebacks)
        return Sequel(
            self._chance_of_none(reach(self._weights * is_trap), traps),
            traps / (replies + SLIGHT),
            reach(self.drawable * is_trap) / (reach(self.drawable) + SLIGHT),
            reach(theirs * is_trap * self.card.cost) / (replies + SLIGHT),
            (comebacks - replies * self.card.hurt if spent else comebacks) / (replies + SLIGHT),
        )


def features_of(xp: ModuleType, observations: Array, masks: Array) -> first.Features:
    seen = Reading(xp, observations)
    ahead, (rows, cards) = Outlook(seen), xp.where(masks[:, :NAME_SUIT])
    features = first.read_features(seen, masks, rows, cards)
    return features._replace(
        table=xp.concatenate([features.table, _table_features(seen, ahead, masks)], 1),
        suits=xp.concatenate([features.suits, _suit_features(seen, ahead)], 2),
        cards=xp.concatenate([features.cards, _card_features(seen, ahead, rows, cards)], 1),
    )


def _table_features(seen: Reading, ahead: Outlook, masks: Array) -> Array:
    xp, own, theirs = seen.xp, seen.own, seen.next_hand
    own_points, their_points = (own.every * seen.points).sum(0), (theirs.every * seen.points).sum(0)
    own_to_go, their_to_go = seen["points_to_go"][0], seen["points_to_go"][1]
    reaching = [points - to_go for points in (own_points, their_points) for to_go in (own_to_go, their_to_go)]
    leads = xp.stack([their_to_go - own_to_go, *reaching]) * seen["target"].clip(max=1)
    single = [
        real(masks[:, :NAME_SUIT]).sum(1).clip(max=1),
        seen["to_act"] / 2,  # for a brisk policy, how late the hand is
        seen["to_act"].clip(max=1),
        ahead.face_down / 20,
        ahead.face_down.clip(max=1),
        4 / (4 + seen["stock_size"] + ahead.recyclable),
        ahead.no_wild,
        xp.amax(ahead.naming.stuck[:, 0], 0),
        xp.amax(ahead.naming.hurt[:, 0], 0),
        xp.amax(own.by_suit, 0) / seen["hand_sizes"][0].clip(min=1),
        (own.every * seen.answers).sum(0) / 2,
        (theirs.every * seen.answers).sum(0),
        (seen["hand_sizes"][0] - own.wilds).clip(max=3) / 2,
        own_points / (own_points + their_points + 1),
    ]
    points = xp.concatenate([(their_points - own_points)[None], leads]) / POINTS_THAT_TELL
    return xp.concatenate([xp.stack(single), points.clip(min=-1, max=1)]).T


def _suit_features(seen: Reading, ahead: Outlook) -> Array:
    own, xp = seen.own.plain, seen.xp
    of_own_cards = (ahead.card.stuck, ahead.card.hurt, ahead.after_card.trapped, (2 - ahead.follows).clip(min=0))
    features = [
        *(part[:, 0] for part in (*ahead.naming, *ahead.after_naming)),
        *((own * part).sum(1) / 2 for part in of_own_cards),
        ahead.drawable.sum(1) / 6,
    ]
    return xp.stack(features, 1).reshape(4 * len(features), -1).T.reshape(-1, 4, len(features))


def _card_features(seen: Reading, ahead: Outlook, rows: Array, cards: Array) -> Array:
    """Zero for a wild card."""
    batch, parts = seen.wild.shape[1], (*ahead.card, *ahead.after_card)
    plain, places = 1 - take(seen.wild.reshape(-1), cards * batch + rows), cards.clip(max=51) * batch + rows
    return (seen.xp.stack([take(part.reshape(-1), places) for part in parts]) * plain).T
