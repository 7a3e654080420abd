"""Completes a position, from which a hand is taken up after its deal, and refuses one that cannot occur."""

import operator
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import reduce
from itertools import combinations

from crazy_eights.envs.cards import SUIT_NAMES, SUITS, card_code, parse_card, rank_of, suit_of
from crazy_eights.envs.fields import require
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.view_json import Origin


def completed(origin: Origin, rules: Rules, held: Iterable[str] = ()) -> Origin:
    """With all that follows from it, and from cards that are `held`. It raises if no game comes to this."""
    require(len(origin.hand_sizes) == rules.players, "hand_sizes", f"needs one for each of {rules.players} players")
    for field, seat in (("player", origin.player), ("dealer", origin.dealer or 0), ("lacks", len(origin.lacks) - 1)):
        require(seat < rules.players, field, f"there is no seat {seat} among {rules.players} players")
    require_in_deck(rules, {"top": [origin.top], "gone": origin.gone})
    turns_back = any(rules.effect(card).reverse for card in rules.cards)
    require(origin.direction == 1 or turns_back, "direction", "no card reverses under these rules")
    _check_decision(origin, rules)
    lacks = (*origin.lacks, *[()] * (rules.players - len(origin.lacks)))
    gone = Counter(map(parse_card, origin.gone)) | _surely_stacked(origin, rules, Counter(map(parse_card, held)))
    filled = {"suit": _suit(origin, rules), "gone": tuple(map(card_code, sorted(gone.elements()))), "lacks": lacks}
    known = origin.model_copy(update=filled | {"silent": _silent(origin)})
    return known.model_copy(update={"stock_size": _stock_size(known, rules)})


def check_hands(origin: Origin, rules: Rules, hands: Mapping[int, Iterable[int]]) -> None:
    """Refuse these seats' cards if they go against `lacks`, or leave too few for the other seats."""
    left = Counter(rules.cards) - Counter(map(parse_card, [origin.top, *origin.gone]))
    for seat, hand in hands.items():
        for card in hand:
            lacked = f"seat {seat} holds {card_code(card)}, so it does not lack that suit"
            require(_may_hold(origin, rules, seat, card), "lacks", lacked)
            left[card] -= 1
    hidden = [seat for seat in range(rules.players) if seat not in hands]
    for seats in (each for number in range(len(hidden)) for each in combinations(hidden, number + 1)):
        fitting = sum(left[card] for card in left if any(_may_hold(origin, rules, seat, card) for seat in seats))
        needed, who = sum(origin.hand_sizes[seat] for seat in seats), " and ".join(map(str, seats))
        require(fitting >= needed, "lacks", f"seat {who} cannot hold {needed} when {fitting} unseen cards fit")


def fewest_played(origin: Origin, rules: Rules) -> int:
    """The cards that must have been played since the deal, in a hand that is as young as the position allows."""
    top_was_played = rules.is_wild(parse_card(origin.top)) or origin.penalty > 0 or origin.decision != "turn"
    before_drawing = [size - origin.drew * (seat == origin.player) for seat, size in enumerate(origin.hand_sizes)]
    return max(sum(max(rules.hand_size - size, 0) for size in before_drawing), top_was_played, len(origin.gone))


def require_one_draw(rules: Rules, hand_size: int) -> None:
    """A drawn card with no count is the first of its turn, unless a limit makes the legal moves depend on that."""
    most = min(rules.max_draws or 1, hand_size - 1)
    require(most <= 1, "draws", f"is needed, since these rules limit them: say how many this turn has had, 1 to {most}")


def require_in_deck(rules: Rules, fields: Mapping[str, Iterable[str]]) -> None:
    """That the deck has all these cards at once."""
    left = Counter(rules.cards)
    for field, codes in fields.items():
        for code in codes:
            require(parse_card(code) in left, field, f"the deck has no {code}")
            left[parse_card(code)] -= 1
            require(left[parse_card(code)] >= 0, field, f"{code} is given more often than the deck has it")


