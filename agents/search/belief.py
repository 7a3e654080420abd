"""A belief that weighs hidden hands by how likely any given agents were to make the other seats' moves.

The sampler's chain proposes particles that the rules allow, and each is resampled in proportion to that likelihood.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.arena.probabilities import chances_of
from crazy_eights.agents.search.chain import burn_in
from crazy_eights.agents.search.constraints import Constraints
from crazy_eights.agents.search.core import Determinizations
from crazy_eights.agents.search.endgame import is_endgame
from crazy_eights.agents.search.particles import determinize_particles, draw_particles, hands_at_choice
from crazy_eights.agents.search.returned_wilds import ReturnedWilds
from crazy_eights.agents.search.sampler import Sampler
from crazy_eights.envs.actions import DRAW
from crazy_eights.envs.engine.state import ALL_CARDS, TABLE
from crazy_eights.envs.views.view import View

SWAPS_A_PIECE, FEWEST_SWAPS = 2, 48  # between one particle and the next
USES_OF_AN_EFFECTIVE_PARTICLE, FIRST_DRAW_RATE = 2, 0.3
LIGHT = 0.5  # of the mean weight
MOST_HELD = 20_000
# How far back the choices are read is a part of the question, so it does not depend on the caller's seed.
TRIAL_SEED = 0


class OpponentModel(NamedTuple):
    """How the other seats' choices are read."""

    is_soft: bool  # a policy counts by its probabilities, even if it plays its likeliest move
    epsilon: float  # how often a player makes any legal move instead of its own
    least_effective: float  # choices are read from the latest back, until the effective sample would be a smaller share
    trial_particles: int
    most_particles: int  # for one determinization


KNOWN, ASSUMED = OpponentModel(False, 1e-4, 0.002, 8192, 60), OpponentModel(True, 0.05, 0.1, 512, 5)
THRIFTY: dict[str, Any] = {"least_effective": 0.05, "trial_particles": 128, "most_particles": 4}


