"""A process loads only what it uses, and the environments are registered whatever the order of the imports."""

import subprocess
import sys

import pytest

import crazy_eights as ce
from crazy_eights.envs.layout import LAYOUTS
from crazy_eights.registry import LAYOUT_NAMES


def output_of(script, folder):
    done = subprocess.run([sys.executable, "-c", script], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        ("--help", "numpy pydantic"),
        ("evaluate greedy random --games 10", "torch gymnasium scipy.linalg jinja2"),
        ("export hard --out bot --positions 100", "torch"),
    ],
)
def test_a_command_loads_nothing_slow_that_it_does_not_need(words, unwanted, tmp_path):
    script = f"import sys; from crazy_eights.cli.main import main; main({words.split()}); print(*sys.modules)"
    output_of(script, tmp_path)  # compiling would import more
    assert set(unwanted.split()).isdisjoint(output_of(script, tmp_path).splitlines()[-1].split())


@pytest.mark.parametrize(
    "imports",
    [
        "crazy_eights, gymnasium, pettingzoo",
        "crazy_eights, pettingzoo, gymnasium",
        "gymnasium, pettingzoo, crazy_eights",
    ],
)
def test_the_environments_are_registered_in_any_order(imports, tmp_path):
    made = "len(gymnasium.make('CrazyEights-v1').reset()[0]), pettingzoo.make('aec', 'CrazyEights-v0').metadata['name']"
    loaders = "type(gymnasium.__loader__).__name__, vars(gymnasium.__loader__).keys() == {'name', 'path'}"
    printed = output_of(f"import {imports}; print({made}, {loaders})", tmp_path)
    assert printed == "4 crazy_eights_v0 SourceFileLoader True\n"


def test_every_numbered_layout_is_registered():
    assert list(LAYOUT_NAMES) == [layout.name for layout in LAYOUTS.values() if not layout.events]


def test_the_packages_names_behave_as_if_they_were_loaded(tmp_path):
    script = (
        "from crazy_eights import *; import crazy_eights as ce; print(Game is ce.envs.game.Game, 'train' in dir(ce))"
    )
    assert output_of(script, tmp_path) == "True True\n"
    with pytest.raises(AttributeError, match="no attribute 'evalute'"):
        ce.evalute  # noqa: B018
