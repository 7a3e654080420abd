"""Which pending penalties a position can have, and what they show about the cards under the top card."""

import operator
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache, reduce

from crazy_eights.common.limits import MAX_PENALTY
from crazy_eights.envs.cards import parse_card, rank_of
from crazy_eights.envs.engine.legal import answering
from crazy_eights.envs.engine.native.bits import members_of
from crazy_eights.envs.engine.play import CAUGHT_DRAWS, SILENT_MAU_DRAWS
from crazy_eights.envs.fields import require
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.view_json import Origin

MOST_LISTED = 8  # possible penalties in one message


def surely_stacked(origin: Origin, rules: Rules, held: Counter[int]) -> Counter[int]:
    """The cards under the top one without which the penalty cannot have come about. It raises if it cannot at all."""
    if not origin.penalty:
        return Counter()
    top, drawing = parse_card(origin.top), Counter(card for card in rules.cards if rules.effect(card).draw)
    if origin.decision == "turn":
        effect = rules.effect(top)
        adds_or_keeps = effect.draw or (not effect.cancels and _penalties(origin, rules, drawing) != [0])
        require(adds_or_keeps, "penalty", f"{origin.top} makes nobody draw under these rules")
    unseen = drawing - Counter(map(parse_card, [origin.top, *origin.earlier_in_set])) - held
    possible, surely = _penalties(origin, rules, unseen), Counter[int]()
    if origin.penalty in possible:
        for card, copies in unseen.items():
            without = (unseen - Counter({card: spare}) for spare in range(1, copies + 1))
            surely[card] = sum(origin.penalty not in _penalties(origin, rules, cards) for cards in without)
        if _fit_under_the_top(origin, rules, surely):
            return +surely
    if _has_outlasted_a_reshuffle(origin, rules, drawing):
        return Counter()
    nearest = sorted(sorted(possible, key=lambda each: abs(each - origin.penalty))[:MOST_LISTED])
    listed = "for example " * (nearest != possible) + " or ".join(map(str, nearest))
    require(origin.penalty in possible, "penalty", f"can be {listed} on {origin.top} here, not {origin.penalty}")
    return +surely  # the checks of the sizes say why they do not fit


def _penalties(origin: Origin, rules: Rules, drawing: Counter[int]) -> list[int]:
    """Those that the top card can have over any of the cards `drawing`, of which the first needs to answer nothing."""
    top, has_taken_effect = parse_card(origin.top), origin.decision == "turn"
    if has_taken_effect:
        follows = _goes_on_a_penalty(rules, top)
    else:
        follows = parse_card((*origin.earlier_in_set, origin.top)[0]) in _answers(rules)
    later, first_turns = list[int](), defaultdict[int, list[int]](list)
    for place, card in enumerate(drawing.elements()):
        is_of_rank = rank_of(card) == rank_of(top)
        if not follows:
            later += [card] * (has_taken_effect and is_of_rank and _is_in_sets(rules, top))
        elif is_of_rank or rules.stacking == "any":
            turn = rank_of(card) if _is_in_sets(rules, card) else ~place
            (later if _goes_on_a_penalty(rules, card) else first_turns[turn]).append(card)
    starts = reduce(operator.or_, (_with_any_of(rules, cards, 1) for cards in first_turns.values()), 1)
    totals = _with_any_of(rules, later, starts) << rules.effect(top).draw * has_taken_effect
    return [total for total, digit in enumerate(reversed(f"{totals:b}")) if digit == "1"]


def _with_any_of(rules: Rules, cards: Iterable[int], totals: int) -> int:
    """Sets of totals are the bits of an int."""
    for card in cards:
        totals |= totals << rules.effect(card).draw
    return totals


def _is_in_sets(rules: Rules, card: int) -> bool:
    return rules.sets and not rules.is_wild(card)


def _goes_on_a_penalty(rules: Rules, card: int) -> bool:
    """As an answer, or in the set of one."""
    return card in _answers(rules) or (_is_in_sets(rules, card) and rank_of(card) in map(rank_of, _answers(rules)))


@lru_cache(maxsize=64)
def _answers(rules: Rules) -> frozenset[int]:
    """The cards that answer any of the penalties of these rules."""
    tops = {card for card in rules.cards if rules.effect(card).draw or rules.effect(card).stacks}
    return frozenset(card for top in tops for card in members_of(answering(variation_of(rules)[0], top)))


def _fit_under_the_top(origin: Origin, rules: Rules, cards: Counter[int]) -> bool:
    known = cards | Counter(map(parse_card, origin.gone))
    return known.total() + sum(origin.hand_sizes) + (origin.stock_size or 0) < len(rules.cards)


def _has_outlasted_a_reshuffle(origin: Origin, rules: Rules, drawing: Counter[int]) -> bool:
    """Whether it may have. Cards for not calling can need one, and then stacked cards come into play again."""
    after_not_calling = 1 + (CAUGHT_DRAWS if rules.last_card == "catch" else SILENT_MAU_DRAWS)
    if not rules.reshuffle or rules.last_card == "none" or min(origin.hand_sizes) > after_not_calling:
        return False
    # Of the cards that have no part in a penalty, only the one that was on top can be a discard after that.
    others = sum(not (card in drawing or _goes_on_a_penalty(rules, card)) for card in rules.cards)
    in_stock = others - 1 - sum(origin.hand_sizes)
    if origin.stock_size is not None and origin.stock_size < in_stock:
        return False
    if in_stock <= 0 and _answers(rules):  # so the stock can have run out again, any number of times
        return origin.penalty <= MAX_PENALTY * rules.max_moves
    return origin.penalty in _penalties(origin, rules, drawing + drawing - Counter([parse_card(origin.top)]))
