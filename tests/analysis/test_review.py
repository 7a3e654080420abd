import json
import re
from dataclasses import replace

import pytest

import crazy_eights as ce
from crazy_eights.analysis.page import review_page
from crazy_eights.analysis.results import Review
from results.analysis import played_by
from tests.support.chromium import PHONE, browser  # noqa: F401
from tests.support.table import deal, finish, play

QUICK = {"policy": "expert", "precision": 0.03, "threads": 1}


def wasted_eight(theirs="3D 4D 9S", stock="KC"):
    """Seat 0 spends its eight, where the five would have won for certain."""
    game = deal("online", ["2H 8S 5D", theirs], starter="9H", stock=f"2D {stock}")
    play(game, "2H draw 2D 8S clubs")
    return game


def test_it_finds_the_mistake_and_says_what_was_better_and_why():
    review = ce.review(wasted_eight(), 0, **QUICK)
    assert [(each.number, each.played) for each in review.decisions] == [(1, "2H"), (4, "8S clubs")]
    (mistake,) = review.mistakes
    assert (mistake.number, mistake.best, mistake.hand, mistake.top) == (4, "5D", ["5D", "8S"], "2D")
    assert mistake.loss_low > 0.2 and "saves your 8♠ to go out on" in mistake.reason
    assert not review.finished and review.result == mistake.win_chance
    assert review.skill == pytest.approx(-mistake.loss) and review.luck == pytest.approx(0.5)  # the win was there


def test_it_uses_only_what_the_seat_knew():
    assert ce.review(wasted_eight(), **QUICK) == ce.review(wasted_eight("3C 4C JS", "8H"), **QUICK)


def test_moves_that_are_as_good_as_each_other_are_never_mistakes():
    game = deal("online", ["7H 7D KS", "2C 3C 4C"], starter="7C")
    play(game, "7D")
    verdicts = {ce.review(game, seed=seed, **QUICK).decisions[0].verdict for seed in range(20)}
    assert verdicts == {"best", "close"}


def test_the_policy_itself_has_no_skill_and_a_careless_player_loses_more():
    own, careless = (
        [ce.review(played_by([name, "expert"], "small", seed), **QUICK) for seed in range(16)]
        for name in ("expert", "random")
    )
    assert all(each.skill == 0 and each.luck == each.result - 0.5 for each in own)
    assert sum(each.skill for each in careless) < -0.3
    assert sum(each.loss_per_decision for each in careless) > 2 * sum(each.loss_per_decision for each in own)


def test_a_suit_that_is_named_after_a_call_is_a_decision_of_its_own():
    game = deal("last_card+online", ["8S 5H", "3D 4D"], starter="9H")
    play(game, "8S call clubs")
    decisions = ce.review(game, **QUICK).decisions
    assert [(each.played, each.best) for each in decisions] == [
        ("8S hearts", "5H"),
        ("call", "call"),
        ("clubs", "hearts"),
    ]


def test_against_a_weaker_opponent_the_game_starts_ahead():
    assert 0.62 < ce.review(wasted_eight(), opponent="random", **QUICK | {"precision": 0.2}).start < 0.9


@pytest.mark.parametrize("rules", ["ocho_loco+penalty_scoring", "big_table+jokers_wild+last_card", "mau_mau"])
def test_any_game_is_reviewed_saved_and_drawn(rules, tmp_path):
    game = finish(ce.Game(ce.Rules.load(rules, max_moves=60, **{"target": 30} if "penalty" in rules else {}), 1))
    review = ce.review(ce.Record.of(game), 1, seconds=0.1, policy="expert", threads=1)
    assert review.finished and review.decisions and review.result == (1 in game.winners) / len(game.winners)
    review.save(tmp_path / "review.json")
    assert Review.load(tmp_path / "review.json") == review and json.loads(review.to_json())["kind"] == "review"
    assert review_page(review).count("<details") == len(review.decisions)


def test_a_game_without_a_choice_has_a_review_too():
    review = ce.review(deal("online", ["2C", "3C"], starter="9H"), **QUICK)
    assert (review.decisions, review.loss_per_decision, review.luck) == ([], 0, 0) and "<img" in review_page(review)


