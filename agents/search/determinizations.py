"""Deals that agree with the clues: one is found by matching pieces to slots, and swaps wander on from there.

A swap is kept by the Metropolis rule, so deals turn up in proportion to how well they explain the other seats' play.
"""

from typing import NamedTuple

import numpy as np

from crazy_eights.agents.bots.baselines import greedy
from crazy_eights.agents.bots.expert import USUAL_TIPS, expert
from crazy_eights.agents.search.constraints import NEVER, STOCK, Clues
from crazy_eights.envs.engine.legal import legal_actions
from crazy_eights.envs.engine.native.bits import count, has
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.rng import SEED_MASK, below, happens, seed_stream, shuffle
from crazy_eights.envs.engine.state import ALL_CARDS, Table, Variation
from crazy_eights.envs.engine.stock import give

EMPTY = -1
# A player is taken to be like `greedy`, like `expert` or like neither, and never to be so reliably.
IN_STYLE, SENSIBLE, ANYTHING = 0.8, 0.17, 0.03


class Walk(NamedTuple):
    """Where the wandering has got to. The slots and pieces of the clues say which is in which."""

    movable: np.ndarray  # the pieces worth swapping
    likelihoods: np.ndarray  # by owner: of its choices, given its cards
    greediness: np.ndarray  # by owner: the chance that it plays like `greedy`
    surplus: np.ndarray  # by card: copies in the latest reshuffle's slots, less those that it took
    stream: np.ndarray


@inlined
def _fits(clues: Clues, piece: int, slot: int) -> bool:
    return clues.pieces[piece].earliest[clues.slots[slot].owner] <= slot < clues.pieces[piece].stop


@compiled
def match_pieces(clues: Clues, queue: np.ndarray, wanted_by: np.ndarray, searched_for: np.ndarray) -> bool:
    """Give every piece a slot, moving others along where needed. False if the clues contradict each other."""
    for newcomer in range(len(clues.pieces)):
        queue[0], head, tail, free = newcomer, 0, 1, EMPTY
        while head < tail and free == EMPTY:
            piece, first = queue[head], NEVER
            head += 1
            for owner in range(STOCK + 1):
                first = min(first, clues.pieces[piece].earliest[owner])
            for slot in range(first, clues.pieces[piece].stop):
                if searched_for[slot] != newcomer and _fits(clues, piece, slot):
                    searched_for[slot], wanted_by[slot] = newcomer, piece
                    if clues.slots[slot].piece == EMPTY:
                        free = slot
                        break
                    queue[tail] = clues.slots[slot].piece
                    tail += 1
        if free == EMPTY:
            return False
        while free != EMPTY:
            piece = wanted_by[free]
            clues.slots[free].piece = piece
            clues.pieces[piece].slot, free = free, np.int64(clues.pieces[piece].slot)  # type: ignore[assignment]
    return True


@compiled
def start_walk(clues: Clues, walk: Walk) -> None:
    for piece in range(len(clues.pieces)):
        _count_in(clues, walk, piece, 1)


@compiled
def weigh_walk(rules: Variation, clues: Clues, walk: Walk) -> None:
    for owner in range(rules.players):
        walk.likelihoods[owner], walk.greediness[owner] = _likelihood(rules, clues, owner)


@compiled
def wander(rules: Variation, clues: Clues, walk: Walk, tries: int) -> None:
    for _ in range(tries):
        one = walk.movable[below(walk.stream, len(walk.movable))]
        other = walk.movable[below(walk.stream, len(walk.movable))]
        here, there = clues.pieces[one].slot, clues.pieces[other].slot
        owner, partner = np.int64(clues.slots[here].owner), np.int64(clues.slots[there].owner)
        if one == other or owner == partner == STOCK or not (_fits(clues, one, there) and _fits(clues, other, here)):
            continue
        misplaced = _misplaced(clues, walk, one, other)
        _swap(clues, walk, one, other)
        mended = misplaced - _misplaced(clues, walk, one, other)
        owners = partners = _likelihood(rules, clues, owner)  # type: ignore[arg-type]
        gain = owners[0] / walk.likelihoods[owner]
        if partner != owner:
            partners = _likelihood(rules, clues, partner)  # type: ignore[arg-type]
            gain *= partners[0] / walk.likelihoods[partner]
        if mended > 0 or (mended == 0 and happens(walk.stream, gain)):
            walk.likelihoods[owner], walk.greediness[owner] = owners
            walk.likelihoods[partner], walk.greediness[partner] = partners
        else:
            _swap(clues, walk, one, other)


