"""Facts of a position that tell one move from another. `web/bot/analysis/facts.mjs` is the twin.

Each has a figure for both moves. It counts only if the difference is large enough to matter to the gap between them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from math import comb
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.search.alpha_beta import WON
from crazy_eights.agents.search.core import Move
from crazy_eights.agents.search.endgame import Line
from crazy_eights.analysis.moves import is_wild, table_after
from crazy_eights.envs.actions import CALL, CATCH, DRAW, PASS, action_name
from crazy_eights.envs.cards import JOKER, RANKS, SUITS, card_code, rank_of, suit_of
from crazy_eights.envs.engine.legal import cards_to_draw, playable
from crazy_eights.envs.engine.replay import retrace
from crazy_eights.envs.engine.single import move_one
from crazy_eights.envs.engine.state import CALLING, COULD_SUIT, OF_SUIT, SET, SUIT, TURN, Table
from crazy_eights.envs.rules.phrases import phrase_book
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View

Fact = dict[str, Any]  # its `kind`, and the numbers behind it
Measured = tuple[float, Fact]  # with the difference between the two moves, in the kind's own unit

WORTHS = phrase_book("reasons")["worths"]
CLEAR_GAP, TELLING_EVIDENCE, POINTS_WORTH_SHEDDING = 0.1, 0.05, 5
SHARE_OF_THE_LEAD = 1 / 3  # that a fact must be able to account for
LONGEST_LINE = 7  # moves


class Sequel(NamedTuple):
    """Where a move leads, if it brings no unseen card."""

    move: Move
    table: Table | None  # at the next turn
    kept: Counter[int]


def facts_for(view: View, best: Move, other: Move, held: np.ndarray, lead: float = 0) -> list[Fact]:
    """The weightiest first. `held` has each seat's set of cards in each determinization."""
    if best.cards and len(best.cards) == len(view.hand):
        return [{"kind": "goes_out"}]
    if best.action in (CALL, CATCH):
        return [{"kind": "calls" if best.action == CALL else "catches"}]
    sequels = _sequel(view, best), _sequel(view, other)
    kinds = (
        _of_the_next_turn(view, *sequels, held),
        _of_the_cards_kept(view, *sequels),
        _of_the_cards_shed(view, best, other),
    )
    return that_matter(chain(*kinds), lead)


def that_matter(found: Iterable[Measured], lead: float) -> list[Fact]:
    worths = [(difference * WORTHS[fact["kind"]], fact) for difference, fact in found]
    return [fact for worth, fact in sorted(worths, key=lambda pair: -pair[0]) if worth >= SHARE_OF_THE_LEAD * lead]


def endgame_fact(view: View, best: Line, other: Line) -> Fact:
    def result(line: Line) -> str | int:
        return {WON: "win", 0: "tie", -WON: "loss"}[line.value] if line.end["winners"][0] else line.value

    line = list[str]()
    for action in best.actions:
        line += [f"{line.pop()} {action_name(action)}" if line and JOKER < action < DRAW else action_name(action)]
    fact = {"kind": "endgame", "seat": 1 - view.seat, "result": result(best), "otherwise": result(other)}
    return fact | {"is_even": best.value == other.value, "line": line[:LONGEST_LINE], "ends": len(line) <= LONGEST_LINE}


