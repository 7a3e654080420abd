"""Completes a position, from which a hand is taken up after its deal, and refuses one that cannot occur."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from crazy_eights.envs.cards import SUIT_NAMES, SUITS, card_code, parse_card, rank_of, suit_of
from crazy_eights.envs.fields import require
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.view_json import Origin
from crazy_eights.envs.views.penalties import surely_stacked


def completed(origin: Origin, rules: Rules, held: Iterable[str] = ()) -> Origin:
    """With all that follows from it, and from cards that are `held`. It raises if no game comes to this."""
    require(len(origin.hand_sizes) == rules.players, "hand_sizes", f"needs one for each of {rules.players} players")
    for field, seat in (("player", origin.player), ("dealer", origin.dealer or 0), ("lacks", len(origin.lacks) - 1)):
        require(seat < rules.players, field, f"there is no seat {seat} among {rules.players} players")
    require_in_deck(rules, {"top": [origin.top], "gone": origin.gone})
    turns_back = any(rules.effect(card).reverse for card in rules.cards)
    require(origin.direction == 1 or turns_back, "direction", "no card reverses under these rules")
    _check_decision(origin, rules)
    _check_set(origin, rules)
    lacks = (*origin.lacks, *[()] * (rules.players - len(origin.lacks)))
    gone = Counter(map(parse_card, origin.gone)) | Counter(map(parse_card, origin.earlier_in_set))
    gone |= surely_stacked(origin, rules, Counter(map(parse_card, held)))
    filled = {"suit": _suit(origin, rules), "gone": tuple(map(card_code, sorted(gone.elements()))), "lacks": lacks}
    known = origin.model_copy(update=filled | {"silent": _silent(origin, rules)})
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
    top = parse_card(origin.top)
    starters_penalty = rules.effect(top).draw * (rules.starter == "acts")
    top_was_played = rules.cannot_start(top) or origin.penalty > starters_penalty or origin.decision != "turn"
    in_this_turn = top_was_played + len(origin.earlier_in_set)
    before_drawing = [size - origin.drew * (seat == origin.player) for seat, size in enumerate(origin.hand_sizes)]
    return max(sum(max(rules.hand_size - size, 0) for size in before_drawing), in_this_turn, len(origin.gone))


def may_be_caught(rules: Rules, hand_sizes: Sequence[int], catcher: int) -> list[int]:
    return [seat for seat, size in enumerate(hand_sizes) if size == 1 and (seat - catcher) % rules.sides]


def require_one_draw(rules: Rules, hand_size: int) -> None:
    """A drawn card with no count is the first of its turn, unless a limit makes the legal moves depend on that."""
    most = 1 if rules.drawn_card == "ends_turn" else min(rules.max_draws or 1, hand_size - 1)
    require(most <= 1, "draws", f"is needed, since these rules limit them: say how many this turn has had, 1 to {most}")


def require_in_deck(rules: Rules, fields: Mapping[str, Iterable[str]]) -> None:
    """That the deck has all these cards at once."""
    left = Counter(rules.cards)
    for field, codes in fields.items():
        for code in codes:
            require(parse_card(code) in left, field, f"the deck has no {code}")
            left[parse_card(code)] -= 1
            require(left[parse_card(code)] >= 0, field, f"{code} is given more often than the deck has it")


def _silent(origin: Origin, rules: Rules) -> int | None:
    if origin.decision != "catch":
        require(origin.silent is None, "silent", "goes only with the decision catch")
        return None
    seats = may_be_caught(rules, origin.hand_sizes, origin.player)
    other = "an opponent" if rules.teams else "another seat"
    require(seats and origin.silent in (None, *seats), "silent", f"must be {other} with one card")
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
    elif origin.decision == "set":
        require(rules.sets, "decision", "these rules have no sets")
        require(not rules.is_wild(parse_card(origin.top)), "decision", f"{origin.top} is wild, so it starts no set")
    if origin.drew:
        require(rules.drawn_card != "ends_turn", "drawn", "a draw ends the turn under these rules")
        require(origin.decision == "turn" and not origin.penalty, "drawn", "goes only with a turn without a penalty")
        require(origin.drew <= (rules.max_draws or origin.drew), "draws", f"the rules allow {rules.max_draws}")
        require(size > origin.drew, "draws" if origin.drew > 1 else "drawn", "the player held no card before it drew")


def _check_set(origin: Origin, rules: Rules) -> None:
    top, field = parse_card(origin.top), "earlier_in_set"
    for code in origin.earlier_in_set:
        require(rules.sets, field, "these rules have no sets")
        require(not rules.is_wild(top), field, f"{origin.top} is wild, so it is in no set")
        require(origin.decision != "turn", field, "goes only with the decision set, call or catch")
        require(rank_of(parse_card(code)) == rank_of(top), field, f"{code} does not have the rank of {origin.top}")
    require_in_deck(rules, {"top": [origin.top], field: origin.earlier_in_set})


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