def _silent(origin: Origin) -> int | None:
    if origin.decision != "catch":
        require(origin.silent is None, "silent", "goes only with the decision catch")
        return None
    seats = [seat for seat, size in enumerate(origin.hand_sizes) if size == 1 and seat != origin.player]
    require(seats and origin.silent in (None, *seats), "silent", "must be another seat with one card")
    require(origin.silent is not None or not seats[1:], "silent", "is needed, since several seats have one card")
    return seats[0] if origin.silent is None else origin.silent


def _may_hold(origin: Origin, rules: Rules, seat: int, card: int) -> bool:
    return rules.is_wild(card) or SUITS[suit_of(card)] not in origin.lacks[seat]


def _check_decision(origin: Origin, rules: Rules) -> None:
    size, calls_mau = origin.hand_sizes[origin.player], origin.decision == "call" and rules.last_card == "mau"
    for seat, held in enumerate(origin.hand_sizes):
        require(held or (seat == origin.player and calls_mau), "hand_sizes", f"seat {seat} is out, so the hand is over")
    if origin.decision == "suit":
        require(rules.is_wild(parse_card(origin.top)), "decision", "a suit is named only after a wild card")
    elif origin.decision == "call":
        require(rules.last_card != "none", "decision", "these rules have no call")
        require(size <= 1, "decision", f"a player with {size} cards has nothing to call")
    elif origin.decision == "catch":
        require(rules.last_card == "catch", "decision", "these rules have no catch")
    if origin.drew:
        require(origin.decision == "turn" and not origin.penalty, "drawn", "goes only with a turn without a penalty")
        require(origin.drew <= (rules.max_draws or origin.drew), "draws", f"the rules allow {rules.max_draws}")
        require(size > origin.drew, "draws" if origin.drew > 1 else "drawn", "the player held no card before it drew")


def _surely_stacked(origin: Origin, rules: Rules, held: Counter[int]) -> Counter[int]:
    """The cards under the top one without which the penalty cannot have come about."""
    if not origin.penalty:
        return Counter()
    top = parse_card(origin.top)
    effect, has_taken_effect = rules.effect(top), origin.decision == "turn"
    require(effect.draw or not has_taken_effect, "penalty", f"{origin.top} makes nobody draw under these rules")
    others = (Counter(rules.cards) - Counter([top]) - held).elements() if effect.stacks or effect.cancels else ()
    drawing = [card for card in others if rank_of(card) == rank_of(top) and rules.effect(card).draw]
    totals = {
        cards: effect.draw * has_taken_effect + sum(rules.effect(card).draw for card in cards)
        for number in range(len(drawing) + 1)
        for cards in combinations(drawing, number)
    }
    ways = [Counter(cards) for cards, total in totals.items() if total == origin.penalty]
    possible = " or ".join(map(str, sorted(set(totals.values()))))
    require(ways, "penalty", f"can be {possible} on {origin.top} here, not {origin.penalty}")
    return reduce(operator.and_, ways)


def _suit(origin: Origin, rules: Rules) -> str:
    top = parse_card(origin.top)
    own = SUITS[suit_of(top)] if suit_of(top) < len(SUITS) else origin.suit or rules.suits[0]
    if not rules.is_wild(top):
        in_play = SUIT_NAMES[suit_of(top)]
        require(origin.suit in (None, own), "suit", f"{origin.top} is not wild, so {in_play} are in play")
    elif origin.decision == "turn":
        require(origin.suit, "suit", f"{origin.top} is wild, so give the suit that was named")
        require(origin.suit in rules.suits, "suit", f"the deck has only {', '.join(rules.suits)}")
        return str(origin.suit)
    return own


def _stock_size(origin: Origin, rules: Rules) -> int:
    """If it is not given, the hand is as young as the rest allows."""
    room = len(rules.cards) - 1 - sum(origin.hand_sizes)  # for the stock, and the discards under the top card
    too_many = f"with the top card and those gone they need more than the deck's {len(rules.cards)} cards"
    require(room >= len(origin.gone), "hand_sizes", too_many)
    played = fewest_played(origin, rules)
    most = room - (len(origin.gone) if rules.reshuffle else played)
    require(most >= 0, "hand_sizes", f"from a deal of {rules.hand_size} each, the stock cannot have given so many")
    if origin.stock_size is None:
        return max(room - played, 0)
    require(origin.stock_size <= most, "stock_size", f"can be at most {most} here, not {origin.stock_size}")
    return origin.stock_size
