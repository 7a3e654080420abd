"""What an analysis and a review give: data that can be saved, and the same in words and tables."""

import json
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import PlainSerializer, PlainValidator

from crazy_eights.analysis.moves import in_words
from crazy_eights.analysis.reasons import Cast
from crazy_eights.common.files import PathLike
from crazy_eights.common.formats import ANALYSIS_VERSION
from crazy_eights.envs.cards import SUIT_NAMES, card_name, suit_name
from crazy_eights.envs.record import StoredRules
from crazy_eights.envs.views.view import View
from crazy_eights.evaluation.base_result import Result
from crazy_eights.evaluation.statistics import Estimate
from crazy_eights.evaluation.stored import read_stored
from crazy_eights.evaluation.summary import Grid, Summary

StoredView = Annotated[View, PlainValidator(View.from_json), PlainSerializer(lambda view: json.loads(view.to_json()))]

OFTEN_CUT_SHORT = 0.05
# Of a whole game's play: the least cost that is worth a word, and the most that sound play may turn out to have had
SMALLEST_COST, SOUND_COST = 0.03, 0.1


@dataclass(frozen=True)
class MoveValue:
    """Figures are shares, with 95% intervals. The loss is against the best move, on the same cards."""

    move: str  # such as `7H`, `8S hearts`, `7H 7C` or `draw`. Its words are actions
    win_chance: float
    ci_low: float
    ci_high: float
    loss: float
    loss_low: float
    loss_high: float
    exact: bool = False  # the hand has been solved from here. Any interval is that of the game's later hands
    points: int | None = None  # then the seat's lead in this hand's points, unless the game ends with it

    @property
    def is_clearly_worse(self) -> bool:
        return self.loss_low > 0

    @property
    def chance_text(self) -> str:
        return _with_margin(self.win_chance, Estimate(self.win_chance, self.ci_low, self.ci_high).margin)

    @property
    def loss_text(self) -> str:
        return _with_margin(self.loss, self.loss - self.loss_low) if self.loss_high > 0 else "best"

    @property
    def note(self) -> str:
        if self.exact:
            return "exact" if self.points is None else f"exact: {self.points:+} in points"
        return "too close to call" if self.loss_high and not self.is_clearly_worse else ""


def _with_margin(share: float, margin: float) -> str:
    return f"{share:z.1%}" + f" ±{100 * margin:.1f}" * (margin > 0)


@dataclass(frozen=True)
class Belief:
    """How likely another seat is to hold a plain card of each suit, and a wild card."""

    seat: int
    suits: dict[str, float]
    wild: float
    margin: float  # about the widest of their 95% intervals

    @property
    def cells(self) -> list[str]:
        chances = (f"{chance:.0%}" for chance in (*self.suits.values(), self.wild))
        return [*chances, f"±{100 * self.margin:.0f}"]


@dataclass(frozen=True, repr=False)
class Appraisal(Result):
    """Whose chances these are, of what, and against whom."""

    version: ClassVar[int] = ANALYSIS_VERSION
    omits_defaults: ClassVar[bool] = False

    rules: StoredRules
    seat: int
    chance_of: Literal["hand", "game"]
    policy: str  # who plays on for the seat
    against: list[str]  # by seats upwards from it, with any partners
    seed: int

    @classmethod
    def load(cls, path: PathLike) -> Self:
        return read_stored(path, {cls.kind: (cls, cls.version)})

    @property
    def meaning(self) -> str:
        stake = f"the game to {self.rules.target}" if self.chance_of == "game" else "the hand"
        later = f"if {self.policy} makes the later moves for seat {self.seat}"
        if not self.rules.teams:
            return f"Chances are of winning {stake} against {_listed(self.against)}, {later}."
        sides = f"against {_listed(self.against[::2])}, partnered by {_listed(self.against[1::2])}"
        return f"Chances are of winning {stake} as a team {sides}, {later}."

    def seat_name(self, seat: int) -> str:
        return f"seat {seat}" + " (partner)" * ((seat - self.seat) % self.rules.sides == 0)


def _listed(names: list[str]) -> str:
    return ", ".join(names if len(set(names)) > 1 else names[:1])


