"""The network's inputs. None of them names a suit or a rank, so what is learnt about one card holds for all.

A `Reading` works out from the observations which cards are where, and what they do, and the features come from that.
`xp` is numpy or torch. In a reading the batch is the last axis, so that sums over suits and ranks are fast.
"""

from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.envs.cards import JOKER
from crazy_eights.envs.layout import v0

Array: TypeAlias = Any

CARD_RANKS = [card % 13 for card in range(JOKER)] + [13]
FACE_POINTS = [[min(rank + 1, 10)] for rank in CARD_RANKS[:JOKER]] + [[50]]
DOUBT = 0.02  # the weight left to a card that the evidence speaks against
FEATURE_COUNTS = TABLE_FEATURES, SUIT_FEATURES, CARD_FEATURES = 78, 38, 17
RANK_HOLDERS = 3  # the player, the next player, and everyone or the stock


def take(array: Array, rows: Array) -> Array:
    """`array[rows]`, by the torch operation that is quick both forwards and backwards."""
    return array.index_select(0, rows) if hasattr(array, "index_select") else array[rows]


def real(array: Array) -> Array:
    """As float32."""
    return array.float() if hasattr(array, "float") else array.astype("float32")


class Cards(NamedTuple):
    """Copies of each card, or their expected number."""

    every: Array  # (53, batch)
    plain: Array  # (4, 13, batch), without the wild cards
    by_suit: Array  # (4, batch)
    by_rank: Array  # (13, batch)
    wilds: Array  # (batch,)


class Reading:
    def __init__(self, xp: ModuleType, observations: Array) -> None:
        self.xp = xp
        columns = observations.T.reshape(-1).reshape(v0.LAYOUT.size, -1)
        numbers = real(columns)
        self._parts = {
            name: numbers[place.start] if field.shape == (1,) else numbers[place].reshape(*field.shape, -1)
            for (name, field), place in zip(v0.PARTS.items(), v0.SLICES.values(), strict=True)
        }
        self._ranks = xp.asarray(CARD_RANKS, device=observations.device)

        wild_rank = self["wild_rank"]
        self.wild = take(xp.concatenate([wild_rank, xp.ones_like(wild_rank[:1])]), self._ranks)
        self._plain = 1 - self.wild
        self.points = xp.asarray(FACE_POINTS, dtype=xp.float32, device=observations.device) * self._plain
        self.points[:JOKER] += self.wild[:JOKER] * self["wild_points"]
        self.points[JOKER] = FACE_POINTS[JOKER][0]

        effects = columns[v0.SLICES["effects"]]
        self.draw = real(effects & v0.DRAW_BITS)
        self.answers = real(effects & (v0.STACKS_BIT | v0.CANCELS_BIT)).clip(max=1)
        reverses = real(effects & v0.REVERSE_BIT).clip(max=1)
        self.two_players = real(self["players"] == 2)
        self.is_last = real(xp.arange(2, 8, device=observations.device)[:, None] == self["players"])  # by opponent
        self.skips = real(effects & v0.SKIP_BIT).clip(max=1)
        self.skips = xp.maximum(self.skips, reverses * self.two_players)
        self.reverses = reverses * (1 - self.two_players)

        unseen = take(self["copies"], self._ranks) - self["hand"] - self["discards"]
        self.reshuffled = self["recycled"].sum(0).clip(max=1)
        # What the latest reshuffle did not put into the stock is in a hand, as is everything once it is empty.
        in_stock_at_most = (self["recycled"] + 4 * (1 - self.reshuffled)) * self["stock_size"].clip(max=1)
        self.own = self._cards(self["hand"])
        self.unseen = self._cards(unseen)
        self.surely_held = self._cards((unseen - in_stock_at_most).clip(min=0))
        self.next_hand = self._cards(self._expected_in_next_hand())

    def __getitem__(self, name: str) -> Array:
        """A part of the observation as floats, with the batch last. A single number has just that axis."""
        return self._parts[name]

    def grid(self, by_card: Array) -> Array:
        """(53, batch) as (4, 13, batch), without the joker."""
        return by_card[:JOKER].reshape(4, 13, -1)

    def _cards(self, every: Array) -> Cards:
        plain = self.grid(every * self._plain)
        wilds = (every * self.wild).sum(0)  # as a difference of sums, it would round otherwise in each runtime
        return Cards(every, plain, plain.sum(1), plain.sum(0), wilds)

    def _expected_in_next_hand(self) -> Array:
        """Shares the next player's cards out over the unseen ones, as its draws suggest."""
        xp, held = self.xp, self.surely_held.every
        by_grid = xp.minimum(self["could_suit"][0][:, None], self["could_rank"][0][None]).reshape(JOKER, -1)
        could_wild = self["could_wild"][:1]
        could = xp.concatenate([by_grid, could_wild]) * self._plain + could_wild * self.wild
        # Cards drawn since the reshuffle came from the stock; the older ones are among the surely held.
        size = self["hand_sizes"][1]
        fresh = self["could_recycled"][0] * self["stock_size"].clip(max=1)
        old_weight = held * (could - fresh).clip(min=DOUBT, max=1.0)
        fresh_weight = (self.unseen.every - held) * xp.minimum(could, fresh).clip(min=DOUBT)
        expected = old_weight * ((size - fresh) / old_weight.sum(0).clip(min=DOUBT))
        expected += fresh_weight * (fresh / fresh_weight.sum(0).clip(min=DOUBT))
        return xp.minimum(expected, self.unseen.every)


