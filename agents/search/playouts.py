"""Tries moves in guessed worlds, and lets any agents play on from there."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.agents.arena import Arena, reads_views
from crazy_eights.agents.arena.draw_luck import without_luck
from crazy_eights.agents.arena.probabilities import needs_views
from crazy_eights.agents.arena.seating import CALLER
from crazy_eights.agents.networks.policy import PolicyAgent, assessed
from crazy_eights.agents.search.belief import GUESSED, IF_SLOW, KNOWN, Guesses, Worlds
from crazy_eights.agents.search.equity import MOST_GROUPS, Equity
from crazy_eights.envs.actions import action_name
from crazy_eights.envs.engine.state import CUT_SHORT
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.variation import variation_of
from crazy_eights.envs.views.view import View

TABLES, TABLES_WITH_VIEWS = 8192, 256
LONGEST_PLAYOUT = 1_000  # moves; some rules let a hand go round for thousands
LONG_HAND = 12  # of the seat's own decisions, after which the first move hardly tells in ways that a value head misses
FEWEST_LOOSE_CARDS = 8  # outside the hands. With fewer, play can go in circles, which no value head knows of
FRESH_HANDS, FRESH_HANDS_IF_SLOW = 4096, 128  # that stand for the rest of a game


class Move(NamedTuple):
    """An action, and after a wild card perhaps the suit that it is to name."""

    action: int
    naming: int = 0

    @property
    def actions(self) -> list[str]:
        return [action_name(action) for action in (self if self.naming else self[:1])]


class Outcomes(NamedTuple):
    chances: np.ndarray  # by world and move
    groups: np.ndarray  # by world. Different groups are independent of each other
    cut_short: int = 0


class Playouts:
    """`agents` go by seats upwards from the one that is to move. It can serve many positions of the same rules."""

    def __init__(self, rules: Rules, agents: Sequence[Any], seed: int, threads: int = 1) -> None:
        self.rules, self.agents, self._generator = rules, agents, np.random.default_rng(seed)
        distinct = list({id(agent): agent for agent in agents}.values())
        self._places = np.array([1 + [*map(id, distinct)].index(id(agent)) for agent in agents])
        self.is_slow, has_views = any(map(reads_views, agents)), any(map(needs_views, agents))
        size = TABLES_WITH_VIEWS if has_views else TABLES
        self.arena = Arena(rules, size, [None, *distinct], threads=threads, keep_logs=has_views)
        self.has_values, self.are_alike = _has_values(agents[0], rules), len(distinct) == 1
        # Draws by choice use up the seat's decisions within a turn or two, where the value head is at its worst.
        may_hoard = rules.voluntary_draw and getattr(agents[0], "brisk", False) is not True
        self._can_share_tails = self.has_values and self.are_alike and not may_hoard
        self._fresh_hands = FRESH_HANDS_IF_SLOW if self.is_slow else FRESH_HANDS

    @cached_property
    def equity(self) -> Equity:
        """For rules with a target. Making it uses the arena."""
        return Equity(variation_of(self.rules)[0], self._points_of, self.are_alike, self._fresh_hands)

    def guesses(self, view: View, seed: int, *, are_known: bool) -> Guesses:
        by_seat = [self.agents[(seat - view.seat) % len(self.agents)] for seat in range(len(self.agents))]
        trust = KNOWN if are_known else GUESSED
        return Guesses(view, self.arena, by_seat, seed, trust._replace(**IF_SLOW) if self.is_slow else trust)

    def to_the_end(self, view: View, worlds: Worlds, moves: Sequence[Move], share_tails: bool = False) -> Outcomes:
        """Each hand is played out, and with a target it is worth the game's chance from the new scores.

        With `share_tails`, just one of a world's long hands is. Its result stands for the others too, less the
        difference that the value head sees between them by then.
        """
        count = self.equity.groups if self.rules.target else MOST_GROUPS
        groups, chances, cut_short = (worlds.along * count).astype(int).clip(max=count - 1), [], 0
        for part in self._parts(worlds, moves):
            patience = LONG_HAND * (share_tails and self._can_share_tails and len(moves) > 1)
            rows = self._begin(view, worlds, part, moves, self._places, one_hand=True, patience=patience)
            stand_ins, expected, luck_so_far = self._choose_tails(rows, len(moves))
            tables = self._finished(rows)
            cut_short += int((tables["ending"][stand_ins] == CUT_SHORT).sum())
            shares = _shares(tables["winners"], view.seat)
            if len(going_on := np.flatnonzero((tables["winners"] == 0) & (stand_ins == rows))):
                scores = np.roll(tables["scores"][going_on, : self.rules.players], -view.seat, 1)
                dealers, world = (tables["dealer"][going_on] - view.seat) % self.rules.players, going_on // len(moves)
                seeds = worlds.tables["seed"][part][world]
                shares[going_on] = self.equity.chances(scores, dealers, groups[part][world], seeds)
            shares = shares[stand_ins] + expected - expected[stand_ins]
            luck = self.arena.seatings["luck"][stand_ins] + luck_so_far - luck_so_far[stand_ins]
            chances.append(without_luck(shares.reshape(-1, len(moves)), luck.reshape(-1, len(moves), luck.shape[1])))
        return Outcomes(np.concatenate(chances), groups, cut_short)

    def to_values(self, view: View, worlds: Worlds, moves: Sequence[Move], decisions: range) -> np.ndarray:
        """By world and move: what the first agent's value head expects at these later decisions of the seat."""
        arena, chances = self.arena, []
        for part in self._parts(worlds, moves):
            rows = self._begin(view, worlds, part, moves, np.append(CALLER, self._places[1:]), one_hand=False)
            expected, total = np.zeros((2, len(rows)))
            for decision in range(1, decisions.stop):
                while arena.ask_agents():
                    pass
                over = rows[arena.waiting_for[rows] != CALLER]
                expected[over] = _shares(arena.tables["winners"][over], view.seat)
                rows = rows[arena.waiting_for[rows] == CALLER]
                actions, expected[rows] = self._assess(rows)
                total += expected * (decision in decisions)
                if decision < decisions[-1]:
                    arena.act(rows, actions)
            chances.append(total / len(decisions))
        return np.concatenate(chances).reshape(-1, len(moves))

    def before_the_deal(self) -> float:
        """The seat's chance in a whole game."""
        players = self.rules.players
        if self.are_alike:
            return 1 / players
        if not self.rules.target:
            return float(np.mean([_shares(part["winners"], 0).mean() for part in self._dealt(4 * self._fresh_hands)]))
        dealers, groups = np.indices((8 * players, self.equity.groups)).reshape(2, -1)
        scores, seeds = np.zeros((len(groups), players), int), self._generator.integers(2**63, size=len(groups))
        return float(self.equity.chances(scores, dealers % players, groups, seeds).mean())

    def _assess(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The first agent's moves at these tables, and its chances."""
        agent, arena, players = self.agents[0], self.arena, self.rules.players
        extras = arena.history(rows, agent.history_length), arena.tables["moves"][rows]
        scores, values = assessed(agent, *arena.observe(rows), *extras)
        return scores.argmax(1), (values * (players - 1) + 1) / players

    def _choose_tails(self, rows: np.ndarray, moves: int) -> tuple[np.ndarray, ...]:
        """Lets one waiting table of each world go on. Returns each row's stand-in, chance and luck by then."""
        while self.arena.ask_agents():
            pass
        stand_ins, expected, tables = rows.copy(), np.zeros(len(rows)), self.arena.tables
        luck = self.arena.seatings["luck"][rows]
        if len(waiting := np.flatnonzero(self.arena.waiting_for == CALLER)):
            actions, expected[waiting] = self._assess(waiting)
            lots = np.zeros(len(rows))
            has_cards = tables["stock_size"][waiting] + tables["pile_size"][waiting] >= FEWEST_LOOSE_CARDS
            lots[waiting] = has_cards * (1 + self._generator.random(len(waiting)))
            stand_ins[lots > 0] = (lots.reshape(-1, moves).argmax(1) + rows[::moves]).repeat(moves)[lots > 0]
            go_on = stand_ins[waiting] == waiting
            self.arena.act(waiting[go_on], actions[go_on])
        return stand_ins, expected, luck

    def _parts(self, worlds: Worlds, moves: Sequence[Move]) -> list[slice]:
        size = self.arena.size // len(moves)
        return [slice(start, start + size) for start in range(0, len(worlds.tables), size)]

    def _begin(
        self,
        view: View,
        worlds: Worlds,
        part: slice,
        moves: Sequence[Move],
        places: np.ndarray,
        one_hand: bool,
        patience: int = 0,
    ) -> np.ndarray:
        log, arena = view.log, self.arena
        arena.variations["max_moves"] = min(self.rules.max_moves, len(log) + LONGEST_PLAYOUT)
        rows = arena.show(worlds.tables[part], log, worlds.takings[part], view.origin, copies=len(moves))
        actions, namings = np.tile(np.array(moves).T, len(rows) // len(moves))
        counts_luck = worlds.is_shuffled[part].repeat(len(moves)) & one_hand
        lineup = np.roll(places, view.seat)
        watch = {"watched": view.seat, "counts_luck": counts_luck, "patience": patience}
        arena.go_on(rows, lineup, actions, naming=namings, one_hand=one_hand, **watch)
        return rows

    def _points_of(self, hands: int) -> tuple[np.ndarray, np.ndarray]:
        parts = [(part["dealer"].copy(), part["points"][:, : self.rules.players].copy()) for part in self._dealt(hands)]
        dealers, points = map(np.concatenate, zip(*parts, strict=True))
        return dealers, points

    def _dealt(self, hands: int) -> Iterator[np.ndarray]:
        """The arena's tables after each batch of first hands."""
        arena, batches = self.arena, -(-hands // self.arena.size)
        arena.variations["max_moves"] = min(self.rules.max_moves, LONGEST_PLAYOUT)
        for _ in range(batches):
            rows = np.arange(-(-hands // batches))
            arena.start(rows, self._places, self._generator.integers(2**63, size=len(rows)), one_hand=True)
            yield self._finished(rows)

    def _finished(self, rows: np.ndarray) -> np.ndarray:
        """A hand that we stop is left undecided. Its totals would only tell how far round a circle it had got."""
        while self.arena.ask_agents():
            pass
        tables = self.arena.tables[: len(rows)]
        stopped = np.flatnonzero((tables["ending"] == CUT_SHORT) & (tables["moves"] < self.rules.max_moves))
        tables["scores"][stopped] -= tables["points"][stopped]
        tables["points"][stopped], tables["winners"][stopped] = 0, (not self.rules.target) * (2**self.rules.players - 1)
        return tables


def _has_values(agent: Any, rules: Rules) -> bool:
    """Whether its value head can be trusted with a chance of winning."""
    is_trained = isinstance(agent, PolicyAgent) and not agent.sample and agent.knows(rules)
    return is_trained and (agent.policy.algo, agent.policy.reward) == ("ppo", "win")


def _shares(winners: np.ndarray, seat: int) -> np.ndarray:
    return (winners >> seat & 1) / np.maximum(np.bitwise_count(winners), 1)
