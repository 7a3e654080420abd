"""Facts of a position that speak for one move against another, and their words from `configs/words/reasons.yaml`."""

from collections import Counter
from collections.abc import Iterator
from math import comb
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.search.core import Move
from crazy_eights.analysis.moves import is_wild, table_after
from crazy_eights.envs.actions import CALL, CATCH, DRAW, PASS
from crazy_eights.envs.cards import JOKER, SUITS, card_code, rank_of, suit_of
from crazy_eights.envs.engine.legal import cards_to_draw, playable
from crazy_eights.envs.engine.replay import retrace
from crazy_eights.envs.engine.single import move_one
from crazy_eights.envs.engine.state import CALLING, SET, SUIT, TURN, Table
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.phrases import Phrases
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View
from crazy_eights.evaluation.statistics import Estimate

Fact = dict[str, Any]  # its `kind`, and the numbers behind it

CLEAR_GAP, TELLING_EVIDENCE, POINTS_WORTH_SHEDDING = 0.1, 0.05, 5


class Sequel(NamedTuple):
    """Where a move leads, if it brings no unseen card."""

    move: Move
    table: Table | None  # at the next turn
    kept: Counter[int]


def facts_for(view: View, best: Move, other: Move, held: np.ndarray) -> list[Fact]:
    """The weightiest first. `held` has each seat's set of cards in each determinization."""
    if best.cards and len(best.cards) == len(view.hand):
        return [{"kind": "goes_out"}]
    if best.action in (CALL, CATCH):
        return [{"kind": "calls" if best.action == CALL else "catches"}]
    sequels = _sequel(view, best), _sequel(view, other)
    weighed = [*_of_the_next_turn(view, *sequels, held), *_of_the_hand(view, *sequels)]
    return [fact for _, fact in sorted(weighed, key=lambda pair: -pair[0])]


def _of_the_next_turn(view: View, best: Sequel, other: Sequel, held: np.ndarray) -> Iterator[tuple[float, Fact]]:
    if (table := best.table) is None:
        return
    seat, rival = int(table["player"]), None if other.table is None else int(other.table["player"])
    if table["penalty"] > (0 if other.table is None else other.table["penalty"]):
        cards = min(int(table["penalty"]), cards_to_draw(table, variation_of(view.rules)[0]))
        if cards and _is_opponent(view, seat):
            fact = {"kind": "penalty", "seat": seat, "cards": cards, "answers": float(1 - _stuck(view, table, held))}
            yield 3, fact if view.rules.penalty_ends_turn else fact | {"keeps_turn": True}
    elif other.table is None or other.table["penalty"] or rival is None or rival == view.seat:
        return
    elif seat == view.seat:
        if any(playable(table, variation_of(view.rules)[0]) >> card & 1 for card in best.kept):
            yield 3, {"kind": "plays_again"}
    elif seat != rival:
        if _is_opponent(view, rival) and view.hand_sizes[rival] < min(view.hand_sizes[seat], 3):
            yield 3, {"kind": "holds_up", "seat": rival, "cards": view.hand_sizes[rival], "instead": seat}
        if _is_opponent(view, rival) and not _is_opponent(view, seat):
            yield 2, {"kind": "partner_plays", "seat": seat, "cards": view.hand_sizes[seat]}
    elif not _is_opponent(view, seat):
        follows, otherwise = (1 - _stuck(view, each, held) for each in (table, other.table))
        if (gap := follows - otherwise) >= CLEAR_GAP:
            yield 1 + 5 * gap, {"kind": "partner_follows", "seat": seat, "chance": follows, "otherwise": otherwise}
    elif (gap := (stuck := _stuck(view, table, held)) - _stuck(view, other.table, held)) >= CLEAR_GAP:
        fact = {"kind": "stuck", "seat": seat, "suit": SUITS[table["suit"]], "chance": stuck, "otherwise": stuck - gap}
        yield 1 + 5 * gap, fact | _evidence(view, table, other.table, stuck, gap)


