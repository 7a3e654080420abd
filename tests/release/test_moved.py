"""The table of moved names gives today's objects under the old paths, and the project itself never needs it."""

import ast
import importlib
import pkgutil
import re
import subprocess
import sys

import pytest

from crazy_eights.moved import MOVED, PACKAGE
from tests.support.checkout import ROOT, source_files


def test_an_old_path_gives_the_very_same_object():
    for old, new in MOVED.items():
        assert pkgutil.resolve_name(PACKAGE + old) == pkgutil.resolve_name(PACKAGE + new), old


def test_a_star_import_brings_the_names_that_left_and_an_unknown_name_still_fails():
    names = {}
    exec(f"from {PACKAGE}evaluation.curves import *", names)
    assert {"Curve", "plot_curves"} <= names.keys()
    with pytest.raises(AttributeError, match="no attribute 'plot_nothing'"):
        _ = importlib.import_module(f"{PACKAGE}evaluation.curves").plot_nothing


def test_in_a_new_process_old_paths_work_first_and_load_no_torch():
    script = f"from {PACKAGE}training.runs import train; import sys; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-W", "error", "-c", script]).returncode == 0


def test_nothing_in_the_project_uses_an_old_path():
    patterns = ["*.md", "docs/*.md", "notebooks/*.ipynb"]
    patterns += [f"{folder}/**/*.py" for folder in ("benchmarks", "examples", "results", "tests")]
    old_modules = re.compile(rf"{PACKAGE}({'|'.join(old for old in MOVED if ':' not in old)})\b")
    for path in {*source_files(), *(path for pattern in patterns for path in ROOT.glob(pattern))}:
        if path.is_relative_to(ROOT / "tests" / "stored"):
            continue
        text = path.read_text("utf-8")
        assert not old_modules.findall(text.partition("\n## Earlier paths")[0]), path
        for node in ast.walk(ast.parse(text)) if path.suffix == ".py" else ():
            for each in node.names if isinstance(node, ast.ImportFrom) else ():
                module = str(node.module).removeprefix(PACKAGE)
                assert not {f"{module}.{each.name}", f"{module}:{each.name}"} & MOVED.keys(), f"{path}: {each.name}"
