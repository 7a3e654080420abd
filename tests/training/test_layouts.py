"""Training on v1, and under house rules."""

from pathlib import Path

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.training.launch import advance_run
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.folder import RunFolder
from examples.own_algorithm import MagneticMirrorDescent
from examples.own_network import TwoLayers
from tests.support.tiny import TINY

NETWORK = """
import torch
from torch import nn

class Cards(nn.Module):
    observation = "v1"

    def __init__(self):
        super().__init__()
        self.card, self.rest = nn.LazyLinear(1), nn.LazyLinear(9)

    def forward(self, observations, masks):
        rest = self.rest(torch.cat([observations[name].flatten(1) for name in ("suits", "seats", "table")], 1))
        return torch.cat([self.card(observations["cards"])[..., 0], rest[:, :8]], 1), rest[:, 8]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("net.py").write_text(NETWORK)


def test_a_users_network_is_given_the_dictionary_and_its_file_plays_alike():
    observations, mask = ce.Game("pesten", 0).observe(observation="v1")
    inputs, live = ({name: part[None] for name, part in observations.items()}, mask[None]), []

    def note(run):
        live[:] = [part.detach().numpy() for part in run.network(*run.network.inputs(*inputs))]

    settings = {"network": "net.py:Cards", "rules": "pesten", "opponents": "self=1,pool=1,expert=1", "brisk": False}
    run = ce.train(TINY | settings, callback=note, progress=False)
    Path("net.py").unlink()
    last = ce.load_agent(run.path / "last.safetensors")
    assert last.observation == "v1"
    for found, expected in zip(last.assess(*inputs), live, strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-4)
    match = run.final["greedy"]
    assert ce.evaluate(run, "greedy", "pesten", match["games"], match["seed"]).win_rate == match["win_rate"]


@pytest.mark.parametrize(
    "settings",
    [
        {"rules": "pesten partners+sets", "opponents": "self=1,pool=1", "forgetful": 0.5, "brisk": True},
        {"rules": "pesten", "algo": "dqn"},
        {"rules": "sets", "algo": MagneticMirrorDescent, "custom": {"tables": 32}},
        {"rules": "online", "opponents": "hard", "fit_chance": True},
    ],
    ids=["self-play", "dqn", "own algorithm", "against v0"],
)
def test_a_run_on_v1_resumes_and_its_policy_plays(settings):
    short = [{"preset": name, "max_moves": 40} for name in settings["rules"].split()]
    recipe = load_recipe(TINY | settings | {"network": {"kind": "cards", "width": 8}, "rules": short})
    assert not advance_run(recipe, RunFolder("run"), False, {}, seconds=0).finished
    run = ce.train(out="run", resume=True, progress=False)
    last = ce.load_agent(run.path / "last.safetensors")
    assert last.observation == "v1" and run.steps >= recipe.steps
    data = np.load(ce.collect(last, games=3, out="a.npz"))
    assert last.act_batch(data, data["masks"]).tolist() == data["actions"].tolist()


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({"network": "suits", "rules": "pesten"}, "cards, which reads v1"),
        ({"network": "mlp", "algo": "dqn", "rules": ["online", "sets"]}, "cards, which reads v1"),
        ({"network": "history", "evaluation.rules": "partners"}, "cards, which reads v1"),
        ({"network": TwoLayers, "rules": "pesten"}, 'observation = "v1"'),
        ({"rules": "pesten", "start_from": "hard_v1"}, "start from a policy on v1"),
        ({"rules": "pesten", "opponents": "hard_v1"}, "v1"),
        ({"rules": "pesten", "evaluation.final_opponents": "hard_v1"}, "v1"),
    ],
)
def test_v0_is_refused_under_a_house_rule_before_there_is_a_folder(settings, remedy):
    with pytest.raises(ValueError, match=f"^[^\\n]*cannot show[^\\n]*{remedy}[^\\n]*$"):
        ce.train(out="run", **settings)
    assert not Path("run").exists()


@pytest.mark.parametrize("settings", [{"network": "suits"}, {"opponents": "hard_v1"}])
def test_so_is_a_sweep(settings):
    with pytest.raises(ValueError, match=r"cannot show sets.*v1"):
        ce.sweep({"settings": settings, "grid": {"rules": ["online", "sets"]}}, "sweep")
    assert not Path("sweep").exists()


class ReadsV1:
    observation = "v1"

    def act_batch(self, observations, masks):
        return masks.argmax(axis=1)


@pytest.mark.parametrize(
    ("agent", "rules", "asked", "stored"),
    [
        ("expert", "online", None, "v0"),
        ("expert", "pesten", None, "v1"),
        (ReadsV1(), "online", None, "v1"),
        (ReadsV1(), "online", "v0", "v0"),
        ("hard", "online", 1, "v1"),
    ],
)
def test_a_data_set_says_which_layout_it_holds(agent, rules, asked, stored):
    data = np.load(ce.collect(agent, "greedy", rules, 4, out="a.npz", observation=asked))
    assert data["observation"] == stored
    assert ("cards" in data, "observations" in data) == (stored == "v1", stored == "v0")


def test_the_command_refuses_to_store_v0_under_a_house_rule(capsys):
    with pytest.raises(SystemExit):
        main(["collect", "expert", "self", "--rules", "sets", "--observation", "v0", "--out", "a.npz"])
    assert "v1" in capsys.readouterr().err and not Path("a.npz").exists()
