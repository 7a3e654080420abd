"""Format versions, limits and seed purposes each live in one place."""

import ast
import json
import re

import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.common import limits
from crazy_eights.common.formats import RUN_VERSION
from crazy_eights.envs.engine.rng import SEED_MASK
from crazy_eights.training.recipes.sources import load_recipe
from tests.support.checkout import ROOT, source_files
from tests.support.tiny import TINY


def defined_in(pattern):
    return {path.stem for path in source_files() if re.search(rf"^{pattern} = ", path.read_text("utf-8"), re.MULTILINE)}


def test_versions_and_limits_are_set_in_their_own_files_or_by_the_games_vocabulary():
    assert defined_in(r"\w+_VERSION") == {"formats"}
    assert defined_in(r"MAX_\w+") == {"limits", "cards", "tokens"}
    assert limits.MAX_SEED == SEED_MASK


def test_no_seed_purpose_is_a_bare_number_or_a_constant_of_its_own():
    for path in [*source_files(), *ROOT.glob("benchmarks/*.py"), *ROOT.glob("results/*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "game_seeds" and node.args[2:]:
                assert "purpose" in ast.unparse(node.args[2]).lower(), f"{path}, line {node.lineno}"


@pytest.mark.parametrize("setting", ["games", "final_games"])
def test_more_games_than_a_match_takes_are_refused_before_training(setting, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["train", "--set", f"evaluation.{setting}=2e8", "--out", str(tmp_path / "run")])
    assert f"evaluation.{setting} is 200,000,000, and the limit is 100,000,000" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
    shared_by_two = load_recipe({"rules": ["online", "switch"], f"evaluation.{setting}": 2e8})
    assert getattr(shared_by_two.evaluation, setting) == 2 * limits.MAX_GAMES


def test_a_curve_has_a_version_of_its_own(tmp_path, monkeypatch):
    for module in ("trainer", "runs"):
        monkeypatch.setattr(f"crazy_eights.training.{module}.CURVE_VERSION", 7)
    assert ce.train(TINY, out=tmp_path, progress=False).curve["version"] == 7
    assert json.loads((tmp_path / "result.json").read_text())["version"] == RUN_VERSION
