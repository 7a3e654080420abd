"""Lenient reading: fits a site's events, which may be partial, to the position that it states. The position wins."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise
from typing import Any

import numpy as np

from crazy_eights.common.limits import MAX_SCORE
from crazy_eights.envs.actions import DRAW, PASS
from crazy_eights.envs.cards import JOKER, MAX_CARDS, SUITS, card_code, parse_card, rank_of, suit_of
from crazy_eights.envs.engine.state import COULD_RECYCLED, LOGGED_MOVE
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.view_json import Origin, ViewJson
from crazy_eights.envs.views.faults import Faults
from crazy_eights.envs.views.information import Event, events_of
from crazy_eights.envs.views.origin import fewest_played, may_be_caught, require_one_draw
from crazy_eights.envs.views.replay import Replay
from crazy_eights.envs.views.strict import check_public_state
from crazy_eights.envs.views.tables import before_the_deal, copies_of, note_lacks, table_at


def within_the_rules(given: ViewJson, rules: Rules, faults: Faults) -> ViewJson:
    """Whatever the view says, no more cards are in play than the deck has, and nobody has reached the target."""
    top, cards = parse_card(given.top), [*map(parse_card, given.hand)]
    if not faults.check(top in rules.cards, "top", "a card of the deck"):  # one of its suit stands in, or a wild one
        free, is_wild = (card for card in rules.cards if card not in cards), rules.is_wild
        like = [card for card in free if (is_wild(top) if is_wild(card) else suit_of(card) == suit_of(top))]
        top = (like or rules.cards)[0]
    hand = [*map(card_code, (Counter(cards) & (Counter(rules.cards) - Counter([top]))).elements())]
    sizes = [len(hand) * (each == given.seat) for each in range(rules.players)]
    for each, size in enumerate(given.hand_sizes):
        sizes[each] = len(hand) if each == given.seat else min(size, len(rules.cards) - 1 - sum(sizes))
    faults.check(len(hand) == len(cards), "hand", "cards that the deck has beside the top card")
    faults.check(sizes == given.hand_sizes, "hand_sizes", "sizes that fit the hand and the deck")
    changes: dict[str, Any] = {"top": card_code(top), "hand": hand, "hand_sizes": sizes}
    may_have_drawn = not given.drawn or rules.drawn_card != "ends_turn"
    is_held = faults.check(given.drawn in (None, *hand), "drawn", "a card of the hand")
    if not (is_held and faults.check(may_have_drawn, "drawn", "null, since a draw ends the turn")):
        changes["drawn"] = None
    if given.starter and not faults.check(parse_card(given.starter) in rules.cards, "starter", "a card of the deck"):
        changes["starter"] = None
    most = rules.target - 1 if rules.target else MAX_SCORE
    scores = [
        score if faults.check(score <= most, f"scores.{seat}", f"at most {most}") else most
        for seat, score in enumerate(given.scores or ())
    ]
    changes["scores"] = totals = [max(scores[seat % rules.sides :: rules.sides]) for seat in range(rules.players)]
    are_equal = all(score in (0, total) for score, total in zip(scores, totals, strict=True))
    faults.check(are_equal, "scores", "the same total for partners")
    return given.model_copy(update=changes)


def as_played(given: ViewJson, rules: Rules, events: list[Event]) -> Rules:
    """Between two players a reverse does nothing, once the other one has moved straight after one."""
    moves = [*(event[:3] for event in events if event.type != "reshuffle"), (given.seat, given.decision, None)]
    if rules.players > 2 or not any(
        card is not None and rules.effect(card).reverse and other != seat and kind in ("play", "draw", "turn")
        for (seat, _, card), (other, kind, _) in pairwise(moves)
    ):
        return rules
    effects = {key: effect.model_dump() | {"reverse": False} for key, effect in rules.effects.items() if effect}
    return Rules.load(rules, effects=effects)


class Evidence:
    """What the events add to a view that is `within_the_rules`."""

    def __init__(self, given: ViewJson, rules: Rules, events: list[Event], offered: list[int] | None, faults: Faults):
        self.given, self.rules, self.events, self.offered, self.faults = given, rules, events, offered, faults
        self.top, self.has_turn = parse_card(given.top), given.decision == "turn"
        self.plays = [event for event in events if event.type == "play"]
        self.lead_to_top = (str(self.plays[-1].card) if self.plays else given.starter) in (given.top, None)

    def fit(self) -> tuple[np.ndarray, np.ndarray, Origin | None]:
        """An array of one table, and its log if the events are a whole hand, or else the position that it is at."""
        given, faults, sizes = self.given, self.faults, self.given.hand_sizes
        if not (replay := (whole := self._as_a_whole_hand())):
            trial = self.trial()
            if not faults.check(not self._are_misnumbered(trial), "events", "seats that are numbered as in hand_sizes"):
                return Evidence(given, self.rules, [], self.offered, faults).fit()
            before = _sizes_before(trial.events, sizes)
            replay = self._from_the_deal(trial.events, before) or self._from_anywhere(trial.events, before)
        if self.has_turn and self.lead_to_top:
            replay.turn_to(given.seat)
        seen, is_current, events = replay.table, self.lead_to_top, self.events
        faults.check(is_current or not events, "events", "this hand's, oldest first, up to the play of the top card")
        faults.check(seen["sizes"][: len(sizes)].tolist() == sizes, "events", "moves that lead to hand_sizes")

        origin, draws = self._position(replay), self._draws_in_turn(replay)
        origin = origin.model_copy(update={"penalty": self._penalty(replay), "drew": draws if given.drawn else 0})
        tables = table_at(origin, self.rules)
        table = tables[0]
        for seat, size in enumerate(sizes):
            if is_current and seen["sizes"][seat] == size:
                table["history"][seat] = seen["history"][seat]
            if not replay.knows_stock:
                table["history"][seat, COULD_RECYCLED] = size
        note_lacks(table, given.lacks)
        table["recycled"], table["passes"] = seen["recycled"], seen["passes"] * is_current
        table["draws"], table["moves"] = draws, seen["moves"]
        if not whole or any(given.lacks) or given.gone is not None:
            return tables, np.empty(0, LOGGED_MOVE), origin
        table["dealer"], table["starter"] = seen["dealer"], seen["starter"]
        return tables, whole.log, None

    def _as_a_whole_hand(self) -> Replay | None:
        replay = self.whole_hand()
        return replay if replay and replay.table["player"] == self.given.seat else None

    def whole_hand(self, is_current: bool = True) -> Replay | None:
        """If a strict reading would follow the events, and they tell of no penalty or reshuffle that it does not.

        Unless the view `is_current`, only its hand sizes have to agree.
        """
        given, rules, events = self.given, self.rules, self.events
        if given.starter is None or rules.cannot_start(starter := parse_card(given.starter)):
            return None
        leader = next((event.seat for event in events if event.seat is not None), given.seat)
        after_dealer = int(Replay(rules, before_the_deal(0, starter)).deal().table["player"])
        replay = Replay(rules, before_the_deal((leader - after_dealer) % rules.players, starter))
        with suppress(ValueError):
            ours = iter(events_of(replay.follow_rules(events, given.decision)))
            if is_current:
                check_public_state(given, rules, replay.table)
            is_alike = replay.table["sizes"][: rules.players].tolist() == given.hand_sizes
            are_ours = all(any(e[:2] == each[:2] and e.cards in (None, each.cards) for each in ours) for e in events)
            return replay if are_ours and is_alike and self._fits_the_deck(replay) else None
        return None

    def trial(self) -> Replay:
        """Only to learn how many cards each event took. A first draw may have been the starter's penalty."""
        starter, sizes = self.given.starter, self.given.hand_sizes
        if starter and self.rules.starter == "acts":
            trial = self._starting_on(starter, None, sizes, is_deal=False).let_starter_act()
            trial.follow_site(self.events, self.has_turn)
            if set(_sizes_before(trial.events, sizes)) == {self.rules.hand_size}:
                return trial
        return self._from_anywhere(self.events, sizes)

    def _from_the_deal(self, events: list[Event], dealt: list[int]) -> Replay | None:
        """If the events can be the whole hand, under either way to reshuffle."""
        starter, stock_size = self.given.starter, self.given.stock_size
        if starter is None or not self.lead_to_top or (stock_size is None and set(dealt) != {self.rules.hand_size}):
            return None
        for eager in (False, True):
            replay = self._starting_on(starter, None, dealt, is_deal=True).let_starter_act()
            replay.follow_site(events, self.has_turn, eager)
            if replay.knows_stock and stock_size in (None, replay.table["stock_size"]) and self._fits_the_deck(replay):
                return replay
        return None

    def _from_anywhere(self, events: list[Event], sizes: list[int]) -> Replay:
        # Any card may have lain under the first play, and a wild one says nothing of suits or ranks.
        wild = card_code(next(filter(self.rules.is_wild, self.rules.cards)))
        top, suit = (wild, None) if self.plays else (self.given.top, self.given.suit)
        return self._starting_on(top, suit, sizes, is_deal=False).follow_site(events, self.has_turn)

    def _starting_on(self, top: str, suit: str | None, sizes: list[int], is_deal: bool) -> Replay:
        possible = tuple(min(max(size, 0), MAX_CARDS) for size in sizes)
        tables = table_at(Origin.model_construct(top=top, suit=suit, hand_sizes=possible), self.rules)
        knows_suit = suit is not None or not self.rules.is_wild(parse_card(top))
        return Replay(self.rules, tables, is_deal and sum(possible) < len(self.rules.cards), knows_suit)

    def _fits_the_deck(self, replay: Replay) -> bool:
        return bool((copies_of(self.given.hand) + replay.table["pile"] <= variation_of(self.rules)["copies"]).all())

    def _are_misnumbered(self, trial: Replay) -> bool:
        """Whether the events leave the turn with another seat, and are a whole hand only with other seat numbers."""
        rules, seat, sizes = self.rules, self.given.seat, self.given.hand_sizes
        last = next((event for event in reversed(self.events) if event.type in ("play", "draw", "pass")), None)
        if not (last and self.has_turn):
            return False
        was_plain = last.card is not None and not any(map(rules.effect, [last.card, *trial.earlier_in_set]))
        has_played = was_plain and last.seat == seat
        may_have_ended = trial.took_penalty or rules.max_draws or rules.drawn_card == "ends_turn"
        is_drawing = last.type == "draw" and last.seat != seat and not may_have_ended
        orders = (sizes[shift:] + sizes[:shift] for shift in range(rules.players))
        is_whole = (set(_sizes_before(trial.events, order)) == {rules.hand_size} for order in orders)
        return (has_played or is_drawing) and not next(is_whole) and any(is_whole)

    def _position(self, replay: Replay) -> Origin:
        """With only the penalty and the draw that the view itself states."""
        given, seen, is_wild = self.given, replay.table, self.rules.is_wild(self.top)
        if self.has_turn and is_wild and given.suit is None:
            is_named = self.lead_to_top and self.plays and replay.knows_suit
            self.faults.check(is_named, "suit", "the suit that was named for the top card")
        down_to_one = may_be_caught(self.rules, given.hand_sizes, given.seat)
        suspects = (given.silent, *(play.seat for play in self.plays[-1:]), *down_to_one)
        silent = next((seat for seat in suspects if seat in down_to_one), given.seat)
        earlier = self._earlier_in_set(replay)
        origin = Origin.model_construct(
            top=given.top,
            hand_sizes=tuple(given.hand_sizes),
            suit=given.suit or SUITS[seen["suit"] if self.lead_to_top and is_wild else suit_of(self.top) % len(SUITS)],
            penalty=given.penalty or 0,
            gone=tuple(map(card_code, sorted(self._known_discards(replay, earlier)))),
            direction=given.direction or int(seen["direction"]),
            earlier_in_set=tuple(map(card_code, earlier)),
            decision=given.decision,
            player=given.seat,
            silent=silent if given.decision == "catch" else None,
            drew=int(given.drawn is not None),
        )
        room = len(self.rules.cards) - 1 - sum(given.hand_sizes)  # for the stock, and the discards under the top card
        counted = int(seen["stock_size"]) if replay.knows_stock else max(room - fewest_played(origin, self.rules), 0)
        stock_size = min(counted if given.stock_size is None else given.stock_size, room - len(origin.gone))
        self.faults.check(given.stock_size in (None, stock_size), "stock_size", f"at most {stock_size}")
        return origin.model_copy(update={"stock_size": stock_size})

    def _earlier_in_set(self, replay: Replay) -> list[int]:
        given, rules, stated = self.given, self.rules, self.given.earlier_in_set
        cards = [*map(parse_card, stated)] if stated else replay.earlier_in_set * self.lead_to_top
        waits = rules.sets and not self.has_turn and not rules.is_wild(self.top)
        left = Counter(rules.cards) - Counter(map(parse_card, [given.top, *given.hand]))
        fit = waits and all(rank_of(card) == rank_of(self.top) for card in cards) and Counter(cards) <= left
        self.faults.check(fit or not stated, "earlier_in_set", "cards of the top card's set, while its effects wait")
        return cards if fit else []

    def _known_discards(self, replay: Replay, earlier_in_set: list[int]) -> list[int]:
        """A card that was played and is now elsewhere has been reshuffled, and so have all before it."""
        given = self.given
        first = [str(given.starter)] if replay.knows_stock else [] if self.plays else [given.top]
        pile = [*map(parse_card, first), *(play.card or 0 for play in self.plays)][-replay.table["pile_size"] :]
        room = len(self.rules.cards) - 1 - sum(given.hand_sizes) - (given.stock_size or 0)
        known, left = list[int](), variation_of(self.rules)["copies"][0] - copies_of([given.top, *given.hand])
        for card in pile[::-1][self.lead_to_top :] if given.gone is None else map(parse_card, given.gone):
            if len(known) < room and left[card] > 0:
                known.append(card)
                left[card] -= 1
            elif given.gone is None:
                break
        self.faults.check(len(given.gone or ()) <= len(known), "gone", "only cards that can lie under the top card")
        return known + sorted((Counter(earlier_in_set) - Counter(known)).elements())[: max(room - len(known), 0)]

    def _penalty(self, replay: Replay) -> int:
        """The site's moves show if it has dealt the penalty out already."""
        stated, offered = self.given.penalty, self.offered
        only_answers = all(action > JOKER or self._may_answer(action) for action in offered or ())
        if offered and self.has_turn and not (DRAW in offered and only_answers):
            self.faults.check(not stated, "penalty", "0, unless legal has just draw and its answers")
            return 0
        return replay.owed_by(self.given.seat) * self.lead_to_top if stated is None else stated

    def _may_answer(self, card: int) -> bool:
        effect, any_rank = self.rules.effect(card), self.rules.stacking == "any"
        return rank_of(card) == rank_of(self.top) or (any_rank and (effect.stacks or effect.cancels))

    def _draws_in_turn(self, replay: Replay) -> int:
        """If the events may have missed some, the site's moves tell whether any are left."""
        given, offered, seen = self.given, self.offered, int(replay.table["draws"]) * self.lead_to_top
        least = max(given.draws if isinstance(given.draws, int) else seen, given.drawn is not None) * self.has_turn
        is_counted = given.draws is not None or (seen and (replay.knows_stock or replay.table["moves"] > seen))
        if is_counted or not 0 < least < (limit := self.rules.max_draws or 0):
            return least
        if offered is None:
            require_one_draw(self.rules, len(given.hand))
        return limit if offered and PASS in offered and DRAW not in offered else least


def _sizes_before(events: list[Event], sizes: list[int]) -> list[int]:
    before = sizes.copy()
    for event in events:
        before[event.seat or 0] += (event.type == "play") - (event.cards or 0)
    return before
