import pickle

import pytest

import crazy_eights as ce
from results.tip_positions import duel
from tests.support.table import deal

HASTY = "search(policy=hard, playouts=200)"


class Last:
    """Spends its eights first, and states no probabilities."""

    def act_batch(self, observations, masks):
        return 60 - masks[:, ::-1].argmax(1)


@pytest.mark.parametrize("policy", ["hard", "hard(sample=on)", "expert", "uniform", Last()])
def test_any_policy_guides_it_to_a_certain_win(policy):
    agent = ce.load_agent("search", 0, policy=policy, playouts=400)
    assert agent.act(duel("8S 5H", "JH", 3)) == ce.parse_card("5H")


def test_it_beats_the_policy_that_guides_it():
    match = ce.evaluate("search(policy=random, playouts=150)", "random", "small", games=400, seed=0)
    assert match.ci_low > 0.53 and match.lineup[0] == "search(policy=random, playouts=150)"


@pytest.mark.filterwarnings("ignore:hard was trained on")
def test_a_seed_fixes_its_moves_and_hidden_cards_do_not():
    def moves(theirs, seed):
        view = deal("online", ["7H 9H 4H KD", theirs], starter="2H").view()
        agent = pickle.loads(pickle.dumps(ce.load_agent(HASTY, seed)))
        return [agent.act(view) for _ in range(12)]

    assert moves("2C 3C 4C 5C", 0) == moves("8C 8D 5H 6H", 0) != moves("2C 3C 4C 5C", 1)


def test_it_takes_no_style_of_play_for_granted():
    """A policy that names its shortest suit is read that way, where the plain sampler reads the opposite."""

    class Bluffer:
        def act_batch(self, observations, masks):
            lengths = ce.unpack(observations)["hand"][:, :52].reshape(-1, 4, 13).sum(2)
            return masks.argmax(1) + masks[:, ce.NAME_SUIT] * lengths.argmin(1)

    game = deal("online", ["2H 3C 4C 5C", "8S 6C 7D 7S"], starter="9H")
    for move in ("2H", "8S", "hearts"):
        game.apply(move)
    (belief,) = ce.analyse(game.view(), policy=Bluffer(), precision=0.1, threads=1).beliefs
    assert belief.suits["hearts"] < 0.25 and belief.suits["clubs"] > 0.7


TO_100 = pytest.param({"preset": "online", "players": 3, "target": 100}, marks=pytest.mark.slow)


@pytest.mark.parametrize("rules", ["online+online_actions", TO_100])
def test_it_plays_whole_games(rules):
    assert ce.evaluate("search(policy=hard, playouts=30)", "greedy", rules, games=3, seed=0).games >= 3


def test_a_policy_that_does_not_exist_is_named():
    with pytest.raises(ValueError, match="did you mean hard"):
        ce.load_agent("search(policy=hrad)")
