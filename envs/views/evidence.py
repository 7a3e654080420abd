"""Fits a site's events, which may be partial, to the position that it states. The position wins where they differ."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from crazy_eights.envs.actions import DRAW, PASS
from crazy_eights.envs.engine.state import COULD_RECYCLED, COULD_SUIT, DECISIONS, LIKELY_SUIT
from crazy_eights.envs.origin import bare_tables, require_one_draw
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.views.events import NO_EFFECT, Deed, last_play, settle_penalties, sizes_before
from crazy_eights.envs.views.loose import Losses
from crazy_eights.envs.views.replay import Witness


class Stated(NamedTuple):
    """What a view gives, and None for what it leaves out."""

    rules: Rules
    seat: int
    hand: list[int]
    top: int
    sizes: list[int]
    decision: str
    suit: int | None
    drawn: int | None
    draws: int | None
    silent: int | None
    starter: int | None
    stock_size: int | None
    penalty: int | None
    direction: int | None
    gone: list[int] | None
    lacks: list[list[int]]
    offered: list[int] | None


def tables_from(stated: Stated, deeds: list[Deed], losses: Losses) -> np.ndarray:
    """An array of one table, whose hands have their sizes and no cards."""
    rules, seat, has_turn = stated.rules, stated.seat, stated.decision == "turn"
    penalty, play = settle_penalties(deeds, seat, has_turn), last_play(deeds)
    if not losses.check(not _are_misnumbered(stated, deeds), "events", "seats that are numbered as in hand_sizes"):
        return tables_from(stated, [], losses)
    is_current = (play.card if play else stated.starter) in (stated.top, None)
    witness = (is_current and _from_the_deal(stated, deeds)) or _from_anywhere(stated, deeds)
    if has_turn and is_current:
        witness.turn_to(seat)
    seen = witness.table
    losses.check(is_current or not deeds, "events", "this hand's, oldest first, up to the play of the top card")
    losses.check(seen["sizes"][: rules.players].tolist() == stated.sizes, "events", "moves that lead to hand_sizes")
    if has_turn and rules.is_wild(stated.top) and stated.suit is None:
        losses.check(is_current and play and witness.knows_suit, "suit", "the suit that was named for the top card")

    tables = bare_tables(rules, stated.sizes, _known_pile(stated, witness.pile[:-1] if is_current else witness.pile))
    table = tables[0]
    counted = seen["stock_size"] if witness.counts else _young_stock(stated, table["stock_size"], table["pile_size"])
    table["face_down"] = max(table["stock_size"] - _first(stated.stock_size, counted), 0)
    table["stock_size"] -= table["face_down"]
    table["recycled"] = seen["recycled"] * witness.counts
    for each, (row, size) in enumerate(zip(table["history"], stated.sizes, strict=False)):
        if is_current and seen["sizes"][each] == size:
            row[:] = seen["history"][each]
        if not witness.counts:
            row[COULD_RECYCLED] = size
        for suit in stated.lacks[each]:
            row[[COULD_SUIT + suit, LIKELY_SUIT + suit]] = 0

    table["phase"], table["player"] = DECISIONS.index(stated.decision), seat
    table["turn"] = _silent_seat(stated, witness) if stated.decision == "catch" else seat
    table["suit"] = _first(stated.suit, (seen if is_current and rules.is_wild(stated.top) else table)["suit"])
    table["direction"] = _first(stated.direction, seen["direction"])
    table["penalty"] = _first(stated.penalty, penalty * is_current)
    table["draws"] = _draws_in_turn(stated, witness, int(seen["draws"]) * is_current) if has_turn else 0
    table["passes"], table["moves"] = seen["passes"] * is_current, seen["moves"]
    losses.check(stated.stock_size in (None, table["stock_size"]), "stock_size", f"at most {table['stock_size']}")
    losses.check(len(stated.gone or ()) < table["pile_size"], "gone", "only cards that can lie under the top card")
    return tables


def _are_misnumbered(stated: Stated, deeds: list[Deed]) -> bool:
    """Whether they leave the turn with another seat, and are a whole hand only if the seats are renumbered."""
    rules, last = stated.rules, next((deed for deed in reversed(deeds) if deed.type in ("play", "draw", "pass")), None)
    if not last or stated.decision != "turn":
        return False
    has_played = last.type == "play" and last.seat == stated.seat and last.effect == NO_EFFECT
    is_drawing = last.type == "draw" and last.seat != stated.seat and not (last.owed or rules.max_draws)
    if not (has_played or is_drawing):
        return False
    orders = (stated.sizes[shift:] + stated.sizes[:shift] for shift in range(rules.players))
    as_given, *renumbered = (set(sizes_before(deeds, sizes)) == {rules.hand_size} for sizes in orders)
    return not as_given and any(renumbered)


def _draws_in_turn(stated: Stated, witness: Witness, seen: int) -> int:
    """Of which the events show `seen`. If they may have missed some, the site's moves tell whether any are left."""
    least = max(seen if stated.draws is None else stated.draws, int(stated.drawn is not None))
    is_counted = stated.draws is not None or (seen and (witness.counts or witness.table["moves"] > seen))
    if is_counted or not 0 < least < (limit := stated.rules.max_draws or 0):
        return least
    if stated.offered is None:
        require_one_draw(stated.rules, len(stated.hand))
    elif PASS in stated.offered and DRAW not in stated.offered:
        return limit
    return least