class Features(NamedTuple):
    """A batch of decisions. Few cards are playable, so those are listed, in order, rather than all 53."""

    masks: Array  # (batch, 61) booleans
    playable: Array  # (batch,) how many cards
    table: Array  # (batch, TABLE_FEATURES)
    suits: Array  # (batch, 4, SUIT_FEATURES)
    cards: Array  # (playable cards, CARD_FEATURES)
    homes: Array  # (playable cards,) its suit, or 4 if it is wild
    same_rank: Array  # (playable cards, RANK_HOLDERS, 4) who has its rank in each suit


def features_of(xp: ModuleType, observations: Array, masks: Array) -> Features:
    return read_features(Reading(xp, observations), masks, *xp.where(masks[:, :NAME_SUIT]))


def read_features(seen: Reading, masks: Array, rows: Array, cards: Array) -> Features:
    """`rows` and `cards` list the playable cards."""
    counts = masks[:, :NAME_SUIT].sum(1)
    return Features(masks, counts, _table_features(seen), _suit_features(seen), *_card_features(seen, rows, cards))


def _neighbours(seen: Reading, by_opponent: Array) -> list[Array]:
    """The numbers of three opponents: the next to play, the one after it, and the last. They may coincide."""
    last = (by_opponent * (seen.is_last if by_opponent.ndim == 2 else seen.is_last[:, None])).sum(0)
    return [by_opponent[0], by_opponent[1], last]


def _table_features(seen: Reading) -> Array:
    xp, own, unseen = seen.xp, seen.own, seen.unseen
    sizes = seen["hand_sizes"]
    size, stock, has_target = sizes[0], seen["stock_size"], seen["target"].clip(max=1)
    all_sizes = xp.stack([size, *_neighbours(seen, sizes[1:]), xp.amin(xp.where(sizes[1:] > 0, sizes[1:], 255), 0)])
    scores, to_go = seen["scores"], seen["points_to_go"]
    all_to_go = xp.stack([to_go[0], *_neighbours(seen, to_go[1:])])
    single = [
        own.wilds / 2,
        own.wilds.clip(max=1),
        own.wilds / size.clip(min=1),
        (own.every * seen.points).sum(0) / 100,
        (own.every * seen.wild * seen.draw).sum(0) / 4,
        own.by_rank.clip(max=1).sum(0) / 8,
        unseen.wilds / 2,
        unseen.wilds / unseen.every.sum(0).clip(min=1) * 5,
        (unseen.every * seen.points).sum(0) / unseen.every.sum(0).clip(min=1) / 10,
        (unseen.every * seen.draw).sum(0) / 8,
        seen.surely_held.wilds,
        seen.surely_held.every.sum(0) / 10,
        seen.next_hand.wilds,
        xp.exp(-2 * seen.next_hand.wilds),
        (seen.next_hand.every * seen.points).sum(0) / 100,
        (seen.next_hand.every * seen.draw).sum(0) / 2,
        seen["surprises"][0].clip(max=3) / 2,
        (seen["top_rank"][:13] * seen["wild_rank"]).sum(0) + seen["top_rank"][13],
        seen["penalty"].clip(max=20) / 4,
        seen["draws"].clip(max=1),
        seen["passes"] / 2,
        stock / 20,
        2 / (2 + stock),
        stock.clip(max=1),
        seen["discards"].sum(0) / 20,
        seen.reshuffled,
        seen.two_players,
        seen["players"] / 4,
        seen["wild_on_wild"],
        seen["max_draws"].clip(max=1) / seen["max_draws"].clip(min=1),
        seen["voluntary_draw"],
        seen["reshuffle"],
        seen["finish_on_special"],
        seen["penalty_scoring"],
        seen["copies"][:13].sum(0) / 13 - 1,
        seen.skips.sum(0) / 8,
        has_target,
        scores[0] / 255,
        xp.amax(scores[1:], 0) / 255,
    ]
    several = [
        seen["decision"],
        seen["last_card"],
        all_sizes / 10,
        all_sizes.clip(max=1) / all_sizes.clip(min=1) * 2,
        real(all_sizes == 1),
        real(all_sizes == 2),
        xp.stack(_neighbours(seen, seen["could_wild"] / sizes[1:].clip(min=1))),
        all_to_go / 100,
        xp.exp(-all_to_go / 30) * all_to_go.clip(max=1),
        xp.stack([size - sizes[1], size - all_sizes[4]]).clip(min=-6, max=6) / 3,
    ]
    return xp.concatenate([xp.stack(single), *several]).T


