"""The engine and the plain reading of the rules play the same games, and must agree after every move."""

import inspect
from collections import Counter
from typing import ClassVar

import pytest
from hypothesis import Phase, given

from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.presets import PRESETS, SOLVABLE_PRESETS
from tests.support import reference
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.lockstep import play_in_lockstep


@examples(250)
@given(any_rules(), SEEDS)
def test_the_engine_plays_by_the_book_under_any_rules(options, seed):
    play_in_lockstep(options, seed)


class Counting(reference.Reference):
    """Counts the rare situations that it plays through."""

    met: ClassVar = Counter()

    def note(self, **situations):
        self.met.update({name: int(bool(happens)) for name, happens in situations.items()})

    def lay_down(self, seat, card):
        rules, top, wild = self.rules, self.discards[-1], self.is_wild(card)
        played = yield from super().lay_down(seat, card)
        self.note(
            wild_answer=self.penalty and wild,
            answer_of_another_rank=self.penalty and not wild and reference.rank(card) != reference.rank(top),
            answer_to_a_wild_card=self.penalty and self.is_wild(top),
            set_as_an_answer=self.penalty and played[1:],
            set_of_three=played[2:],
            set_goes_out=played[1:] and not self.hands[seat],
            set_before_a_call=played[1:] and len(self.hands[seat]) == 1 and rules.last_card != "none",
        )
        return played

    def take_effects(self, seat, cards):
        effects = Counter(name for card in cards for name in self.effect(card))
        if self.moves == 0:
            self.note(**{f"starter_{name}": effects[name] for name in ("draw", "skip", "reverse", "again")})
        self.note(
            again=effects["again"],
            two_reverses=effects["reverse"] > 1,
            two_penalties=effects["draw"] > 1,
            too_many_skips=effects["skip"] >= len(self.seats),
            draw_beside_cancels=effects["draw"] and effects["cancels"],
        )
        return super().take_effects(seat, cards)

    def ask(self, seat, moves):
        self.note(catch_among_teams=self.rules.teams and "catch" in moves)
        return super().ask(seat, moves)

    def turn(self, seat):
        rules, size = self.rules, len(self.hands[seat])
        outcome = yield from super().turn(seat)
        self.note(
            drawn_card_played=rules.drawn_card == "must_play" and outcome in self.hands[seat][size:],
            draw_ends_the_turn=rules.drawn_card == "ends_turn" and outcome == "drew",
            turn_after_a_penalty=not rules.penalty_ends_turn and outcome == "paid",
        )
        return outcome

    def score(self, out, cut_short):
        super().score(out, cut_short)
        teams, left = self.rules.teams, [card for hand in self.hands for card in hand]
        self.note(
            team_goes_out=teams and out is not None,
            team_blocked=teams and out is None and not cut_short,
            team_cut_short=teams and cut_short,
            own_points_of_a_wild_card=any(
                reference.entry(self.rules.points, card) for card in filter(self.is_wild, left)
            ),
        )


def test_and_under_house_rules_in_each_rare_situation():
    @examples(500)
    @given(any_rules(house=True), SEEDS)
    def check(options, seed):
        play_in_lockstep(options, seed, Counting)

    check()
    assert len(Counting.met) == 24
    assert {name: count for name, count in Counting.met.items() if count < 3} == {}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_engine_plays_by_the_book_under_each_preset(preset):
    for players in (2,) if preset in SOLVABLE_PRESETS else (4, 6) if Rules.load(preset).teams else (2, 4, 7):
        play_in_lockstep(Rules.load(preset, players=players).to_dict(), seed=players)


@pytest.mark.parametrize("house", [{}, {"teams": True}, {"sets": True, "penalty_ends_turn": False}], ids=str)
@pytest.mark.parametrize("scoring", ["winner_collects", "penalty"])
def test_and_at_tables_that_often_block(scoring, house):
    options = {"deck": "piquet32", "players": 4, "hand_size": 6, "finish_on_special": False, "scoring": scoring} | house
    options["effects"] = {"7": {"draw": 2}, "9": {"skip": True}, "A": {"reverse": True}}
    endings = [play_in_lockstep(options, seed).last_hand.ending for seed in range(25)]
    assert endings.count("blocked") >= 3


