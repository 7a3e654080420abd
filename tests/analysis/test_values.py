"""The values of moves: exact where they can be checked, and honest about their noise."""

import json
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from hypothesis import Phase, given

import crazy_eights as ce
from crazy_eights.agents.arena import Arena
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.analysis.results import Analysis
from crazy_eights.export.browser import policy_of
from results.analysis import real_choices
from results.exact_values import exact_values
from results.tip_positions import duel
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.table import deal, play, wander

QUICK = {"precision": 0.05, "threads": 1}


def chances(analysis):
    return {each.move: each.win_chance for each in analysis.moves}


class Views:
    """Has only `act`, and minds what it was dealt."""

    name = "views"

    def act(self, view):
        return view.legal_actions()[-(min(view.dealt) % 2)]


@pytest.mark.parametrize(
    ("name", "precision"), [("greedy", 0.01), ("uniform", 0.01), ("solution", 0.02), ("views", 0.06)]
)
def test_on_tiny_the_intervals_hold_the_exact_values(name, precision):
    made = {"solution": lambda: ce.solve("tiny", exploitability=0.01), "views": Views}
    opponent, policy = made.get(name, lambda: ce.load_agent(name, 0))(), ce.load_agent("expert")
    getattr(opponent, "seed", int)(0)
    errors = []
    choices = (game.view() for game, _ in real_choices("tiny", [policy, opponent], iter(range(999))) if not game.player)
    for seed, view in enumerate(islice(choices, 30 if precision < 0.05 else 8)):
        truth = exact_values(view, policy, opponent)
        analysis = ce.analyse(view, opponent=opponent, precision=precision, seed=seed, threads=1)
        assert chances(analysis).keys() == truth.keys()
        for each in analysis.moves:
            if 0.01 < truth[each.move] < 0.99:
                errors.append(2 * (each.win_chance - truth[each.move]) / (each.ci_high - each.ci_low))
    assert len(errors) > 5 and np.abs(errors).max() < 1.8
    assert 0.3 < np.sqrt(np.mean(np.square(errors))) < 0.75  # a true interval gives 0.51


def test_moves_come_best_first_and_a_wild_card_once_for_each_suit():
    analysis = ce.analyse(duel("7H 8S KD", "7S", 2), precision="2%", threads=1)
    best, *others = analysis.moves
    assert (best.move, best.loss, analysis.chance_of, analysis.against) == ("7H", 0, "hand", ["hard"])
    assert sorted(each.move for each in others) == [f"8S {suit}" for suit in ("clubs", "diamonds", "hearts", "spades")]
    assert [each.loss for each in others] == sorted(each.loss for each in others) and not analysis.too_close_to_call
    for each in analysis.moves:
        assert each.ci_high - 0.02 <= each.win_chance <= each.ci_low + 0.02
        assert each.loss == pytest.approx(best.win_chance - each.win_chance)


def test_moves_that_mirror_each_other_are_too_close_to_call_and_twin_eights_are_one_move():
    found = [ce.analyse(duel("7H 7D KS", "7C", 3), policy="random", seed=seed, **QUICK) for seed in range(40)]
    close = [each for each in found if each.too_close_to_call]
    assert len(close) >= 35 and all("too close to call" in each.reason and not each.facts for each in close)
    twins = ce.analyse(duel("8H 8S 5D 6D 9D", "7C", 3, lacks={1: "D"}), policy="expert", **QUICK)
    assert [each.move for each in twins.moves[:2]] == ["8H diamonds", "8S diamonds"] and not twins.too_close_to_call


def test_a_seed_fixes_it_whatever_the_threads_and_the_hidden_cards():
    games = [
        deal("online", ["7H 9H KD", theirs], starter="2H", seed=seed)
        for seed, theirs in enumerate(["2C 3C 4C", "8C 8D 5H"])
    ]
    one, two = (ce.analyse(game.view(), precision=0.02, threads=threads) for threads, game in enumerate(games, 1))
    assert one == two != ce.analyse(games[0].view(), precision=0.02, seed=1)


def test_worlds_have_shuffles_of_their_own_even_when_every_card_is_known():
    rules = ce.Rules.load("online", suits="HS", ranks="5-9", hand_size=2)
    view = ce.position(rules, "5H 6H", "7H", [2, 2], stock_size=0, gone="8H 8S 9H 5S 6S")
    assert all(0.02 < chance < 0.98 for chance in chances(ce.analyse(view, policy="greedy", **QUICK)).values())


