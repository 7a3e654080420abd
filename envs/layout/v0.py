"""Version 0 of the observation: the same bytes for every variation and table size.

Seats are counted from the observer in the direction of play, so seat 1 and opponent 0 is whoever plays next.
Rows of absent seats are zero. Every number stops at 255 or at the stated limit.
"""

from typing import Any

import numpy as np

from crazy_eights.envs.cards import CARD_KINDS, JOKER, MAX_CARDS, MAX_PLAYERS, OPPONENTS
from crazy_eights.envs.engine import state
from crazy_eights.envs.engine.legal import suit_is_open
from crazy_eights.envs.engine.native.jit import inlined
from crazy_eights.envs.engine.native.memory import copy, record_reader
from crazy_eights.envs.engine.state import MOST_WANTED, NO_CARD, RANK_OF, SUIT_OF, Table, Variation
from crazy_eights.envs.engine.turns import seat_after
from crazy_eights.envs.layout.base import Layout, Part, StylePlaces

# The bits of `effects`
DRAW_BITS, STACKS_BIT, CANCELS_BIT, SKIP_BIT, REVERSE_BIT = 15, 16, 32, 64, 128

PLAY = {
    "hand": Part((53,), 4, "copies of each card that the observer holds"),
    "discards": Part((53,), 4, "copies in the discard pile, top card included; and any suit left out"),
    "recycled": Part((53,), 4, "copies that the latest reshuffle put into the stock"),
    "top_suit": Part((4,), 1, "the top card's own suit; none for a joker"),
    "top_rank": Part((14,), 1, "the top card's rank; a joker is the last"),
    "suit": Part((4,), 1, "the suit in play; none while a wild card waits for its suit"),
    "drawn_suit": Part((4,), 1, "suit of the card that the observer has just drawn in this turn"),
    "drawn_rank": Part((14,), 1, "its rank"),
    "decision": Part((4,), 1, "what is being decided: turn, suit, call, catch; none once the game is over"),
    "to_act": Part((1,), OPPONENTS, "the seat that decides"),
    "turn": Part((1,), OPPONENTS, "the seat whose turn it is; not `to_act` during a catch"),
    "reversed": Part((1,), 1, "1 while play runs down the seats"),
    "penalty": Part((1,), 255, "cards pending"),
    "draws": Part((1,), MAX_CARDS, "cards drawn in this turn"),
    "passes": Part((1,), MAX_PLAYERS, "turns in a row that were only a pass"),
    "stock_size": Part((1,), MAX_CARDS, "cards in the stock"),
    "hand_sizes": Part((MAX_PLAYERS,), MAX_CARDS, "cards in each hand"),
    "scores": Part((MAX_PLAYERS,), 255, "each total, in 255ths of the target; zero without one"),
    "points_to_go": Part((MAX_PLAYERS,), 255, "the target less each total; zero without one"),
}
HISTORY = {
    "could_suit": Part((OPPONENTS, 4), MAX_CARDS, "how many of its cards could be plain ones of each suit"),
    "could_rank": Part((OPPONENTS, 13), MAX_CARDS, "how many could be plain ones of each rank"),
    "could_wild": Part((OPPONENTS,), MAX_CARDS, "how many could be wild"),
    "could_recycled": Part((OPPONENTS,), MAX_CARDS, "how many it has drawn since the latest reshuffle"),
    "likely_suit": Part((OPPONENTS, 4), MAX_CARDS, "`could_suit`, if it passes or plays wild only when it must"),
    "wanted": Part((OPPONENTS, 4), MOST_WANTED, "4 for a suit it named, 2 for a switch; each play takes 1 off"),
    "left": Part((OPPONENTS, 4), 255, "times it has changed away from each suit since it last played it"),
    "surprises": Part((OPPONENTS,), 255, "cards it played that its draws had seemed to rule out"),
}
RULES = {
    "effects": Part((53,), 255, "each card's draw (up to 15) + 16 stacks + 32 cancels + 64 skip + 128 reverse"),
    "copies": Part((14,), 4, "copies of each rank in one suit of the deck; then jokers"),
    "wild_rank": Part((13,), 1, "the wild rank"),
    "players": Part((1,), MAX_PLAYERS, "the table's size"),
    "wild_points": Part((1,), 255, "what a card of the wild rank is worth"),
    "wild_on_wild": Part((1,), 1, "the rule option"),
    "max_draws": Part((1,), MAX_CARDS, "the rule option; 0 for no limit"),
    "voluntary_draw": Part((1,), 1, "the rule option"),
    "reshuffle": Part((1,), 1, "the rule option"),
    "finish_on_special": Part((1,), 1, "the rule option"),
    "last_card": Part((2,), 1, "catch, mau"),
    "penalty_scoring": Part((1,), 1, "1 if the lowest total wins"),
    "target": Part((1,), 255, "the target in tens, rounded up; 0 for a single hand"),
}
PARTS = PLAY | HISTORY | RULES

ROW = np.dtype([(name, np.uint8, part.shape) for name, part in PARTS.items()])
as_observation = record_reader(ROW)


