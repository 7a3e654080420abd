"""Files of the kinds that are newer than the latest release. They too are never written again."""

import json

import numpy as np
import pytest
import yaml

import crazy_eights as ce
from crazy_eights.agents.networks.brisk import TARGET
from crazy_eights.analysis.results import Analysis, Review
from crazy_eights.evaluation.results import load_result
from crazy_eights.export.positions import sample_positions
from crazy_eights.training.recipes.sources import load_recipe
from tests.release import holds
from tests.support.checkout import ROOT

STORED = ROOT / "tests" / "stored" / "newer"


@pytest.mark.parametrize("name", ["mlp", "history", "own"])
def test_a_policy_gives_the_outputs_that_it_gave(name):
    decisions, outputs = np.load(STORED / "decisions.npz"), np.load(STORED / "outputs.npz")
    inputs = (decisions[column] for column in ("observations", "masks", "history"))
    found = np.column_stack(ce.load_agent(STORED / f"{name}.safetensors").assess(*inputs))
    np.testing.assert_allclose(found, outputs[name], rtol=0, atol=1e-4)


def test_a_brisk_policy_of_the_second_suits_network():
    positions, stored = np.load(STORED.parent / "1" / "positions.npz"), np.load(STORED / "brisk_outputs.npz")
    agent = ce.load_agent(STORED / "brisk.safetensors")
    # The file counts as a learner does, and a game to a target is played as if 50 actions younger.
    moves = stored["moves"] + 50 * (positions["observations"][:, TARGET] > 0)
    found = np.column_stack(agent.assess(positions["observations"], positions["masks"], moves=moves))
    np.testing.assert_allclose(found, stored["outputs"], rtol=0, atol=1e-4)
    assert agent.knows(ce.Rules.load("switch"))


@pytest.mark.parametrize(
    ("name", "brisk"), [("always_brisk.onnx", True), ("auto_brisk.onnx", "auto"), ("auto_brisk.safetensors", "auto")]
)
def test_a_policy_and_its_onnx_model_are_as_brisk_as_they_were_stored(name, brisk):
    seen = sample_positions([ce.Rules.load(rules, players=3) for rules in ("classic", "reshuffle")], 300)[1:3]
    agent, same, other = (
        ce.load_agent(STORED / name),
        *(ce.load_agent(STORED / "mlp.safetensors", brisk=each) for each in (brisk, "auto" if brisk is True else True)),
    )
    assert agent.brisk == brisk and agent.hurries
    np.testing.assert_allclose(agent.assess(*seen)[0], same.assess(*seen)[0], rtol=0, atol=1e-4)
    assert not np.allclose(agent.assess(*seen)[0], other.assess(*seen)[0])


def test_a_recipe_with_mixtures_and_briskness_draws_the_same_rules():
    recipe = load_recipe(STORED / "brisk.yaml")
    assert holds(recipe.to_dict(), yaml.safe_load((STORED / "brisk.yaml").read_bytes()))
    assert [rules.to_dict() for rules in recipe.seated_rules] == json.loads((STORED / "mixtures.json").read_bytes())


def test_the_same_command_collects_the_same_decisions_and_tokens(tmp_path):
    now = np.load(ce.collect("greedy", "self", "switch", 3, out=tmp_path / "now.npz", history=8))
    for name, stored in np.load(STORED / "decisions.npz").items():
        np.testing.assert_equal(now[name], stored, name)


def test_a_view_with_its_draws_and_a_match_without_its_luck():
    view = ce.View.from_json((STORED / "view.json").read_bytes())
    assert view.information_state() == (STORED / "information_state.txt").read_text("utf-8").strip()
    match = load_result(STORED / "match.json")
    assert match.luck_adjusted and holds(match.to_dict(), json.loads((STORED / "match.json").read_bytes()))


def test_a_position_and_a_view_that_counts_from_one():
    alone, later = (ce.View.from_json((STORED / f"{name}.json").read_bytes()) for name in ("position", "from_position"))
    facts = {"penalty": 2, "scores": [10, 90, 0], "stock_size": 5, "gone": "9D", "lacks": {1: "H"}}
    assert alone == ce.position({"preset": "action_cards", "target": 100}, "2H 8S KD", "2S", [3, 2, 1], **facts)
    assert (later.origin, later.player, later.penalty, later.legal_moves) == (alone.origin, 1, 4, ["2C", "draw"])


def test_a_position_after_a_draw_with_the_count_and_from_before_there_was_one():
    first, second = (json.loads((STORED / f"{name}_draw.json").read_bytes()) for name in ("first", "second"))
    assert (first["version"], second["version"]) == (2, 3)
    assert [ce.View.from_json(each).legal_moves for each in (first, second)] == [["7H", "8S", "draw"], ["pass"]]
    with pytest.raises(ValueError, match="draws: is needed"):
        ce.View.from_json(first | {"version": 3})


@pytest.mark.parametrize("kind", [Analysis, Review])
def test_an_analysis_and_a_review(kind):
    path = STORED / f"{kind.kind}.json"
    assert holds(kind.load(path).to_dict(), json.loads(path.read_bytes()))