def test_beliefs_follow_the_count_and_the_evidence():
    (belief,) = ce.analyse(duel("7H 8S KD", "7S", 2, lacks={1: "C"}), policy="expert", threads=1).beliefs
    assert (belief.seat, belief.suits["clubs"]) == (1, 0)
    assert belief.wild == pytest.approx(1 - 33 * 32 / (36 * 35), abs=0.02)
    assert belief.suits["hearts"] == pytest.approx(1 - 25 * 24 / (36 * 35), abs=0.02)


@pytest.mark.parametrize(
    ("opponent", "least", "most"), [("greedy", 0.99, 1), (None, 0.75, 0.999), ("uniform", 0.5, 0.75)]
)
def test_the_opponents_own_habits_weigh_its_hands(opponent, least, most):
    game = deal("online", ["2H 3C 4C 5C", "8S 6S 7S 7D"], starter="9H")
    play(game, "2H 8S spades")
    assert least <= ce.analyse(game.view(), opponent=opponent, **QUICK).beliefs[0].suits["spades"] <= most


def test_many_draws_by_choice_are_all_read():
    game = deal("classic", ["2H 3H 4H 5C", "5S 6S 7S 7D"], starter="9H", stock="KC QC JC 9C 6D 5H")
    play(game, "2H draw draw draw draw draw draw 5H")
    assert ce.analyse(game.view(), opponent="greedy", **QUICK).beliefs[0].suits["hearts"] < 0.01


@pytest.mark.parametrize(("policy", "players"), [("expert", 2), ("greedy", 2), ("expert", 3)])
def test_with_a_target_the_chance_is_that_of_whole_games(policy, players):
    rules, scores = ce.Rules.load("online", target=100, players=players), [30, 55, 70][:players]
    view = ce.position(rules, "7H", "7S", [1] + [2] * (players - 1), scores=scores)
    analysis = ce.analyse(view, policy=policy, opponent="expert", threads=1)
    samples = np.concatenate([sample.to_table() for sample in islice(ce.Sampler(view, 0), 3000)])
    arena = Arena(rules, len(samples), [ce.load_agent(policy), ce.load_agent("expert")])
    arena.take_up(np.arange(len(samples)), np.array([0, 1, 1][:players]), samples)
    assert analysis.chance_of == "game" and "the game to 100" in repr(analysis)
    assert analysis.best.win_chance == pytest.approx((arena.tables["winners"] == 1).mean(), abs=0.03)


class Slow:
    def __init__(self, name):
        self.act = ce.load_agent(name, 0).act


@pytest.mark.parametrize(("policy", "target"), [("greedy", 1500), (Slow("greedy"), 150)], ids=["long", "slow"])
def test_a_game_of_many_hands_or_a_slow_agent_has_a_true_interval_too(policy, target):
    rules = ce.Rules.load("small", target=target)
    view = ce.position(rules, "7H", "7S", [1, 1], scores=[int(5 * target**0.5), 0])
    samples = np.concatenate([sample.to_table() for sample in islice(ce.Sampler(view, 0), 2000)])
    arena = Arena(rules, len(samples), [ce.load_agent("greedy")])
    arena.take_up(np.arange(len(samples)), np.zeros(2, int), samples)
    best = ce.analyse(view, policy=policy, precision=0.1, threads=1).best
    assert best.ci_low - 0.03 < (arena.tables["winners"] == 1).mean() < best.ci_high + 0.03


def test_an_unknown_dealer_counts_as_either():
    to_100 = {"preset": "tiny", "target": 100}
    views = (duel("5H", "6H", 1, to_100, scores=[40, 95], dealer=dealer) for dealer in (1, None, 0))
    worse, unknown, better = (ce.analyse(view, precision=0.004, threads=1).best for view in views)
    assert worse.ci_high < unknown.ci_low and unknown.ci_high < better.ci_low


def test_a_known_opponents_choices_are_read_far_back_and_the_same_with_any_seed():
    game, expert = ce.Game("online+draw_one", 1), ce.load_agent("expert")
    for _ in range(37):
        game.apply(expert.act(game.view()))
    found = [ce.analyse(game.view(), policy=expert, opponent=expert, seed=seed, **QUICK) for seed in range(3)]
    assert {(each.choices_read, each.choices_made) for each in found} == {(14, 14)}
    assert all(chances(each)["5C"] == pytest.approx(0.886, abs=0.06) for each in found)


