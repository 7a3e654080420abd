"""Guesses at the hidden cards, weighed by how likely any given agents were to make the other seats' moves.

The sampler's walk proposes deals that the rules allow, and each is kept in proportion to that likelihood.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.arena.chances import chances_of
from crazy_eights.agents.search.burial import Burial
from crazy_eights.agents.search.clues import Clues
from crazy_eights.agents.search.particles import draw_particles, hands_at_choice, lay_out_particles
from crazy_eights.agents.search.sampler import Sampler
from crazy_eights.envs.actions import DRAW
from crazy_eights.envs.engine.state import ALL_CARDS, TABLE
from crazy_eights.envs.view import View

SWAPS_A_PIECE, FEWEST_SWAPS = 2, 48  # between one particle and the next
FIRST_PARTICLES, MOST_PARTICLES_A_WORLD, WORLDS_A_USEFUL_PARTICLE = 512, 5, 2
FIRST_RELUCTANCE, LIGHT = 0.3, 0.5  # a particle is light below this share of the mean weight


class Trust(NamedTuple):
    stray: float  # how often a player makes any legal move instead of its own
    # Choices are read from the latest back, until one more would leave less than this share of the particles useful.
    least_useful: float


KNOWN, GUESSED = Trust(1e-4, 0.02), Trust(0.05, 0.1)


class Worlds(NamedTuple):
    tables: np.ndarray
    takings: np.ndarray  # as the engine notes them, if the arena keeps them
    is_shuffled: np.ndarray  # false where buried wild cards have a known place in the stock
    along: np.ndarray  # from 0 to 1, where in the walk each came from. Only near ones depend on each other


class Guesses(Sampler):
    """`agents` go by seat. If they are only a guess at the players, a policy counts by its probabilities."""

    def __init__(self, view: View, arena: Arena, agents: Sequence[Any], seed: int, *, are_known: bool) -> None:
        super().__init__(view, seed)
        self._arena, self._agents, self._trust = arena, agents, KNOWN if are_known else GUESSED
        self._generator, self._burial = np.random.default_rng(seed), Burial(view, self.clues, self.walk.movable)
        self._minds_order = bool(arena.recalls.size)
        if len(self.clues.choices):
            self._fit_reluctance()
        self._depth: int | None = None
        self._useful = _useful_share(self._weights(self._particles(FIRST_PARTICLES)))

    def worlds(self, count: int) -> Worlds:
        """Equally likely ones. Several may share their hands, but each has a stock of its own."""
        wanted = count * min(1 / (WORLDS_A_USEFUL_PARTICLE * self._useful), MOST_PARTICLES_A_WORLD)
        particles = self._particles(max(round(wanted), count))
        totals = self._weights(particles).cumsum()
        rows = totals.searchsorted((np.arange(count) + self._generator.random()) * (totals[-1] / count))
        kept, tables = particles[rows.clip(max=len(totals) - 1)], np.empty(count, TABLE)
        clues = self.clues._replace(pieces=self.clues.pieces.copy())
        wild_places = self._burial.wild_places(kept, self._generator)
        lay_out_particles(self.known, self.rules, clues, self.walk, kept, wild_places, tables)
        tables["bot_stream"] = self._generator.integers(2**63, size=(count, 1))
        return Worlds(
            tables,
            self._takings(kept, len(self.clues.log)),
            wild_places[:, 0] == wild_places[:, 1],
            rows / len(particles),
        )

    def _clues_to_walk_by(self, clues: Clues) -> Clues:
        """The walk knows no style of play. It only avoids draws by choice, since most players make few."""
        self._choices = clues.choices[np.argsort(-clues.choices["moves"])]
        clues.ledgers["reluctance"] = FIRST_RELUCTANCE
        return clues._replace(choices=clues.choices[clues.log["action"][clues.choices["moves"]] >= DRAW])

    def _fit_reluctance(self) -> None:
        """To how often these agents draw by choice, so that the walk proposes what they would do."""
        particles, chances = self._particles(FIRST_PARTICLES // 4), []
        for number, choice in enumerate(self._choices):
            if self.clues.log["action"][choice["moves"]] >= DRAW:
                likelihoods, by_choice = self._likelihoods(number, particles)
                chances += likelihoods[by_choice].tolist()
        self.clues.ledgers["reluctance"] = np.mean(chances or [FIRST_RELUCTANCE])
        self._settle()

    def _particles(self, count: int) -> np.ndarray:
        particles = np.empty((count, len(self.walk.movable)), np.int32)
        swaps = max(SWAPS_A_PIECE * particles.shape[1], FEWEST_SWAPS)
        draw_particles(self.rules, self.clues, self.walk, swaps, particles)
        return particles

    def _weights(self, particles: np.ndarray) -> np.ndarray:
        """The first call settles how many choices are read."""
        weights, read = self._burial.ways(particles).sum(1), 0
        while read < (len(self._choices) if self._depth is None else self._depth):
            rows, further = np.flatnonzero(weights), weights.copy()
            likelihoods, by_choice = self._likelihoods(read, particles[rows])
            further[rows] *= likelihoods / np.where(by_choice, self.clues.ledgers["reluctance"], 1)
            if self._depth is None and read and _useful_share(further) < self._trust.least_useful:
                break
            # A light particle is dropped or made heavier, by a fair lottery, so that few are asked about in vain.
            weights, read = further / (LIGHT * further.mean()), read + 1
            weights = np.where(weights < 1, self._generator.random(len(weights)) < weights, weights)
        self._depth = read
        return weights

    def _likelihoods(self, number: int, particles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Of one choice, and whether it was to draw or pass with a card to play."""
        choice, arena = self._choices[number : number + 1], self._arena
        moves, seat = choice["moves"].item(), choice["player"].item()
        action, agent = self.clues.log["action"][moves], self._agents[seat]
        legal, keys = self._hands(choice, particles, np.empty(1, TABLE))
        options = np.bitwise_count(legal)
        open_rows = np.flatnonzero(options > 1)
        _, firsts, kinds = np.unique(keys[open_rows], return_index=True, return_inverse=True)
        chances = np.empty(len(firsts))
        for start in range(0, len(firsts), arena.size):
            asked = particles[open_rows[firsts[start : start + arena.size]]]
            self._hands(choice, asked, tables := np.empty(len(asked), TABLE))
            rows = arena.show(tables, self.clues.log[:moves], self._takings(asked, moves), self.view.origin)
            chances[start : start + len(rows)] = chances_of(agent, arena, rows, soft=self._trust is GUESSED)[:, action]
        stray, likelihoods = self._trust.stray, np.ones(len(particles))
        likelihoods[open_rows] = (1 - stray) * chances[kinds] + stray / options[open_rows]
        return likelihoods, (legal & ALL_CARDS > 0) & (action >= DRAW)

    def _hands(self, choice: np.ndarray, particles: np.ndarray, tables: np.ndarray) -> np.ndarray:
        found = np.empty((2, len(particles)), np.int64)
        hands_at_choice(choice, self.rules, self.clues, self.walk, particles, tables, found, self._minds_order)
        return found

    def _takings(self, particles: np.ndarray, moves: int) -> np.ndarray:
        """What each seat had taken after so many moves."""
        slots, pieces, view = self.clues.slots, self.clues.pieces, self.view
        if not self._minds_order:
            return np.empty((len(particles), 0, 0), np.int32)
        cards = np.tile(pieces["card"][slots["piece"]], (len(particles), 1))
        np.put_along_axis(cards, particles, pieces["card"][self.walk.movable], 1)
        takings = np.zeros((len(particles), view.rules.players, 1 + len(slots)), np.int32)
        for seat in range(view.rules.players):
            taken = np.flatnonzero((slots["owner"] == seat) & (slots["arrived"] > 0) & (slots["arrived"] <= moves))
            own = np.frombuffer(view.taken, np.uint8)[: len(taken)]
            takings[:, seat, 0], takings[:, seat, 1 : 1 + len(taken)] = (
                len(taken),
                own if seat == view.seat else cards[:, taken],
            )
        return takings


def _useful_share(weights: np.ndarray) -> float:
    """As many equal particles would do as well."""
    return weights.mean() ** 2 / (weights**2).mean()
