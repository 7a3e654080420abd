"""Lenient reading: works out what a site asks the seat to decide, from the moves that it offers."""

from itertools import takewhile

from crazy_eights.envs.actions import CALL, CATCH, DRAW, PASS
from crazy_eights.envs.cards import JOKER, parse_card, rank_of
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.view_json import ViewJson
from crazy_eights.envs.views.information import Event


def decision_among(offered: list[int]) -> str:
    """A set offers what a turn does too, so only `is_in_a_set` tells those two apart."""
    if offered[0] <= JOKER or DRAW in offered:
        return "turn"
    return "suit" if offered[0] < DRAW else "call" if CALL in offered else "catch" if CATCH in offered else "turn"


def is_in_a_set(
    given: ViewJson, rules: Rules, events: list[Event], offered: list[int] | None, stated: str | None
) -> bool:
    """Whether the seat has played the top card, and may add another. `stated` is the view's own decision."""
    top, cards = parse_card(given.top), [action for action in offered or () if action != PASS]
    if not rules.sets or rules.is_wild(top) or any(action > JOKER for action in cards):
        return False
    if stated == "set":
        return True
    has_drawn = given.drawn in given.hand or given.draws
    if has_drawn or (stated and not offered) or any(rank_of(card) != rank_of(top) for card in cards):
        return False
    moves = [event for event in reversed(events) if event.action is not None]
    if cards and PASS in (offered or ()):  # which a turn offers only after a draw
        return [event[:2] for event in moves[:1]] != [(given.seat, "draw")]
    run = [event.card or 0 for event in takewhile(lambda event: event[:2] == (given.seat, "play"), moves)]
    skips = sum(rules.effect(card).seats_skipped(rules.players) for card in run if rank_of(card) == rank_of(top))
    return run[:1] == [top] and skips < rules.players - 1  # or else the turn may have come back