def test_shared_tails_and_luck_change_the_noise_and_not_the_values():
    view = ce.Game("online", 1).view()
    usual, whole = (ce.analyse(view, policy=policy, precision=0.015) for policy in ("hard", WholeHands()))
    assert chances(usual) == pytest.approx(chances(whole), abs=0.03)
    assert usual.moves[1].loss_high - usual.moves[1].loss < whole.moves[1].loss_high - whole.moves[1].loss
    assert whole.playouts < 0.95 * len(whole.moves) * (1.96 * 0.5 / 0.015) ** 2


def test_what_happens_soon_is_played_out_and_not_left_to_the_value_head():
    policy, view = policy_of("hard"), duel("7H 8S KD", "7S", 2)
    blind = {name: weights * (not name.startswith("value_")) for name, weights in policy.weights.items()}
    agents = PolicyAgent(replace(policy, weights=blind)), WholeHands()
    usual, whole = (ce.analyse(view, policy=agent, precision=0.02, threads=1) for agent in agents)
    assert chances(usual) == pytest.approx(chances(whole), abs=0.04)


def test_playouts_in_which_the_seat_draws_by_choice_are_not_cut_off():
    """Its draws use up the decisions after which the value head takes over."""
    view = ce.Game("classic", 2).view()
    usual, whole = (ce.analyse(view, policy=agent, precision=0.03, threads=1) for agent in ("hard", WholeHands()))
    assert [each.loss for each in usual.moves] == pytest.approx([each.loss for each in whole.moves], abs=1e-6)


class WholeHands:
    """`hard`, as an agent whose values are not known."""

    def __init__(self):
        hard = ce.load_agent("hard")
        self.observation = hard.observation
        self.act_batch = lambda observations, masks: hard.act_batch(observations, masks)


def test_a_hand_that_goes_round_in_circles_is_left_undecided():
    rules = ce.Rules.load("online", suits="HS", ranks="5-8", hand_size=2, voluntary_draw=True, max_moves=100_000)

    class Hoarder:
        def act_batch(self, observations, masks):
            return np.where(masks[:, ce.DRAW], ce.DRAW, masks.argmax(1))

    analysis = ce.analyse(ce.position(rules, "5H 6H 5S 8H", "7H", [4, 3]), policy=Hoarder(), precision=0.2, threads=1)
    assert analysis.cut_short > 0.5 and "cut short" in repr(analysis)


def test_seconds_bound_the_work_and_progress_is_told():
    told = []
    analysis = ce.analyse(duel("7H 8S KD", "7S", 2), precision=1e-5, seconds="0.2s", progress=told.append)
    assert analysis.best.ci_high - analysis.best.ci_low > 1e-3
    assert told and 0 < min(told) <= max(told) <= 1


@pytest.mark.slow
@examples(20, phases=[Phase.generate])
@given(any_rules(), SEEDS)
def test_any_decision_under_any_rules_has_values(options, seed):
    for game in islice(wander(ce.Game(ce.Rules.load(options), seed), seed), 3, 90, 40):
        analysis = ce.analyse(game.view(), policy="expert", opponent="greedy", seconds=0.001, threads=1)
        assert {each.move.split()[0] for each in analysis.moves} == set(game.view().legal_moves)
        assert repr(analysis) and json.loads(analysis.to_json())["moves"]


def test_it_is_saved_and_read_back(tmp_path):
    (analysis := ce.analyse(duel("7H 8S KD", "7S", 2), **QUICK)).save(tmp_path / "a.json")
    assert Analysis.load(tmp_path / "a.json") == analysis


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"precision": 1}, "written as 0.5%"),
        ({"seconds": 0}, "seconds should be above 0"),
        ({"opponent": "greedy,expert"}, "2 opponents do not fit 2 players"),
        ({"policy": "hrad"}, "did you mean hard"),
        ({"threads": 0}, "threads"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        ce.analyse(duel("7H 8S KD", "7S", 2), **options)


def test_a_seat_that_is_not_to_act_is_refused():
    game = ce.Game("online", 0)
    with pytest.raises(ValueError, match="has no move to make"):
        ce.analyse(game.view(1 - game.player))
