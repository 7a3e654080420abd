"""The options `ranks` and `suits`. The lockstep and parity tests draw them too."""

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.envs.rules.explain import explain
from crazy_eights.training.recipes.rule_grid import expand_rules
from crazy_eights.training.recipes.sources import load_recipe
from tests.support.table import deal, play
from tests.support.tiny import TINY

pytestmark = pytest.mark.filterwarnings("ignore::crazy_eights.agents.networks.policy.UntrainedRulesWarning")


@pytest.mark.parametrize("ranks", [[8, "7", "six", 5], "5, 6, 7, 8", " 5 6 7 8 ", "5-8", "[5,6,7,8]", range(5, 9)])
@pytest.mark.parametrize("suits", [["spades", "♥"], "hs", "H, S", "Hearts Spades"])
def test_they_are_read_as_people_write_them(ranks, suits):
    rules = ce.Rules.load(ranks=ranks, suits=suits, hand_size=2, voluntary_draw=False)
    assert rules == ce.Rules.load("tiny") and rules.name == "tiny"
    assert " ".join(map(ce.card_code, rules.cards)) == "5H 6H 7H 8H 5S 6S 7S 8S"


def test_keeping_everything_changes_nothing_and_jokers_always_stay():
    whole = ce.Rules.load("mau_mau", ranks="7 8 9 10 J Q K A", suits="CDHS")
    assert whole == ce.Rules.load("mau_mau", ranks="all") == ce.Rules.load("mau_mau") and whole.name == "mau_mau"
    assert ce.Rules.load("tiny+jokers_wild").cards[-3:] == (ce.parse_card("8S"), 52, 52)
    assert ce.Rules.load(suits="DS").name == "classic (suits=D S)"
    assert "one deck of 8: the 5, 6, 7 and 8 of hearts and spades." in explain("tiny")["Deal"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"suits": ["H"]}, "suits: needs at least two"),
        ({"suits": ["H", "hearts"]}, "H is given twice"),
        ({"ranks": []}, "ranks: expected a list"),
        ({"ranks": 8}, "ranks: expected a list"),
        ({"ranks": "7-A"}, "runs backwards"),
        ({"ranks": [5, 6, "JK"]}, "not a rank"),
        ({"ranks": [4, 5, 6, 7]}, "wild_rank is 8, but deck standard52 with these ranks and suits has no 8"),
        ({"deck": "piquet32"}, "ranks has 5, but deck piquet32 has no 5"),
        ({"effects": {"7C": "skip"}}, "has no 7C"),
        ({"players": 3}, "need 9 cards"),
    ],
)
def test_what_cannot_be_played_is_refused(options, reason):
    with pytest.raises(ValueError, match=reason):
        ce.Rules.load("tiny", **options)


def test_only_a_kept_suit_can_be_named_and_a_missing_one_shows_as_discarded():
    game = deal("tiny", hands=["8H 8S", "5H 6S"], starter="7S")
    play(game, "8H")
    assert game.view().legal_moves == ["hearts", "spades"]
    assert {ce.action_name(ce.load_agent(name).act(game.view())) for name in ("greedy", "expert")} <= {
        "hearts",
        "spades",
    }

    observation = game.observe()[0]
    part = ce.unpack(observation)
    assert " ".join(map(ce.card_code, np.flatnonzero(part["discards"]))) == "5C 6C 7C 8C 5D 6D 7D 8D 8H 7S"
    assert np.flatnonzero(part["copies"]).tolist() == [4, 5, 6, 7]
    assert np.flatnonzero(ce.could_hold(observation)[0]).tolist() == list(game.view().unseen)
    assert str(game.view().discards) == "(8H, 7S)"


@pytest.mark.parametrize("agent", ["uniform", "random", "greedy", "expert", "search(playouts=30)", "hard"])
def test_every_agent_plays_them(agent):
    assert ce.evaluate(agent, "uniform", "small+last_card", 60).games == 60


def test_in_a_grid_a_list_of_ranks_is_one_value_and_a_list_of_lists_is_an_axis():
    tiny = ce.Rules.load("tiny")
    assert expand_rules(tiny.to_dict()) == load_recipe(load_recipe(TINY, {"rules": "tiny"}).to_dict()).rules == [tiny]
    grid = {"base": "tiny", "ranks": [[5, 6, 7, 8], "4-8"], "suits": ["D", "S"], "max_draws": [1, None]}
    assert [len(each.cards) for each in expand_rules(grid)] == [8, 8, 10, 10]
