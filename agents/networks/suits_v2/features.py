"""The first version's inputs, and after them those that this one adds."""

from types import ModuleType

from crazy_eights.agents.networks.suits_v1 import features as first
from crazy_eights.agents.networks.suits_v1.reading import Array, Reading, real, take
from crazy_eights.agents.networks.suits_v2.outlook import Outlook
from crazy_eights.envs.actions import NAME_SUIT

FEATURE_COUNTS = first.TABLE_FEATURES + 20, first.SUIT_FEATURES + 14, first.CARD_FEATURES + 9
POINTS_THAT_TELL = 20  # a lead beyond this is as good as any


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