@dataclass(frozen=True, repr=False)
class Analysis(Appraisal):
    """What `analyse` returns."""

    kind: ClassVar[str] = "analysis"

    view: StoredView
    moves: list[MoveValue]  # best first
    too_close_to_call: bool  # between the best and the next
    reason: str
    facts: list[dict[str, Any]]  # behind the reason
    beliefs: list[Belief]
    playouts: int
    choices_read: int  # the latest of the other seats' moves at which they may have had a choice
    choices_made: int
    cut_short: float  # the share of them that was stopped before its hand ended
    solved: bool = False  # the seat's later moves in this hand are taken to be the best, where that does better

    @property
    def best(self) -> MoveValue:
        return self.moves[0]

    def summary(self) -> Summary:
        suits = [suit_name(SUIT_NAMES.index(suit), self.rules.deck) for suit in self.beliefs[0].suits]
        beliefs = [[self.seat_name(each.seat), *each.cells] for each in self.beliefs]
        grids = [self.grid(), Grid(["may hold", *suits, "a wild card", ""], beliefs)]
        stopped = f" {self.cut_short:.0%} of them were cut short." * (self.cut_short >= OFTEN_CUT_SHORT)
        read = f" Only the last {self.choices_read} of the others' {self.choices_made} choices count as evidence."
        method = f"{self.meaning} {self.playouts:,} playouts, seed {self.seed}, 95% intervals.{stopped}"
        if self.best.exact:
            method = f"Both hands are known. Chances are of winning the {self.chance_of}, with best play in this hand."
        method += f" Where best play does better than {self.policy}, that counts." * (
            self.solved and not self.best.exact
        )
        method += read * (self.choices_read < self.choices_made)
        return Summary(f"{self.rules.name}: {position_in_words(self.view)}", method, grids, self.reason)

    def grid(self) -> Grid:
        rows = [[in_words(each.move, self.rules), each.chance_text, each.loss_text, each.note] for each in self.moves]
        return Grid(["move", "chance of winning", "loss", ""], rows)


def position_in_words(view: View) -> str:
    deck = view.rules.deck
    parts = [f"seat {view.seat} holds {', '.join(card_name(card, deck) for card in view.hand) or 'nothing'}"]
    parts[0] += f" on {card_name(view.top, deck)}"
    if view.rules.is_wild(view.top) and view.decision == "turn":
        parts[0] += f" with {suit_name(view.suit, deck)} named"
    if view.decision == "set":
        parts += [f"its set so far is {', '.join(card_name(card, deck) for card in (*view.earlier_in_set, view.top))}"]
    parts += [f"{view.penalty} to draw"] * bool(view.penalty)
    parts += [f"hand sizes {', '.join(map(str, view.hand_sizes))}", f"stock {view.stock_size}"]
    parts += [f"scores {', '.join(map(str, view.scores))}"] * bool(view.rules.target)
    return "; ".join(parts)


@dataclass(frozen=True)
class Decision:
    """One real choice of the reviewed seat. Its figures are those of the move that was played."""

    number: int  # of the move in the record, from 1
    hand_number: int
    hand: list[str]
    top: str
    suit: str | None  # None while a wild card waits for one
    penalty: int
    hand_sizes: list[int]
    played: str
    best: str
    win_chance: float
    loss: float
    loss_low: float
    loss_high: float
    mistake: bool
    reason: str  # for the best move against that one; empty if they are the same
    moves: list[MoveValue]

    @property
    def verdict(self) -> str:
        return "mistake" if self.mistake else "best" if self.played == self.best else "close"

    @property
    def loss_text(self) -> str:
        return next(each.loss_text for each in self.moves if each.move == self.played) * (self.played != self.best)


@dataclass(frozen=True)
class HandScore:
    number: int  # from 0
    winners: list[int]  # empty if the seat cannot tell
    scores: list[int] | None  # the totals after it, if the game has a target and they are known


@dataclass(frozen=True)
class Swing:
    """A change in the seat's chance that came between its decisions."""

    after: int  # the `number` of a decision, or 0 for the first deal
    change: float
    cause: str


