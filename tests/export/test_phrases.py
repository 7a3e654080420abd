"""Python and JavaScript say the shared phrases alike."""

import itertools
import re

import pytest

import crazy_eights as ce
from crazy_eights.envs.rules.explain import explain
from crazy_eights.envs.rules.options import PLAIN_OPTIONS
from crazy_eights.envs.rules.phrases import Phrases, phrase_book
from tests.support.bundles import random_policy, run_node, write_site
from tests.support.checkout import ROOT

FACT = {"seat": 1, "suit": "H", "other_suit": "C", "card": "JH", "points": 10, "rank": "J", "suits": 3, "turns": 6}
ENDGAMES = [
    {"result": result, "otherwise": otherwise, "line": ["7H", "8S clubs", "pass"], "ends": ends}
    for result, otherwise, ends in [("win", "win", True), ("win", "loss", False), ("loss", "loss", True), (3, -1, True)]
]
BY_CHANCE = ("stuck", "danger", "beaten", "soon", "follows", "partner_follows", "partner_suit")
EVIDENCE = [{}, {"named": "D"}, {"drew_turns_ago": 1}, {"drew_turns_ago": 3}, {"lacks": True}, {"by_rank": "8"}]
EVIDENCE += [{"cards_that_follow": 0, "cards_that_follow_other": 3}]


@pytest.fixture(scope="module")
def said_by_both(tmp_path_factory):
    folder = write_site(tmp_path_factory.mktemp("site"), random_policy(depth=0))
    script = f"""
        const {{ speaker }} = await import("{(ROOT / "web" / "bot" / "phrases.mjs").as_uri()}");
        return given.cases.map((values) => speaker(given.book, "spanish40")("{{reason}}", values));
    """

    def say(cases):
        said = [Phrases("reasons", "spanish40").say("{reason}", values) for values in cases]
        assert run_node(folder, script, {"book": phrase_book("reasons"), "cases": cases}) == said
        return said

    return say


def test_every_kind_of_fact_is_one_sentence(said_by_both):
    kinds = [condition.removeprefix("kind = ") for condition in phrase_book("reasons")["sentence"]]
    moves = itertools.pairwise(["draw", "joker", "copas", "sota de oros", "pass"])
    cases = []
    for kind, evidence, count, (best, other) in itertools.product(kinds, EVIDENCE, (0, 1, 3, 12), moves):
        numbers = dict.fromkeys(("cards", "fewest", "unseen", "last"), count)
        numbers |= dict.fromkeys(("chance", "answers"), count / 12)
        numbers["otherwise"] = count / 16 if kind in BY_CHANCE else count
        fact = {"kind": kind, **FACT, **evidence, **numbers} | (ENDGAMES[count % 5] if kind == "endgame" else {})
        cases.append({"best": best, "other": other, "facts": [fact]})
    for text in said_by_both(cases):
        assert re.fullmatch(r"[A-Z]([^.]|\.\d)*\.( After [^.]*\.)?", text), text


def test_a_half_is_rounded_up_and_a_players_name_is_said_as_it_is(said_by_both):
    fact = {"kind": "penalty", "seat": 1, "seat_name": r"{best} $& \1", "cards": 2, "answers": 0.25}
    assert said_by_both([{"best": "2♥", "other": "draw", "facts": [fact]}]) == [
        r"Playing 2♥ makes {best} $& \1 draw two and miss a turn, unless there is an answer, as there is 3 times in 10."
    ]


def test_any_option_needs_only_its_sentence(monkeypatch):
    names = list(PLAIN_OPTIONS)
    monkeypatch.setitem(phrase_book("rules"), "paragraphs", {name: {name: f"It is {{{name}}}."} for name in names})
    rules = ce.Rules.load("online+sets+partners", target=100, max_draws=2, voluntary_draw=True)
    assert list(said := explain(rules)) == names and said["target"] == "It is 100."
