"""Files of the kinds that came with the second release, 914f667."""

import json
import shutil

import numpy as np
import pytest
import yaml

import crazy_eights as ce
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.play_style import TARGET
from crazy_eights.analysis.results import Analysis, Review
from crazy_eights.evaluation.results import load_result
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.folder import RunFolder
from crazy_eights.training.trainer import Trainer
from tests.release import FIRST, SECOND, holds


@pytest.mark.parametrize("name", ["mlp", "history", "own"])
def test_a_policy_gives_the_outputs_that_it_gave(name):
    decisions, outputs = np.load(SECOND / "decisions.npz"), np.load(SECOND / "outputs.npz")
    inputs = (decisions[column] for column in ("observations", "masks", "history"))
    found = np.column_stack(ce.load_agent(SECOND / f"{name}.safetensors").assess(*inputs))
    np.testing.assert_allclose(found, outputs[name], rtol=0, atol=1e-4)


def test_a_brisk_policy_of_the_second_suits_network():
    positions, stored = np.load(FIRST / "positions.npz"), np.load(SECOND / "brisk_outputs.npz")
    agent = ce.load_agent(SECOND / "brisk.safetensors")
    # The file counts as a learner does, and a game to a target is played as if 50 actions younger.
    moves = stored["moves"] + 50 * (positions["observations"][:, TARGET] > 0)
    found = np.column_stack(agent.assess(positions["observations"], positions["masks"], moves=moves))
    np.testing.assert_allclose(found, stored["outputs"], rtol=0, atol=1e-4)
    assert agent.knows(ce.Rules.load("switch"))


def test_an_onnx_model_gives_the_outputs_of_its_policy():
    decisions = np.load(SECOND / "decisions.npz")
    found = np.column_stack(ce.load_agent(SECOND / "mlp.onnx").assess(decisions["observations"], decisions["masks"]))
    np.testing.assert_allclose(found, np.load(SECOND / "outputs.npz")["mlp"], rtol=0, atol=1e-4)


def test_a_bundles_test_vectors_still_hold():
    cases = json.loads((SECOND / "test-vectors.json").read_bytes())["cases"]
    agent = ce.load_agent(SECOND / "mlp.safetensors")
    assert cases
    for case in cases:
        observation, mask = ce.View.from_json(case["view"]).observe()
        assert (observation.tolist(), np.flatnonzero(mask).tolist()) == (case["observation"], case["legal_actions"])
        scores, values = agent.assess(observation[None], mask[None])
        assert [*scores[0, mask > 0], values[0]] == pytest.approx([*case["scores"], case["value"]], abs=1e-4)


def test_a_record_replays_to_its_end():
    record = ce.Record.load(SECOND / "record.json")
    assert holds(json.loads(record.to_json()), json.loads((SECOND / "record.json").read_bytes()))
    game = record.replay()
    assert (game.done, list(game.winners), list(game.scores)) == (True, [1], [0, 59, 0])


def test_a_run_of_a_users_network_and_algorithm_is_restored_and_carries_on(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SECOND, tmp_path / "copy"))
    run, agents = RunFolder("paused_own"), {name: ce.load_agent(name) for name in ("random", "greedy")}
    own = Trainer(run.recipe(), agents, None, run.checkpoint, watch=bool).learner.own
    assert own.updates == 3 and {state["step"].item() for state in own.optimizer.state.values()} == {3}
    np.testing.assert_equal(own.network.weights(), dict(Policy.load("paused_own/last.safetensors").weights))
    assert ce.train("own_parts.yaml", out="paused_own", resume=True, progress=False).steps >= 1000


def test_a_recipe_with_mixtures_and_briskness_draws_the_same_rules():
    recipe = load_recipe(SECOND / "brisk.yaml")
    assert holds(recipe.to_dict(), yaml.safe_load((SECOND / "brisk.yaml").read_bytes()))
    assert [rules.to_dict() for rules in recipe.seated_rules] == json.loads((SECOND / "mixtures.json").read_bytes())


def test_the_same_command_collects_the_same_decisions_and_tokens(tmp_path):
    now = np.load(ce.collect("greedy", "self", "switch", 3, out=tmp_path / "now.npz", history=8))
    for name, stored in np.load(SECOND / "decisions.npz").items():
        np.testing.assert_equal(now[name], stored, name)


def test_a_view_with_its_draws_and_a_match_without_its_luck():
    view = ce.View.from_json((SECOND / "view.json").read_bytes())
    assert view.information_state() == (SECOND / "information_state.txt").read_text("utf-8").strip()
    match = load_result(SECOND / "match.json")
    assert match.luck_adjusted and holds(match.to_dict(), json.loads((SECOND / "match.json").read_bytes()))


def test_a_position_and_a_view_that_counts_from_one():
    alone, later = (ce.View.from_json((SECOND / f"{name}.json").read_bytes()) for name in ("position", "from_position"))
    facts = {"penalty": 2, "scores": [10, 90, 0], "stock_size": 5, "gone": "9D", "lacks": {1: "H"}}
    assert alone == ce.position({"preset": "action_cards", "target": 100}, "2H 8S KD", "2S", [3, 2, 1], **facts)
    assert (later.origin, later.player, later.penalty, later.legal_moves) == (alone.origin, 1, 4, ["2C", "draw"])


@pytest.mark.parametrize("kind", [Analysis, Review])
def test_an_analysis_and_a_review(kind):
    path = SECOND / f"{kind.kind}.json"
    assert holds(kind.load(path).to_dict(), json.loads(path.read_bytes()))
