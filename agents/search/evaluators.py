"""Evaluators, which give each move's chance of winning in each determinization, by rollouts."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from crazy_eights.agents.arena import Arena, reads_views
from crazy_eights.agents.arena.draw_luck import luck_of, without_luck
from crazy_eights.agents.arena.probabilities import needs_views
from crazy_eights.agents.arena.results import win_chances, win_shares
from crazy_eights.agents.arena.seating import CALLER
from crazy_eights.agents.networks.compiled.player import Player, plays_in_the_engine
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.protocol import style_of
from crazy_eights.agents.search.belief import ParticleBelief
from crazy_eights.agents.search.core import Determinizations, Move
from crazy_eights.agents.search.endgame import is_endgame
from crazy_eights.agents.search.equity import HandPool
from crazy_eights.agents.search.rollouts import play_out
from crazy_eights.agents.search.tally import GROUPS, Outcomes
from crazy_eights.envs.engine.state import CUT_SHORT, TABLE
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View

TABLES, TABLES_WITH_VIEWS = 8192, 256
LONGEST_ROLLOUT, LONGEST_BOT_ROLLOUT = 1_000, 400  # moves; some rules let a hand go round for thousands
VALUED_AT = range(2, 9)  # the seat's own later decisions, over which a value head is averaged
LONG_HAND = 12  # of the seat's own decisions, after which the first move hardly tells in ways that a value head misses
FEWEST_LOOSE_CARDS = 8  # outside the hands. With fewer, play can go in circles, which no value head knows of
POOL_BATCH, POOL_BATCH_IF_SLOW = 4096, 128  # hands
RESULT = {name: TABLE[name] for name in ("dealer", "points", "winners")}  # of a hand


def bot_rollouts(view: View, sample: Determinizations, moves: Sequence[Move]) -> Outcomes:
    """The quickest evaluator: `expert` and `greedy` play the hand out, and name their own suits."""
    rules, chances = variation_of(view.rules).copy()[0], np.empty((len(sample.tables), len(moves)))
    rules["max_moves"] = min(view.rules.max_moves, len(view.log) + LONGEST_BOT_ROLLOUT)
    actions = np.array([move.action for move in moves])
    play_out(sample.tables, sample.greedy_seats, rules, actions, np.empty(1, TABLE), chances)
    return Outcomes(chances, sample.groups())


@plays_in_the_engine
class _SamplingPolicy(PolicyAgent):
    """It draws from each table's own stream, so that moves are compared on the same random numbers."""

    def engine_player(self) -> Player | None:
        return self._player()


