"""Guesses at the hidden cards, weighed by how likely any given agents were to make the other seats' moves.

The sampler's walk proposes deals that the rules allow, and each is kept in proportion to that likelihood.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.arena.probabilities import chances_of
from crazy_eights.agents.search.constraints import Clues
from crazy_eights.agents.search.particles import draw_particles, hands_at_choice, lay_out_particles
from crazy_eights.agents.search.returned_wilds import Burial
from crazy_eights.agents.search.sampler import Sampler
from crazy_eights.envs.actions import DRAW
from crazy_eights.envs.engine.state import ALL_CARDS, TABLE
from crazy_eights.envs.views.view import View

SWAPS_A_PIECE, FEWEST_SWAPS = 2, 48  # between one particle and the next
WORLDS_A_USEFUL_PARTICLE, FIRST_RELUCTANCE = 2, 0.3
LIGHT = 0.5  # of the mean weight
TRIAL_SEED = (
    0  # how far back the choices are read is a part of the question, so it does not depend on the caller's seed
)


class Trust(NamedTuple):
    """How the other seats' choices are read."""

    is_soft: bool  # a policy counts by its probabilities, even if it plays its likeliest move
    stray: float  # how often a player makes any legal move instead of its own
    # Choices are read from the latest back, until one more would leave less than this share of the particles useful.
    least_useful: float
    trial_particles: int
    most_particles_a_world: int


KNOWN, GUESSED = Trust(False, 1e-4, 0.002, 8192, 60), Trust(True, 0.05, 0.1, 512, 5)
IF_SLOW: dict[str, Any] = {"least_useful": 0.05, "trial_particles": 128, "most_particles_a_world": 4}


class Worlds(NamedTuple):
    tables: np.ndarray
    takings: np.ndarray  # as the engine notes them, if the arena keeps them
    is_shuffled: np.ndarray  # false where buried wild cards have a known place in the stock
    along: np.ndarray  # from 0 to 1, where in the walk each came from. Only near ones depend on each other


class Guesses(Sampler):
    """`agents` go by seat."""

    def __init__(self, view: View, arena: Arena, agents: Sequence[Any], seed: int, trust: Trust) -> None:
        super().__init__(view, TRIAL_SEED)
        self._arena, self._agents, self._trust, self._minds_order = arena, agents, trust, bool(arena.recalls.size)
        self._generator, self._burial = np.random.default_rng(TRIAL_SEED), Burial(view, self.clues, self.walk.movable)
        if len(self.clues.choices):
            self._fit_reluctance()
        self.choices_made = int(self.clues.ledgers["choices"][0])
        self.choices_read, useful = self._read_back()
        self._particles_a_world = np.clip(1 / (WORLDS_A_USEFUL_PARTICLE * useful), 1, trust.most_particles_a_world)
        self.hands_a_world = min(useful * self._particles_a_world, 1)  # that are as good as independent
        self._generator = np.random.default_rng(seed)
        self.walk.stream[0] = self._generator.integers(2**63)
        self._settle()

    def worlds(self, count: int) -> Worlds:
        """Equally likely ones. Several may share their hands, but each has a stock of its own."""
        particles = self._particles(round(count * self._particles_a_world))
        totals = self._weights(particles).cumsum()
        rows = totals.searchsorted((np.arange(count) + self._generator.random()) * (totals[-1] / count))
        kept, tables = particles[rows.clip(max=len(totals) - 1)], np.empty(count, TABLE)
        clues = self.clues._replace(pieces=self.clues.pieces.copy())
        wild_places = self._burial.wild_places(kept, self._generator)
        lay_out_particles(self.known, self.rules, clues, self.walk, kept, wild_places, tables)
        tables["bot_stream"] = self._generator.integers(2**63, size=(count, 1))
        if self.view.dealer is None:
            tables["dealer"] = self._generator.integers(self.view.rules.players, size=count)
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
        particles, chances = self._particles(self._trust.trial_particles // 4), []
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

    def _read_back(self) -> tuple[int, float]:
        """How many choices can be read, and the share of the particles that is then useful."""
        particles = self._particles(self._trust.trial_particles)
        weights = self._burial.ways(particles).sum(1)
        for number in range(len(self._choices)):
            further = self._with_choice(number, particles, weights)
            if number and _useful_share(further) < self._trust.least_useful:
                return number, _useful_share(weights)
            weights = further
        return len(self._choices), _useful_share(weights)

    def _weights(self, particles: np.ndarray) -> np.ndarray:
        weights = self._burial.ways(particles).sum(1)
        for number in range(self.choices_read):
            weights = self._with_choice(number, particles, weights)
        return weights

    def _with_choice(self, number: int, particles: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """A light particle is then dropped or made heavier, by a fair lottery, so that few are asked about in vain."""
        rows, weights = np.flatnonzero(weights), weights.copy()
        likelihoods, by_choice = self._likelihoods(number, particles[rows])
        weights[rows] *= likelihoods / np.where(by_choice, self.clues.ledgers["reluctance"], 1)
        weights /= LIGHT * weights.mean()
        return np.where(weights < 1, self._generator.random(len(weights)) < weights, weights)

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
            chances[start : start + len(rows)] = chances_of(agent, arena, rows, soft=self._trust.is_soft)[:, action]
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
