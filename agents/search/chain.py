"""A Markov chain over the deals that meet the constraints. It starts from a matching of pieces to slots.

A swap of two pieces is kept by the Metropolis rule, so deals turn up in proportion to how well they explain the other
seats' play.
"""

from typing import NamedTuple

import numpy as np

from crazy_eights.agents.bots.baselines import greedy
from crazy_eights.agents.bots.expert import expert
from crazy_eights.agents.bots.tips import USUAL_TIPS
from crazy_eights.agents.search.constraints import NEVER, STOCK
from crazy_eights.envs.engine.legal import legal_actions
from crazy_eights.envs.engine.native.bits import count, has
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.rng import below, happens
from crazy_eights.envs.engine.state import ALL_CARDS

EMPTY = -1
BURN_IN_SWAPS = 40  # for each piece that can move
MOST_BURN_INS = 50  # with two decks, it can take several to put a reshuffle's copies in their places
# A player is taken to be like `greedy`, like `expert` or like neither, and never to be so reliably.
IN_STYLE, SENSIBLE, ANYTHING = 0.8, 0.17, 0.03


class Chain(NamedTuple):
    """It begins with the `Constraints`, whose slots and pieces say which is now in which."""

    slots: np.ndarray
    pieces: np.ndarray
    choices: np.ndarray
    log: np.ndarray
    counts: np.ndarray
    variations: np.ndarray  # one
    known: np.ndarray  # one table, at which only the view's seat holds cards
    movable: np.ndarray  # the pieces worth swapping
    likelihoods: np.ndarray  # by owner: of its choices, given its cards
    greediness: np.ndarray  # by owner: the chance that it plays like `greedy`
    surplus: np.ndarray  # by card: copies in the latest reshuffle's slots, less those that it took
    stream: np.ndarray


@inlined
def _fits(chain: Chain, piece: int, slot: int) -> bool:
    is_in_range = chain.pieces[piece].earliest[chain.slots[slot].owner] <= slot < chain.pieces[piece].stop
    return is_in_range and not has(chain.slots[slot].barred, chain.pieces[piece].card)


@compiled
def match_pieces(chain: Chain, queue: np.ndarray, wanted_by: np.ndarray, searched_for: np.ndarray) -> bool:
    """Give every piece a slot, moving others along where needed. False if the constraints contradict each other."""
    for newcomer in range(len(chain.pieces)):
        queue[0], head, tail, free = newcomer, 0, 1, EMPTY
        while head < tail and free == EMPTY:
            piece, first = queue[head], NEVER
            head += 1
            for owner in range(STOCK + 1):
                first = min(first, chain.pieces[piece].earliest[owner])
            for slot in range(first, chain.pieces[piece].stop):
                if searched_for[slot] != newcomer and _fits(chain, piece, slot):
                    searched_for[slot], wanted_by[slot] = newcomer, piece
                    if chain.slots[slot].piece == EMPTY:
                        free = slot
                        break
                    queue[tail] = chain.slots[slot].piece
                    tail += 1
        if free == EMPTY:
            return False
        while free != EMPTY:
            piece = wanted_by[free]
            chain.slots[free].piece = piece
            chain.pieces[piece].slot, free = free, np.int64(chain.pieces[piece].slot)  # type: ignore[assignment]
    for piece in range(len(chain.pieces)):
        _count_in(chain, piece, 1)
    return True


@compiled
def burn_in(chain: Chain) -> None:
    """Swap until it no longer matters where the chain began."""
    for owner in range(chain.variations[0].players):
        chain.likelihoods[owner], chain.greediness[owner] = _likelihood(chain, owner)
    for _ in range(MOST_BURN_INS):
        advance(chain, BURN_IN_SWAPS * len(chain.movable))
        if not chain.surplus.any():
            break


