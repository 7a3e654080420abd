"""States of the chain, as particles and as tables. A particle is a row with the slot of each movable piece."""

import numpy as np

from crazy_eights.agents.search.chain import Chain, advance
from crazy_eights.agents.search.constraints import NEVER, STOCK
from crazy_eights.envs.engine.legal import legal_actions
from crazy_eights.envs.engine.native.bits import has
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.native.memory import clear
from crazy_eights.envs.engine.rng import SEED_MASK, below, seed_stream, shuffle
from crazy_eights.envs.engine.state import NO_CARD
from crazy_eights.envs.engine.stock import give


@compiled
def draw_particles(chain: Chain, swaps: int, particles: np.ndarray) -> None:
    for particle in particles:
        advance(chain, swaps)
        for number in range(len(particle)):
            particle[number] = chain.pieces[chain.movable[number]].slot


@compiled
def draw_tables(chain: Chain, seat: int, swaps: int, tables: np.ndarray, greediness: np.ndarray) -> None:
    for row in range(len(tables)):
        advance(chain, swaps)
        _determinize(chain, seat, tables, row)
        for owner in range(STOCK + 1):
            greediness[row, owner] = chain.greediness[owner]


@compiled
def determinize_particles(chain: Chain, particles: np.ndarray, wild_places: np.ndarray, tables: np.ndarray) -> None:
    """Each stock is shuffled until no card in that range of places could start. The pieces are overwritten."""
    for row in range(len(particles)):
        for number in range(particles.shape[1]):
            chain.pieces[chain.movable[number]].slot = particles[row, number]
        fits = False
        while not fits:
            below(chain.stream, 2)  # the table's seed must be new even if there is no stock to shuffle
            _determinize(chain, chain.known[0].player, tables, row)
            fits = True
            for place in range(wild_places[row, 0], wild_places[row, 1]):
                fits &= has(chain.variations[0].cannot_start, tables[row].stock[place])


@compiled
def _determinize(chain: Chain, seat: int, tables: np.ndarray, row: int) -> None:
    """Deal the hidden cards where the chain has them, and shuffle the stock."""
    tables[row] = chain.known[0]
    table = tables[row]
    table.stock_size = 0
    for number in range(len(chain.pieces) - 1, -1, -1):
        piece = chain.pieces[number]
        slot, card = chain.slots[piece.slot], np.int64(piece.card)
        if piece.played != NEVER or slot.owner == seat:
            break  # the hidden pieces are the last
        if slot.owner == STOCK:
            table.stock[table.stock_size] = card
            table.stock_size += 1
        else:
            give(table, np.int64(slot.owner), card)  # type: ignore[arg-type]
            if table.draws and slot.arrived == table.moves and slot.owner == table.turn:
                table.drawn = card
    shuffle(chain.stream, table.stock, table.stock_size)
    table.stock_size -= table.face_down
    table.seed = np.int64(chain.stream[0]) & SEED_MASK
    seed_stream(table.card_stream, table.seed, table.hand_number)
    table.legal = legal_actions(table, chain.variations[0])


@compiled
def hands_at_choice(
    chain: Chain, choice: np.ndarray, particles: np.ndarray, tables: np.ndarray, found: np.ndarray, keeps_history: bool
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
            slot = chain.slots[particles[row, number]]
            if (slot.owner == owner) & (slot.arrived <= table.moves):
                piece = chain.pieces[chain.movable[number]]
                card, is_held = np.int64(piece.card), table.moves <= piece.played
                table.hands[owner, card] += is_held
                table.held[owner] |= is_held << card
                is_new = table.draws > 0 and slot.arrived == table.moves
                table.drawn = card if is_new else table.drawn
                if is_held or keeps_history:
                    seed_stream(table.card_stream, card, np.int64(slot.arrived) if keeps_history else np.int64(is_new))  # type: ignore[arg-type]
                    key += table.card_stream[0]
        table.legal = legal_actions(table, chain.variations[0])
        found[0, row], found[1, row] = table.legal, np.int64(key)
