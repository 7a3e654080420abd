"""What the person at the terminal table is shown. Until a hand ends, it comes from that seat's view alone."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from crazy_eights.analysis.results import Analysis
from crazy_eights.common.terminal import plain_console
from crazy_eights.envs.actions import DRAW, NAME_SUIT, move_name, parse_action
from crazy_eights.envs.cards import JOKER, suit_of
from crazy_eights.envs.game import HandResult
from crazy_eights.envs.render.text import card_count, is_shared, starters_effect
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.views.information import Event
from crazy_eights.envs.views.view import View
from crazy_eights.evaluation.summary import as_table

YOU = 0
SUIT_STYLES = ("green", "yellow", "red", "blue", "magenta")  # four colours, and the joker's
ENDINGS = {"went_out": "", "blocked": ": nobody can move", "cut_short": ": it was cut short"}
QUESTIONS = {
    "turn": "Your move",
    "suit": "Name a suit",
    "call": "Call it?",
    "catch": "Catch the silent player?",
    "set": "Add to the set?",
}


class Display:
    def __init__(self, rules: Rules, names: Sequence[str]) -> None:
        self.rules, self.console = rules, plain_console()
        numbered = len(set(names[1:])) < len(names[1:])
        self.names = ["You", *(f"{name} {seat}" if numbered else name for seat, name in enumerate(names) if seat)]
        for seat in range(rules.sides, rules.players, rules.sides):
            self.names[seat] += " (partner)"
        self._drawing: Counter[int] = Counter()  # an opponent's run of draws is told as one

    def welcome(self, seed: int, instructions: str) -> None:
        self.console.print(f"Crazy Eights: {self.rules.name}, seed {seed}", style="bold")
        self.note(instructions)

    def note(self, words: str) -> None:
        self.console.print(words, style="dim")

    def hint(self, *actions: int) -> None:
        self.console.print(Text.assemble("Hint: ", self._listed(actions)))

    def advice(self, analysis: Analysis) -> None:
        first, *rest = map(parse_action, analysis.best.move.split())
        self.hint(first, *([] if self.rules.is_wild(first) else rest))  # a set is typed whole, and a suit is asked for
        self.console.print(as_table(analysis.grid(), self.console), crop=False)
        self.console.print(re.sub(r"[Ss]eat (\d)", lambda seat: self.names[int(seat[1])], analysis.reason))
        self.note(analysis.meaning.replace(f"seat {YOU}.", "you."))

    def new_hand(self, view: View) -> None:
        self.console.print()
        assert view.dealer is not None and view.starter is not None  # a table at the terminal is always dealt
        starter = self._shown(view.starter), starters_effect(self.rules, view.starter)
        self._tell(view.dealer, "deal", f"hand {view.hand_number + 1}, starting from ", *starter)

    def position(self, view: View, is_first: bool = False) -> None:
        self._finish_drawing()
        if is_first or (view.decision == "turn" and view.drawn is None):
            self.console.print(self._table(view))
        elif view.decision in ("suit", "set"):
            self.console.print(Text.assemble("You hold ", self._listed(view.hand)))
        self.console.print(Text.assemble((f"{QUESTIONS[view.decision]}  ", "bold"), self._listed(view.legal_actions())))

    def move(self, before: View, events: Iterable[Event], hand: Sequence[int]) -> None:
        """Tell one move. `hand` is the person's after it."""
        gained = list((Counter(hand) - Counter(before.hand)).elements())
        for seat, kind, card, suit, cards in events:
            if kind == "draw" and seat and not before.penalty:
                self._drawing[seat] += cards or 0
                continue
            self._finish_drawing()
            if seat is None:
                self.note("  The discards are shuffled into a new stock.")
            elif card is not None:
                self._tell(seat, "add" if before.decision == "set" else "play", self._shown(card))
            elif suit is not None:
                self._tell(seat, "name", self._shown(NAME_SUIT + suit))
            elif cards is not None:
                what = self._listed(gained) if seat == YOU and gained else card_count(cards)
                self._tell(seat, "draw", what, " as a penalty" if before.penalty or kind == "penalty" else "")
            elif kind != "pass" or before.decision == "turn":  # silence is for the others to notice
                self._tell(seat, kind)

    def another_turn(self, seat: int) -> None:
        if self.rules.house_rules:
            self._tell(seat, "go", "again")

    def hand_result(self, result: HandResult, scores: Sequence[int]) -> None:
        self._finish_drawing()
        rules = self.rules
        shows_worth, whose = rules.teams or "points" in rules.house_rules, "team " * rules.teams
        headings = "left holding", *["worth"] * shows_worth, f"{whose}points", f"{whose}total"
        table = Table("", *headings, box=None, header_style="dim")
        for seat in sorted(range(rules.players), key=lambda seat: seat % rules.sides):
            worth = [sum(map(rules.points, result.hands[seat]))] * shows_worth
            numbers = map(str, (*worth, result.points[seat], scores[seat]))
            name, held = Text(self.names[seat]), self._listed(result.hands[seat])
            table.add_row(name, held, *numbers, style="bold" if seat in result.winners else None)
        title = f"Hand {result.number + 1} is over{ENDINGS[result.ending]}"
        self.console.print(Panel(table, title=title, title_align="left", expand=False))

    def outcome(self, winners: Sequence[int]) -> None:
        names = " and ".join(self.names[seat] for seat in winners)
        won = "win!" if YOU in winners else "win." if self.rules.teams else "wins."
        verdict = "share the win." if is_shared(self.rules, winners) else won
        self.console.print(f"{names} {verdict}", style="bold")

    def _table(self, view: View) -> Panel:
        grid = Table.grid(padding=(0, 2))
        for step in range(1, self.rules.players):  # in the order of play
            seat = step * view.direction % self.rules.players
            size = view.hand_sizes[seat]
            held = Text(card_count(size), "bold red" if size == 1 else "")
            grid.add_row(Text(self.names[seat]), Text.assemble(held, self._score(view, seat)))
        pile = self._shown(view.top)
        if self.rules.is_wild(view.top):
            pile = Text.assemble(pile, ", ", self._shown(NAME_SUIT + view.suit), " named")
        pending = (f"  answer it or draw {view.penalty}" if view.penalty else "", "bold red")
        grid.add_row("Pile", Text.assemble(pile, pending, (f"  (stock {view.stock_size})", "dim")))
        grid.add_row("You", Text.assemble(self._listed(view.hand, view.playable), self._score(view, YOU)))
        return Panel(grid, expand=False, border_style="dim")

    def _score(self, view: View, seat: int) -> Text:
        return Text(f"  ({view.scores[seat]} of {self.rules.target} points)" if self.rules.target else "", "dim")

    def _shown(self, action: int, marked: bool = False) -> Text:
        suit = suit_of(action) if action <= JOKER else action - NAME_SUIT
        style = SUIT_STYLES[suit] if action < DRAW else ""
        return Text(move_name(action, self.rules.deck), f"bold {style} reverse" if marked else style)

    def _listed(self, actions: Iterable[int], marked: Sequence[int] = ()) -> Text:
        separator = ", " if self.rules.deck.startswith("spanish") else "  "
        return Text(separator).join(self._shown(action, action in marked) for action in actions)

    def _tell(self, seat: int, verb: str, *rest: str | Text) -> None:
        if seat != YOU:
            verb += "es" if verb in ("pass", "catch", "go") else "s"
        self.console.print(Text.assemble(f"  {self.names[seat]} {verb}{' ' if rest else ''}", *rest))

    def _finish_drawing(self) -> None:
        while self._drawing:
            seat, cards = self._drawing.popitem()
            self._tell(seat, "draw", card_count(cards))
