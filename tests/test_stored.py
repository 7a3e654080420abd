"""Files that each released version wrote still open, and still mean the same. They are never written again."""

import json
from pathlib import Path

import pytest
import yaml

import crazy_eights as ce
from crazy_eights.evaluation.results import load_result
from crazy_eights.training.recipe_sources import load_recipe

pytestmark = pytest.mark.parametrize(
    "folder", sorted((Path(__file__).parent / "stored").iterdir()), ids=lambda p: p.name
)


def holds(now, stored):
    """Later versions may add fields."""
    if isinstance(stored, dict):
        return all(holds(now[name], value) for name, value in stored.items() if name != "version")
    if isinstance(stored, list):
        return all(holds(*pair) for pair in zip(now, stored, strict=True))
    return now == stored


def test_rules_and_recipes(folder):
    assert ce.Rules.load(folder / "rules.yaml") == ce.Rules.load("online+switch", players=3, target=100)
    for path in (folder / "ppo.yaml", folder / "dqn.yaml"):
        assert holds(load_recipe(path).to_dict(), yaml.safe_load(path.read_bytes()))


def test_results(folder):
    for kind in ("match", "comparison", "tournament"):
        path = folder / f"{kind}.json"
        assert holds(load_result(path).to_dict(), json.loads(path.read_bytes()))


def test_a_view_gives_the_same_observation_and_a_policy_the_same_answer(folder):
    answers = json.loads((folder / "answers.json").read_bytes())
    observation, mask = ce.View.from_json((folder / "view.json").read_bytes()).observe()
    assert observation.tobytes().hex() == answers["observation"]
    scores, values = ce.load_agent(folder / "policy.safetensors").assess(observation[None], mask[None])
    assert scores[0, mask > 0] == pytest.approx(answers["scores"], abs=1e-4)
    assert values[0] == pytest.approx(answers["value"], abs=1e-4)
