"""Plays duplicate deals: every table gets the same cards, once from every seat."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from crazy_eights.agents.arena import Arena
from crazy_eights.envs.layout import MAX_PLAYERS
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.seeds import game_seeds
from crazy_eights.evaluation.entrants import Entrant

# Purposes of `game_seeds`, apart from training's. Models are picked on one sequence and judged on another.
EVALUATION, SELECTION = 20, 21
DEALS, AGENT_SEEDS = 0, 1

# Agents start afresh with each chunk of deals, so these sizes are part of what a seed means.
CHUNK, SMALL_CHUNK = 2048, 16

# What is counted on each deal at each table. The wins and then the points of each position follow.
GAMES, HANDS, MOVES, BLOCKED, CUT_SHORT, FIRST_PLAYER_WINS, WINS = range(7)

# Each seat's share of the win, by the set of winners
_SHARES = np.array(
    [
        [(winners >> seat & 1) / max(winners.bit_count(), 1) for winners in range(1 << MAX_PLAYERS)]
        for seat in range(MAX_PLAYERS)
    ]
)

Table = tuple[int, ...]  # who plays, by position in the order of play, as places among the entrants


@dataclass(frozen=True)
class Plan:
    """All that a worker needs."""

    rules: Rules
    entrants: tuple[Entrant, ...]
    tables: tuple[Table, ...]
    seed: int
    purpose: int = EVALUATION

    @property
    def chunk(self) -> int:
        return SMALL_CHUNK if any(entrant.reads_views for entrant in self.entrants) else CHUNK

    @property
    def counts_a_table(self) -> int:
        return WINS + 2 * self.rules.players

    def seeds(self, deals: range) -> np.ndarray:
        """The seeds of a run of deals within one chunk."""
        block, first = divmod(deals.start, CHUNK)
        return game_seeds(self.seed, first + len(deals), self.purpose, DEALS, block)[first:]


def play_deals(plan: Plan, deals: range) -> np.ndarray:
    """Each table's counts, a row for each, with a column for each deal. Every game is played to its end."""
    seeds = plan.seeds(deals)
    agent_seeds = game_seeds(plan.seed, 1 + MAX_PLAYERS, plan.purpose, AGENT_SEEDS, deals.start) >> 32
    counts = np.zeros((len(plan.tables), plan.counts_a_table, len(deals)))
    for table, tally in zip(plan.tables, counts, strict=True):
        with _seeded_globals(int(agent_seeds[-1])):
            _play_table(plan.rules, [plan.entrants[place] for place in table], seeds, agent_seeds.tolist(), tally)
    return counts.reshape(-1, len(deals))


def _play_table(
    rules: Rules, seated: list[Entrant], seeds: np.ndarray, agent_seeds: list[int], tally: np.ndarray
) -> None:
    # An agent that reads views may remember things, so it gets one seat, and one game at a time.
    agents = [entrant.fresh(seed) for entrant, seed in zip(seated, agent_seeds, strict=False)]
    size = 1 if any(entrant.reads_views for entrant in seated) else len(seeds)
    arena, rows = Arena(rules, size, agents), np.arange(size)
    for first in range(0, len(seeds), size):
        part = slice(first, first + size)
        for turn in range(rules.players):
            lineup = (np.arange(rules.players) + turn) % rules.players
            arena.start(rows, lineup, seeds[part])
            while arena.ask_agents():
                pass
            _count(arena, lineup, tally[:, part])


def _count(arena: Arena, lineup: np.ndarray, tally: np.ndarray) -> None:
    tables, players = arena.tables, len(lineup)
    tally[GAMES] += 1
    for row, field in ((HANDS, "hands"), (MOVES, "moves"), (BLOCKED, "blocked"), (CUT_SHORT, "cut_short")):
        tally[row] += arena.seatings[field]
    winners = tables["winners"].copy()
    tally[FIRST_PLAYER_WINS] += _SHARES[(tables["dealer"] - tables["hand_number"] + 1) % players, winners]
    for seat, position in enumerate(lineup):
        tally[WINS + position] += _SHARES[seat, winners]
        tally[WINS + players + position] += tables["scores"][:, seat]


@contextmanager
def _seeded_globals(seed: int) -> Iterator[None]:
    """Make agents that call `random.choice` or `numpy.random.choice` repeatable, and leave no trace."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