class AgentRollouts:
    """Two evaluators in which any `agents` play on, by seats upwards from the one that is to move.

    One object serves any number of positions under the same rules.
    """

    def __init__(self, rules: Rules, agents: Sequence[Any], seed: int, threads: int = 1) -> None:
        self.rules, self.agents, self._generator = rules, agents, np.random.default_rng(seed)
        distinct = list({id(agent): agent for agent in agents}.values())
        self._places = np.array([1 + [*map(id, distinct)].index(id(agent)) for agent in agents])
        self.is_slow, has_views = any(map(reads_views, agents)), any(map(needs_views, agents))
        size = TABLES_WITH_VIEWS if has_views else TABLES
        self.arena = Arena(rules, size, [None, *distinct], threads=threads, keep_logs=has_views)
        self.has_values, self.are_alike = _has_values(agents[0], rules), len(distinct) == 1
        # Draws by choice use up the seat's decisions within a turn or two, where the value head is at its worst.
        may_hoard = rules.voluntary_draw and style_of(agents[0]).holds_back is not True
        self._can_share_tails = self.has_values and self.are_alike and not may_hoard
        self._pool_batch = POOL_BATCH_IF_SLOW if self.is_slow else POOL_BATCH

    @cached_property
    def pool(self) -> HandPool:
        """For rules with a target. Making it uses the arena."""
        return HandPool(variation_of(self.rules)[0], self._first_hands, self.are_alike, self._pool_batch)

    def for_position(self, view: View) -> "AgentRollouts":
        """In an endgame all rollouts of a policy would be the same, so there it samples its moves."""
        return self._sampling if is_endgame(view) else self

    @cached_property
    def _sampling(self) -> "AgentRollouts":
        agent, seed = self.agents[0], int(self._generator.integers(2**63))
        if not (self.are_alike and type(agent) is PolicyAgent and agent.style.is_deterministic):
            return self
        sampling = _SamplingPolicy(agent.policy, seed, True, agent.name).styled(brisk=agent.brisk)
        return AgentRollouts(self.rules, [sampling] * self.rules.players, seed, self.arena.threads)

    def belief(self, view: View, seed: int, known: Collection[int] = (), is_thrifty: bool = False) -> ParticleBelief:
        """In which the same agents have made the moves so far: surely at the `known` places, and probably elsewhere."""
        players = self.rules.players
        by_seat = [self.agents[(seat - view.seat) % players] for seat in range(players)]
        known_seats = {(view.seat + place) % players for place in known}
        return ParticleBelief(view, self.arena, by_seat, seed, known_seats, is_thrifty or self.is_slow)

    def to_the_end(
        self,
        view: View,
        sample: Determinizations,
        moves: Sequence[Move],
        share_tails: bool = False,
        seat: int | None = None,
    ) -> Outcomes:
        """Each hand is played out, and is worth its equity, less the luck of the draws as a control variate.

        With `share_tails`, just one of a determinization's long hands is. Its result stands for the others too, less
        the difference that the value head sees between them by then. For the chances of a `seat` other than the
        view's, the agents count from that one.
        """
        seat = view.seat if seat is None else seat
        groups, chances, cut_short = self._groups_of(sample), [], 0
        patience = LONG_HAND * (share_tails and self._can_share_tails and len(moves) > 1)
        seating = {"one_hand": True, "watched": seat, "patience": patience}
        for rows, sources in self._batches(view, sample, moves, np.roll(self._places, seat - view.seat), **seating):
            stand_ins, expected, luck_so_far = self._choose_tails(rows, len(moves))
            tables = self._finished(rows)
            cut_short += int((tables["ending"][stand_ins] == CUT_SHORT).sum())
            shares = self._equities(tables, seat, groups[sources], stand_ins == rows)
            shares = shares[stand_ins] + expected - expected[stand_ins]
            luck = self.arena.seatings["luck"][stand_ins] + luck_so_far - luck_so_far[stand_ins]
            luck = luck_of(seat, self.rules.sides, luck)
            chances.append(without_luck(shares.reshape(-1, len(moves)), luck.reshape(-1, len(moves), luck.shape[1])))
        return Outcomes(np.concatenate(chances), groups, cut_short)

    def to_values(self, view: View, sample: Determinizations, moves: Sequence[Move]) -> Outcomes:
        """Rollouts are truncated, and are worth what the first agent's value head expects on the way."""
        arena, chances = self.arena, []
        for rows, _ in self._batches(view, sample, moves, np.append(CALLER, self._places[1:])):
            expected, total = np.zeros((2, len(rows)))
            for decision in range(1, VALUED_AT.stop):
                arena.play_on()
                over = rows[arena.waiting_for[rows] != CALLER]
                expected[over] = arena.win_shares(over, view.seat)
                rows = rows[arena.waiting_for[rows] == CALLER]
                actions, expected[rows] = self._assess(rows)
                total += expected * (decision in VALUED_AT)
                if decision < VALUED_AT[-1]:
                    arena.act(rows, actions)
            chances.append(total / len(VALUED_AT))
        return Outcomes(np.concatenate(chances).reshape(-1, len(moves)), sample.groups())

    def after_hands(self, view: View, sample: Determinizations, ends: Sequence[np.ndarray]) -> Outcomes:
        """The equity of each of these finished tables. The determinizations only vary the hands that are to come."""
        groups, chances = self._groups_of(sample), []
        for end in ends:
            tables = end[[*RESULT, "scores", "seed"]].repeat(len(groups))
            tables["dealer"], tables["seed"] = sample.tables["dealer"], sample.tables["seed"]
            chances.append(self._equities(tables, view.seat, groups))
        return Outcomes(np.transpose(chances), groups)

    def stepped(self, view: View, sample: Determinizations, moves: Sequence[Move]) -> Iterator[np.ndarray]:
        """Makes the moves, and gives the arena's rows. The hands then wait for each of the seat's actions."""
        lineup = np.append(CALLER, self._places[1:])
        return (rows for rows, _ in self._batches(view, sample, moves, lineup, one_hand=True, asks_always=True))

    def before_the_deal(self, batches: float = 4) -> float:
        """The seat's chance in a whole game. One of a single hand is estimated from so many batches of them."""
        players = self.rules.players
        if self.are_alike:
            return 1 / self.rules.sides
        if not self.rules.target:
            winners = self._first_hands(int(batches * self._pool_batch))["winners"]
            return float(win_shares(winners, self.arena.variations, 0).mean())
        dealers, groups = np.indices((8 * players, self.pool.groups)).reshape(2, -1)
        scores, seeds = np.zeros((len(groups), players), int), self._generator.integers(2**63, size=len(groups))
        return float(self.pool.chances(scores, dealers % players, groups, seeds).mean())

    def _groups_of(self, sample: Determinizations) -> np.ndarray:
        return sample.groups(self.pool.groups if self.rules.target else GROUPS)

    def _equities(self, tables: np.ndarray, seat: int, groups: np.ndarray, wanted: Any = True) -> np.ndarray:
        shares = win_shares(tables["winners"], self.arena.variations, seat)
        if len(going_on := np.flatnonzero((tables["winners"] == 0) & wanted)):
            scores = np.roll(tables["scores"][going_on, : self.rules.players], -seat, 1)
            dealers = (tables["dealer"][going_on] - seat) % self.rules.players
            shares[going_on] = self.pool.chances(scores, dealers, groups[going_on], tables["seed"][going_on])
        return shares

    def _assess(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The first agent's moves at these tables, and its chances."""
        agent, arena, sides = self.agents[0], self.arena, self.rules.sides
        extras = arena.history(rows, agent.history_length), arena.tables["moves"][rows]
        scores, values = agent.assess(*arena.observe(rows, layout=agent.layout), *extras)
        return scores.argmax(1), win_chances(values, sides)

    def _choose_tails(self, rows: np.ndarray, moves: int) -> tuple[np.ndarray, ...]:
        """Lets one waiting table of each determinization go on. Returns each row's stand-in, chance and luck so far."""
        self.arena.play_on()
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

    def _batches(
        self, view: View, sample: Determinizations, moves: Sequence[Move], places: np.ndarray, **seating: Any
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Makes each move in as many determinizations as the arena holds. Gives its rows, and each row's source."""
        log, arena, size = view.log, self.arena, self.arena.size // len(moves)
        arena.variations["max_moves"] = min(self.rules.max_moves, len(log) + LONGEST_ROLLOUT)
        for start in range(0, len(sample.tables), size):
            part = slice(start, start + size)
            rows = arena.show(sample.tables[part], log, sample.drawn_cards[part], view.origin, copies=len(moves))
            sources = start + rows // len(moves)
            counts_luck = seating.get("one_hand", False)
            actions = self._start_sets(rows, moves)
            namings = np.array([move.naming for move in moves])[rows % len(moves)]
            arena.go_on(rows, np.roll(places, view.seat), actions, naming=namings, counts_luck=counts_luck, **seating)
            yield rows, sources

    def _start_sets(self, rows: np.ndarray, moves: Sequence[Move]) -> np.ndarray:
        """Applies all but the last action of each row's move, and returns those last ones."""
        waits = np.full(self.rules.players, CALLER)
        for place, move in enumerate(moves):
            for action in move.actions[:-1]:
                self.arena.go_on(own := rows[place :: len(moves)].copy(), waits, np.full(len(own), action))
        return np.array([move.actions[-1] for move in moves])[rows % len(moves)]

    def _first_hands(self, count: int) -> np.ndarray:
        """The `RESULT` of the first hand in about so many new games."""
        arena, batches, hands = self.arena, -(-count // self.arena.size), []
        arena.variations["max_moves"] = min(self.rules.max_moves, LONGEST_ROLLOUT)
        rows = np.arange(-(-count // batches))
        for _ in range(batches):
            arena.start(rows, self._places, self._generator.integers(2**63, size=len(rows)), one_hand=True)
            hands.append(self._finished(rows)[list(RESULT)].astype(list(RESULT.items())))
        return np.concatenate(hands)

    def _finished(self, rows: np.ndarray) -> np.ndarray:
        """A hand that we stop is left undecided. Its totals would only tell how far round a circle it had got."""
        self.arena.play_on()
        tables = self.arena.tables[: len(rows)]
        stopped = np.flatnonzero((tables["ending"] == CUT_SHORT) & (tables["moves"] < self.rules.max_moves))
        tables["scores"][stopped] -= tables["points"][stopped]
        tables["points"][stopped], tables["winners"][stopped] = 0, (not self.rules.target) * (2**self.rules.players - 1)
        return tables


def _has_values(agent: Any, rules: Rules) -> bool:
    """Whether its value head can be trusted with a chance of winning."""
    is_trained = isinstance(agent, PolicyAgent) and agent.style.is_deterministic and agent.knows(rules)
    return is_trained and not agent.state_size and (agent.policy.algo, agent.policy.reward) == ("ppo", "win")
