"""The engine and the plain reading of the rules play the same games, and must agree after every move."""

import inspect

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


@pytest.mark.parametrize("preset", PRESETS)
def test_the_engine_plays_by_the_book_under_each_preset(preset):
    for players in (2,) if preset in SOLVABLE_PRESETS else (4, 6) if Rules.load(preset).teams else (2, 4, 7):
        play_in_lockstep(Rules.load(preset, players=players).to_dict(), seed=players)


@pytest.mark.parametrize("scoring", ["winner_collects", "penalty"])
def test_and_at_tables_that_often_block(scoring):
    options = {"deck": "piquet32", "players": 4, "hand_size": 6, "finish_on_special": False, "scoring": scoring}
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
# Options under which a rare position comes up sooner
SOONER = {
    "a catch costs one card": {"last_card": "catch", "hand_size": 2},
    "drawing and passing blocks": {"max_draws": 1},
    "the target must be passed": {"target": 10, "hand_size": 1, "scoring": "penalty"},
}


@pytest.mark.parametrize("name", BREAKAGES)
def test_the_check_notices_a_broken_rule(name):
    right, wrong = BREAKAGES[name]
    source, broken = inspect.getsource(reference), {}
    assert source.count(right) == 1
    exec(source.replace(right, wrong), broken)

    @examples(2000, phases=[Phase.generate], report_multiple_bugs=False)
    @given(any_rules(), SEEDS)
    def check(options, seed):
        play_in_lockstep(options | SOONER.get(name, {}), seed, broken["Reference"])

    with pytest.raises(AssertionError):
        check()
