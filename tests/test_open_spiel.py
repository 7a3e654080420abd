"""The adapter is this game, by OpenSpiel's own checks and algorithms."""

import copy
import itertools
import pickle
import random
from collections import Counter

import numpy as np
import pyspiel
import pytest
from hypothesis import given
from open_spiel.python import policy
from open_spiel.python.algorithms import (
    cfr,
    exploitability,
    external_sampling_mccfr,
    generate_playthrough,
    ismcts,
    mcts,
)
from open_spiel.python.bots.uniform_random import UniformRandomBot
from open_spiel.python.observation import make_observation

import crazy_eights as ce
from crazy_eights.open_spiel import CrazyEightsGame, OpenSpielAgent
from crazy_eights.open_spiel.node import deal_weights
from crazy_eights.solving.tree import tree_of
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.table import wander

SIX_CARDS = ce.Rules.load("tiny", ranks="6-8", hand_size=1, voluntary_draw=True, max_moves=3)


def load(rules, **more):
    return pyspiel.load_game("python_crazy_eights", {"rules": rules, **more})


def random_states(game, seed, moves=10_000):
    state, chance = game.new_initial_state(), random.Random(seed)
    while not state.is_terminal() and len(state.history()) < moves:
        yield state
        if state.is_chance_node():
            state.apply_action(chance.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(chance.choice(state.legal_actions()[: chance.choice([1, 1, 61])]))


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        ("tiny", 0),
        ("small+last_card+reshuffle", 0),
        ("mau_mau", 3),
        ("tiny+penalty_scoring", 0),
        ("small+sets", 0),
        ("online+partners", 0),
        ("pesten+online", 0),
    ],
)
def test_it_passes_the_random_simulation_test(rules, players):
    pyspiel.random_sim_test(load(rules, players=players), num_sims=3, serialize=True, verbose=False)


@pytest.mark.parametrize(("starter", "drawn_card"), [("plain", "must_play"), ("acts", "ends_turn")])
def test_also_with_every_house_rule_at_once(starter, drawn_card):
    options = {"starter": starter, "drawn_card": drawn_card, "hand_size": 2, "points": {"Q": 30}, "max_moves": 60}
    game = CrazyEightsGame(rules=ce.Rules.load("pesten+sets+partners", **options))
    pyspiel.random_sim_test(game, num_sims=3, serialize=True, verbose=False)


def test_partners_have_the_same_return_and_the_game_stays_zero_sum():
    game = CrazyEightsGame(rules=ce.Rules.load("partners", hand_size=1))
    (state := game.new_initial_state()).follow(map(ce.parse_card, ["5H", "2C", "8S", "3C", "7H", "5H"]))
    assert state.returns() == [1, -1, 1, -1]
    assert (game.min_utility(), game.max_utility(), game.utility_sum()) == (-1, 1, 0)


@pytest.mark.parametrize(("starter", "player"), [("inert", 0), ("acts", 1), ("plain", pyspiel.PlayerId.CHANCE)])
def test_after_an_action_card_is_turned_up(starter, player):
    game = CrazyEightsGame(rules=ce.Rules.load("action_cards", hand_size=1, starter=starter))
    (state := game.new_initial_state()).follow(map(ce.parse_card, ["5H", "3C", "JH"]))
    assert state.current_player() == player


def test_the_observation_is_v1_where_v0_cannot_show_the_rules_or_on_request():
    assert list(make_observation(load("online")).dict) == ["player", "observation"]
    assert str(load("online")) == "python_crazy_eights(players=0,rules=online)"
    for game in (load("pesten"), pickle.loads(pickle.dumps(load("online", observation="v1")))):
        assert list(make_observation(game).dict) == ["player", "cards", "suits", "seats", "table"]
    with pytest.raises(ValueError, match=r"cannot show sets.*v1"):
        load("sets", observation="v0")


