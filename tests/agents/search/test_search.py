import pytest
from hypothesis import given

import crazy_eights as ce
from crazy_eights.agents.search import evaluators
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.table import deal, play


def moves_of_a_game(seed):
    game, agent = ce.Game("online", 5), ce.load_agent("search(playouts=200)", seed)
    while not game.done:
        game.apply(agent.act(game.view()))
    return game.actions


def test_a_seed_fixes_its_moves():
    assert moves_of_a_game(1) == moves_of_a_game(1)
    assert any(moves_of_a_game(seed) != moves_of_a_game(1) for seed in range(2, 8))


def test_it_finds_a_sure_win_that_the_expert_misses():
    # Here an eight gives another turn, so it can be played first.
    game = deal("online", ["8C 5H", "2H 3H"], starter="KH", effects={"8": {"skip": True}})
    assert ce.action_name(ce.load_agent("expert").act(game.view())) == "5H"
    agent = ce.load_agent("search", 0)
    for expected in ("8C", "hearts", "5H"):
        assert ce.action_name(agent.act(game.view())) == expected
        game.apply(expected)
    assert game.winners == [0]


@pytest.fixture
def playouts(monkeypatch):
    """The size of each batch of playouts."""
    sizes, play_out = [], evaluators.play_out
    monkeypatch.setattr(evaluators, "play_out", lambda *given: (sizes.append(given[-1].size), play_out(*given)))
    return sizes


def test_it_keeps_to_its_budget(playouts):
    game = deal("online", ["2H 5H 9C", "2S 3S 4S"], starter="9H")
    ce.load_agent("search(playouts=500)", 0).act(game.view())
    assert 0 < sum(playouts) <= 500


def test_forced_moves_and_calls_cost_nothing(playouts):
    game, agent = deal("online+last_card", ["2H 5C", "2S 3S"], starter="9H"), ce.load_agent("search")
    assert agent.act(game.view()) == ce.parse_card("2H")
    play(game, "2H")
    assert agent.act(game.view()) == ce.CALL
    play(game, "pass")
    assert agent.act(game.view()) == ce.CATCH
    assert not playouts


@pytest.mark.parametrize("scoring", ["penalty", "winner_collects"])
def test_it_sheds_a_card_that_could_lose_the_whole_game(scoring):
    def answers(target):
        rules = ce.Rules.load("online", scoring=scoring, target=target, wild_points=1000)
        view = ce.position(rules, "8C 4H", "5H", [2, 1])
        return {ce.action_name(ce.load_agent("search", seed).act(view)) for seed in range(10)}

    assert (answers(None), answers(1000)) == ({"4H"}, {"8C"})


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "games"), [("sets", 400), ("partners", 800), ("pesten", 200)])
def test_it_beats_greedy_under_house_rules(rules, games):
    assert ce.evaluate("search(playouts=200)", "greedy", rules, games, seed=0).ci_low > 0.5


def test_it_lets_its_partner_go_out():
    rules = ce.Rules.load("partners", effects={8: "skip"})
    view = ce.position(rules, "2D 3D 4D", "8C", [3, 2, 1, 1], lacks={2: "CDH"}, decision="suit")
    assert {ce.action_name(ce.load_agent("search", seed).act(view)) for seed in range(5)} == {"spades"}


@examples(20)
@given(any_rules(), SEEDS)
def test_it_plays_legally_under_any_rules(options, seed):
    game, agent = ce.Game(options, seed), ce.load_agent("search(playouts=30)", seed)
    while not game.done and len(game.actions) < 40:
        view = game.view()
        action = agent.act(view)
        assert action in view.legal_actions()
        game.apply(action)