class ParticleBelief(Sampler):
    """`agents` go by seat, and those at the `known` seats really made their moves.

    `held` has each seat's set of cards in the first determinizations.
    """

    def __init__(
        self, view: View, arena: Arena, agents: Sequence[Any], seed: int, known: Collection[int], is_thrifty: bool
    ) -> None:
        # In an endgame the past tells nothing more, but to an agent that remembers it.
        super().__init__(view, TRIAL_SEED, read_play=bool(arena.tokens.size) or not is_endgame(view))
        self._known, model = known, (KNOWN if known else ASSUMED)._replace(**THRIFTY if is_thrifty else {})
        self._arena, self._agents, self._model, self._keeps_history = arena, agents, model, bool(arena.tokens.size)
        self._generator = np.random.default_rng(TRIAL_SEED)
        self._wilds = ReturnedWilds(view, self.chain)
        if len(self.chain.choices):
            self._fit_draw_rate()
        self.choices_made = int(self.chain.counts["choices"][0])
        self.choices_read, effective = self._read_back()
        self._particles_each = np.clip(1 / (USES_OF_AN_EFFECTIVE_PARTICLE * effective), 1, model.most_particles)
        self.effective_share = min(effective * self._particles_each, 1)  # of the determinizations' hands
        self.held = np.empty((0, view.rules.players), np.int64)
        self._generator = np.random.default_rng(seed)
        self.chain.stream[0] = self._generator.integers(2**63)
        burn_in(self.chain)

    def sample(self, count: int) -> Determinizations:
        """Several may share their hands, but each has a stock of its own."""
        particles, players = self._particles(round(count * self._particles_each)), self.view.rules.players
        weights = self._wilds.ways(particles).sum(1)
        for number in range(self.choices_read):
            weights = self._with_choice(number, particles, weights)
        totals = weights.cumsum()
        rows = totals.searchsorted((np.arange(count) + self._generator.random()) * (totals[-1] / count))
        kept, tables = particles[rows.clip(max=len(totals) - 1)], np.empty(count, TABLE)
        wild_places = self._wilds.places(kept, self._generator)
        determinize_particles(self.chain._replace(pieces=self.chain.pieces.copy()), kept, wild_places, tables)
        tables["wilds_returned"] = np.not_equal(*wild_places.T)
        tables["bot_stream"] = self._generator.integers(2**63, size=(count, 1))
        if self.view.dealer is None:
            tables["dealer"] = self._generator.integers(players, size=count)
        if len(self.held) < MOST_HELD:
            self.held = np.concatenate([self.held, tables["held"][:, :players]])
        return Determinizations(tables, rows / len(particles), drawn_cards=self._drawn_cards(kept, len(self.chain.log)))

    def own_probabilities(self) -> np.ndarray:
        """Of each action now, by the seat's own agent."""
        one, view = self.sample(1), self.view
        rows = self._arena.show(one.tables, view.log, one.drawn_cards, view.origin)
        return chances_of(self._agents[view.seat], self._arena, rows, soft=True)[0]

    def _weighed_by(self, constraints: Constraints) -> Constraints:
        """The chain knows no style of play here. It only avoids draws by choice, since most players make few."""
        choices, constraints.counts["draw_rate"] = constraints.choices, FIRST_DRAW_RATE
        self._choices = choices[np.argsort(-choices["moves"])]
        return constraints._replace(choices=choices[constraints.log["action"][choices["moves"]] >= DRAW])

    def _fit_draw_rate(self) -> None:
        """To how often these agents draw by choice, so that the chain proposes what they would do."""
        particles, chances = self._particles(self._model.trial_particles // 4), []
        for number, choice in enumerate(self._choices):
            if self.chain.log["action"][choice["moves"]] >= DRAW:
                likelihoods, by_choice = self._likelihoods(number, particles)
                chances += likelihoods[by_choice].tolist()
        self.chain.counts["draw_rate"] = np.mean(chances or [FIRST_DRAW_RATE])
        burn_in(self.chain)

    def _particles(self, count: int) -> np.ndarray:
        particles = np.empty((count, len(self.chain.movable)), np.int32)
        swaps = max(SWAPS_A_PIECE * particles.shape[1], FEWEST_SWAPS)
        draw_particles(self.chain, swaps, particles)
        return particles

    def _read_back(self) -> tuple[int, float]:
        """How many choices can be read, and the effective share of the particles then."""
        particles = self._particles(self._model.trial_particles)
        weights = self._wilds.ways(particles).sum(1)
        for number in range(len(self._choices)):
            further = self._with_choice(number, particles, weights)
            if number and _effective_share(further) < self._model.least_effective:
                return number, _effective_share(weights)
            weights = further
        return len(self._choices), _effective_share(weights)

    def _with_choice(self, number: int, particles: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """A light particle is then dropped or made heavier, by a fair lottery, so that few are asked about in vain."""
        rows, weights = np.flatnonzero(weights), weights.copy()
        likelihoods, by_choice = self._likelihoods(number, particles[rows])
        weights[rows] *= likelihoods / np.where(by_choice, self.chain.counts["draw_rate"], 1)
        weights /= LIGHT * weights.mean()
        return np.where(weights < 1, self._generator.random(len(weights)) < weights, weights)

    def _likelihoods(self, number: int, particles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Of one choice, and whether it was to draw or pass with a card to play."""
        choice, arena, log = self._choices[number : number + 1], self._arena, self.chain.log
        moves, seat = choice["moves"].item(), choice["player"].item()
        action, agent, model = log["action"][moves], self._agents[seat], KNOWN if seat in self._known else ASSUMED
        legal, keys = self._hands(choice, particles, np.empty(1, TABLE))
        options = np.bitwise_count(legal)
        open_rows = np.flatnonzero(options > 1)
        _, firsts, kinds = np.unique(keys[open_rows], return_index=True, return_inverse=True)
        chances = np.empty(len(firsts))
        for start in range(0, len(firsts), arena.size):
            asked = particles[open_rows[firsts[start : start + arena.size]]]
            self._hands(choice, asked, tables := np.empty(len(asked), TABLE))
            rows = arena.show(tables, log[:moves], self._drawn_cards(asked, moves), self.view.origin)
            chances[start : start + len(rows)] = chances_of(agent, arena, rows, soft=model.is_soft)[:, action]
        epsilon, likelihoods = model.epsilon, np.ones(len(particles))
        likelihoods[open_rows] = (1 - epsilon) * chances[kinds] + epsilon / options[open_rows]
        return likelihoods, (legal & ALL_CARDS > 0) & (action >= DRAW)

    def _hands(self, choice: np.ndarray, particles: np.ndarray, tables: np.ndarray) -> np.ndarray:
        found = np.empty((2, len(particles)), np.int64)
        hands_at_choice(self.chain, choice, particles, tables, found, self._keeps_history)
        return found

    def _drawn_cards(self, particles: np.ndarray, moves: int) -> np.ndarray:
        """For each seat, how many cards it had drawn after so many moves, and then those cards."""
        slots, pieces, view = self.chain.slots, self.chain.pieces, self.view
        if not self._keeps_history:
            return np.empty((len(particles), 0, 0), np.int32)
        cards = np.tile(pieces["card"][slots["piece"]], (len(particles), 1))
        np.put_along_axis(cards, particles, pieces["card"][self.chain.movable], 1)
        drawn = np.zeros((len(particles), view.rules.players, 1 + len(slots)), np.int32)
        for seat in range(view.rules.players):
            taken = np.flatnonzero((slots["owner"] == seat) & (slots["arrived"] > 0) & (slots["arrived"] <= moves))
            drawn[:, seat, 0] = count = len(taken)
            drawn[:, seat, 1 : 1 + count] = list(view.taken[:count]) if seat == view.seat else cards[:, taken]
        return drawn


def _effective_share(weights: np.ndarray) -> float:
    """The effective sample size, as a share of the particles."""
    return weights.mean() ** 2 / (weights**2).mean()