class NeedsV1(policy.UniformRandomPolicy):
    def action_probabilities(self, state, player_id=None):
        assert len(state.observation_tensor()) == self.game.observation_tensor_size() > 600
        return super().action_probabilities(state)


def test_a_policy_is_shown_the_observation_of_its_own_game():
    assert ce.evaluate(OpenSpielAgent(NeedsV1(load("tiny", observation="v1"))), games=10).games == 10


@examples(40)
@given(any_rules(), SEEDS)
def test_given_the_same_cards_it_plays_the_same_game(options, seed):
    game = ce.Game(options, seed, dealer=options["players"] - 1)
    state, rules = CrazyEightsGame(rules=game.rules).new_initial_state(), game.rules
    dealt = rules.players * rules.hand_size
    turned_up = [*itertools.takewhile(rules.cannot_start, game.first_stock[dealt:]), game.top]
    state.follow([*(card for seat in range(rules.players) for card in game.hand(seat)), *turned_up])
    before = [0] * rules.players
    for _ in itertools.islice(wander(game, seed), 150):
        if game.hand_number:
            assert state.child(game.actions[-1]).is_chance_node()
            return
        views = [game.view(seat) for seat in range(rules.players)]
        if game.actions:
            state.follow([game.actions[-1], *(card for each in views for card in each.draws[before[each.seat] :])])
        before = [len(view.draws) for view in views]
        assert (state.current_player(), state.legal_actions()) == (game.player, game.legal_actions())
        for view in views:
            assert state.information_state_string(view.seat) == view.information_state()
        parts = game.observe(observation="v1")[0].values() if rules.house_rules else [game.observe()[0]]
        assert state.observation_tensor(game.player)[rules.players :] == np.concatenate([*parts], None).tolist()
    if game.done and not game.view().steps[-1].action >= ce.DRAW:
        assert state.child(game.actions[-1]).returns() == pytest.approx(game.last_hand.rewards["win"])


def test_a_hand_is_dealt_as_a_set_with_its_true_chance():
    rules = ce.Rules.load("tiny", decks=2, hand_size=3)
    hands = Counter(itertools.combinations(rules.cards, 3))
    for hand, ways in hands.items():
        steps = [deal_weights(rules, hand[:size]) for size in range(3)]
        chance = np.prod([weights[card] / sum(weights.values()) for weights, card in zip(steps, hand, strict=True)])
        assert chance == pytest.approx(ways / hands.total())


class Greedy(policy.Policy):
    agent = ce.load_agent("greedy")

    def action_probabilities(self, state, player_id=None):
        chosen = self.agent.act(state.node.view(state.current_player()))
        return {action: float(action == chosen) for action in state.legal_actions()}


@pytest.mark.parametrize("rules", [SIX_CARDS, pytest.param(ce.Rules.load("tiny"), marks=pytest.mark.slow)], ids=str)
def test_its_best_response_is_ours(rules):
    """Its returns are 1 and -1, so its own figure is twice as large."""
    game, ours = CrazyEightsGame(rules=rules), ce.best_response("greedy", rules).exploitability
    assert ours == pytest.approx(exploitability.exploitability(game, Greedy(game, [0, 1])) / 2) and ours > 0.001


@pytest.mark.slow
def test_its_cfr_runs_and_the_policy_is_as_exploitable_in_a_seat_here():
    solver = cfr.CFRPlusSolver(game := CrazyEightsGame(rules=SIX_CARDS))
    for _ in range(3):
        solver.evaluate_and_update_policy()
    average = solver.average_policy()
    assert (average.legal_actions_mask.sum(1) > 1).sum() == len(tree_of(SIX_CARDS).states)
    assert len(np.unique(average.state_in, axis=0)) == len(average.states), "a tensor for each information state"
    ours = ce.best_response(OpenSpielAgent(average), SIX_CARDS).exploitability
    assert ours == pytest.approx(exploitability.exploitability(game, average) / 2)
    assert 0 < ours < ce.best_response("uniform", SIX_CARDS).exploitability / 3
    assert ce.evaluate(OpenSpielAgent(average), "uniform", SIX_CARDS, 300).ci_low > 0.5


