"""A deal as chance events: each seat's cards in ascending order, from the leader on, and then those turned up.

Dealing a hand as a set keeps the game's tree small.
"""

from collections import Counter
from functools import lru_cache
from math import comb, prod

from crazy_eights.envs.rules import Rules


def is_dealt(rules: Rules, cards: tuple[int, ...]) -> bool:
    return len(cards) > rules.players * rules.hand_size and not rules.is_wild(cards[-1])


@lru_cache(maxsize=16_384)
def deal_weights(rules: Rules, cards: tuple[int, ...]) -> dict[int, int]:
    """In how many ways each card can come next. The result is shared: never change it."""
    if len(cards) >= rules.players * rules.hand_size:
        return Counter(rules.cards) - Counter(cards)
    done = len(cards) - len(cards) % rules.hand_size
    left, hand = Counter(rules.cards) - Counter(cards[:done]), cards[done:]
    weights, higher = {}, left.total()
    for card in sorted(left):
        higher -= left[card]
        if not hand or card >= hand[-1]:
            lower = [each for each in hand if each != card]
            room = rules.hand_size - len(lower)
            copies = range(len(hand) - len(lower) + 1, room + 1)
            weights[card] = sum(comb(left[card], each) * comb(higher, room - each) for each in copies)
            weights[card] *= prod(comb(left[each], lower.count(each)) for each in set(lower))
    return {card: weight for card, weight in weights.items() if weight}


def in_stock_order(rules: Rules, cards: tuple[int, ...]) -> list[int]:
    """Top first, as the engine deals them: one to each seat in turn."""
    dealt, size = rules.players * rules.hand_size, rules.hand_size
    return [*(card for place in range(size) for card in cards[place:dealt:size]), *cards[dealt:]]
