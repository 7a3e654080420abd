"""Compiled code is never stale, and needs no place to write."""

import ast
import importlib
import inspect
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import crazy_eights
from crazy_eights.envs.engine.native import cache
from tests.support.checkout import ROOT, imported_by, source_files

pytestmark = pytest.mark.slow

HEADER = "from crazy_eights.envs.engine.native.jit import compiled\n"


def python(script, folder, **environment):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | environment
    run = subprocess.run([sys.executable, "-c", script], cwd=folder, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout.split()


@pytest.mark.parametrize(
    "caller",
    ["from crazy_eights.toy.callee import inner", "from crazy_eights.toy import callee\ninner = callee.inner"],
)
def test_a_change_to_a_callee_in_another_file_is_compiled_afresh(tmp_path, caller):
    (toy := tmp_path / "toy").mkdir()
    (toy / "__init__.py").touch()
    (toy / "caller.py").write_text(f"{HEADER}{caller}\n@compiled\ndef outer(): return inner()")
    script = (
        "import crazy_eights as ce; ce.__path__.append('.'); from crazy_eights.toy.caller import outer; print(outer())"
    )

    def answer(number):
        (toy / "callee.py").write_text(HEADER + f"@compiled\ndef inner(): return {number}")
        return python(script, tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "cache"))

    assert answer(1) == ["1"]
    assert list(tmp_path.rglob("caller.outer*.nbc")), "nothing was cached"
    assert answer(22) == ["22"]


def test_the_cache_key_covers_every_file_that_compiled_code_imports(tmp_path):
    compiling = [path.relative_to(ROOT) for path in source_files() if "jit import" in path.read_text("utf-8")]
    assert {"engine", "layout", "bots", "search", "arena"} <= {path.parent.name for path in compiling}
    for path in compiling:
        module = importlib.import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
        covered = cache.sources_of(module.__name__)
        for source in covered:
            # What a function imports for itself is no global, so compiled code cannot reach it.
            code = ast.parse(inspect.getsource(sys.modules[source])).body
            imports = [ast.unparse(node) for node in code if isinstance(node, ast.Import | ast.ImportFrom)]
            (head := tmp_path / "imports.py").write_text("\n".join(imports))
            imported = set(imported_by(head)) - {cache.ONLY_TEXT, "crazy_eights.configs"}
            assert imported <= covered, f"{source} imports more"


def test_a_read_only_install_without_a_cache_folder_still_plays(tmp_path):
    install = tmp_path / "site" / "crazy_eights"
    shutil.copytree(Path(crazy_eights.__file__).parent, install, ignore=shutil.ignore_patterns("__pycache__"))
    # Permissions do not stop root, but nobody can make a folder where a file stands.
    for folder in [install, *filter(Path.is_dir, install.rglob("*"))]:
        (folder / "__pycache__").touch()
    (home := tmp_path / "home").touch()
    files = set(tmp_path.rglob("*"))
    script = "import crazy_eights as ce; g = ce.Game('classic', 0); g.apply('draw'); print(len(g.stock), ce.__file__)"
    places = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"), str(home))
    assert python(script, install.parent, NUMBA_OPT="0", **places) == ["36", str(install / "__init__.py")]
    assert set(tmp_path.rglob("*")) == files


@pytest.fixture
def answer(tmp_path):
    """Runs a compiled function in a new process, and gives its result and whether it came from the cache."""
    (tmp_path / "small.py").write_text(HEADER + "@compiled\ndef twice(number): return 2 * number")
    script = "from small import twice; print(twice(21), len(twice.stats.cache_hits))"
    return lambda before="", **more: python(before + script, tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "cache"), **more)


@pytest.mark.parametrize("spoil", [lambda data: data[:100], lambda data: data[:600] + bytes(200) + data[800:]])
def test_a_damaged_file_is_compiled_again_and_replaced(tmp_path, answer, spoil):
    assert answer() == ["42", "0"]
    for file in tmp_path.rglob("*.nb?"):
        file.write_bytes(spoil(file.read_bytes()))
    assert [answer(), answer()] == [["42", "0"], ["42", "1"]]


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
def test_a_full_disk_costs_only_the_cache(tmp_path, answer):
    assert answer("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500));") == ["42", "0"]
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


def test_disabling_the_jit_leaves_the_engine_compiled_and_the_games_the_same(tmp_path, answer):
    assert answer(NUMBA_DISABLE_JIT="1") == ["42", "0"]
    script = "import crazy_eights as ce; print(ce.evaluate('expert', 'random', 'switch', 100).to_dict())"
    same_cache = {name: value for name, value in os.environ.items() if name == "NUMBA_CACHE_DIR"}
    played = python(script, tmp_path, NUMBA_DISABLE_JIT="1", **same_cache)
    assert played == str(crazy_eights.evaluate("expert", "random", "switch", 100).to_dict()).split()
