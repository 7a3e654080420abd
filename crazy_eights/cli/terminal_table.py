"""A person in seat 0 against agents: whose turn it is, and what the person types."""

from collections.abc import Iterator, Sequence
from typing import Any

from crazy_eights.agents.arena import plays_in_python
from crazy_eights.agents.networks.compiled.player import engine_player
from crazy_eights.agents.protocol import Agent, name_of
from crazy_eights.analysis.moves import checked_move
from crazy_eights.analysis.values import analyse
from crazy_eights.cli.table_display import YOU, Display
from crazy_eights.cli.typed_moves import read_line
from crazy_eights.envs.actions import DRAW, PASS
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules.explain import explain
from crazy_eights.envs.views.view import View

HELP = (
    "Type a move: a card such as 8h (the rank or the suit will do if only one card fits), d to draw, p to pass. "
    "Enter plays your only move. Also: hint (or ?), rules, help, quit."
)
SETS_HELP = " Play a set one card at a time, or whole on one line, as in 7h 7s."
HINT_SECONDS = 2


class TerminalTable:
    """`agents` go by seat. Hints come from the person's view: from the agent in that seat, or else by analysis."""

    def __init__(self, game: Game, agents: Sequence[Agent | None]) -> None:
        self.game, self.agents, self.moved = game, agents, False
        self.display = Display(game.rules, [name_of(agent) for agent in agents])
        self._help = HELP + SETS_HELP * game.rules.sets

    def turns(self) -> Iterator[None]:
        """Play until the game ends or the person leaves, yielding before each of the person's decisions."""
        game = self.game
        self.display.welcome(game.seed, self._help)
        if not game.done:
            self.display.new_hand(game.view(YOU))
        while not game.done:
            if game.player != YOU or (game.decision == "set" and game.legal_actions() == [PASS]):
                self._apply(self._choice_of(game.player))
                continue
            yield
            if not (actions := self._ask(game.view())):
                return
            self.moved = True
            for action in actions:
                self._apply(action)
        self.display.outcome(game.winners)

    def _apply(self, action: int) -> None:
        game, before = self.game, self.game.view(YOU)
        owner = game.to_table()["turn"].item()
        game.apply(action)
        result = game.last_hand if game.done or game.hand_number > before.hand_number else None
        events, hand = (result.events, result.hands[YOU]) if result else (game.events, game.hand(YOU))
        self.display.move(before, events[len(before.events) :], hand)
        if result:
            self.display.hand_result(result, game.scores)
            if not game.done:
                self.display.new_hand(game.view(YOU))
        elif (game.player, game.decision) == (owner, "turn") and (action != DRAW or before.penalty):
            self.display.another_turn(owner)

    def _hint(self, view: View) -> None:
        if self.agents[YOU] is not None:
            return self.display.hint(self._choice_of(YOU))
        # Only opponents that play inside the engine take part, since they are quick and asking them changes nothing.
        others: Any = self.agents[1:]
        take_part = all(not plays_in_python(agent) or engine_player(agent) for agent in others)
        with self.display.console.status("Playing it out"):
            analysis = analyse(view, opponent=others if take_part else None, seconds=HINT_SECONDS)
        self.display.advice(analysis)

    def _choice_of(self, seat: int) -> int:
        agent: Any = self.agents[seat]
        view = self.game.view(seat)
        first, *others = view.legal_actions()
        try:
            return checked_move(agent, view) if others else first
        except Exception as error:
            raise ValueError(f"{name_of(agent)} failed: {type(error).__name__}: {error}. Position: {view}") from error

    def _ask(self, view: View) -> list[int]:
        """The person's actions, or none to leave."""
        self.display.position(view, is_first=not self.moved)
        while True:
            try:
                text = input("> ").strip()
            except EOFError:
                return []
            match text.lower():
                case "quit" | "exit":
                    return []
                case "hint" | "?":
                    self._hint(view)
                case "help":
                    self.display.note(self._help)
                case "rules":
                    for heading, paragraph in explain(view.rules).items():
                        self.display.note(f"{heading}: {paragraph}")
                case _:
                    try:
                        return read_line(text, self.game)
                    except ValueError as error:
                        self.display.note(str(error))