def test_the_page_stands_alone_and_keeps_a_name_as_text():
    agent = ce.load_agent("expert")
    agent.name = "<script>alert(1)</script>"
    page = review_page(ce.review(wasted_eight(), **QUICK | {"policy": agent}))
    assert "<script" not in page and "&lt;script&gt;" in page
    assert all(address.startswith(("data:", "#")) for address in re.findall(r'(?:src|srcset|href)="([^"]*)', page))


def test_the_page_fits_a_phone(browser, tmp_path):  # noqa: F811
    (tmp_path / "review.html").write_text(review_page(ce.review(wasted_eight(), **QUICK)), "utf-8")
    page = browser.new_page(**PHONE)
    page.goto((tmp_path / "review.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    assert page.locator("details[open] .card").count() == 3 and page.locator("img").evaluate("it => it.naturalWidth")


def test_the_page_speaks_to_a_player():
    game = played_by(["random", "expert"], {"preset": "online", "target": 60}, 5)
    review = ce.review(ce.Record.of(game, names=["You", "mcFly"]), **QUICK | {"precision": 0.1})
    words = re.sub(r"<style>.*</style>|<[^>]*>|\s+", " ", review_page(review), flags=re.DOTALL)
    words = " ".join(words.split())
    assert review.conclusion in words and re.match("You (won|lost) ", review.conclusion) and "seat" not in words.lower()
    assert [each.scores for each in review.hands][-1] == game.scores and len(review.hands) == game.hand_number + 1
    assert f"Points so far: you {game.scores[0]}, mcFly {game.scores[1]}." in words and "mcFly won the hand." in words
    assert review.swings and all(each.cause in words and abs(each.change) >= 0.08 for each in review.swings)
    assert not re.search(r"percentage points|lost [\d.]+ .*points", words)


@pytest.mark.parametrize(
    ("result", "skill", "margin", "words"),
    [
        (0, -0.4, 0.02, "You lost more by your play, which gave away 40% of a win, than by the cards."),
        (0, -0.1, 0.02, "You lost mostly by the cards, though your play gave away 10% of a win."),
        (0, -0.01, 0.02, "You lost by the cards, and not by your play."),
        (0, -0.05, 0.1, "You lost mostly by the cards, for your play gave away at most 15% of a win."),
        (0, -0.2, 0.3, "It takes more seconds to tell the play from the cards."),
        (1, -0.2, 0.02, "You won by the cards, for your play gave away 20% of a win."),
        (1, -0.2, 0.3, "You won, and your play gave away at most 50% of a win."),
        (1, 0, 0.05, "You won with sound play."),
    ],
)
def test_one_sentence_says_whether_play_or_the_cards_decided(result, skill, margin, words):
    figures = {"finished": True, "result": result, "skill": skill, "skill_margin": margin, "luck": result - 0.5 - skill}
    assert replace(ce.review(wasted_eight(), **QUICK), **figures).conclusion == words


def test_a_record_that_names_a_level_is_reviewed_against_it():
    easy, master = (
        ce.review(ce.Record.of(wasted_eight(), levels=[None, each]), precision=0.2) for each in ("easy", "master")
    )
    assert (easy.against, master.against, master.start) == (["easy"], ["master"], 0.5) and easy.start > 0.6
    with pytest.raises(ValueError, match="levels"):
        ce.Record.of(wasted_eight(), levels=[None, "evil.py:Agent"])


def test_a_view_in_place_of_a_game_and_the_reverse_are_refused_by_name():
    game = ce.Game("online", 1)
    for function in (ce.luck_of, ce.Record.of):
        with pytest.raises(ValueError, match=r"a Game.* a View"):
            function(game.view())
    for function in (ce.analyse, ce.Sampler, ce.sample_game, ce.load_agent("hard").act, ce.load_agent("search").act):
        with pytest.raises(ValueError, match=r"takes a View.*not a Game"):
            function(game)
