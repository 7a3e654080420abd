"""Many tables with players in their seats."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from crazy_eights.agents.arena.network_play import play_network
from crazy_eights.agents.arena.results import win_shares
from crazy_eights.agents.arena.seating import (
    NEXT_SEED,
    NO_ACTION,
    NOBODY,
    SEATING,
    advance,
    observe_rows,
    start_games,
    tokenize_tables,
)
from crazy_eights.agents.asking import Context, needs_of, tokens_for
from crazy_eights.agents.bots.builtin import CompiledAgent, bot_record
from crazy_eights.agents.bots.choice import EXTERNAL, LEARNER
from crazy_eights.agents.networks.compiled.machine import WORK_OF_A_PASS
from crazy_eights.agents.networks.compiled.player import Player, engine_player
from crazy_eights.agents.protocol import (
    Agent,
    CompiledBot,
    Composite,
    Fallback,
    PlaysBatches,
    PlaysViews,
    check_rules,
    has,
    layout_read_by,
    name_of,
)
from crazy_eights.common.limits import MAX_TABLES, MAX_THREADS, checked_count
from crazy_eights.common.threads import share_out
from crazy_eights.envs.actions import ACTIONS, IllegalAction, checked_action
from crazy_eights.envs.adapters.action_arrays import checked_actions
from crazy_eights.envs.adapters.scripted_deal import Script, deal_again
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.envs.engine.history_tokens import blank_drawn_cards, blank_tokens, cards_taken, latest
from crazy_eights.envs.engine.scoring import reward_kind
from crazy_eights.envs.engine.state import HAND_OVER, LOGGED_MOVE, NO_CARD, NO_SEAT, TABLE
from crazy_eights.envs.engine.tokens import MAX_HISTORY, checked_length
from crazy_eights.envs.layout import DEFAULT_LAYOUT, LAYOUTS, Layout
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.envs.rules.variation import load_variations
from crazy_eights.envs.view_json import Origin
from crazy_eights.envs.views.view import View

# When tables are shared between threads, in the unit of `share_out`
WORK_OF_A_TURN, WORK_OF_A_PLAYOUT, BYTES_A_UNIT = 4, 32, 1024


class Arena:
    """Tables at which bots, compiled networks and forced moves never leave the engine.

    `players` lists who may sit down; None stands for the caller, who answers through `act`. Other agents answer
    when `ask_agents` is called. A finished table stays as it ended until `start` deals it a new game.
    """

    def __init__(
        self,
        rules: RulesLike | Sequence[RulesLike],
        size: int,
        players: Sequence[Agent | None],
        *,
        reward: str = "win",
        threads: int = 1,
        skip_forced: bool = True,
        keep_logs: bool = False,
        history: int = 0,
        networks_inside: bool = True,
        layout: Layout = DEFAULT_LAYOUT,
    ) -> None:
        self.size = checked_count(size, "the number of tables", MAX_TABLES)
        self.threads = checked_count(threads, "threads", MAX_THREADS)
        self.rules, self.variations = load_variations(rules)
        self.players, self.layout = list(players), layout  # the caller's; each agent is shown its own
        self._showing = {each for each in LAYOUTS.values() if all(map(each.shows, self.rules))}
        self.bots = np.concatenate([_bot_of(player) for player in players])
        self._work = WORK_OF_A_PLAYOUT if self.bots["kind"].min() > EXTERNAL else WORK_OF_A_TURN
        self._agents = {
            place: player for place, player in enumerate(players) if player is not None and plays_in_python(player)
        }
        for agent in self._agents.values():
            check_rules(agent, *self.rules)
        # Each compiled network, and a mark for each of its places. The last is never marked, and stands for NOBODY.
        self._networks: list[tuple[Any, np.ndarray]] = [
            (agent, np.array([player is agent for player in [*players, None]]))
            for agent in {id(agent): agent for agent in self._agents.values()}.values()
            if networks_inside and engine_player(agent)
        ]
        self.asking: Agent | None = None  # the agent that is answering, or that has just failed to
        self._origin: Origin | None = None  # of the tables that were shown last
        self._settings = (reward_kind(reward), bool(skip_forced))

        self.tables = np.zeros(size, TABLE)
        self.tables["variation"] = np.arange(size) % len(self.rules)
        self.seatings = np.zeros(size, SEATING)
        keep_logs |= any(map(reads_views, players))
        self.logs = np.zeros((size, max(each.max_moves for each in self.rules) if keep_logs else 0), LOGGED_MOVE)
        length = max([checked_length(history), layout.events, *map(tokens_for, self._agents.values())])
        self.tokens = blank_tokens(size, max(self.variations["players"]), MAX_HISTORY if keep_logs else length)
        self.drawn_cards = blank_drawn_cards(size, max(self.variations["players"]), self.logs.shape[1])
        # Whom each table waits for: the seat, its place in `players` (NOBODY once over), and its legal set
        self.seats = np.full(size, NO_SEAT)
        self.waiting_for = np.full(size, NOBODY)
        self.legal = np.zeros(size, np.int64)
        # A seat's rewards are added here at its next decision or the game's end. Callers clear them.
        self.rewards = np.zeros((size, MAX_PLAYERS), np.float32)
        # By seat, the answers from `act_views`, and the fallbacks among them. Callers clear these too.
        self.replies = np.zeros((size, MAX_PLAYERS, 2), np.int64)

    def start(
        self,
        rows: np.ndarray,
        lineups: np.ndarray,
        seeds: ArrayLike = NEXT_SEED,
        scripts: Mapping[int, Script] | None = None,
        one_hand: bool = False,
    ) -> None:
        """Deal new games. A lineup gives each seat's place in `players`; by default a table's seed moves on."""
        self._deal(rows, lineups, seeds)
        self.seatings["one_hand"][rows] = one_hand
        if scripts:
            deal_again(self.tables, self.rules, scripts)
        self._advance(rows, np.full(len(rows), NO_ACTION))

    def deal_next_hands(self, rows: np.ndarray) -> None:
        """Where `one_hand` has stopped a game that has no winner yet."""
        self.tables["phase"][rows] = HAND_OVER
        self._advance(rows, np.full(len(rows), NO_ACTION))

    def take_up(self, rows: np.ndarray, lineups: np.ndarray, tables: np.ndarray) -> None:
        """`start`, from tables that have been dealt elsewhere."""
        self._deal(rows, lineups, 0)
        self.tables[rows] = tables
        self._advance(rows, np.full(len(rows), NO_ACTION))

    def show(
        self, tables: np.ndarray, log: np.ndarray, drawn_cards: np.ndarray, origin: Origin | None, copies: int = 1
    ) -> np.ndarray:
        """Put tables in mid-hand into the first rows, which it returns, each so many times. Nobody moves yet."""
        rows, shown = np.arange(count := len(tables) * copies), self.tables[: len(tables) * copies]
        shown.view(np.uint8).reshape(len(tables), copies, -1)[:] = tables.view(np.uint8).reshape(len(tables), 1, -1)
        self.seats[:count], self.legal[:count], self._origin = shown["player"], shown["legal"], origin
        self.seatings.view(np.uint8)[:], self.waiting_for[:] = 0, NOBODY
        if self.tokens.size:
            drawn_cards = drawn_cards.repeat(copies, 0)
            tokenize_tables(self.tables, self.variations, log, drawn_cards, self.tokens)
        if self.logs.size:
            self.logs[:count, : len(log)] = log
            self.drawn_cards[:count, :, : drawn_cards.shape[2]] = drawn_cards
        return rows

    def go_on(self, rows: np.ndarray, lineup: np.ndarray, actions: np.ndarray, **seating: ArrayLike) -> None:
        """From tables that were shown, with these legal actions and these fields of their `SEATING`."""
        self.seatings["lineup"][rows, : len(lineup)] = lineup
        for name, value in seating.items():
            self.seatings[name][rows] = value
        self._advance(rows, actions)

    def act(self, rows: np.ndarray, actions: ArrayLike) -> None:
        """Answer for the seats that these tables wait for. If any action is illegal, no table moves."""
        self._advance(rows, checked_actions(actions, self.legal[rows], rows))

    def ask_agents(self) -> bool:
        """Let each agent in Python answer the tables that wait for it. False if there were none."""
        asked = False
        for place, agent in self._agents.items():
            if len(rows := np.flatnonzero(self.waiting_for == place)):
                self.asking = agent
                self._advance(rows, self.answers(agent, rows))
                self.asking, asked = None, True
        return asked

    def play_on(self) -> None:
        """Until every table is over or waits for the caller."""
        while self.ask_agents():
            pass

    def answers(self, agent: Agent, rows: np.ndarray) -> np.ndarray:
        """The agent's action at each of these tables, checked."""
        try:
            return checked_answers(self.ask(agent, rows), self.legal[rows], rows)
        except IllegalAction as error:
            raise IllegalAction(f"{name_of(agent)}: {error}") from None

    def ask(self, agent: Any, rows: np.ndarray) -> np.ndarray | list[Any]:
        """What it says, unchecked: an array, or a list if it reads views."""
        if has(agent, Composite):
            return agent.ask_at(self, rows)
        if has(agent, PlaysBatches):
            return np.array(agent.act_batch(*self.batch_for(agent, rows), **self.extras(agent, rows)))
        if isinstance(agent, CompiledAgent):  # as a member of a composite
            return agent.choose_at(self.tables, self.variations, rows)
        return self.ask_on_views(agent, rows, [*map(self.view, rows)])

    def ask_on_views(self, agent: Any, rows: np.ndarray, views: list[View]) -> list[Any]:
        if not has(agent, PlaysViews):
            return [*map(agent.act, views)]
        given = list(agent.act_views(views))
        self.replies[rows, self.seats[rows]] += [(1, isinstance(each, Fallback)) for each in given]
        return given

    def batch_for(self, agent: Any, rows: np.ndarray) -> tuple[Any, np.ndarray]:
        """Observations as its `act_batch` takes them, and masks."""
        observations, masks = self.observe(rows, layout=(layout := layout_read_by(agent)))
        return layout.present(observations), masks

    def extras(self, agent: Any, rows: np.ndarray) -> dict[str, Any]:
        """What its `act_batch` takes beside the observations and the masks."""
        needs = needs_of(agent)
        extras: dict[str, Any] = {"history": self.history(rows, needs.history)} if needs.history else {}
        if needs.moves:
            extras["moves"] = self.tables["moves"][rows]
        if needs.context:
            extras["context"] = self.context(rows)
        return extras

    def context(self, rows: np.ndarray) -> Context:
        seats = self.seats[rows]
        return Context(rows.copy(), seats, self.seatings["asked"][rows] >> seats & 1 == 0)

    def history(self, rows: np.ndarray, length: int, seats: np.ndarray | None = None) -> np.ndarray:
        """The latest tokens, by default of the seats waited for."""
        if not length:
            return np.empty((len(rows), 0), np.int16)
        return latest(self.tokens, length)[rows, self.seats[rows] if seats is None else seats]

    def masks(self, rows: np.ndarray) -> np.ndarray:
        """Those of the seats waited for, under any rules."""
        return (self.legal[rows, None] >> np.arange(ACTIONS) & 1).astype(np.int8)

    def observe(
        self,
        rows: np.ndarray,
        seats: np.ndarray | None = None,
        layout: Layout | None = None,
        into: np.ndarray | None = None,
    ) -> tuple[np.ndarray, np.ndarray]:
        """Rows of a layout, and masks, by default for the seats waited for. A finished game allows a pass.

        The rows are new, or else the first of `into`.
        """
        if (layout := layout or self.layout) not in self._showing:
            layout.require_shown(*self.rules)
        seen = layout.blank(len(rows), into=into)
        seats = self.seats[rows] if seats is None else seats
        work = 1 + layout.high.nbytes // BYTES_A_UNIT
        share_out(observe_rows, len(rows), self.threads, rows, seats, self.tables, self.variations, *seen, work=work)
        if layout.events:
            layout.add_events(seen[0], self.tokens[rows, seats])
        return seen

    def view(self, row: int, seat: int | None = None) -> View:
        """Needs logs, which are kept when an agent lacks `act_batch` or `keep_logs` is set."""
        seat = int(self.seats[row]) if seat is None else seat
        table = self.tables[row]
        draws = cards_taken(table, self.drawn_cards[row], seat) if self.drawn_cards.size else None
        origin = self._origin if table["starter"] == NO_CARD else None
        return View.of(table, self.rules_at(row), seat, self.logs[row], self.tokens[row], draws, origin)

    def win_shares(self, rows: np.ndarray, seats: ArrayLike) -> np.ndarray:
        """Of these seats, or of their teams, at tables that have ended."""
        return win_shares(self.tables["winners"][rows], self.variations, seats, self.tables["variation"][rows])

    def rules_at(self, row: int) -> Rules:
        return self.rules[self.tables[row]["variation"]]

    def network_at(self, place: int) -> Player | None:
        """That player, if it is a network that plays inside the engine."""
        return next((agent.engine_player() for agent, places in self._networks if places[place]), None)

    def _deal(self, rows: np.ndarray, lineups: np.ndarray, seeds: ArrayLike) -> None:
        self.seatings["lineup"][rows, : lineups.shape[-1]] = lineups
        share_out(start_games, len(rows), self.threads, rows, np.full(len(rows), seeds, np.int64), self._state())

    def _advance(self, rows: np.ndarray, actions: np.ndarray) -> None:
        state = self._state()
        share_out(advance, len(rows), self.threads, rows, actions, state, work=self._work)
        if self._networks:
            self._let_networks_play(state)

    def _let_networks_play(self, state: tuple[object, ...]) -> None:
        """In turn, until a whole round finds that no table waits for one."""
        players: dict[int, Player] = {}  # with their latest weights
        idle = 0
        for number, (agent, places) in itertools.cycle(enumerate(self._networks)):
            idle += 1
            if len(rows := np.flatnonzero(places[self.waiting_for])):
                players[number] = player = players.get(number) or agent.engine_player()
                share_out(play_network, len(rows), self.threads, rows, places, player, state, work=WORK_OF_A_PASS)
                idle = 1
            if idle == len(self._networks):
                return

    def _state(self) -> tuple[object, ...]:
        games = self.tables, self.seatings, self.variations, self.bots, self.logs
        waiting = self.seats, self.waiting_for, self.legal
        return *games, *waiting, self.rewards, *self._settings, self.tokens, self.drawn_cards


def checked_answers(given: np.ndarray | list[Any], legal: np.ndarray, rows: np.ndarray) -> np.ndarray:
    if isinstance(given, np.ndarray):
        return checked_actions(given, legal, rows)
    return np.array([checked_action(answer, allowed) for answer, allowed in zip(given, legal.tolist(), strict=True)])


def _bot_of(player: Agent | None) -> np.ndarray:
    if player is None:
        return bot_record(LEARNER)
    return player.bot if has(player, CompiledBot) else bot_record(EXTERNAL)


def plays_in_python(player: Agent | None) -> bool:
    return _bot_of(player)["kind"][0] == EXTERNAL


def reads_views(player: Agent | None) -> bool:
    if has(player, Composite):
        return any(map(reads_views, player.members))
    return plays_in_python(player) and not has(player, PlaysBatches)


def plays_one_game(player: Agent | None) -> bool:
    """Whether it is asked for one game at a time, and so may remember things from move to move."""
    if has(player, Composite):
        return any(map(plays_one_game, player.members))
    return reads_views(player) and not has(player, PlaysViews)