@dataclass(frozen=True, repr=False)
class Review(Appraisal):
    """What `review` returns. Its `result` is `start + skill + luck`."""

    kind: ClassVar[str] = "review"

    decisions: list[Decision]
    finished: bool
    result: float  # the seat's or its team's share of the win; in an unfinished game, the chance at its last decision
    start: float  # its chance before the deal
    skill: float  # what its moves gained on the policy's own
    skill_margin: float
    luck: float  # the rest: the cards, and what the others did
    skipped: int = 0  # decisions that there was no time for. `skill` then estimates the sum over all
    names: list[str] = field(default_factory=list)  # by seat
    hands: list[HandScore] = field(default_factory=list)  # those that have ended
    swings: list[Swing] = field(default_factory=list)  # the largest first

    @property
    def mistakes(self) -> list[Decision]:
        """The costliest first."""
        return sorted((each for each in self.decisions if each.mistake), key=lambda each: -each.loss)

    @property
    def loss_per_decision(self) -> float:
        return sum(each.loss for each in self.decisions) / max(len(self.decisions), 1)

    @property
    def knows_skill(self) -> bool:
        """From a small sample, the interval covers every possible chance."""
        return not self.skipped or self.skill_margin < 0.5

    @property
    def cast(self) -> Cast:
        return Cast(self.rules, self.seat, self.names)

    @property
    def title(self) -> str:
        outcome = {0: "lost", 1: "won"}.get(self.result, "shared the win") if self.finished else "did not finish"  # type: ignore[call-overload]
        return f"{self.cast.side(self.seat, starts=True)} {outcome}, under {self.rules.name}"

    @property
    def conclusion(self) -> str:
        """One sentence on whether play or the cards decided the game."""
        side, play = self.cast.side(self.seat, starts=True), f"{self.cast.your} play"
        most, has_won = self.skill_margin - self.skill, self.result > self.start
        if self.knows_skill and -self.skill > max(self.skill_margin, SMALLEST_COST):
            cost = f"{-self.skill:.0%} of a win"
            won = f"won by the cards, for {play} gave away {cost}"
            lost = f"lost mostly by the cards, though {play} gave away {cost}"
            lost = f"lost more by {play}, which gave away {cost}, than by the cards" if self.skill < self.luck else lost
        elif self.knows_skill and most <= SOUND_COST:
            cost, won, lost = "nothing much", "won with sound play", f"lost by the cards, and not by {play}"
        elif self.knows_skill and (has_won or not self.finished or 2 * most < self.start - self.result):
            cost = f"at most {most:.0%} of a win"
            won, lost = f"won, and {play} gave away {cost}", f"lost mostly by the cards, for {play} gave away {cost}"
        else:
            return "It takes more seconds to tell the play from the cards."
        return f"{side} {won if has_won else lost}." if self.finished else f"So far {play} has given away {cost}."

    @property
    def counts(self) -> str:
        decisions, mistakes = len(self.decisions), len(self.mistakes)
        counts = f"{mistakes} mistake{'s' * (mistakes != 1)} in {decisions} real decision{'s' * (decisions != 1)}"
        if self.skipped:
            counts += f" (all that there was time for, of {decisions + self.skipped:,})"
        return f"{counts}, with a loss of {self.loss_per_decision:.1%} a decision."

    @property
    def verdict(self) -> str:
        split = (
            f" Of that, skill made {self.skill:+z.1%} ±{100 * self.skill_margin:.1f}, where playing like "
            f"{self.policy} would make 0, and luck made {self.luck:+z.1%}."
        )
        course = f"The chance went from {self.start:.0%} before the deal to {self.result:.0%}."
        return f"{self.counts} {course}{split * self.knows_skill}"

    def hand_in_words(self, hand: HandScore) -> str:
        sides = [*dict.fromkeys(self.cast.side(seat, starts=True) for seat in hand.winners)]
        ending = f"{' and '.join(sides)} {'shared' if sides[1:] else 'won'} the hand" if sides else "Nobody went out"
        totals = [
            f"{self.cast.side(seat)} {score}" for seat, score in enumerate((hand.scores or ())[: self.rules.sides])
        ]
        return f"{ending}." + f" Points so far: {', '.join(totals)}." * bool(totals)

    def summary(self) -> Summary:
        rows = [
            [
                str(each.number),
                str(each.hand_number + 1),
                in_words(each.played, self.rules, short=True),
                f"{each.win_chance:.0%}",
                each.loss_text,
                each.verdict,
                in_words(each.best, self.rules, short=True) * each.mistake,
            ]
            for each in self.decisions
        ]
        grid = Grid(["move", "hand", "played", "chance", "loss", "verdict", "better"], rows)
        reasons = [f"Move {each.number}: {each.reason}" for each in self.mistakes]
        return Summary(
            self.title,
            f"{self.meaning} Losses are in chances of winning, with 95% intervals; seed {self.seed}.",
            [grid],
            f"{self.conclusion} {self.verdict}",
            reasons,
        )

    def _headline(self) -> dict[str, Any]:
        return {
            "loss_per_decision": self.loss_per_decision,
            "mistakes": len(self.mistakes),
            "conclusion": self.conclusion,
        }
