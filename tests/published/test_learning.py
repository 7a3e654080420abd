"""The default budget takes each network as far as `results/learning.md` says, on deals that chose nothing."""

import pytest

import crazy_eights as ce
from tests.support.checkout import ROOT

EXAMPLE = ROOT / "examples" / "card_network.py"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("network", "win_rate"), [("cards", 0.66), (f"{EXAMPLE}:Cards", 0.63)], ids=["cards", "example"]
)
def test_the_default_recipe_learns(network, win_rate, tmp_path):
    run = ce.train(network=network, out=tmp_path, progress=False, evaluation={"final_opponents": None})
    assert ce.evaluate(run, "greedy", "online", 50_000, seed=8888).ci_high > win_rate


def test_the_example_is_short():
    assert len(EXAMPLE.read_text("utf-8").splitlines()) <= 20
