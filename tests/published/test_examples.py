"""The scripts in `examples/` run. Its network has tests of its own."""

import runpy

import crazy_eights as ce
from tests.support.checkout import ROOT


def run(name):
    return runpy.run_path(str(ROOT / "examples" / f"{name}.py"), run_name="__main__")


def test_an_agent_of_ones_own_beats_random():
    assert run("own_agent")["match"].ci_low > 0.5


def test_house_rules_are_saved_and_played(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    run("house_rules")
    assert ce.Rules.load("house.yaml").effect(ce.parse_card("QS")).draw == 5
    assert "expert wins more than its fair share" in capsys.readouterr().out
