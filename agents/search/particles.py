"""Many states of one walk. A particle is a row with the slot of each movable piece."""

import numpy as np

from crazy_eights.agents.search.constraints import Clues
from crazy_eights.agents.search.determinizations import Walk, lay_out_world, wander
from crazy_eights.envs.engine.legal import legal_actions
from crazy_eights.envs.engine.native.bits import has
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.native.memory import clear
from crazy_eights.envs.engine.rng import below, seed_stream
from crazy_eights.envs.engine.state import NO_CARD, Variation


@compiled
def draw_particles(rules: Variation, clues: Clues, walk: Walk, swaps: int, particles: np.ndarray) -> None:
    for particle in particles:
        wander(rules, clues, walk, swaps)
        for number in range(len(particle)):
            particle[number] = clues.pieces[walk.movable[number]].slot


@compiled
def hands_at_choice(
    choice: np.ndarray,
    rules: Variation,
    clues: Clues,
    walk: Walk,
    particles: np.ndarray,
    tables: np.ndarray,
    found: np.ndarray,
    minds_order: bool,
) -> None:
    """Give the chooser its cards, at a table for each particle or else again and again at the only one.

    `found` gets its legal set, and a key that is equal for two particles if it has seen the same in both.
    """
    for row in range(len(particles)):
        if row < len(tables):
            tables[row] = choice[0]
        table, key = tables[min(row, len(tables) - 1)], np.uint64(0)
        owner, table.drawn = table.player, NO_CARD
        clear(table.hands[owner])
        table.held[owner] = 0
        for number in range(particles.shape[1]):
            slot = clues.slots[particles[row, number]]
            if (slot.owner == owner) & (slot.arrived <= table.moves):
                piece = clues.pieces[walk.movable[number]]
                card, is_held = np.int64(piece.card), table.moves <= piece.played
                table.hands[owner, card] += is_held
                table.held[owner] |= is_held << card
                is_new = table.draws > 0 and slot.arrived == table.moves
                table.drawn = card if is_new else table.drawn
                if is_held or minds_order:
                    seed_stream(table.card_stream, card, np.int64(slot.arrived) if minds_order else np.int64(is_new))  # type: ignore[arg-type]
                    key += table.card_stream[0]
        table.legal = legal_actions(table, rules)
        found[0, row], found[1, row] = table.legal, np.int64(key)


@compiled
def lay_out_particles(
    known: np.ndarray,
    rules: Variation,
    clues: Clues,
    walk: Walk,
    particles: np.ndarray,
    wild_places: np.ndarray,
    worlds: np.ndarray,
) -> None:
    """Each world's stock is shuffled until it has wild cards in that range of places. The pieces are overwritten."""
    for row in range(len(particles)):
        for number in range(particles.shape[1]):
            clues.pieces[walk.movable[number]].slot = particles[row, number]
        fits = False
        while not fits:
            worlds[row] = known[0]
            below(walk.stream, 2)  # the world's seed must be new even if there is no stock to shuffle
            lay_out_world(worlds[row], rules, known[0].player, clues, walk)
            fits = True
            for place in range(wild_places[row, 0], wild_places[row, 1]):
                fits &= has(rules.wild, worlds[row].stock[place])