def test_without_rules_a_policy_plays_those_of_its_game():
    agent = OpenSpielAgent(external_sampling_mccfr.ExternalSamplingSolver(load("tiny")).average_policy())
    assert ce.evaluate(agent, "greedy", games=20).rules == ce.Rules.load("tiny")


class Scaled:
    """A uniform policy, with its probabilities multiplied."""

    def __init__(self, factor):
        self.factor = factor

    def action_probabilities(self, state):
        return dict.fromkeys(state.legal_actions(), self.factor / len(state.legal_actions()))


@pytest.mark.parametrize("factor", [0, 0.5, 2, -1, np.nan])
def test_probabilities_that_do_not_add_up_are_refused_in_play_as_in_exact_figures(factor):
    with pytest.raises(ValueError, match="add up to 1"):
        ce.best_response(OpenSpielAgent(Scaled(factor)), SIX_CARDS)
    with pytest.raises(ce.AgentError, match="add up to 1"):
        ce.evaluate(OpenSpielAgent(Scaled(factor)), "greedy", SIX_CARDS, 20)


def test_rounded_probabilities_are_taken_by_both():
    agent = OpenSpielAgent(Scaled(0.9999))
    exact = ce.best_response("uniform", SIX_CARDS).win_rate
    assert ce.best_response(agent, SIX_CARDS).win_rate == pytest.approx(exact)
    assert ce.evaluate(agent, "greedy", SIX_CARDS, 20).games == 20


def test_its_playthrough_runs_to_the_end():
    text = generate_playthrough.playthrough("python_crazy_eights(rules=tiny)", None, seed=0)
    assert "IsTerminal() = True" in text and "InformationStateString(1)" in text
    public = pyspiel.IIGObservationType(perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE)
    assert make_observation(load("tiny"), public) is None


def test_its_ismcts_plays_from_a_seat_here():
    generator = np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(load("tiny"), mcts.RandomRolloutEvaluator(1, generator), 2.0, 12, random_state=generator)
    assert ce.evaluate(OpenSpielAgent(bot), "uniform", "tiny", 40).games == 40
    bots = [pyspiel.make_uniform_random_bot(seat, 0) for seat in range(3)]
    assert ce.evaluate(OpenSpielAgent(bots), "greedy", ce.Rules.load("mau_mau", players=3, target=30), 6).games == 6


@pytest.mark.parametrize("rules", ["online+sets", "online+partners", "pesten"])
def test_its_bots_play_ours_under_house_rules(rules):
    game, generator = CrazyEightsGame(rules=ce.Rules.load(rules, hand_size=2, max_moves=30)), np.random.RandomState(0)
    searcher = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, generator), 2.0, 3, random_state=generator)
    for bots in (searcher, [pyspiel.make_uniform_random_bot(seat, 0) for seat in range(game.num_players())]):
        assert ce.evaluate(OpenSpielAgent(bots), "greedy", game.rules, 4).games == 4


class GreedyBot:
    def step(self, state):
        return Greedy.agent.act(state.node.view(state.current_player()))


@pytest.mark.parametrize("starter", ["acts", "plain"])
def test_our_agent_plays_alike_when_it_comes_back_as_one_of_its_bots(starter):
    rules = ce.Rules.load("pesten+sets+partners", hand_size=3, starter=starter, drawn_card="must_play", target=30)
    ours, theirs = (ce.evaluate(each, "greedy", rules, 6) for each in ("greedy", OpenSpielAgent(GreedyBot())))
    assert (theirs.moves_per_hand, theirs.points_lead) == (ours.moves_per_hand, ours.points_lead)


@pytest.mark.parametrize(
    "bot", [pyspiel.make_uniform_random_bot(0, 0), UniformRandomBot(0, np.random)], ids=["C++", "Python"]
)
def test_a_bot_for_one_player_is_not_given_every_seat(bot):
    with pytest.raises(ValueError, match="a bot for each player"):
        OpenSpielAgent(bot)