def write_rules(rules: Variation, part: dict[str, np.ndarray]) -> None:
    def cards(name: str) -> np.ndarray:
        return rules[name] >> np.arange(CARD_KINDS) & 1

    for name in ("players", "wild_on_wild", "voluntary_draw", "reshuffle", "finish_on_special", "penalty_scoring"):
        part[name][0] = rules[name]
    bits = {"stacks": STACKS_BIT, "cancels": CANCELS_BIT, "skips": SKIP_BIT, "reverses": REVERSE_BIT}
    part["effects"][:] = rules["draw"].clip(max=DRAW_BITS) + sum(bit * cards(name) for name, bit in bits.items())
    by_suit = rules["copies"][:JOKER].reshape(4, 13)
    part["copies"][:] = [*by_suit.max(0), rules["copies"][JOKER]]
    part["discards"][:JOKER] = (by_suit.max(0) - by_suit).ravel()
    part["wild_rank"][RANK_OF[cards("wild").argmax()]] = 1
    part["wild_points"][0] = min(rules["wild_points"], 255)
    part["max_draws"][0] = rules["max_draws"] % state.NO_DRAW_LIMIT
    part["last_card"][:] = rules["last_card"] == state.CATCH_RULE, rules["last_card"] == state.MAU_RULE
    part["target"][0] = min((rules["target"] + 9) // 10, 255)


@inlined
def write(table: Table, rules: Variation, seat: int, observation: np.ndarray) -> None:
    copy(rules.template_v0, observation)
    seen = as_observation(observation)
    copy(table.hands[seat], seen.hand)
    copy(table.pile, seen.discards)
    if rules.namings != state.ALL_SUITS:  # `copies` goes by rank alone, so a missing suit shows as discarded
        for card in range(JOKER):
            seen.discards[card] += as_observation(rules.template_v0).discards[card]
    copy(table.recycled, seen.recycled)
    _mark_card(table.top, True, seen.top_suit, seen.top_rank)
    seen.suit[table.suit] = not suit_is_open(table, rules)
    # Without a drawn card this writes zeros, which is quicker than a branch that cannot be predicted.
    has_drawn = (seat == table.turn) & (table.drawn != NO_CARD)
    _mark_card(max(table.drawn, 0), has_drawn, seen.drawn_suit, seen.drawn_rank)
    if table.phase <= state.CATCHING:
        seen.decision[table.phase] = 1
    seen.reversed[0] = table.direction < 0
    seen.penalty[0] = min(table.penalty, 255)
    seen.draws[0] = table.draws
    seen.passes[0] = table.passes
    seen.stock_size[0] = table.stock_size

    for place in range(rules.players):
        if seat == table.player:
            seen.to_act[0] = place
        if seat == table.turn:
            seen.turn[0] = place
        seen.hand_sizes[place] = table.sizes[seat]
        if rules.target:
            score = min(table.scores[seat], rules.target)
            seen.scores[place] = 255 * score // rules.target
            seen.points_to_go[place] = min(rules.target - score, 255)
        if place:
            _copy_history(table.history[seat], seen, place - 1)
        seat = seat_after(rules, seat, table.direction)


@inlined
def _mark_card(card: int, shown: bool, suits: np.ndarray, ranks: np.ndarray) -> None:
    ranks[RANK_OF[card]] = shown
    if card != JOKER:
        suits[SUIT_OF[card]] = shown


@inlined
def _copy_history(row: np.ndarray, seen: Any, opponent: int) -> None:
    copy(row[state.COULD_SUIT :], seen.could_suit[opponent])
    copy(row[state.COULD_RANK :], seen.could_rank[opponent])
    copy(row[state.LIKELY_SUIT :], seen.likely_suit[opponent])
    copy(row[state.WANTED :], seen.wanted[opponent])
    copy(row[state.LEFT :], seen.left[opponent])
    seen.could_wild[opponent] = row[state.COULD_WILD]
    seen.could_recycled[opponent] = row[state.COULD_RECYCLED]
    seen.surprises[opponent] = row[state.SURPRISES]


def could_hold(observation: np.ndarray) -> np.ndarray:
    """How many of each opponent's cards could be each card. The shape is (..., 6, 53).

    Zero is certain where drawing by choice is not allowed, and evidence where it is.
    """
    part = unpack(observation)
    suit, rank = np.divmod(np.arange(52), 13)
    could = np.minimum(part["could_suit"][..., suit], part["could_rank"][..., rank])
    wild = part["could_wild"][..., None]
    could = np.concatenate([np.where(part["wild_rank"][..., None, rank], wild, could), wild], axis=-1)
    copies = part["copies"][..., np.append(rank, 13)]
    all_recycled = (part["recycled"] == copies)[..., None, :]
    could = np.where(all_recycled, np.minimum(could, part["could_recycled"][..., None]), could)
    return could * (copies > part["hand"] + part["discards"])[..., None, :]


def _style_places() -> StylePlaces:
    def places(name: str) -> range:
        start = ROW.fields[name][1]  # type: ignore[index]
        return range(start, start + ROW[name].itemsize)

    by_choice, penalty, reshuffle = (places(name).start for name in ("voluntary_draw", "penalty", "reshuffle"))
    cards = places("hand")[:JOKER], [*places("wild_rank")] * 4
    # `to_act` is otherwise zero for a seat that is to act.
    return StylePlaces(by_choice, penalty, reshuffle, places("surprises"), *cards, lateness=places("to_act"))


LAYOUT = Layout("v0", 0, np.uint8, PARTS, write_rules, write, _style_places(), shows_house_rules=False)
SLICES, unpack = LAYOUT.slices, LAYOUT.unpack