@inlined
def _misplaced(clues: Clues, walk: Walk, one: int, other: int) -> int:
    """A range cannot say that just one of two copies came with the reshuffle, so that is counted apart."""
    return abs(walk.surplus[clues.pieces[one].card]) + abs(walk.surplus[clues.pieces[other].card])


@compiled
def _swap(clues: Clues, walk: Walk, one: int, other: int) -> None:
    for piece in (one, other):
        _count_in(clues, walk, piece, -1)
    clues.pieces[one].slot, clues.pieces[other].slot = clues.pieces[other].slot, clues.pieces[one].slot
    for piece in (one, other):
        clues.slots[clues.pieces[piece].slot].piece = piece
        _count_in(clues, walk, piece, 1)


@inlined
def _count_in(clues: Clues, walk: Walk, number: int, change: int) -> None:
    """Put a piece into its owner's hand at the choices made while it was there, or with -1 take it out."""
    piece = clues.pieces[number]
    slot, card = clues.slots[piece.slot], np.int64(piece.card)
    walk.surplus[card] += change * (piece.slot >= clues.ledgers[0].stock_start)
    for place in range(len(clues.choices) if slot.owner != STOCK else 0):
        table = clues.choices[place]
        if table.player == slot.owner and slot.arrived <= table.moves <= piece.played:
            table.hands[slot.owner, card] += change
            table.held[slot.owner] &= ~(1 << card)
            table.held[slot.owner] |= (table.hands[slot.owner, card] > 0) << card
            if slot.arrived == table.moves:
                table.drawn = card


@compiled
def _likelihood(rules: Variation, clues: Clues, owner: int) -> tuple[float, float]:
    """How likely the owner's choices were with these cards, and the part of that which is like `greedy`."""
    like_greedy = like_expert = like_neither = 1.0
    reluctance = clues.ledgers[0].reluctance
    for place in range(len(clues.choices) if owner != STOCK else 0):
        table = clues.choices[place]
        if table.player != owner:
            continue
        table.legal = legal = legal_actions(table, rules)
        if reluctance:
            like_neither *= reluctance if legal & ALL_CARDS else 1.0
        elif count(legal) > 1:
            action = clues.log[table.moves].action
            sensible = legal & ALL_CARDS & ~rules.wild or legal & ALL_CARDS or legal
            loosely = SENSIBLE * has(sensible, action) / count(sensible) + ANYTHING / count(legal)
            like_greedy *= loosely + IN_STYLE * (greedy(table, rules) == action)
            like_expert *= loosely + IN_STYLE * (expert(table, rules, USUAL_TIPS) == action)
            like_neither *= loosely / (1 - IN_STYLE)
    if reluctance:
        return like_neither, 0.0
    likelihood = like_greedy + like_expert + like_neither
    return likelihood / 3, like_greedy / likelihood


@compiled
def lay_out_world(table: Table, rules: Variation, seat: int, clues: Clues, walk: Walk) -> None:
    """Deal the walk's cards into a table at which only `seat` holds any, and shuffle the stock."""
    table.stock_size = 0
    for number in range(len(clues.pieces) - 1, -1, -1):
        piece = clues.pieces[number]
        slot, card = clues.slots[piece.slot], np.int64(piece.card)
        if piece.played != NEVER or slot.owner == seat:
            break  # the hidden pieces are the last
        if slot.owner == STOCK:
            table.stock[table.stock_size] = card
            table.stock_size += 1
        else:
            give(table, np.int64(slot.owner), card)  # type: ignore[arg-type]
            if table.draws and slot.arrived == table.moves and slot.owner == table.turn:
                table.drawn = card
    shuffle(walk.stream, table.stock, table.stock_size)
    table.stock_size -= table.face_down
    table.seed = np.int64(walk.stream[0]) & SEED_MASK
    seed_stream(table.card_stream, table.seed, table.hand_number)
    table.legal = legal_actions(table, rules)