# One rule misread in each: what the reference says, and what it is made to say.
BREAKAGES = {
    "named suit is ignored": ("card[-1] == self.suit", "card[-1] == top[-1]"),
    "wild starters go to the bottom": ("len(self.stock) // 2", "len(self.stock)"),
    "the deal does not move": ("(self.dealer + 1) %", "self.dealer %"),
    "an ace counts eleven": ('"A": 1,', '"A": 11,'),
    "any card may follow the last draw": ("moves & {self.hands[seat][-1]} |", "moves |"),
    "a wild card answers a penalty": ("stacks_or_cancels and not self.is_wild(card)", "stacks_or_cancels"),
    "reverse never skips": ("and len(self.seats) == 2)", "and False)"),
    "cancelling keeps the penalty": ('0 if "cancels" in effect else ', ""),
    "a catch costs one card": ("self.draw(seat, 2)", "self.draw(seat, 1)"),
    "no mau on the last card": ("left <= 1", "left == 1"),
    "drawing and passing blocks": ('"drew" if drawn else "idle"', '"idle"'),
    "a blocked winner keeps its own points": ("total - totals[seat] for", "total for"),
    "the target must be passed": (">= self.rules.target", "> self.rules.target"),
    "the highest total wins under penalty": ("min(self.scores) if", "max(self.scores) if"),
}
HOUSE_BREAKAGES = {
    "wild cards make sets": ("self.is_wild(card) or not self.hands", "not self.hands", {"sets": True}),
    "only a set's last card acts": ("(seat, played)", "(seat, played[-1:])", {"sets": True}),
    "skips go round the table": ("min(skips, others)", "skips", {"sets": True, "players": 2}),
    "again skips one seat": ("skips += others", "skips += 1", {"players": 3}),
    "action cards start": ('== "plain"', '== "never"', {"starter": "plain"}),
    "a drawn card may be kept": ('== "must_play"', '== "never"', {"drawn_card": "must_play"}),
    "a wild card answers on another": (
        "(self.matches(card) or not self.is_wild(card))",
        "True",
        {"stacking": "any", "wild_on_wild": False},
    ),
    "a partner catches": ("other not in self.team(seat) and ", "", {"teams": True, "last_card": "catch"}),
    "a partner's cards count against going out": (" * (out is None)", "", {"teams": True}),
    "a joker keeps its points": ("if own := entry(", 'if own := card != "JK" and entry(', {"deck": "jokers54"}),
}
# Options under which a rare position comes up sooner
SOONER = {
    "a catch costs one card": {"last_card": "catch", "hand_size": 2},
    "drawing and passing blocks": {"max_draws": 1},
    "the target must be passed": {"target": 10, "hand_size": 1, "scoring": "penalty"},
}


@pytest.mark.parametrize("name", BREAKAGES)
def test_the_check_notices_a_broken_rule(name):
    assert_noticed(*BREAKAGES[name], any_rules(house=False).map(lambda options: options | SOONER.get(name, {})))


@pytest.mark.parametrize("name", HOUSE_BREAKAGES)
def test_and_a_broken_house_rule(name):
    right, wrong, fixed = HOUSE_BREAKAGES[name]
    assert_noticed(right, wrong, any_rules(house=True, **fixed))


def assert_noticed(right, wrong, rules):
    source, broken = inspect.getsource(reference), {}
    assert source.count(right) == 1
    exec(source.replace(right, wrong), broken)

    @examples(2000, phases=[Phase.generate], report_multiple_bugs=False)
    @given(rules, SEEDS)
    def check(options, seed):
        play_in_lockstep(options, seed, broken["Reference"])

    with pytest.raises(AssertionError):
        check()
