"""The views that a seat had earlier in a hand, worked back from a later one."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.common.limits import MAX_RECORD_MOVES
from crazy_eights.envs.actions import DRAW, PASS
from crazy_eights.envs.cards import JOKER, card_code, parse_card
from crazy_eights.envs.engine.legal import legal_actions
from crazy_eights.envs.engine.native.bits import members_of
from crazy_eights.envs.engine.state import LARGEST_SET
from crazy_eights.envs.engine.tokens import UNKNOWN_CARD
from crazy_eights.envs.fields import read_draws, require
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.view_json import ViewJson
from crazy_eights.envs.views.faults import Faults, Form, whole
from crazy_eights.envs.views.information import Event, steps_of
from crazy_eights.envs.views.lenient import Evidence, within_the_rules
from crazy_eights.envs.views.stated import read_stated
from crazy_eights.envs.views.tables import before_the_deal, table_after
from crazy_eights.envs.views.view import View, event_json

NEEDS_DRAWS = "a list of the cards that the seat drew, in order, without which its earlier hands are not known"


class Moment(NamedTuple):
    """A seat is about to act."""

    number: int  # of the move, from 1
    view: View
    actions: list[int]  # its own, and the few that follow


class SeenHand(NamedTuple):
    rules: Rules
    seat: int
    hand_number: int
    hand_sizes: Sequence[int]  # at its end, or as far as it was seen
    scores: Sequence[int]  # as the view states them
    is_over: bool
    moves: int
    moments: list[Moment]
    last: View | None  # unless only a lenient reading takes its events


def view_after(first: np.ndarray, like: View, log: np.ndarray, hand: Counter[int], draws: bytes) -> View:
    """Of the same seat and hand as `like`, after a log that starts at the table `first`."""
    table = table_after(first, like.rules, log, like.seat, hand, draws)[0]
    table["hand_number"], table["scores"][: like.rules.players] = like.hand_number, like.scores
    return View.of(table, like.rules, like.seat, log, None, draws, like.origin)


def seen_hand(given: View | dict[str, Any], strict: bool) -> SeenHand:
    """Unless `strict`, the moments start where the view tells enough."""
    if isinstance(given, View):
        require(not (given.is_lenient and given.origin), "events", "are lost in a View; give its JSON and strict=False")
        return _by_the_rules(given, Faults(strict and not given.is_lenient))
    if strict:
        return _by_the_rules(View.from_json(given), Faults(strict=True))
    faults = Faults(strict=False)
    stated, rules, events = read_stated({key: given[key] for key in given if key != "decision"}, None, faults)
    scores, stated = (
        stated.scores or [],
        within_the_rules(stated.model_copy(update={"scores": [0] * rules.players}), rules, faults),
    )
    listed = given.get("draws") if isinstance(given.get("draws"), list | tuple) else None
    codes = faults.optional(Form(read_draws, NEEDS_DRAWS), listed, "draws")
    draws = [UNKNOWN_CARD if code is None else parse_card(code) for code in codes] if isinstance(codes, list) else []
    number = faults.optional(whole(0, MAX_RECORD_MOVES), given.get("hand_number"), "hand_number") or 0
    evidence = Evidence(stated, rules, events, None, faults)
    if replay := evidence.whole_hand(is_current=False):
        taken = sum(len(step.cards) for step in steps_of(replay.log, stated.seat, None, None))
        first = before_the_deal(replay.table["dealer"], replay.table["starter"])
        like = View.of(replay.table, rules, stated.seat, replay.log).with_scores(scores, number)
        known = bytes(draws if len(draws) == taken else [UNKNOWN_CARD] * taken)
        return _by_the_rules(view_after(first, like, replay.log, Counter(map(parse_card, stated.hand)), known), faults)
    events = evidence.trial().events
    moments = [*_as_a_site_played(stated, rules, events, draws, faults)][::-1]
    faults.warn()
    is_over, moves = (
        0 in stated.hand_sizes or given.get("decision") == "over",
        sum(e.action is not None for e in events),
    )
    return SeenHand(rules, stated.seat, number, stated.hand_sizes, scores, is_over, moves, moments, None)


def _by_the_rules(last: View, faults: Faults) -> SeenHand:
    first, log, hand, draws, moments = last.first_table(), last.log, Counter(map(int, last.hand)), last.taken, []
    for place, (mover, action, _, cards) in reversed([*enumerate(last.steps)]):
        if not faults.check(UNKNOWN_CARD not in cards, "draws", NEEDS_DRAWS):
            require(not faults.strict, "draws", f"should be {NEEDS_DRAWS}")
            break
        require(Counter(cards) <= hand, "draws", "lists a card that the seat has neither played nor kept")
        hand, draws = hand - Counter(cards), draws[: len(draws) - len(cards)]
        if mover == last.seat:
            hand[action] += action <= JOKER
            view = view_after(first, last, log[:place], +hand, draws)
            require(action in view.legal_actions(), "events", f"move {place + 1} was not open to a seat with that hand")
            moments.append(Moment(place + 1, view, log["action"][place : place + LARGEST_SET + 1].tolist()))
    faults.warn()
    about = last.hand_number, last.hand_sizes, last.scores, last.decision == "over"
    return SeenHand(last.rules, last.seat, *about, len(log), moments[::-1], last)


def _as_a_site_played(
    stated: ViewJson, rules: Rules, events: list[Event], draws: list[int], faults: Faults
) -> Iterator[Moment]:
    """The latest first. Each is a lenient reading of the events before it."""
    seat, hand, sizes = stated.seat, Counter(map(parse_card, stated.hand)), [*stated.hand_sizes]
    stock_size, as_json = stated.stock_size, [*map(event_json, events)]
    number = 1 + sum(event.action is not None for event in events)
    for place, event in reversed([*enumerate(events)]):
        number -= event.action is not None
        sizes[event.seat or 0] += (event.type == "play") - (event.cards or 0)
        stock_size = None if stock_size is None or event.type == "reshuffle" else stock_size + (event.cards or 0)
        if event.seat != seat:
            continue
        cards, draws = draws[len(draws) - (event.cards or 0) :], draws[: len(draws) - (event.cards or 0)]
        if not faults.check(len(cards) == (event.cards or 0) and Counter(cards) <= hand, "draws", NEEDS_DRAWS):
            return
        hand = hand - Counter(cards) + Counter([] if event.card is None else [int(event.card)])
        plays = [each.card for each in events[:place] if each.card is not None]
        top = card_code(plays[-1]) if plays else stated.starter
        if top is None or min(sizes) < 1:
            return
        if event.type in ("play", "draw", "suit"):
            just_drew = place and events[place - 1][:2] == (seat, "draw") and draws and rules.drawn_card != "ends_turn"
            facts = {"hand": [*map(card_code, hand.elements())], "top": top, "hand_sizes": sizes, "seat": seat}
            facts |= {"stock_size": stock_size, "starter": stated.starter, "events": as_json[:place]}
            facts |= {"rules": rules, "drawn": card_code(draws[-1]) if just_drew else None}
            view = _read_quietly(facts | {"decision": "suit" if event.type == "suit" else None}, event.action or 0)
            yield Moment(number, view, [*_whole_move(events[place:]), PASS])


def _whole_move(events: list[Event]) -> Iterator[int]:
    """The first event's action, and its suit or the rest of its set."""
    seat, _, card, *_ = events[0]
    yield events[0].action or 0
    for event in events[1 : LARGEST_SET + 1]:
        joins = card is not None and (event.type == "suit" or (event.card is not None and event.card.rank == card.rank))
        if event.seat != seat or not joins:
            return
        yield event.action or 0


def _read_quietly(facts: dict[str, Any], action: int) -> View:
    """The move that was made is legal, whatever our rules say. The last view has had the warnings."""
    with warnings.catch_warnings(action="ignore"):
        view = View.from_json(facts, legal=[action, DRAW] if action <= JOKER else [action], strict=False)
        others = members_of(int(legal_actions(view.to_table()[0], variation_of(view.rules)[0])))
        return View.from_json(facts, legal=[action, *others], strict=False)