@pytest.mark.parametrize("game", [load("mau_mau", players=3), CrazyEightsGame(rules=SIX_CARDS)], ids=["named", "own"])
def test_a_game_can_be_pickled_and_its_states_copied(game):
    *_, state = random_states(game, 0, 30)
    for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        *_, again = random_states(twin, 0, 30)
        assert (str(twin), twin.rules, str(again)) == (str(game), game.rules, str(state))
    assert str(copy.deepcopy(state)) == str(state)


@examples(40)
@given(any_rules(), SEEDS)
def test_a_resampled_state_looks_the_same_to_its_player(options, seed):
    game = CrazyEightsGame(rules=ce.Rules.load(options))
    for state in itertools.islice(random_states(game, seed, 250), seed % 20, None, 20):
        if not state.is_chance_node():
            player = seed % game.num_players()
            twin = state.resample_from_infostate(player, random.Random(seed).random)
            assert twin.information_state_string(player) == state.information_state_string(player)
            assert twin.current_player() == state.current_player()
            assert game.rules.decks == 2 or 52 in game.rules.cards or len(twin.history()) > len(state.history()) - 9


@pytest.mark.parametrize(
    "rules", [ce.Rules.load("tiny"), ce.Rules.load("tiny", starter="plain", effects={"7H": "skip"})], ids=str
)
def test_resampling_follows_chance_and_so_minds_the_cards_that_went_back(rules):
    """Seat 0 holds 5H 6H and 7S starts. Seat 1 is less likely to hold a wild card, as one may have been turned up."""
    state, cards = (
        CrazyEightsGame(rules=rules).new_initial_state(),
        [*map(ce.parse_card, ["5H", "6H", "7H", "5S", "7S"])],
    )
    state.follow([*cards, ce.DRAW, ce.parse_card("6S")])
    exact = Counter()
    for order in itertools.permutations(set(state.get_game().rules.cards) - {*cards[:2]}):
        game = ce.Game(rules, dealer=1, stock=[cards[0], order[0], cards[1], *order[1:]])
        if game.top == cards[-1] and game.stock[0] == ce.parse_card("6S"):
            exact[tuple(game.hand(1))] += 1
    luck = random.Random(0).random
    drawn = Counter(state.resample_from_infostate(0, luck).node.view(1).hand for _ in range(1200))
    assert max(exact.values()) > 1.3 * min(exact.values()) and drawn.keys() == exact.keys()
    for hand, ways in exact.items():
        assert drawn[hand] / drawn.total() == pytest.approx(ways / exact.total(), abs=0.035)


@pytest.mark.parametrize("name", ["house, mine.yaml", "a=b (1.yaml", "plain.yaml", None])
def test_a_state_is_restored_without_its_rules_file(tmp_path, name):
    rules = ce.Rules.load("tiny", hand_size=1, effects={"7": "skip"})
    rules.save(path := tmp_path / (name or "unused.yaml"))
    game = load(str(path)) if name else CrazyEightsGame(rules=rules)
    *_, state = random_states(game, 0, 4)
    path.unlink()
    serialized = pyspiel.serialize_game_and_state(game, state)
    for twin in (pickle.loads(pickle.dumps(state)), pyspiel.deserialize_game_and_state(serialized)[1]):
        assert (str(twin), twin.get_game().rules) == (str(state), rules)
    assert pyspiel.load_game(str(game)).rules == rules


def test_a_state_can_be_pickled_and_refuses_what_cannot_happen():
    *_, state = itertools.islice(random_states(load("switch"), 0), 30)
    assert str(pickle.loads(pickle.dumps(state))) == str(state)
    with pytest.raises(ValueError, match="chance cannot give"):
        load("tiny").new_initial_state().apply_action(ce.parse_card("2C"))
    with pytest.raises(ValueError, match="unknown preset"):
        load("tinny")
