"""Changed code, or a changed policy, is another experiment."""

import json
import shutil
import sys
from pathlib import Path
from types import ModuleType

import pytest

import crazy_eights as ce
from crazy_eights.agents.digests import digests_of
from crazy_eights.training.launch import advance_run
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.folder import RunFolder
from tests.support.tiny import TINY

FILES = {
    "mine.py": "import json\nclass Mine:\n    def act_batch(self, observations, masks):\n"
    "        from picks.inner import choice\n        return choice.pick(masks)\n",
    "picks/inner/__init__.py": "",
    "picks/inner/choice.py": "from .size import SIZE\ndef pick(masks):\n    return masks.argmax(1)\n",
    "picks/inner/size.py": "SIZE = 1\n",
    "unrelated.py": "",
}
CELL = """
WIDTHS, losses, calls, seeds = [8, 8], [], 0, 3
import numpy
PRIOR = numpy.where(numpy.arange(5000) == 2500, 1, 0)
def scale(number): return 2 * number + PRIOR[0]
class Base:
    def step(self, rate=0.1): return rate
class Mine(Base):
    def update(self):
        global calls
        calls += 1
        losses.append([scale(width) for width in WIDTHS])
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, source in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(source)


def edit(name):
    Path(name).write_text(FILES[name] + "EDITED = True\n")


@pytest.mark.parametrize("name", ["mine.py:Mine", "mine:Mine(forget_call=0.1)"])
@pytest.mark.parametrize("file", FILES)
def test_a_digest_covers_the_files_that_a_class_imports_and_no_others(name, file):
    before = digests_of([name, "greedy", "absent.py:Mine"], {})
    Path(file).write_text(FILES[file], newline="\r\n")
    assert digests_of([name], {}) == before
    edit(file)
    assert (digests_of([name], {}) == before) == (file == "unrelated.py")


def test_so_it_does_for_a_folder_that_the_file_itself_adds_to_the_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("far.py").write_text(
        f"import sys\nsys.path.append({str(Path('picks/inner').resolve())!r})\nimport size\nFar = dict"
    )
    before = digests_of(["far.py:Far"], {})
    assert digests_of(["far.py:Far"], {}) == before
    edit("picks/inner/size.py")
    assert digests_of(["far.py:Far"], {}) != before


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("[8, 8]", "[8, 9]", True),
        ("2 * number", "3 * number", True),
        ("rate=0.1", "rate=0.2", True),
        ("2500", "2501", True),
        ("return rate", "return -rate", True),
        ("0, 3", "0, 5", False),
        ("class Base", "\n\nclass Base", False),
    ],
)
def test_in_a_notebook_it_covers_the_class_and_what_that_names(old, new, matters, monkeypatch):
    def digest(cell):
        monkeypatch.setitem(sys.modules, "__main__", main := ModuleType("__main__"))
        exec(cell, vars(main))
        before = digests_of(["__main__:Mine"], {})
        main.Mine().update()
        assert digests_of(["__main__:Mine"], {}) == before != {}
        return before

    assert (digest(CELL) != digest(CELL.replace(old, new))) == matters


def swept(seeds, opponents=("mine.py:Mine", "greedy")):
    source = {"recipe": TINY, "settings": {"steps": 1}, "grid": {"seeds": seeds, "opponents": list(opponents)}}
    result = ce.sweep(source, "out", workers=1)
    assert not result.failed
    return [run["name"] for run in json.loads(Path(result).read_bytes())["runs"]]


def test_a_sweep_trains_changed_code_anew_and_never_pools_it_with_the_old():
    mine, greedy = swept(1)
    before = {name: RunFolder(f"out/{name}").files() for name in (mine, greedy)}
    edit("picks/inner/size.py")
    after = swept(2)
    assert len(after) == 4 and mine not in after and greedy in after and swept(2) == after
    Path("picks/inner/size.py").write_text(FILES["picks/inner/size.py"])
    assert swept(1) == [mine, greedy] and not {after[0], after[2]} & set(swept(2))
    assert before == {name: RunFolder(f"out/{name}").files() for name in before}


def test_so_it_does_for_an_opponent_that_was_trained_again():
    ce.train(TINY, out="rival", steps=1, progress=False)
    first = swept(1, ["rival"])
    shutil.rmtree("rival")
    assert swept(1, ["rival"]) == first
    ce.train(TINY, out="rival", steps=1, seed=1, progress=False)
    assert swept(1, ["rival"]) != first


def test_a_run_is_resumed_only_with_the_code_that_it_began_with():
    advance_run(load_recipe(TINY, {"opponents": "mine.py:Mine"}), RunFolder("run"), False, {}, seconds=0)
    for _ in ("paused", "finished"):
        edit("mine.py")
        with pytest.raises(ValueError, match=r"mine\.py:Mine has changed since the run in run"):
            ce.train(out="run", resume=True)
        Path("mine.py").write_text(FILES["mine.py"])
        assert ce.train(out="run", resume=True, progress=False).steps >= TINY["steps"]


def test_a_run_that_was_mended_halfway_is_no_seed_of_a_sweep():
    Path("mine.py").write_text(FILES["mine.py"].replace("choice.pick(masks)", "1 / 0"))
    (name,) = ce.sweep({"recipe": TINY, "settings": {"steps": 1}, "grid": {"opponents": "mine.py:Mine"}}, "out").failed
    Path("mine.py").write_text(FILES["mine.py"])
    ce.train(out=f"out/{name}", resume=True, progress=False)
    assert swept(1, ["mine.py:Mine"])[0].startswith(f"{name}-")


def test_a_sweep_of_version_1_is_measured_as_it_began_and_pools_no_run_of_unknown_code():
    source = {"recipe": TINY, "settings": {"steps": 1}, "grid": {"opponents": ["mine.py:Mine", "random"]}}
    then = {"network": {"kind": "suits", "width": 8}, "evaluation.opponent": "greedy", "evaluation.variations": 6}
    then["ppo"] = {"learning_rate": 6e-3, "gae_lambda": 0.7, "vf_coef": 0.5, "ent_coef": 0.015, "final_ent_coef": 0.005}
    then |= {"fit_chance": False, "ppo.optimizer": "adam"}
    mine, built_in = ce.sweep(source | {"settings": source["settings"] | then}, "out", workers=1).runs.values()
    for run in (mine, built_in):
        record = json.loads((run.path / "run.json").read_bytes()) | {"version": 1}
        del record["starts"][0]["digests"]
        (run.path / "run.json").write_text(json.dumps(record))
    anew, kept = map((again := ce.sweep(source, "out", workers=1)).runs.get, (plan.name for plan in again.planned))
    assert kept == built_in and anew.path != mine.path and anew.curve["opponent"] == "greedy"
    assert ce.train(out=mine.path, resume=True, progress=False) == mine


def test_a_sweep_under_way_keeps_the_code_that_it_began_with():
    def spoil(*_):
        for name in ("mine.py", "picks/inner/choice.py"):
            Path(name).write_text("1 / 0")

    source = {"recipe": TINY, "settings": {"steps": 1}, "grid": {"seeds": 2, "opponents": "mine.py:Mine"}}
    assert len(ce.sweep(source, "out", workers=1, progress=spoil).runs) == 2
