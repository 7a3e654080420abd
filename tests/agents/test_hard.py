"""The shipped policies. The whole table is in results/hard.md; these are wide margins around the headlines."""

import hashlib
import subprocess
import sys
import warnings

import pytest

import crazy_eights as ce
from crazy_eights.agents.loading import FIRST_HARD_POLICY
from crazy_eights.agents.networks.policy import UntrainedRulesWarning
from crazy_eights.envs.rules.presets import HOUSE_PRESETS, STANDARD_PRESETS
from crazy_eights.export.offered import GAMES
from crazy_eights.training.recipes.sources import load_recipe
from results.hoarding import Hoarder
from tests.support.table import deal


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opponent", "rules", "players", "least"),
    [
        ("greedy", "online", 2, 0.64),
        ("greedy", "online", 4, 0.27),
        ("expert", "online", 2, 0.55),
        ("expert", "classic", 2, 0.8),
        ("expert", "mau_mau", 2, 0.8),
        ("expert", "jokers_wild", 2, 0.62),
        ("expert", "switch", 2, 0.77),
        ("expert", "sets", 2, 0.98),
        ("expert", "partners", 4, 0.73),
        ("expert", "pesten", 2, 0.59),
    ],
)
def test_it_is_strong(opponent, rules, players, least):
    assert ce.evaluate("hard", opponent, ce.Rules.load(rules, players=players), games=8_000, seed=1).win_rate > least


def test_it_answers_a_hoarder_in_kind_and_never_starts():
    assert ce.evaluate("hard", Hoarder(), ce.Rules.load("reshuffle", max_moves=1000), 1_000, seed=1).win_rate > 0.7
    usual, brisk = (ce.evaluate(name, "expert", "reshuffle", 2_000, seed=1) for name in ("hard", "hard(brisk=on)"))
    assert (usual.win_rate, usual.moves_per_hand) == (brisk.win_rate, brisk.moves_per_hand)


@pytest.mark.parametrize("hoarder", ["hoarder", "hoarder(cards=12)", "staller"])
@pytest.mark.parametrize("preset", ["classic", "reshuffle"])
def test_no_scripted_trick_beats_it(hoarder, preset):
    assert ce.evaluate(hoarder, "hard", ce.Rules.load(preset, max_moves=1000), 500, seed=1).win_rate < 0.45


@pytest.mark.parametrize("name", ["hard(brisk=on)", "medium", "easy"])
def test_the_levels_and_brisk_on_never_draw_by_choice(name):
    def draws_by_choice(agent):
        views = (ce.Game("classic", seed).view() for seed in range(100))
        return sum(agent.act(view) == ce.DRAW for view in views if view.playable)

    assert draws_by_choice(ce.load_agent(name, 0)) == 0 < draws_by_choice(ce.load_agent("hard"))


def test_the_analysis_counts_on_drawing_by_choice_against_a_player_who_never_does():
    analysis = ce.analyse(ce.Game("classic", 2).view(), opponent="hard(brisk=on)", precision=0.02, threads=1)
    assert {each.move: each.win_chance for each in analysis.moves}["draw"] > 0.7


def test_a_review_knows_that_a_draw_by_choice_can_be_far_the_best():
    game = deal("classic", ["8S 3C 9C KD 5D", "2C 6H 7H JS QD"], starter="4H")
    game.apply("draw")
    (decision,) = ce.review(game, precision=0.03, threads=1).decisions
    assert decision.verdict == "best" and decision.moves[1].loss > 0.08


@pytest.mark.parametrize(("level", "least", "most"), [("easy", 0.38, 0.44), ("medium", 0.50, 0.56)])
def test_the_levels_keep_to_their_bands(level, least, most):
    assert least < ce.evaluate(level, "greedy", "online", games=8_000, seed=1).win_rate < most


@pytest.mark.parametrize(
    ("preset", "players"), [("online", 2), ("online+online_actions", 3), ("online", 4), ("switch", 2)]
)
def test_a_table_of_it_gets_on_with_the_game(preset, players):
    rules = ce.Rules.load(preset, players=players, voluntary_draw=True, max_moves=300)
    assert ce.evaluate("hard", "hard", rules, games=1_500 * players, seed=1).cut_short.value < 0.04


@pytest.mark.parametrize("name", [*STANDARD_PRESETS, *HOUSE_PRESETS])
def test_no_game_of_the_page_is_decided_by_who_starts(name):
    match = ce.evaluate("hard", "hard", ce.Rules.load(GAMES[name], target=None), games=2_000, seed=1)
    assert match.first_player_win_rate.value < match.fair_share + 0.15


def test_it_comes_from_its_whole_recipe_and_warns_only_of_a_part_of_a_deck():
    hard, recipe = ce.load_agent("hard"), load_recipe("hard")
    assert set(hard.policy.rules) == set(recipe.rules)
    assert 0 <= hard.policy.steps - recipe.steps < 2 * recipe.ppo.tables * recipe.ppo.n_steps
    with warnings.catch_warnings(action="error"):
        hard.check_rules(ce.Rules.load("mau_mau+draw_one", players=7, target=70))
    with pytest.warns(UntrainedRulesWarning, match="easy was trained on ordinary games with whole decks, not on tiny"):
        ce.load_agent("easy").check_rules(ce.Rules.load("tiny"))


def test_the_first_one_stays_as_it_was_released():
    assert hashlib.sha256(FIRST_HARD_POLICY.read_bytes()).hexdigest().startswith("a868e687478b58ed")
    first = ce.load_agent("Hard-V1")
    assert (first.name, first.brisk) == ("hard_v1", False)
    assert set(first.policy.rules) == set(load_recipe("hard_v1").rules)
    with pytest.warns(UntrainedRulesWarning):
        first.check_rules(ce.Rules.load("mau_mau"))


def test_playing_it_needs_no_torch():
    program = """
import sys, crazy_eights as ce
game, agents = ce.Game("online", seed=1), [ce.load_agent("hard"), ce.load_agent("easy")]
while not game.done:
    game.apply(agents[game.player].act(game.view()))
assert "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_its_chances_of_winning_a_game_to_100_add_up_to_one():
    hard, values = ce.load_agent("hard"), []
    batch = ce.vector_env(ce.Rules.load("online", target=100), 256, seed=1, observation=hard.observation)
    for _ in range(300):
        seen, *_ = batch.last()
        scores, value = hard.assess(seen["observation"], seen["action_mask"])
        values += list(value[seen["action_mask"].sum(1) > 1])
        batch.step(scores.argmax(1))
    assert abs(sum(values) / len(values)) < 0.05