def _of_the_hand(view: View, best: Sequel, other: Sequel) -> Iterator[tuple[float, Fact]]:
    rules, (card, rival) = view.rules, (best.move.action, other.move.action)
    if is_wild(rival, rules) and not is_wild(card, rules):
        goes_out = card <= JOKER and rules.finish_on_special and all(map(rules.is_wild, best.kept))
        yield 4 if goes_out else 2, {"kind": "saves_wild", "card": card_code(rival), "last": goes_out}
    if len(best.move.cards) > len(other.move.cards):
        taken = min(max(view.penalty, 1), cards_to_draw(view.to_table()[0], variation_of(rules)[0])) * (rival == DRAW)
        yield 1.5, {"kind": "fewer_cards", "cards": best.kept.total(), "otherwise": other.kept.total() + taken}
    if best.table is not None and other.table is not None:
        (suit, length), (other_suit, otherwise) = (_suit_in_play(view, each) for each in (best, other))
        if length > otherwise and suit != other_suit:
            fact = {"kind": "own_suit", "suit": SUITS[suit], "cards": length, "otherwise": otherwise}
            fact["other_suit"] = SUITS[other_suit]
            yield 0.6 + 0.3 * (length - otherwise) + (not otherwise) * bool(best.move.naming or card > JOKER), fact
    if max(card, rival) > JOKER:
        return
    points, otherwise = (sum(map(rules.points, each.move.cards)) for each in (best, other))
    if rules.target and points - otherwise >= POINTS_WORTH_SHEDDING:
        fewest = min(size for seat, size in enumerate(view.hand_sizes) if _is_opponent(view, seat))
        fact = {"kind": "sheds", "points": points, "otherwise": otherwise, "fewest": fewest}
        yield (points - otherwise) / (5 * fewest), fact
    if not (is_wild(card, rules) or is_wild(rival, rules) or best.move.rest or other.move.rest):
        mates, otherwise = (sum(each.rank == rank_of(played) for each in view.unseen) for played in (card, rival))
        if mates < otherwise:
            fact = {"kind": "rank", "card": card_code(card), "unseen": mates, "otherwise": otherwise}
            yield 0.5 * (otherwise - mates), fact


def _sequel(view: View, move: Move) -> Sequel:
    kept, actions = Counter(map(int, view.hand)) - Counter(move.cards), list(move.actions)
    if move.action >= DRAW and view.decision != "set":
        return Sequel(move, None, kept)
    table = table_after(view, actions)
    for waiting, action in ((SET, PASS), (CALLING, CALL), (SUIT, move.naming)):
        if table["phase"] == waiting:
            table = table_after(view, actions := [*actions, action])
    return Sequel(move, table if table["phase"] == TURN else None, kept)


def _is_opponent(view: View, seat: int) -> bool:
    return bool((seat - view.seat) % view.rules.sides)


def _stuck(view: View, table: Table, held: np.ndarray) -> float:
    return float((held[:, table["player"]] & playable(table, variation_of(view.rules)[0]) == 0).mean())


def _suit_in_play(view: View, sequel: Sequel) -> tuple[int, int]:
    """And how many plain cards of it the seat keeps."""
    suit = int(sequel.table["suit"])  # type: ignore[index]
    return suit, sum(suit_of(card) == suit and not view.rules.is_wild(card) for card in sequel.kept.elements())


def _evidence(view: View, table: Table, otherwise: Table, stuck: float, gap: float) -> Fact:
    """Why the next seat is stuck so often: what it has shown, or else how few cards there are that follow."""
    rules, seat, suit = variation_of(view.rules)[0], int(table["player"]), int(table["suit"])
    fitting = [sum(playable(each, rules) >> card & 1 for card in view.unseen) for each in (table, otherwise)]
    size, unseen = view.hand_sizes[seat], len(view.unseen)
    by_count, otherwise_by_count = (comb(unseen - cards, size) / comb(unseen, size) for cards in fitting)
    if stuck >= by_count + TELLING_EVIDENCE:
        if turns := _turns_since_a_draw(view, seat, suit):
            return {"drew_turns_ago": turns}
        if view.origin and SUITS[suit] in view.origin.lacks[seat] and not view.events:
            return {"lacks": True}
    if by_count - otherwise_by_count >= gap / 2:
        return {"cards_that_follow": fitting[0]}
    latest = next((event for event in reversed(view.events) if event.seat == seat), None)
    return {"named": SUITS[latest.suit]} if latest and latest.suit == otherwise["suit"] else {}  # type: ignore[index]


def _turns_since_a_draw(view: View, seat: int, suit: int) -> int:
    """Of that seat's own turns: 1 if it drew on the suit in its last one, and 0 if it never has."""
    tables, variations, log, turns = view.first_table(), variation_of(view.rules), view.log, 0
    table = tables[0]
    retrace(table, variations[0], log[:0])
    for action in log["action"].tolist():
        if table["player"] == seat and table["phase"] == TURN:
            keeps_turn = action == DRAW and table["penalty"] and not view.rules.penalty_ends_turn
            turns += bool(turns and not table["draws"] and not keeps_turn)
            turns = 1 if action == DRAW and table["suit"] == suit and not table["penalty"] else turns
        move_one(tables, variations, action, log)
    return turns


MOST_FACTS = 2


def reason(best: str, other: str, lead: Estimate, facts: list[Fact], rules: Rules) -> str:
    """Why `best` beats `other`, both in words. Without a clear lead there are no facts."""
    values = {
        "best": best,
        "other": other,
        "lead": f"{100 * lead.value:.1f} ±{100 * lead.margin:.1f}",
        "is_close": lead.ci_low <= 0,
        "facts": [fact | {"also": place > 0} for place, fact in enumerate(facts[:MOST_FACTS])],
    }
    return Phrases("reasons", rules.deck).say("{reason}", values)
