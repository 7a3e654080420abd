"""Plays an arena's games to their end, and stops at the first agent that raises or breaks the rules."""

import os
import tempfile
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.bots.choice import EXTERNAL, GREEDY, choose
from crazy_eights.agents.networks.compiled.player import Player
from crazy_eights.agents.user_code import what_happened
from crazy_eights.envs.actions import PASS
from crazy_eights.envs.adapters.vector import checked_actions
from crazy_eights.envs.game import Game
from crazy_eights.envs.named import checked_action
from crazy_eights.envs.record import Record
from crazy_eights.envs.variation import variation_of


class AgentError(ValueError):
    """An agent raised or played illegally. `record`, also saved at `path`, replays the game up to that decision."""

    agent: str
    record: Record
    path: str


@dataclass(frozen=True)
class Foul:
    """The same as plain text, which can travel back from any worker."""

    agent: str
    deed: str
    position: str
    record: str
    details: str

    def error(self) -> AgentError:
        """Save the record, and tell the story."""
        handle, path = tempfile.mkstemp(".json", "crazy-eights-game-")
        os.close(handle)
        record = Record.from_json(self.record)
        record.save(path)
        error = AgentError(
            f"{self.agent} {self.deed}. Position: {self.position}. To see the game so far: crazy-eights replay {path}"
        )
        error.agent, error.record, error.path = self.agent, record, path
        error.add_note(self.details)
        return error


class _Refused(Exception):
    """Carries the place of the offending answer in its batch, and what was wrong with it."""


def play_out(arena: Arena, names: Sequence[str], answered: list[Any] | None = None) -> Foul | None:
    """Finish every game that has been started. `names` follows `arena.players`. `answered` gets each answer."""
    answered = [] if answered is None else answered
    while (place := int(arena.waiting_for.max())) >= 0:
        rows, agent = np.flatnonzero(arena.waiting_for == place), arena.players[place]
        try:
            actions = _checked(_ask(arena, agent, rows), arena.legal[rows])
        except _Refused as refusal:
            index, problem = refusal.args
            return _foul(arena, rows[index], names[place], f"gave an illegal answer: {problem}", answered)
        except (Exception, SystemExit) as error:
            deed = f"raised {what_happened(error)}"
            return _foul(arena, _culprit(arena, agent, rows), names[place], deed, answered)
        arena.act(rows, actions)
        answered.append((rows, actions))
    return None


def _ask(arena: Arena, agent: Any, rows: np.ndarray) -> Any:
    if hasattr(agent, "act_batch"):
        return np.array(arena.ask_batch(agent, rows))
    return [agent.act(arena.view(row)) for row in rows]


def _checked(answers: Any, legal: np.ndarray) -> np.ndarray:
    if isinstance(answers, np.ndarray):
        try:
            return checked_actions(answers, legal)
        except ValueError as error:
            if answers.shape != legal.shape or answers.dtype.kind not in "iu":
                raise _Refused(0, error) from None
        answers = answers.tolist()
    actions = np.empty(len(legal), np.int64)
    for index, answer in enumerate(answers):
        try:
            actions[index] = checked_action(answer, int(legal[index]))
        except ValueError as error:
            raise _Refused(index, error) from None
    return actions


def _culprit(arena: Arena, agent: Any, rows: np.ndarray) -> int:
    """The first table of a failed batch that also fails alone; without one, the batch's first."""
    for row in rows if len(rows) > 1 else ():
        try:
            _ask(arena, agent, np.array([row]))
        except (Exception, SystemExit):
            return row
    return rows[0]


def _foul(arena: Arena, row: int, name: str, deed: str, answered: list[tuple[np.ndarray, np.ndarray]]) -> Foul:
    game = _retrace(arena, row, (action for rows, actions in answered for action in actions[rows == row]))
    return Foul(name, deed, str(game.view()), Record.of(game).to_json(), traceback.format_exc())


def _retrace(arena: Arena, row: int, answers: Iterator[int]) -> Game:
    """A table's game from its first deal, given what Python answered there.

    An arena keeps at most one hand's moves, so compiled players choose again, from the same random stream.
    """
    game = Game(arena.rules_at(row), arena.tables["seed"][row])
    bots, rules = arena.bots[arena.seatings["lineup"][row]], arena.variations[arena.tables["variation"][row]]
    stream = game.to_table()["bot_stream"]
    networks = [arena.network_at(place) for place in arena.seatings["lineup"][row]]

    def chosen_by(bot: Any, network: Player | None = None) -> int:
        table = game.to_table()
        table["bot_stream"] = stream
        action = network.choose(table, variation_of(game.rules)) if network else choose(table[0], rules, bot)
        stream[:] = table["bot_stream"]
        return action

    never_silent = bots.copy()
    never_silent["kind"] = GREEDY  # so its pass at a call or a catch is one of the seat's lapses
    while True:
        legal, seat = game.legal_actions(), game.player
        if len(legal) == 1:
            game.apply(legal[0])
        elif bots["kind"][seat] != EXTERNAL or networks[seat]:
            game.apply(chosen_by(bots[seat], networks[seat]))
        elif game.decision in ("call", "catch") and chosen_by(never_silent[seat]) == PASS:
            game.apply(PASS)
        elif (answer := next(answers, None)) is not None:
            game.apply(answer)
        else:
            return game
