"""Plays an arena's games to their end, and stops at the first agent that raises or breaks the rules."""

import os
import tempfile
import traceback
from collections.abc import Iterator, Sequence
from typing import Any, Self, TypeAlias

import numpy as np

from crazy_eights.agents.arena import Arena, checked_answers
from crazy_eights.agents.arena.seating import automatic_action
from crazy_eights.agents.user_code import what_happened
from crazy_eights.envs.actions import checked_action
from crazy_eights.envs.engine.batch import NO_ACTION
from crazy_eights.envs.game import Game
from crazy_eights.envs.record import Record
from crazy_eights.envs.rules.variation import variation_of

Answers: TypeAlias = list[tuple[np.ndarray, np.ndarray]]  # rows and their actions, in the order given


class AgentError(ValueError):
    """An agent raised or played illegally. `record`, also saved at `path`, replays the game up to that decision."""

    agent: str
    record: Record
    path: str

    def saved(self) -> Self:
        """Write the record on this machine, which may not be the one that played, and say where."""
        handle, self.path = tempfile.mkstemp(".json", "crazy-eights-game-")
        os.close(handle)
        self.record.save(self.path)
        self.args = (f"{self} To see the game so far: crazy-eights replay {self.path}",)
        return self


def play_hands(arena: Arena, names: Sequence[str]) -> Iterator[np.ndarray]:
    """`play_out` for games that were started with `one_hand`. It yields the rows that have just finished a hand."""
    rows, answered = np.arange(arena.size), Answers()
    while len(rows):
        answered = play_out(arena, names, answered)
        yield rows
        arena.deal_next_hands(rows := rows[arena.tables["winners"][rows] == 0])


def play_out(arena: Arena, names: Sequence[str], answered: Answers | None = None) -> Answers:
    """Finish every game that has been started. `names` follows `arena.players`. Adds to what has been `answered`."""
    answered = answered or []
    while (place := int(arena.waiting_for.max())) >= 0:
        rows, agent = np.flatnonzero(arena.waiting_for == place), arena.players[place]
        try:
            given = arena.ask(agent, rows)
        except (Exception, SystemExit) as error:
            what_it_did = f"raised {what_happened(error)}"
            raise _failure(arena, _failing_row(arena, agent, rows), names[place], what_it_did, answered) from None
        try:
            actions = checked_answers(given, arena.legal[rows], rows)
        except ValueError as error:
            index, problem = _first_illegal(given, arena.legal[rows]) or (0, error)
            raise _failure(arena, rows[index], names[place], f"gave an illegal answer: {problem}", answered) from None
        arena.act(rows, actions)
        answered.append((rows, actions))
    return answered


def _first_illegal(given: np.ndarray | list[Any], legal: np.ndarray) -> tuple[int, ValueError] | None:
    """Its index and what is wrong with it. None for a batch that is wrong as a whole."""
    if isinstance(given, np.ndarray):
        given = given.tolist() if given.shape == legal.shape and given.dtype.kind in "iu" else []
    for index, answer in enumerate(given):
        try:
            checked_action(answer, int(legal[index]))
        except ValueError as error:
            return index, error
    return None


def _failing_row(arena: Arena, agent: Any, rows: np.ndarray) -> int:
    """The first table of a failed batch that also fails alone; without one, the batch's first."""
    for row in rows if len(rows) > 1 else ():
        try:
            arena.ask(agent, np.array([row]))
        except (Exception, SystemExit):
            return row
    return rows[0]


def _failure(arena: Arena, row: int, name: str, what_it_did: str, answered: Answers) -> AgentError:
    game = _retrace(arena, row, (action for rows, actions in answered for action in actions[rows == row]))
    error = AgentError(f"{name} {what_it_did}. Position: {game.view()}.")
    error.agent, error.record = name, Record.of(game)
    error.add_note(traceback.format_exc())
    return error


def _retrace(arena: Arena, row: int, answers: Iterator[int]) -> Game:
    """A table's game from its first deal, given what Python answered there.

    An arena keeps at most one hand's moves, so compiled players choose again, from the same random stream.
    """
    game = Game(arena.rules_at(row), arena.tables["seed"][row])
    variations, stream = variation_of(game.rules), game.to_table()["bot_stream"]
    while True:
        table, place = game.to_table(), arena.seatings["lineup"][row, game.player]
        table["bot_stream"] = stream
        action = automatic_action(table[0], variations[0], arena.bots[place], True, False)
        if action == NO_ACTION:
            network = arena.network_at(place)
            action = network.choose(table, variations) if network else next(answers, NO_ACTION)
        if action == NO_ACTION:
            return game
        game.apply(action)
        stream = table["bot_stream"]