def _of_the_next_turn(view: View, best: Sequel, other: Sequel, held: np.ndarray) -> Iterator[Measured]:
    if (table := best.table) is None:
        return
    seat, rival = int(table["player"]), None if other.table is None else int(other.table["player"])
    penalty, otherwise = (_cards_owed(view, each.table) for each in (best, other))
    if rival is not None and otherwise and rival in view.partners and not (penalty and seat in view.partners):
        yield otherwise, {"kind": "spares_partner", "seat": rival, "cards": otherwise}
    if penalty > otherwise and _is_opponent(view, seat):
        fact: Fact = {"kind": "penalty", "seat": seat, "cards": penalty, "answers": 1 - _stuck(view, table, held)}
        cards = (penalty - otherwise + view.rules.penalty_ends_turn) * (1 - fact["answers"])
        yield cards, fact if view.rules.penalty_ends_turn else fact | {"keeps_turn": True}
    elif other.table is None or rival is None or rival == view.seat:
        return
    elif seat == view.seat:
        if any(playable(table, variation_of(view.rules)[0]) >> card & 1 for card in best.kept):
            yield 1, {"kind": "plays_again"}
    elif table["penalty"] or other.table["penalty"]:
        return
    elif seat != rival:
        if _is_opponent(view, rival) and view.hand_sizes[rival] < min(view.hand_sizes[seat], 3):
            yield 1, {"kind": "holds_up", "seat": rival, "cards": view.hand_sizes[rival], "instead": seat}
        if _is_opponent(view, rival) and not _is_opponent(view, seat):
            yield 1, {"kind": "partner_plays", "seat": seat, "cards": view.hand_sizes[seat]}
    else:
        yield from _of_the_cards_held(view, table, other.table, held)


def _of_the_cards_held(view: View, table: Table, otherwise: Table, held: np.ndarray) -> Iterator[Measured]:
    """The same other seat is next after both moves."""
    seat, suit = int(table["player"]), SUITS[table["suit"]]
    stuck, less = _stuck(view, table, held), _stuck(view, otherwise, held)
    if not _is_opponent(view, seat):
        if less - stuck >= CLEAR_GAP:
            yield less - stuck, {"kind": "partner_follows", "seat": seat, "chance": 1 - stuck, "otherwise": 1 - less}
        return
    if stuck - less >= CLEAR_GAP:
        fact = {"kind": "stuck", "seat": seat, "suit": suit, "chance": stuck, "otherwise": less}
        yield stuck - less, fact | _evidence(view, table, otherwise, held)
    if view.rules.teams:
        partner = (seat + int(table["direction"])) % view.rules.players
        has, had = (1 - _lacks(view, held[:, partner], each) for each in (table, otherwise))
        if has - had >= CLEAR_GAP:
            yield has - had, {"kind": "partner_suit", "seat": partner, "suit": suit, "chance": has, "otherwise": had}


def _of_the_cards_kept(view: View, best: Sequel, other: Sequel) -> Iterator[Measured]:
    rules, (card, rival) = view.rules, (best.move.action, other.move.action)
    if is_wild(rival, rules) and not is_wild(card, rules):
        goes_out = card <= JOKER and rules.finish_on_special and all(map(rules.is_wild, best.kept))
        yield 1 + 3 * goes_out, {"kind": "saves_wild", "card": card_code(rival), "last": goes_out}
    elif rival <= JOKER and rules.effect(rival) and not any(map(rules.effect, best.move.cards)):
        yield 1, {"kind": "saves_action", "card": card_code(rival)}
    if len(best.move.cards) > len(other.move.cards):
        taken = min(max(view.penalty, 1), cards_to_draw(view.to_table()[0], variation_of(rules)[0])) * (rival == DRAW)
        cards, otherwise = best.kept.total(), other.kept.total() + taken
        yield otherwise - cards, {"kind": "fewer_cards", "cards": cards, "otherwise": otherwise}
    if best.table is None or other.table is None:
        return
    plain, other_plain = (
        [each for each in sequel.kept.elements() if not rules.is_wild(each)] for sequel in (best, other)
    )
    suits, other_suits = Counter(map(suit_of, plain)), Counter(map(suit_of, other_plain))
    suit, other_suit = int(best.table["suit"]), int(other.table["suit"])
    if suit != other_suit and (length := suits[suit]) > (otherwise := other_suits[other_suit]):
        fact = {"kind": "own_suit", "suit": SUITS[suit], "cards": length, "otherwise": otherwise}
        yield length - otherwise + (not otherwise), fact | {"other_suit": SUITS[other_suit]}
    if len(plain) != len(other_plain):
        return
    if len(suits) > len(other_suits):
        yield 1, {"kind": "more_suits", "suits": len(suits), "otherwise": len(other_suits)}
    ranks, other_ranks = Counter(map(rank_of, plain)), Counter(map(rank_of, other_plain))
    if len(ranks) < len(other_ranks) and ranks[rank := rank_of(rival)] > max(other_ranks[rank], 1):
        fact = {"kind": "keeps_set" if rules.sets else "keeps_pair", "rank": RANKS[rank], "cards": ranks[rank]}
        yield len(other_ranks) - len(ranks), fact