def _suit_features(seen: Reading) -> Array:
    xp, own, unseen, theirs = seen.xp, seen.own, seen.unseen, seen.next_hand
    length = own.by_suit
    sizes = seen["hand_sizes"][1:, None].clip(min=1)

    def over_own(by_card: Array) -> Array:
        return (own.plain * by_card).sum(1)

    def bridges(cards: Array, by_rank: Array) -> Array:
        """The same rank in another suit, which changes the suit in play."""
        return by_rank - cards

    own_bridges = bridges(own.plain, own.by_rank).clip(max=1)
    features = [
        seen["suit"],
        length / 3,
        length.clip(max=1),
        length.clip(max=2) - length.clip(max=1),
        length / seen["hand_sizes"][0].clip(min=1),
        over_own(seen.grid(seen.points)) / 20,
        over_own(seen.grid(seen.draw)) / 2,
        over_own(seen.grid(seen.skips)),
        over_own(seen.grid(seen.reverses)),
        over_own(seen.grid(seen.answers)),
        over_own(own_bridges) / 2,
        over_own(bridges(unseen.plain, unseen.by_rank)) / 6,
        over_own(bridges(theirs.plain, theirs.by_rank)),
        (unseen.plain * own_bridges).sum(1) / 3,
        (theirs.plain * own_bridges).sum(1),
        (unseen.plain * seen.grid(seen.draw)).sum(1) / 2,
        (unseen.plain * seen.grid(seen.skips)).sum(1),
        unseen.by_suit / 6,
        unseen.by_suit / unseen.by_suit.sum(0).clip(min=1) * 3,
        unseen.by_suit.clip(max=1),
        seen.surely_held.by_suit / 2,
        theirs.by_suit / 2,
        xp.exp(-theirs.by_suit) * 2,
        (theirs.plain * bridges(theirs.plain, theirs.by_rank)).sum(1),
        seen.grid(seen["discards"]).sum(1) / 6,
        (seen["top_rank"][:13] * own.plain).sum(1),
        *_neighbours(seen, seen["could_suit"] / sizes),
        *_neighbours(seen, seen["likely_suit"] / sizes),
        *_neighbours(seen, seen["wanted"] / 3),
        *_neighbours(seen, seen["left"].clip(max=2) / 2),
    ]
    return xp.stack(features, 1).reshape(4 * SUIT_FEATURES, -1).T.reshape(-1, 4, SUIT_FEATURES)


def _card_features(seen: Reading, rows: Array, cards: Array) -> tuple[Array, Array, Array]:
    xp = seen.xp
    batch = seen.wild.shape[1]
    places = cards * batch + rows

    def of_card(by_card: Array) -> Array:
        return take(by_card.reshape(-1), places)

    wild = of_card(seen.wild)
    plain = 1 - wild
    suit, rank = (cards // 13).clip(max=3), cards % 13
    holders = (seen.own, seen.next_hand, seen.unseen)
    rank_places = ((xp.arange(4, device=rows.device)[:, None] * 13 + rank) * batch + rows).reshape(-1)
    same_rank = xp.stack([take(holder.plain.reshape(-1), rank_places).reshape(4, -1) for holder in holders]) * plain
    of_rank = same_rank.sum(1)
    same_card = xp.stack([of_card(holder.every) for holder in holders]) * plain
    of_suit = xp.stack([take(holder.by_suit.reshape(-1), suit * batch + rows) for holder in holders]) * plain
    own_follows, their_replies, unseen_replies = of_suit + of_rank - same_card
    wilds = seen.unseen.wilds[rows]
    features = [
        wild,
        of_card(seen.points).clip(max=20) / 10,
        of_card(seen.draw) / 2,
        of_card(seen.skips),
        of_card(seen.reverses),
        of_card(seen.answers),
        same_card[0] - plain,
        of_rank[0] - plain,
        of_rank[1] * 2,
        of_rank[2] / 2,
        of_rank[2].clip(max=1),
        own_follows / 3,
        own_follows.clip(max=2) - plain,
        their_replies / 2,
        xp.exp(-their_replies - seen.next_hand.wilds[rows]) * 2,
        unseen_replies / 8,
        4 / (2 + unseen_replies + wilds),
    ]
    return xp.stack(features).T, xp.where(wild > 0, 4, suit), xp.swapaxes(xp.swapaxes(same_rank, 0, 2), 1, 2)
