"""Follows the turns of one typed hand through the engine. `web/bot/analysis/typed_turns.mjs` is the twin."""

from collections import Counter
from math import inf

import numpy as np

from crazy_eights.analysis.typed_lines import SILENT, WORDS, Item, Line, items_of
from crazy_eights.envs.actions import CALL, CATCH, DRAW, PASS, action_name
from crazy_eights.envs.cards import JOKER, SUIT_NAMES, card_code, rank_of
from crazy_eights.envs.engine.legal import can_draw
from crazy_eights.envs.engine.single import retrace_one_move
from crazy_eights.envs.engine.state import CALLING, CATCHING, HAND_OVER, LOGGED_MOVE, SET, SUIT, TURN
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.earlier import view_after
from crazy_eights.envs.views.replay import Replay
from crazy_eights.envs.views.tables import before_the_deal
from crazy_eights.envs.views.view import View


class OutOfTurn(ValueError):
    pass


class TurnReader:
    """`views` are seat 0's at the deal and after each line that could be followed, and `error` is the next one's."""

    def __init__(self, rules: Rules, dealer: int, starter: int, hand: Counter[int], names: dict[int, str]) -> None:
        self.rules, self.hand, self.draws, self.names = rules, hand.copy(), b"", names.copy()
        self._first, self._log = before_the_deal(dealer, starter), np.zeros(rules.max_moves, LOGGED_MOVE)
        self._tables = self._first.copy()
        self.table = Replay(rules, self._tables).deal().table
        self._like = View.of(self.table, rules, 0, self._log)
        self._untold = [0] * rules.players  # cards that were taken for a missed call, and that no line has told of
        self.views, self.error = [self._view()], None  # type: list[View], ValueError | None

    def follow(self, lines: list[Line]) -> "TurnReader":
        try:
            for line in lines:
                for place, item in enumerate(items_of(line.text)):
                    self._do(line.label, item, is_first=not place)
                while self.table["phase"] in (SET, CALLING):
                    self._skip_ahead()
                self.views.append(self.views[-1] if self._untold[0] else self._view())
            self._require_told()
        except ValueError as error:
            self.error = error
        return self

    def _do(self, label: str, item: Item, is_first: bool = False) -> None:
        table, (action, count, cards) = self.table, item
        if (
            action == DRAW
            and (taker := next((s for s, n in enumerate(self._untold) if n and self._is(label, s)), None)) is not None
        ):
            count, self._untold[taker] = self._untold[taker], 0
            return self._take(taker, cards, count)
        self._untold[1:] = [0] * (self.rules.players - 1)
        if self._is(label, 0):
            self._require_told()
        while self._is_implied(label, action):
            self._skip_ahead()
        if table["phase"] >= HAND_OVER:
            if JOKER < action < DRAW and not is_first and self.rules.is_wild(int(table["top"])):
                return None  # a suit for the card that went out
            raise ValueError("the hand is over" + "; start the next one with 'scores: ...'" * bool(self.rules.target))
        if action == SILENT and table["phase"] != CALLING:
            raise ValueError("there is no call to make here")
        if not self._is(label, seat := int(table["player"])):
            if not is_first:
                raise ValueError(f"the turn has passed before {action_name(action)}")
            whose = "your" if not seat else f"{self.names[seat]}'s" if seat in self.names else "another player's"
            to_name = f" to name a suit, as in '{card_code(int(table['top']))} hearts'" * int(table["phase"] == SUIT)
            raise OutOfTurn(f"it is {whose} turn{to_name}")
        if seat and label.lower() not in WORDS["them"]:
            self.names.setdefault(seat, label)
        if action != DRAW:
            return self._move(PASS if action == SILENT else action)
        if seat and cards and count is None:
            raise ValueError("nobody sees what another player draws; give the number, as in 'draws 2, QH'")
        drawn, played = (cards[: count or len(cards)], cards[count or len(cards) :]) if not seat else ((), cards)
        self._draw(seat, drawn, count or len(drawn))
        for card in played:
            self._do(label, Item(card))
        return None

    def _draw(self, seat: int, cards: tuple[int, ...], count: int) -> None:
        """A whole penalty is one action. Without a `count` there is just one."""
        taken = 0
        while taken < max(count, 1):
            if self.table["player"] != seat:
                raise ValueError(f"that turn ends after {taken} of those cards")
            self._move(DRAW)
            if not (more := int(self._log["taken"][self.table["moves"] - 1])):
                break  # the penalty was forgiven
            self._take(seat, cards[taken : taken + more], more)
            taken += more
        if count and taken != count:
            raise ValueError(f"{taken} cards are drawn here, not {count}")

    def _take(self, seat: int, cards: tuple[int, ...], count: int) -> None:
        if seat == 0:
            if len(cards) != count:
                raise ValueError(f"name the {count} card{'s' * (count > 1)} that you drew, as in 'draws 5C 9D, 9D'")
            for card in cards:
                self._require_unseen(card)
                self.hand[card], self.draws = self.hand[card] + 1, self.draws + bytes([card])

    def _move(self, action: int) -> None:
        table, seat, owner = self.table, int(self.table["player"]), int(self.table["turn"])
        if action <= JOKER and seat:
            self._require_unseen(action)
        elif action <= JOKER and not self.hand[action]:
            raise ValueError(f"you do not hold {card_code(action)}")
        is_open = seat or self._untold[0] or action in self._view().legal_actions()
        if not (is_open and retrace_one_move(self._tables, variation_of(self.rules), seat, action, self._log)):
            raise ValueError(self._why_not(action, seat))
        self.hand[action] -= action <= JOKER and not seat
        self._untold[owner] += int(self._log["taken"][table["moves"] - 1]) * (action != DRAW)

    def _is_implied(self, label: str, action: int) -> bool:
        """Whether something that need not be typed comes before this action."""
        table, is_own = self.table, self._is(label, int(self.table["player"]))
        if table["phase"] == SET:
            joins = action == PASS or (0 <= action <= JOKER and rank_of(action) == rank_of(table["top"]))
            return not (is_own and joins)
        if table["phase"] in (CALLING, CATCHING):
            return not (is_own and action == (SILENT if table["phase"] == CALLING else CATCH))
        if table["phase"] != TURN or not table["draws"]:
            return False
        may_draw = table["draws"] < (self.rules.max_draws or inf) and can_draw(table, variation_of(self.rules)[0])
        return not may_draw and (not is_own or (action == DRAW and bool(table["player"])))

    def _skip_ahead(self) -> None:
        self._move(CALL if self.table["phase"] == CALLING else PASS)

    def _is(self, label: str, seat: int) -> bool:
        if (label := label.lower()) in WORDS["me"] or not seat:
            return label in WORDS["me"] and not seat
        known = {name.lower(): each for each, name in self.names.items()}
        return label in WORDS["them"] or (known[label] == seat if label in known else seat not in self.names)

    def _view(self) -> View:
        return view_after(self._first, self._like, self._log[: self.table["moves"]], +self.hand, self.draws)

    def _require_told(self) -> None:
        if self._untold[0]:
            raise ValueError("name the cards that you drew for not calling, as in 'me: draws 5C 9D'")

    def _require_unseen(self, card: int) -> None:
        if self.rules.cards.count(card) <= self.hand[card] + self.table["pile"][card]:
            place = "in your hand" if self.hand[card] else "among the discards" if self.table["pile"][card] else None
            raise ValueError(f"{card_code(card)} is {place or 'not in this deck'}")

    def _why_not(self, action: int, seat: int) -> str:
        table, top = self.table, card_code(int(self.table["top"]))
        if table["phase"] == SUIT:
            return f"a suit of the deck must be named for {top} first, as in '{top} hearts'"
        if action > JOKER:
            own = f"; you could choose from {', '.join(self._view().legal_moves)}" * (not seat)
            return f"{action_name(action)} is no move here{own}"
        if table["penalty"]:
            return f"{card_code(action)} is no answer to the penalty of {table['penalty']} cards"
        named = f", with {SUIT_NAMES[table['suit']]} named" * self.rules.is_wild(int(table["top"]))
        return f"{card_code(action)} cannot be played on {top}{named}"
