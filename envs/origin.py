"""What everyone knows of a hand that is taken up after its deal, and which such positions cannot occur."""

import operator
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import combinations
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field

from crazy_eights.common.parsing import Options
from crazy_eights.envs.cards import CARD_KINDS, SUIT_NAMES, SUITS, card_code, parse_card, rank_of, suit_of
from crazy_eights.envs.engine.state import COULD_SUIT, DECISIONS, LIKELY_SUIT, NO_CARD, TABLE, WANTED
from crazy_eights.envs.fields import CardCode, Seat, Size, SuitCode, read_cards, read_lacks, require
from crazy_eights.envs.rules import Rules

Gone = Annotated[tuple[CardCode, ...], BeforeValidator(read_cards)]
Lacks = Annotated[tuple[tuple[SuitCode, ...], ...], BeforeValidator(read_lacks)]


class Origin(Options):
    """The public state from which a hand's events count, in place of its deal."""

    top: CardCode
    hand_sizes: tuple[Size, ...]
    suit: SuitCode | None = None
    penalty: int = Field(default=0, ge=0)
    stock_size: Size | None = None
    gone: Gone = Field(default=(), description="Discards under the top card that are known.")
    lacks: Lacks = Field(default=(), description="By seat, the suits of which it holds no plain card.")
    direction: Literal[1, -1] = 1
    decision: Literal["turn", "suit", "call", "catch"] = "turn"
    player: Seat = 0
    silent: Seat | None = Field(default=None, description="During a catch, the seat that did not call.")
    drew: Size = Field(default=0, description="How many cards the player has drawn in this turn.")
    dealer: Seat | None = None

    def settled(self, rules: Rules, held: Iterable[str] = ()) -> Self:
        """With all that follows from it, and from cards that are `held`. It raises if no game comes to this."""
        require(len(self.hand_sizes) == rules.players, "hand_sizes", f"needs one for each of {rules.players} players")
        for field, seat in (("player", self.player), ("dealer", self.dealer or 0), ("lacks", len(self.lacks) - 1)):
            require(seat < rules.players, field, f"there is no seat {seat} among {rules.players} players")
        require_in_deck(rules, {"top": [self.top], "gone": self.gone})
        turns_back = any(rules.effect(card).reverse for card in rules.cards)
        require(self.direction == 1 or turns_back, "direction", "no card reverses under these rules")
        self._check_decision(rules)
        lacks = (*self.lacks, *[()] * (rules.players - len(self.lacks)))
        gone = Counter(map(parse_card, self.gone)) | self._surely_stacked(rules, Counter(map(parse_card, held)))
        filled = {"suit": self._suit(rules), "gone": tuple(map(card_code, sorted(gone.elements()))), "lacks": lacks}
        known = self.model_copy(update=filled | {"silent": self._silent()})
        return known.model_copy(update={"stock_size": known._stock_size(rules)})

    def check_hands(self, rules: Rules, hands: Mapping[int, Iterable[int]]) -> None:
        """Refuse these seats' cards if they go against `lacks`, or leave too few for the other seats."""
        left = Counter(rules.cards) - Counter(map(parse_card, [self.top, *self.gone]))
        for seat, hand in hands.items():
            for card in hand:
                lacked = f"seat {seat} holds {card_code(card)}, so it does not lack that suit"
                require(self._may_hold(rules, seat, card), "lacks", lacked)
                left[card] -= 1
        hidden = [seat for seat in range(rules.players) if seat not in hands]
        for seats in (each for number in range(len(hidden)) for each in combinations(hidden, number + 1)):
            fitting = sum(left[card] for card in left if any(self._may_hold(rules, seat, card) for seat in seats))
            needed, who = sum(self.hand_sizes[seat] for seat in seats), " and ".join(map(str, seats))
            require(fitting >= needed, "lacks", f"seat {who} cannot hold {needed} when {fitting} unseen cards fit")

    def table(self, rules: Rules) -> np.ndarray:
        """A new array of one engine table, whose hands have their sizes and no cards. It must be settled."""
        return np.frombuffer(bytearray(_table_bytes(self, rules)), TABLE)

    @property
    def turn(self) -> int:
        return self.player if self.silent is None else self.silent

    def _silent(self) -> int | None:
        if self.decision != "catch":
            require(self.silent is None, "silent", "goes only with the decision catch")
            return None
        seats = [seat for seat, size in enumerate(self.hand_sizes) if size == 1 and seat != self.player]
        require(seats and self.silent in (None, *seats), "silent", "must be another seat with one card")
        require(self.silent is not None or not seats[1:], "silent", "is needed, since several seats have one card")
        return seats[0] if self.silent is None else self.silent

    def _may_hold(self, rules: Rules, seat: int, card: int) -> bool:
        return rules.is_wild(card) or SUITS[suit_of(card)] not in self.lacks[seat]

    def _check_decision(self, rules: Rules) -> None:
        size, calls_mau = self.hand_sizes[self.player], self.decision == "call" and rules.last_card == "mau"
        for seat, held in enumerate(self.hand_sizes):
            require(
                held or (seat == self.player and calls_mau), "hand_sizes", f"seat {seat} is out, so the hand is over"
            )
        if self.decision == "suit":
            require(rules.is_wild(parse_card(self.top)), "decision", "a suit is named only after a wild card")
        elif self.decision == "call":
            require(rules.last_card != "none", "decision", "these rules have no call")
            require(size <= 1, "decision", f"a player with {size} cards has nothing to call")
        elif self.decision == "catch":
            require(rules.last_card == "catch", "decision", "these rules have no catch")
        if self.drew:
            require(self.decision == "turn" and not self.penalty, "drawn", "goes only with a turn without a penalty")
            require(self.drew <= (rules.max_draws or self.drew), "draws", f"the rules allow {rules.max_draws}")
            require(size > self.drew, "draws" if self.drew > 1 else "drawn", "the player held no card before it drew")

    def _surely_stacked(self, rules: Rules, held: Counter[int]) -> Counter[int]:
        """The cards under the top one without which the penalty cannot have come about."""
        if not self.penalty:
            return Counter()
        top = parse_card(self.top)
        effect, has_taken_effect = rules.effect(top), self.decision == "turn"
        require(effect.draw or not has_taken_effect, "penalty", f"{self.top} makes nobody draw under these rules")
        others = (Counter(rules.cards) - Counter([top]) - held).elements() if effect.stacks or effect.cancels else ()
        drawing = [card for card in others if rank_of(card) == rank_of(top) and rules.effect(card).draw]
        totals = {
            cards: effect.draw * has_taken_effect + sum(rules.effect(card).draw for card in cards)
            for number in range(len(drawing) + 1)
            for cards in combinations(drawing, number)
        }
        ways = [Counter(cards) for cards, total in totals.items() if total == self.penalty]
        possible = " or ".join(map(str, sorted(set(totals.values()))))
        require(ways, "penalty", f"can be {possible} on {self.top} here, not {self.penalty}")
        return reduce(operator.and_, ways)

    def _suit(self, rules: Rules) -> str:
        top = parse_card(self.top)
        own = SUITS[suit_of(top)] if suit_of(top) < len(SUITS) else self.suit or rules.suits[0]
        if not rules.is_wild(top):
            require(
                self.suit in (None, own), "suit", f"{self.top} is not wild, so {SUIT_NAMES[suit_of(top)]} are in play"
            )
        elif self.decision == "turn":
            require(self.suit, "suit", f"{self.top} is wild, so give the suit that was named")
            require(self.suit in rules.suits, "suit", f"the deck has only {', '.join(rules.suits)}")
            return str(self.suit)
        return own

    def _stock_size(self, rules: Rules) -> int:
        """If it is not given, the hand is as young as the rest allows."""
        room = len(rules.cards) - 1 - sum(self.hand_sizes)  # for the stock, and the discards under the top card
        too_many = f"with the top card and those gone they need more than the deck's {len(rules.cards)} cards"
        require(room >= len(self.gone), "hand_sizes", too_many)
        top_was_played = rules.is_wild(parse_card(self.top)) or self.penalty > 0 or self.decision != "turn"
        before_drawing = [size - self.drew * (seat == self.player) for seat, size in enumerate(self.hand_sizes)]
        played = max(sum(max(rules.hand_size - size, 0) for size in before_drawing), top_was_played, len(self.gone))
        most = room - (len(self.gone) if rules.reshuffle else played)
        require(most >= 0, "hand_sizes", f"from a deal of {rules.hand_size} each, the stock cannot have given so many")
        if self.stock_size is None:
            return max(room - played, 0)
        require(self.stock_size <= most, "stock_size", f"can be at most {most} here, not {self.stock_size}")
        return self.stock_size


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


