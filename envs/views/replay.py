"""Notes what a site's events show, without asking whether the rules allowed them."""

from typing import Self

import numpy as np

from crazy_eights.envs.cards import CARD_KINDS, JOKER, MAX_CARDS, suit_of
from crazy_eights.envs.engine import history
from crazy_eights.envs.origin import bare_tables
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.variation import variation_of
from crazy_eights.envs.views.events import Deed


class Witness:
    def __init__(
        self,
        rules: Rules,
        sizes: list[int],
        top: int | None,
        *,
        deal: bool = False,
        eager: bool = False,
        suit: int | None = None,
    ) -> None:
        """`top` is the card on which the deeds start. From a `deal` it is the only discard, so the stock is known.

        An `eager` site reshuffles as soon as the stock is empty.
        """
        possible = [min(max(size, 0), MAX_CARDS) for size in sizes]
        start = next(filter(rules.is_wild, rules.cards)) if top is None else top  # a wild card says nothing of ranks
        self.rules, self.table = rules, bare_tables(rules, possible, [start])[0]
        if suit is not None or top is None:
            self.table["suit"] = suit or 0
        self.pile = [] if top is None else [top]  # since the latest reshuffle, oldest first
        self.counts = deal and self.table["stock_size"] >= 0  # whether the stock and `recycled` are known
        self.last_to_play: int | None = None
        self._variation, self._eager = variation_of(rules)[0], eager
        self.knows_suit = top is not None and (suit is not None or not rules.is_wild(top))
        self._actor: int | None = None  # whose turn it was
        self._skips = False  # whether that turn passed over a seat
        self._silences = 0  # passes to come that decline a call or a catch

    def follow(self, deeds: list[Deed]) -> Self:
        for deed, after in zip(deeds, [*deeds[1:], None], strict=False):
            if deed.type == "reshuffle":
                self._hear_of_reshuffle(after)
            elif deed.type == "penalty":
                self._take(deed)
            else:
                self._move(deed)
        return self

    def turn_to(self, seat: int) -> None:
        """The order of the seats shows a reverse that no event did, such as a starter's."""
        if self._actor == seat:
            return
        self.table["draws"] = 0
        if self._actor is not None and self._variation["reverses"]:
            step = int(self.table["direction"]) * (1 + self._skips)
            ahead, back = ((self._actor + each) % self.rules.players for each in (step, -step))
            self.table["direction"] *= -1 if ahead != seat == back else 1
        self._actor, self._skips = seat, False

    def _move(self, deed: Deed) -> None:
        self.table["moves"] += 1
        self.table["player"] = deed.seat
        if deed.type == "pass" and self._silences:
            self._silences -= 1
            return
        self._silences = 0
        if deed.type == "suit":
            self.table["suit"], self.knows_suit = deed.suit, True
            history.note_named(self.table)
        elif deed.type not in ("call", "catch"):
            self.turn_to(deed.seat)
            self._skips = deed.effect.skip
            {"play": self._play, "draw": self._draw, "pass": self._pass}[deed.type](deed)

    def _play(self, deed: Deed) -> None:
        table, rules = self.table, self.rules
        table["penalty"] = deed.owed or not self.knows_suit  # either way the card shows no preference
        history.note_play(table, self._variation, deed.card)
        table["penalty"] = table["passes"] = table["draws"] = 0
        table["top"] = deed.card
        table["suit"] = table["suit"] if deed.card == JOKER else suit_of(deed.card)
        table["direction"] *= -1 if deed.effect.reverse else 1
        table["sizes"][deed.seat] = left = max(int(table["sizes"][deed.seat]) - 1, 0)
        self._silences = {"catch": rules.players * (left == 1), "mau": int(left <= 1), "none": 0}[rules.last_card]
        self.last_to_play, self.knows_suit = deed.seat, not rules.is_wild(deed.card)
        self.pile.append(deed.card)

    def _draw(self, deed: Deed) -> None:
        self.table["passes"] = 0
        if not deed.owed:
            # Several cards at once may be a penalty that the rules do not know of.
            if self.knows_suit and deed.cards == 1:
                history.note_stuck(self.table, self._variation)
            self.table["draws"] = min(self.table["draws"] + 1, MAX_CARDS)
        self._take(deed)

    def _pass(self, _: Deed) -> None:
        table, rules, draws = self.table, self.rules, int(self.table["draws"])
        keeps = draws >= (rules.max_draws or np.inf) or (draws and (table["stock_size"] or rules.reshuffle))
        if self.knows_suit and keeps:
            history.note_kept(table)
        elif self.knows_suit:
            history.note_stuck(table, self._variation)
        table["passes"], table["draws"] = min(table["passes"] + (not draws), rules.players - 1), 0

    def _take(self, deed: Deed) -> None:
        table = self.table
        for _ in range(deed.cards or 0):
            self._refill()
            self.counts &= table["stock_size"] > 0
            table["stock_size"] -= table["stock_size"] > 0
            table["sizes"][deed.seat] = min(table["sizes"][deed.seat] + 1, MAX_CARDS)
            history.note_card_taken(table, deed.seat)
            if self._eager:
                self._refill()

    def _refill(self) -> None:
        if self.counts and not self.table["stock_size"] and self.rules.reshuffle and len(self.pile) > 1:
            self._reshuffle()

    def _hear_of_reshuffle(self, after: Deed | None) -> None:
        stock, wanted = self.table["stock_size"], (after and after.cards) or 0
        comes_by_itself = self.rules.reshuffle and stock > 0 and (self._eager or stock < wanted)
        if not (self.counts and comes_by_itself):
            self.counts &= stock == 0
            self._reshuffle()

    def _reshuffle(self) -> None:
        returned, self.pile = self.pile[:-1], self.pile[-1:]
        if self.counts:
            self.table["recycled"] = np.bincount(np.array(returned, int), minlength=CARD_KINDS)
            self.table["stock_size"] = len(returned)
            history.note_reshuffle(self.table, self._variation)
