"""The shipped policy. Its whole table is in docs/hard.md; these are wide margins around the headlines."""

import subprocess
import sys
import warnings

import pytest

import crazy_eights as ce
from crazy_eights.agents.networks.policy import UntrainedRulesWarning
from crazy_eights.training.recipes.sources import load_recipe


@pytest.mark.parametrize(
    ("opponent", "players", "least"), [("greedy", 2, 0.625), ("greedy", 4, 0.27), ("expert", 2, 0.53)]
)
def test_it_is_strong(opponent, players, least):
    assert ce.evaluate("hard", opponent, ce.Rules.load("online", players=players), games=8_000, seed=1).win_rate > least


def test_where_it_may_draw_by_choice_it_wins_by_going_out():
    rules = ce.Rules.load("online", voluntary_draw=True, max_moves=500)
    match = ce.evaluate("hard", "expert", rules, games=400, seed=1)
    assert match.win_rate > 0.8
    assert match.cut_short.value < 0.06


def test_it_was_trained_on_the_rules_of_its_recipe_and_warns_under_others():
    hard = ce.load_agent("hard")
    assert set(hard.policy.rules) == set(load_recipe("hard").rules)
    with warnings.catch_warnings(action="error"):
        hard.check_rules(ce.Rules.load("online", voluntary_draw=True))
    with pytest.warns(UntrainedRulesWarning):
        hard.check_rules(ce.Rules.load("mau_mau"))


def test_playing_it_needs_no_torch():
    program = """
import sys, crazy_eights as ce
game, hard = ce.Game("online", seed=1), ce.load_agent("hard")
while not game.done:
    game.apply(hard.act(game.view()))
assert "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_its_chances_of_winning_a_game_to_100_add_up_to_one():
    hard, batch = ce.load_agent("hard"), ce.vector_env(ce.Rules.load("online", target=100), 256, seed=1)
    values = []
    for _ in range(300):
        seen, *_ = batch.last()
        scores, value = hard.assess(seen["observation"], seen["action_mask"])
        values += list(value[seen["action_mask"].sum(1) > 1])
        batch.step(scores.argmax(1))
    assert abs(sum(values) / len(values)) < 0.05
