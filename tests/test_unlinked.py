import os
import shutil
import subprocess
import sys

from tests.support.checkout import ROOT


def test_a_clone_without_symlinks_imports_from_its_own_root(tmp_path):
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "crazy_eights", tmp_path / "crazy_eights", symlinks=True, ignore=ignore)
    for link in [path for path in (tmp_path / "crazy_eights").iterdir() if path.is_symlink()]:
        target = link.readlink()
        link.unlink()
        link.write_text(str(target))  # what git leaves under core.symlinks=false
        shutil.copytree(ROOT / link.name, tmp_path / link.name, ignore=ignore)
    script = """
import crazy_eights as ce, crazy_eights.envs.game as game
from crazy_eights.agents.bots import baselines
from crazy_eights.envs.engine.native import cache
print(game.__file__, ce.Game("switch", 0).legal_actions(), cache._fingerprint(baselines.__name__))
"""
    printed = [
        subprocess.run(
            [sys.executable, "-c", script], cwd=root, capture_output=True, text=True, check=True
        ).stdout.split()
        for root in (tmp_path, ROOT)
    ]
    assert printed[0][0] == os.fspath(tmp_path / "envs" / "game.py")
    assert printed[0][1:] == printed[1][1:], "the compile cache is not keyed on the same sources"