def bare_tables(rules: Rules, sizes: Sequence[int], pile: list[int]) -> np.ndarray:
    """An array of one table whose hands could be anything. `pile` has the top card first, and the stock the rest."""
    tables = np.zeros(1, TABLE)
    table = tables[0]
    table["sizes"][: rules.players] = sizes
    table["history"][: rules.players, :WANTED] = np.array(sizes)[:, None]
    table["stock_size"] = len(rules.cards) - sum(sizes) - len(pile)
    table["top"], table["suit"], table["direction"] = pile[0], suit_of(pile[0]) % 4, 1
    table["pile"], table["pile_size"] = np.bincount(pile, minlength=CARD_KINDS), len(pile)
    table["starter"] = table["drawn"] = NO_CARD
    return tables


@lru_cache(maxsize=256)
def _table_bytes(origin: Origin, rules: Rules) -> bytes:
    tables = bare_tables(rules, origin.hand_sizes, [*map(parse_card, [origin.top, *origin.gone])])
    table = tables[0]
    table["face_down"] = table["stock_size"] - origin.stock_size
    for name in ("penalty", "stock_size", "direction", "player", "turn"):
        table[name] = getattr(origin, name)
    table["suit"], table["phase"] = SUITS.index(str(origin.suit)), DECISIONS.index(origin.decision)
    table["draws"] = origin.drew
    table["dealer"] = (origin.player - 1) % rules.players if origin.dealer is None else origin.dealer
    for seat, suits in enumerate(origin.lacks):
        for suit in map(SUITS.index, suits):
            table["history"][seat, [COULD_SUIT + suit, LIKELY_SUIT + suit]] = 0
    return tables.tobytes()
