"""Alpha-beta with a null window and a transposition table, for a hand of two players that has no chance left.

It walks the engine. A value is seat 0's. `web/bot/search/alpha_beta.mjs` is the twin.
"""

from typing import Any, NamedTuple

import numpy as np

from crazy_eights.envs.actions import DRAW, NAME_SUIT
from crazy_eights.envs.cards import JOKER
from crazy_eights.envs.engine.legal import answering, matching
from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.play import move
from crazy_eights.envs.engine.rng import GAMMA, mix
from crazy_eights.envs.engine.state import HAND_OVER, SUIT_OF, TURN, Table, Variation
from crazy_eights.envs.engine.turns import effect_of_turn

WON = 1 << 20  # the game, which is worth more than any points
UNSOLVED = 2 * WON
ACTIONS_A_CARD = 8  # at most: its play, the end of a set, a call, a catch, a suit, a penalty taken and two passes
WILD_REPLIES = 30  # as which a wild card counts when moves are ordered, so that it comes last

FRAME = np.dtype([("cards", np.uint64), ("key", np.uint64), ("untried", np.int64), ("best", np.int64)])
BOUNDS = np.dtype([("key", np.uint64), ("lower", np.int32), ("upper", np.int32)])


class Walk(NamedTuple):
    tables: np.ndarray  # by depth. The first is the root
    frames: np.ndarray  # by depth
    bounds: np.ndarray  # the transposition table, whose size is a power of two
    card_keys: np.ndarray  # by seat and card, and equal for cards that the rules cannot tell apart
    variations: np.ndarray  # one
    nodes: np.ndarray  # how many are left


@compiled
def bound(walk: Walk, threshold: int) -> int:
    """A lower bound on the root's value if that reaches `threshold`, and else an upper one; or `UNSOLVED`."""
    tables, frames, rules, depth = walk.tables, walk.frames, walk.variations[0], 0
    frames[0].cards = 0
    for seat in range(2):
        for card in range(JOKER + 1):
            frames[0].cards += walk.card_keys[seat, card] * tables[0].hands[seat, card]
    value = _enter(walk, 0, threshold)
    while True:
        if value != UNSOLVED:
            if not depth:
                return value
            depth -= 1
            frame, is_maximizing = frames[depth], tables[depth].player == 0
            frame.best = max(frame.best, value) if is_maximizing else min(frame.best, value)
            if (value >= threshold) == is_maximizing or not frame.untried:
                value = frame.best
                _note(walk, frame.key, value, threshold)
                continue
        if walk.nodes[0] <= 0:
            return UNSOLVED
        walk.nodes[0] -= 1
        table, frame = tables[depth], frames[depth]
        action = _likeliest(table, rules, frame.untried)
        frame.untried ^= 1 << action
        depth += 1
        frames[depth].cards = frame.cards - walk.card_keys[table.player, action]
        tables[depth] = table
        move(tables[depth], rules, action)
        value = _enter(walk, depth, threshold)


@inlined
def _enter(walk: Walk, depth: int, threshold: int) -> int:
    """What is known of the table at that depth. If that is not enough, its frame is made ready."""
    table, frame, rules = walk.tables[depth], walk.frames[depth], walk.variations[0]
    if table.phase >= HAND_OVER:
        return worth(table, rules)
    frame.key = _key(table, rules, frame.cards)
    known = _entry(walk, frame.key)
    if known.key == frame.key and (known.lower >= threshold or known.upper < threshold):
        return np.int64(known.lower if known.lower >= threshold else known.upper)  # type: ignore[return-value]
    frame.untried, frame.best = table.legal, WON if table.player else -WON
    return UNSOLVED


@inlined
def worth(table: Table, rules: Variation) -> int:
    """Of a finished hand: the game's result, or else the lead in the hand's points."""
    if table.winners:
        return WON * ((table.winners & 1) - (table.winners >> 1))
    return (table.points[0] - table.points[1]) * (-1 if rules.penalty_scoring else 1)


@inlined
def _key(table: Table, rules: Variation, cards: np.uint64) -> np.uint64:
    """In a turn, the top card counts only by the cards that go on it, so that more positions are one."""
    held = table.held[0] | table.held[1]
    moves_left = min(rules.max_moves - table.moves, ACTIONS_A_CARD * (table.sizes[0] + table.sizes[1] + 1))
    state = (((moves_left * 8 + table.phase) * 2 + table.player) * 2 + table.passes) * 2 + (table.draws > 0)
    if table.phase == TURN:
        first = matching(rules, table.top, table.suit) & held
        second = answering(rules, table.top) & held | 1 << DRAW if table.penalty else 0
    else:
        _, skips, penalty = effect_of_turn(table, rules)
        first, second = table.top, 2 * skips + (penalty > 0)
    return cards + mix(mix(np.uint64(first) * GAMMA + np.uint64(state)) + np.uint64(second))


@inlined
def _entry(walk: Walk, key: np.uint64) -> Any:
    return walk.bounds[np.int64(key) & len(walk.bounds) - 1]


@inlined
def _note(walk: Walk, key: np.uint64, value: int, threshold: int) -> None:
    known = _entry(walk, key)
    if known.key != key:
        known.key, known.lower, known.upper = key, -WON, WON
    if value >= threshold:
        known.lower = value
    else:
        known.upper = value


@inlined
def _likeliest(table: Table, rules: Variation, actions: int) -> int:
    """The one that leaves the other seat the fewest replies, and then its own seat the most."""
    own, theirs = table.held[table.player] & ~rules.wild, table.held[1 - table.player] & ~rules.wild
    best, best_cost = lowest(actions), UNSOLVED
    while actions:
        action, actions = lowest(actions), actions & actions - 1
        if action >= DRAW or has(rules.wild, action):
            cost = 16 * WILD_REPLIES + (action >= DRAW)
        else:
            top, suit = (action, SUIT_OF[action]) if action < JOKER else (table.top, action - NAME_SUIT)
            replies = matching(rules, top, suit)
            keeps_turn = action < JOKER and (rules.seats_skipped[action] or rules.draw[action])
            cost = 16 * count(theirs & replies) * (not keeps_turn) - count(own & replies)
        if cost < best_cost:
            best, best_cost = action, cost
    return best
