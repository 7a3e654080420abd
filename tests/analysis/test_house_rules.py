"""Sets are analysed and reviewed whole, and a chance in teams is the team's."""

from itertools import islice

import pytest
from hypothesis import Phase, given

import crazy_eights as ce
from crazy_eights.analysis.moves import first_twins, moves_of
from crazy_eights.analysis.page import review_page
from results.tip_positions import duel
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.table import deal, finish, play, wander
from tests.support.tiny import TINY

QUICK = {"precision": 0.03, "threads": 1}


def names(view):
    return [move.name for move in moves_of(view)]


def test_each_set_is_listed_once_for_each_way_that_it_can_end():
    assert names(duel("5H 5C 5D 2S", "9H", 4, "online+sets")) == [
        *("5H 5C 5D", "5H 5C pass", "5H 5D 5C", "5H 5D pass", "5H pass")
    ]
    assert len(names(duel("5H 5C 5D 2D", "5S", 4, "online+sets"))) == 3 + 6 + 3
    assert names(duel("5C 5D", "5H", 4, "online+sets", decision="set")) == ["5C 5D", "5C pass", "5D pass", "pass"]


def test_the_order_of_a_set_counts_where_its_effects_differ():
    rules = ce.Rules.load("switch+sets+online")
    assert {"JC JH JS", "JH JC JS"} <= set(names(duel("JC JH JS 4D", "JD", 4, rules)))


def test_wild_cards_with_different_points_are_no_twins():
    view = duel("8C 8D 8H 4D", "9S", 4, ce.Rules.load("online", points={"8C": 5}))
    assert len(set(first_twins(view).values())) == 2 * 4


def test_a_set_is_valued_as_the_position_that_it_leads_to():
    whole = {each.move: each for each in ce.analyse(duel("5H 5C 5D 2C", "9H", 2, "online+sets"), **QUICK).moves}
    assert next(iter(whole)) == "5H 5D 5C"
    within = ce.analyse(duel("5C 5D 2C", "5H", 2, "online+sets", decision="set", gone="9H"), **QUICK)
    for each in within.moves:
        assert each.win_chance == pytest.approx(whole[f"5H {each.move}"].win_chance, abs=0.06)
    assert whole["5H 5D 5C"].win_chance > whole["5H pass"].win_chance + 0.2
    assert "its set so far is 5♥" in str(within) and "5♦ then 5♣" in str(within) and within.policy == "hard"


def test_a_partner_who_goes_out_wins_for_the_team():
    rules = ce.Rules.load("partners", effects={8: "skip"})
    view = ce.position(rules, "2D 3D 4D", "8C", [3, 2, 1, 1], lacks={2: "CDH"}, decision="suit")
    analysis = ce.analyse(view, opponent="greedy", partner="random", **QUICK)
    assert (analysis.best.move, analysis.best.win_chance) == ("spades", pytest.approx(1, abs=0.01))
    assert analysis.against == ["greedy", "random", "greedy"] and "leaves your partner, seat 2" in analysis.reason
    assert "as a team against greedy, partnered by random" in analysis.meaning and "seat 2 (partner)" in str(analysis)


def test_the_policy_is_the_partner_unless_one_is_named():
    view = ce.position("partners", "2H 3H", "9H", [2, 4, 4, 4])
    assert ce.analyse(view, opponent="greedy, random", **QUICK).against == ["greedy", "hard", "random"]
    with pytest.raises(ValueError, match="partner needs rules with teams"):
        ce.analyse(duel("2H 3H", "9H", 4), partner="greedy")
    with pytest.raises(ValueError, match="v1"):
        ce.analyse(view, partner="hard_v1")


def test_naming_the_opponents_makes_the_partners_play_no_surer():
    game = deal("online+partners", ["2H 3C 4C", "3H 5D 6D", "8S 6C 7C", "5S 9C 9D"], starter="9H")
    play(game, "2H 3H 8S clubs 9C")

    def lacks_hearts(**named):
        return 1 - ce.analyse(game.view(), opponent="greedy", **named, **QUICK).beliefs[1].suits["hearts"]

    assert lacks_hearts(partner="greedy", policy="greedy") > 0.995 > lacks_hearts(policy="greedy")


def test_a_review_takes_a_set_as_one_decision_in_the_order_that_was_played():
    game = deal("online+sets", ["5H 5S 5D 5C 2S", "KC KD QC QD JC"], starter="9H")
    play(game, "5H 5S 5D")
    assert ce.review(game, **QUICK).decisions == []
    play(game, "5C pass")
    review = ce.review(game, **QUICK)
    (decision,) = review.decisions
    assert (decision.played, decision.best.split()[-1], decision.mistake) == ("5H 5S 5D 5C", "5S", True)
    assert review_page(review).count('data-mark="played"') == 4


@pytest.mark.parametrize("target", [None, 60])
def test_a_review_is_of_the_team(target):
    game = finish(ce.Game(ce.Rules.load("online+partners", target=target), 1))
    for seat in (0, 1):
        review = ce.review(game, seat, seconds=0.3, threads=1)
        assert (review.start, review.result) == (0.5, seat in game.winners)
        assert review.title.startswith(f"Your team {'won' if seat in game.winners else 'lost'}")
        assert f"Player {seat + 2} (your partner) held" in review_page(review)


@examples(25, phases=[Phase.generate])
@given(any_rules(house=True, target=None), SEEDS)
def test_every_listed_move_can_be_played_and_any_game_reviewed(options, seed):
    game = ce.Game(options, seed)
    for _ in islice(wander(game, seed), 25):
        for move in moves_of(game.view()):
            child = game.clone()
            for action in move.actions:
                child.apply(action)
            assert child.decision != "set" or child.legal_actions() == [ce.PASS]
    review = ce.review(game, 0, seconds=0.01, threads=1)
    assert all(0 <= each.win_chance <= 1 for each in review.decisions) and str(review)


@pytest.mark.slow
def test_a_trained_policy_on_v1_values_a_teams_moves_and_guides_the_search(tmp_path):
    rules = ce.Rules.load("partners+sets", effects={8: "skip"})
    ce.train(TINY, rules=rules, network="cards", out=tmp_path, progress=False)
    view = ce.position(rules, "2D 3D 4D", "8C", [3, 2, 1, 1], lacks={2: "CDH"}, decision="suit")
    assert ce.analyse(view, policy=tmp_path, **QUICK).best.move == "spades"
    assert ce.action_name(ce.load_agent("search", 0, policy=tmp_path).act(view)) == "spades"
    assert len(ce.analyse(ce.position(rules, "5H 5C 2D", "9H", [3] * 4), policy=tmp_path, **QUICK).moves) == 3