@compiled
def advance(chain: Chain, tries: int) -> None:
    for _ in range(tries):
        one = chain.movable[below(chain.stream, len(chain.movable))]
        other = chain.movable[below(chain.stream, len(chain.movable))]
        here, there = chain.pieces[one].slot, chain.pieces[other].slot
        owner, partner = np.int64(chain.slots[here].owner), np.int64(chain.slots[there].owner)
        if one == other or owner == partner == STOCK or not (_fits(chain, one, there) and _fits(chain, other, here)):
            continue
        misplaced = _misplaced(chain, one, other)
        _swap(chain, one, other)
        mended = misplaced - _misplaced(chain, one, other)
        owners = partners = _likelihood(chain, owner)  # type: ignore[arg-type]
        gain = owners[0] / chain.likelihoods[owner]
        if partner != owner:
            partners = _likelihood(chain, partner)  # type: ignore[arg-type]
            gain *= partners[0] / chain.likelihoods[partner]
        if mended > 0 or (mended == 0 and happens(chain.stream, gain)):
            chain.likelihoods[owner], chain.greediness[owner] = owners
            chain.likelihoods[partner], chain.greediness[partner] = partners
        else:
            _swap(chain, one, other)


@inlined
def _misplaced(chain: Chain, one: int, other: int) -> int:
    """A range cannot say that just one of two copies came with the reshuffle, so that is counted apart."""
    return abs(chain.surplus[chain.pieces[one].card]) + abs(chain.surplus[chain.pieces[other].card])


@inlined
def _swap(chain: Chain, one: int, other: int) -> None:
    for piece in (one, other):
        _count_in(chain, piece, -1)
    chain.pieces[one].slot, chain.pieces[other].slot = chain.pieces[other].slot, chain.pieces[one].slot
    for piece in (one, other):
        chain.slots[chain.pieces[piece].slot].piece = piece
        _count_in(chain, piece, 1)


@inlined
def _count_in(chain: Chain, number: int, change: int) -> None:
    """Put a piece into its owner's hand at the choices made while it was there, or with -1 take it out."""
    piece = chain.pieces[number]
    slot, card = chain.slots[piece.slot], np.int64(piece.card)
    chain.surplus[card] += change * (piece.slot >= chain.counts[0].stock_start)
    for place in range(len(chain.choices) if slot.owner != STOCK else 0):
        table = chain.choices[place]
        if table.player == slot.owner and slot.arrived <= table.moves <= piece.played:
            table.hands[slot.owner, card] += change
            table.held[slot.owner] &= ~(1 << card)
            table.held[slot.owner] |= (table.hands[slot.owner, card] > 0) << card
            if slot.arrived == table.moves:
                table.drawn = card


@inlined
def _likelihood(chain: Chain, owner: int) -> tuple[float, float]:
    """How likely the owner's choices were with these cards, and the part of that which is like `greedy`."""
    like_greedy = like_expert = like_neither = 1.0
    rules, draw_rate = chain.variations[0], chain.counts[0].draw_rate
    for place in range(len(chain.choices) if owner != STOCK else 0):
        table = chain.choices[place]
        if table.player != owner:
            continue
        table.legal = legal = legal_actions(table, rules)
        if draw_rate:
            like_neither *= draw_rate if legal & ALL_CARDS else 1.0
        elif count(legal) > 1:
            action = chain.log[table.moves].action
            sensible = legal & ALL_CARDS & ~rules.wild or legal & ALL_CARDS or legal
            loosely = SENSIBLE * has(sensible, action) / count(sensible) + ANYTHING / count(legal)
            like_greedy *= loosely + IN_STYLE * (greedy(table, rules) == action)
            like_expert *= loosely + IN_STYLE * (expert(table, rules, USUAL_TIPS) == action)
            like_neither *= loosely / (1 - IN_STYLE)
    if draw_rate:
        return like_neither, 0.0
    likelihood = like_greedy + like_expert + like_neither
    return likelihood / 3, like_greedy / likelihood
