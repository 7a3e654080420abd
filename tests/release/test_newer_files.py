"""Files of the kinds that are newer than the latest release. They too are never written again."""

import numpy as np
import pytest

import crazy_eights as ce
from tests.support.checkout import ROOT

STORED = ROOT / "tests" / "stored" / "newer"


@pytest.mark.parametrize("name", ["mlp", "history", "own"])
def test_a_policy_gives_the_outputs_that_it_gave(name):
    decisions, outputs = np.load(STORED / "decisions.npz"), np.load(STORED / "outputs.npz")
    inputs = (decisions[column] for column in ("observations", "masks", "history"))
    found = np.column_stack(ce.load_agent(STORED / f"{name}.safetensors").assess(*inputs))
    np.testing.assert_allclose(found, outputs[name], rtol=0, atol=1e-4)


def test_the_same_command_collects_the_same_decisions_and_tokens(tmp_path):
    now = np.load(ce.collect("greedy", "self", "switch", 3, out=tmp_path / "now.npz", history=8))
    for name, stored in np.load(STORED / "decisions.npz").items():
        np.testing.assert_equal(now[name], stored, name)
