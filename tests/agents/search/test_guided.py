import pickle

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.agents.search.evaluators import AgentRollouts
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


class LowestOnV1:
    observation = "v1"

    def act_batch(self, observations, masks):
        assert observations["cards"].shape[:2] == (len(masks), 53)
        return masks.argmax(1)


@pytest.mark.parametrize("policy", ["expert", LowestOnV1()])
def test_under_house_rules_it_is_guided_by_any_policy_that_can_play_them(policy):
    view = duel("8S 5H 5C", "JH", 3, "online+sets")
    assert ce.load_agent("search", 0, policy=policy, playouts=400).act(view) == ce.parse_card("5H")
    with pytest.raises(ValueError, match="v1"):
        ce.load_agent("search(policy=hard_v1)").act(view)


def test_action_cards_that_cannot_start_lie_at_the_middle_of_the_stock_more_often():
    rules, deals = ce.Rules.load("small", starter="plain", effects={4: "skip", 5: "skip"}, hand_size=1), 6000
    view = ce.Game(rules, dealer=1, stock=["6H", "7S", "7H"]).view()
    sample = AgentRollouts(rules, [ce.load_agent("expert")] * 2, 0).belief(view, 0).sample(deals)
    sampled = np.isin(sample.tables["stock"][:, :7] % 13, [3, 4]).mean(0)[::-1]

    others, generator = [card for card in rules.cards if card not in view.hand], np.random.default_rng(0)
    games = (ce.Game(rules, dealer=1, stock=[*view.hand, *generator.permutation(others)]) for _ in range(2 * deals))
    dealt = np.mean([[card % 13 in (3, 4) for card in game.stock] for game in games if game.top == view.top], 0)
    assert sampled == pytest.approx(dealt, abs=0.035) and np.ptp(dealt) > 0.1


def test_a_policy_that_does_not_exist_is_named():
    with pytest.raises(ValueError, match="did you mean hard"):
        ce.load_agent("search(policy=hrad)")
