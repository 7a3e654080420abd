"""Rules, recipes, results and views that a release wrote still open, and still mean the same."""

import json

import pytest
import yaml

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.evaluation.results import load_result
from crazy_eights.training.recipes.sources import load_recipe
from tests.release import FIRST, each_release, holds


@each_release
def test_rules_and_recipes(folder):
    assert ce.Rules.load(folder / "rules.yaml") == ce.Rules.load("online+switch", players=3, target=100)
    for path in (folder / "ppo.yaml", folder / "dqn.yaml"):
        assert holds(load_recipe(path).to_dict(), yaml.safe_load(path.read_bytes()))


@each_release
def test_results(folder):
    for kind in ("match", "comparison", "tournament"):
        path = folder / f"{kind}.json"
        assert holds(load_result(path).to_dict(), json.loads(path.read_bytes()))


def test_a_view_gives_the_same_observation_and_a_policy_the_same_answer():
    answers = json.loads((FIRST / "answers.json").read_bytes())
    observation, mask = ce.View.from_json((FIRST / "view.json").read_bytes()).observe()
    assert observation.tobytes().hex() == answers["observation"]
    scores, values = ce.load_agent(FIRST / "policy.safetensors").assess(observation[None], mask[None])
    assert scores[0, mask > 0] == pytest.approx(answers["scores"], abs=1e-4)
    assert values[0] == pytest.approx(answers["value"], abs=1e-4)


@each_release
def test_one_report_shows_every_kind_of_result(folder, tmp_path):
    names = ("match.json", "comparison.json", "tournament.json", "run", "paused_ppo", "paused_dqn", "sweep")
    main(["report", *(str(folder / name) for name in names), "--out", str(tmp_path / "page.html")])
    page = (tmp_path / "page.html").read_text("utf-8")
    assert page.count("<section>") == 5 and "Sweep of 2 runs" in page
    assert f"{json.loads((folder / 'match.json').read_bytes())['win_rate']:.1%}" in page
    for name in ("run", "paused_ppo", "paused_dqn"):
        curve = json.loads((folder / name / "curve.json").read_bytes())
        assert f">{curve['points'][-1]['steps']:,}</td>" in page and curve["label"] in page


@each_release
def test_an_exploiter_prints_the_same_fields(folder, tmp_path, capsys):
    main(["exploit", "random", "--recipe", str(folder / "self_play.yaml"), "--out", str(tmp_path), "--json"])
    now, stored = json.loads(capsys.readouterr().out), json.loads((folder / "exploit.json").read_bytes())
    for part in (lambda result: result, lambda result: result["match"], lambda result: result["curve"]["points"][0]):
        assert part(now).keys() >= part(stored).keys()
    assert holds(now, {name: stored[name] for name in ("kind", "agent", "rules", "games", "fair_share", "seed")})