def _of_the_cards_shed(view: View, best: Move, other: Move) -> Iterator[Measured]:
    rules, card, rival = view.rules, best.action, other.action
    if max(card, rival) > JOKER:
        return
    points, otherwise = (sum(map(rules.points, move.cards)) for move in (best, other))
    if rules.target and points - otherwise >= POINTS_WORTH_SHEDDING:
        fewest = min(size for seat, size in enumerate(view.hand_sizes) if _is_opponent(view, seat))
        fact = {"kind": "sheds", "points": points, "otherwise": otherwise, "fewest": fewest}
        yield (points - otherwise) / max(fewest, 1), fact
    if not (is_wild(card, rules) or is_wild(rival, rules) or best.rest or other.rest):
        mates, otherwise = (sum(each.rank == rank_of(played) for each in view.unseen) for played in (card, rival))
        if mates < otherwise:
            yield otherwise - mates, {"kind": "rank", "card": card_code(card), "unseen": mates, "otherwise": otherwise}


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


def _lacks(view: View, hands: np.ndarray, table: Table) -> float:
    """How often they have no plain card of the suit in play."""
    return float((hands & OF_SUIT[table["suit"]] & ~variation_of(view.rules)["wild"][0] == 0).mean())


def _cards_owed(view: View, table: Table | None) -> int:
    return 0 if table is None else min(int(table["penalty"]), cards_to_draw(table, variation_of(view.rules)[0]))


def _evidence(view: View, table: Table, otherwise: Table, held: np.ndarray) -> Fact:
    """Why the next seat is stuck more often. Each cause must make up half of that gap, so none holds for both moves."""
    rules, seat, suit = variation_of(view.rules)[0], int(table["player"]), int(table["suit"])
    half = (_stuck(view, table, held) - _stuck(view, otherwise, held)) / 2
    fitting = [sum(playable(each, rules) >> card & 1 for card in view.unseen) for each in (table, otherwise)]
    size, unseen = view.hand_sizes[seat], len(view.unseen)
    by_count, otherwise_by_count = (comb(unseen - cards, size) / comb(unseen, size) for cards in fitting)
    is_by_suit = _lacks(view, held[:, seat], table) - _lacks(view, held[:, seat], otherwise) >= half
    if is_by_suit and _stuck(view, table, held) >= by_count + TELLING_EVIDENCE:
        turns, other_turns = (_turns_since_a_draw(view, seat, int(each["suit"])) for each in (table, otherwise))
        if turns and not 0 < other_turns <= turns:
            return {"drew_turns_ago": turns}
        if not (turns or table["history"][seat, COULD_SUIT + suit]):
            return {"lacks": True}
    if by_count - otherwise_by_count >= half:
        return {"cards_that_follow": fitting[0], "cards_that_follow_other": fitting[1]}
    latest = next((event for event in reversed(view.events) if event.seat == seat), None)
    if is_by_suit:
        return {"named": SUITS[latest.suit]} if latest and latest.suit == otherwise["suit"] else {}  # type: ignore[index]
    is_by_rank = not view.rules.is_wild(int(otherwise["top"])) and suit == otherwise["suit"]
    return {"by_rank": RANKS[rank_of(int(otherwise["top"]))]} if is_by_rank else {}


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
