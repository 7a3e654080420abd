"""Plays duplicate deals: every table gets the same cards, once from every seat or, with teams, from either side."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.protocol import Agent
from crazy_eights.common.seeds import MatchPart, Purpose, game_seeds
from crazy_eights.envs.rules import Rules
from crazy_eights.evaluation.copies import Entrant
from crazy_eights.evaluation.luck import luck_at
from crazy_eights.evaluation.referee import AgentError, play_out

# Agents start afresh with each chunk of deals, so these sizes are part of what a seed means.
CHUNK, SMALL_CHUNK = 2048, 64

# What is counted on each deal at each table. The wins and then the points of each position follow; then, if an agent
# may fail, the replies and the failures of each; and last, if the wins have had their luck taken out, the first
# position's as they were.
GAMES, HANDS, MOVES, BLOCKED, CUT_SHORT, FIRST_PLAYER_WINS, TURNS, WINS = range(8)
TOTALS = {HANDS: "hands", TURNS: "turns", MOVES: "moves", BLOCKED: "blocked", CUT_SHORT: "cut_short"}  # of a `SEATING`

Table = tuple[int, ...]  # who plays, by position in the order of play, as places among the entrants


def rotations_of(table: Sequence[object], rules: Rules) -> int:
    """The games of each deal: one from every seat, or from either side where each team is one agent."""
    return rules.sides if table[rules.sides :] == table[: -rules.sides] else rules.players


@dataclass(frozen=True)
class Plan:
    """All that a worker needs."""

    rules: Rules
    entrants: tuple[Entrant, ...]
    tables: tuple[Table, ...]
    seed: int
    purpose: int = Purpose.EVALUATION
    luck_adjusted: bool = False
    threads: int = 1  # they change no result

    @property
    def chunk(self) -> int:
        return SMALL_CHUNK if any(entrant.reads_views for entrant in self.entrants) else CHUNK

    @property
    def rotations(self) -> int:
        return max(rotations_of(table, self.rules) for table in self.tables)

    @property
    def opposed(self) -> list[tuple[int, int]]:
        """The ordered pairs of positions that play against each other. A team of one agent has one position."""
        return [
            (one, other) for one, other in permutations(range(self.rotations), 2) if (one - other) % self.rules.sides
        ]

    @property
    def counts_a_table(self) -> int:
        may_fail = any(entrant.may_fail for entrant in self.entrants)
        return WINS + (4 if may_fail else 2) * self.rules.players + self.luck_adjusted

    def seeds(self, deals: range) -> np.ndarray:
        """The seeds of a run of deals within one chunk."""
        block, first = divmod(deals.start, CHUNK)
        return game_seeds(self.seed, first + len(deals), self.purpose, MatchPart.DEALS, block)[first:]


def play_deals(plan: Plan, deals: range) -> np.ndarray | AgentError:
    """Each table's counts, a row for each, with a column for each deal. Every game is played to its end."""
    seeds, counts = plan.seeds(deals), np.zeros((len(plan.tables), plan.counts_a_table, len(deals)))
    with globals_restored(), redirect_stdout(sys.stderr):  # an agent's prints must not spoil a command's JSON
        for table, tally in zip(plan.tables, counts, strict=True):
            seated = [plan.entrants[place] for place in table]
            for turn in range(plan.rotations):
                agents = fresh_agents(plan, seated, deals, turn)
                try:
                    _play_rotation(plan, seated, agents, turn, seeds, tally)
                except AgentError as error:
                    return error  # a job's exception would travel only as text
    return counts.reshape(-1, len(deals))


def fresh_agents(plan: Plan, seated: list[Entrant], deals: range, turn: int) -> list[Agent]:
    """For one rotation, so that none knows a partner's cards or another hand of the deal. Seeds the globals too."""
    players = plan.rules.players
    seeds = game_seeds(plan.seed, players * (players + 1), plan.purpose, MatchPart.AGENT_SEEDS, deals.start) >> 32
    global_seed, *own_seeds = seeds.reshape(players, -1)[turn].tolist()
    random.seed(global_seed)
    np.random.seed(global_seed)
    return [entrant.fresh(seed) for entrant, seed in zip(seated, own_seeds, strict=True)]


def _play_rotation(
    plan: Plan, seated: list[Entrant], agents: list[Agent], turn: int, seeds: np.ndarray, tally: np.ndarray
) -> None:
    # An agent that remembers its last move must not be shown two games by turns.
    size = 1 if any(entrant.plays_one_game for entrant in seated) else len(seeds)
    rules, rows = plan.rules, np.arange(size)
    networks_inside = not plan.luck_adjusted  # luck needs every choice on record
    arena = Arena(rules, size, agents, threads=plan.threads, networks_inside=networks_inside)
    lineup, names = (np.arange(rules.players) + turn) % rules.players, [entrant.name for entrant in seated]
    for first in range(0, len(seeds), size):
        arena.start(rows, lineup, seeds[first : first + size])
        answered = play_out(arena, names)
        counts = tally[:, first : first + size]
        shares = _count(arena, lineup, counts)
        if arena.replies.any():
            counts[WINS + np.array([[2], [3]]) * rules.players + lineup] += arena.replies[:, : rules.players].T
            arena.replies[:] = 0
        if plan.luck_adjusted:
            counts[-1] += shares[lineup.argmin()]
            counts[WINS + lineup] -= luck_at(arena, lineup, answered, turn).T


def _count(arena: Arena, lineup: np.ndarray, tally: np.ndarray) -> np.ndarray:
    """Add the arena's finished games to the tally. Returns each seat's shares of the wins."""
    tables, players, rows = arena.tables, len(lineup), np.arange(arena.size)
    shares = arena.win_shares(rows, np.arange(players)[:, None])
    tally[GAMES] += 1
    for row, field in TOTALS.items():
        tally[row] += arena.seatings[field]
    tally[FIRST_PLAYER_WINS] += shares[arena.seatings["first_player"], rows]
    tally[WINS + lineup] += shares
    tally[WINS + players + lineup] += tables["scores"][:, :players].T
    return shares


@contextmanager
def globals_restored() -> Iterator[None]:
    """The generators behind `random.choice` and `numpy.random.choice` are seeded for agents, but are the caller's."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
