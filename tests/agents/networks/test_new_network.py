"""A new network is a folder and one line: `examples/flat_v1` goes through the whole product with `make web`."""

import json
import shutil

import pytest
import safetensors
import yaml

import crazy_eights as ce
from crazy_eights.agents.networks import NETWORKS
from crazy_eights.agents.networks.policy_file import HEADER_KEY, Policy
from crazy_eights.cli.main import main
from crazy_eights.export import browser
from crazy_eights.export.browser import site_files
from crazy_eights.export.bundle import export_bundle
from crazy_eights.export.parity import ParityError, node_answers
from crazy_eights.training.launch import advance_run
from crazy_eights.training.recipes import sources
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.folder import RunFolder
from examples.flat_v1.architecture import Architecture
from tests.release import RELEASES
from tests.support.bundles import build_web, copy_of_the_web_project, random_policy, require_node
from tests.support.checkout import ROOT
from tests.support.tiny import TINY

FLAT = TINY | {"network": {"Kind": "Flat-V1", "hidden": 8}, "opponents": {"self": 1, "pool": 1, "greedy": 1}}


@pytest.fixture(autouse=True)
def _the_one_line(monkeypatch):
    monkeypatch.setitem(NETWORKS, "flat_v1", "examples.flat_v1")


@pytest.fixture
def run(tmp_path):
    return ce.train(FLAT, out=tmp_path / "run", progress=False)


@pytest.mark.parametrize("algo", ["ppo", "dqn"])
def test_it_trains_by_self_play_pauses_resumes_and_is_evaluated(algo, tmp_path):
    advance_run(load_recipe(FLAT, {"algo": algo}), RunFolder(tmp_path), False, {}, seconds=0)
    paused = Policy.load(tmp_path / "last.safetensors")
    run = ce.train(out=tmp_path, resume=True, progress=False)
    last, match = Policy.load(tmp_path / "last.safetensors"), run.final["greedy"]
    assert last.architecture == run.recipe.network == Architecture(hidden=8)
    assert (last.weights["body.weight"] != paused.weights["body.weight"]).any()
    assert ce.evaluate(run, "greedy", match["rules"], match["games"], match["seed"]).win_rate == match["win_rate"]


def test_its_file_names_it_and_is_refused_where_it_is_unknown(run, monkeypatch):
    with safetensors.safe_open(run.path / "best.safetensors", "numpy") as file:
        header = json.loads(file.metadata()[HEADER_KEY])
    assert (header["network"], header["observation_version"], header["architecture"]) == ("flat_v1", 0, {"hidden": 8})
    monkeypatch.delitem(NETWORKS, "flat_v1")
    with pytest.raises(ValueError, match="needs the network 'flat_v1'; upgrade"):
        ce.load_agent(run)


def test_it_exports_with_its_own_twin_which_refuses_another_networks_weights(run, tmp_path, monkeypatch):
    checkout = copy_of_the_web_project(tmp_path / "checkout")
    shutil.copytree(ROOT / "examples" / "flat_v1", checkout / "agents" / "networks" / "flat_v1")
    assert not build_web(require_node(), checkout).stderr
    monkeypatch.setattr(browser, "BUILT", checkout / "crazy_eights" / "export" / "built")
    parity = export_bundle(run, tmp_path / "bot", positions=200)
    assert max(parity.onnx, parity.javascript) < 1e-4
    assert "suitFeatures" not in (tmp_path / "bot" / "bot.mjs").read_text("utf-8")
    for other in (random_policy().to_bytes(), (RELEASES[0] / "random.safetensors").read_bytes()):
        (tmp_path / "bot" / "policy.bin").write_bytes(other)
        with pytest.raises(ParityError, match=r'needs the network "suits_v1", but bot\.mjs has flat_v1'):
            node_answers(tmp_path / "bot", [ce.Game("online", 0).view().to_json()])


def test_without_a_built_twin_it_is_not_put_into_a_browser(run):
    with pytest.raises(ValueError, match=r"flat_v1 has no JavaScript twin.*make web"):
        site_files(Policy.load(run))


def test_a_run_that_starts_from_it_takes_its_kind(run):
    assert load_recipe({"start_from": run.path}).network == Architecture(hidden=8)
    with pytest.raises(ValueError, match="has kind='flat_v1'"):
        ce.train(TINY, start_from=run, network={"kind": "suits_v1"})


def test_naming_it_drops_the_sizes_of_the_other_network(capsys):
    main(["train", "hard_v1", "--dry-run", "--set", "network.kind=flat_v1"])
    assert yaml.safe_load(capsys.readouterr().out)["network"] == {"kind": "flat_v1", "hidden": 64}
    with pytest.raises(ValueError, match="network: unknown option 'hidden'"):
        load_recipe({"network.hidden": 8})
    with pytest.raises(ValueError, match="did you mean flat_v1"):
        load_recipe({"network.kind": "flat"})


def test_a_sweep_compares_networks(tmp_path):
    plan = {"recipe": TINY, "settings": {"steps": 1}, "grid": {"network.kind": ["suits_v1", "flat_v1"]}}
    runs = ce.sweep(plan, tmp_path, workers=1).runs
    assert [Policy.load(run).architecture.kind for run in runs.values()] == ["suits_v1", "flat_v1"]


def test_a_released_run_keeps_its_network_under_another_default(tmp_path, monkeypatch):
    (tmp_path / "default.yaml").write_text("{rules: online, steps: 1, network: {kind: flat_v1, hidden: 8}}")
    monkeypatch.setattr(sources, "PACKAGED", tmp_path)
    assert load_recipe().network.kind == "flat_v1"
    stored = RELEASES[0] / "run"
    assert ce.Run.load(stored).recipe.network == load_recipe(stored / "config.yaml").network
    assert ce.Run.load(stored).recipe.network == Policy.load(stored).architecture


def test_the_example_as_it_was_released_still_trains_and_plays(tmp_path, monkeypatch):
    monkeypatch.setitem(NETWORKS, "flat_v1", "tests.stored.2.flat_v1")
    run = ce.train(FLAT, out=tmp_path, progress=False)
    assert type(Policy.load(run).architecture).__module__.startswith("tests.stored")
    assert ce.evaluate(run, "greedy", run.recipe.rules[0], 10).games == 10