def _first(stated: int | None, inferred: int) -> int:
    return inferred if stated is None else stated


def _from_the_deal(stated: Stated, deeds: list[Deed]) -> Witness | None:
    """If the deeds can be the whole hand, under either way to reshuffle."""
    rules, dealt = stated.rules, sizes_before(deeds, stated.sizes)
    if stated.starter is None or (stated.stock_size is None and set(dealt) != {rules.hand_size}):
        return None
    for eager in (False, True):
        witness = Witness(rules, dealt, stated.starter, deal=True, eager=eager).follow(deeds)
        agrees = witness.counts and stated.stock_size in (None, witness.table["stock_size"])
        if agrees and Counter(stated.hand + witness.pile) <= Counter(rules.cards):
            return witness
    return None


def _from_anywhere(stated: Stated, deeds: list[Deed]) -> Witness:
    top, suit = (None, None) if last_play(deeds) else (stated.top, stated.suit)
    return Witness(stated.rules, sizes_before(deeds, stated.sizes), top, suit=suit).follow(deeds)


def _known_pile(stated: Stated, played: list[int]) -> list[int]:
    """Top card first. A card that was played and is now elsewhere has been reshuffled, and so have all before it."""
    room = len(stated.rules.cards) - sum(stated.sizes) - (stated.stock_size or 0)
    pile, left = [stated.top], Counter(stated.rules.cards) - Counter([stated.top, *stated.hand])
    for card in reversed(played) if stated.gone is None else stated.gone:
        if len(pile) < room and left[card]:
            pile.append(card)
            left[card] -= 1
        elif stated.gone is None:
            break
    return pile


def _young_stock(stated: Stated, room: int, pile_size: int) -> int:
    """With nothing to tell the stock's size, the hand is as young as the rest allows."""
    drew = stated.seat if stated.drawn is not None else None
    shed = sum(max(stated.rules.hand_size - size + (each == drew), 0) for each, size in enumerate(stated.sizes))
    top_was_played = stated.rules.is_wild(stated.top) or bool(stated.penalty) or stated.decision != "turn"
    return max(room - max(max(shed, top_was_played) - (pile_size - 1), 0), 0)


def _silent_seat(stated: Stated, witness: Witness) -> int:
    seats = [each for each, size in enumerate(stated.sizes) if each != stated.seat and size == 1]
    return next((each for each in (stated.silent, witness.last_to_play, *seats) if each in seats), stated.seat)
