"""A user's agent plays as its files now are, and cannot end the process."""

import importlib
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import crazy_eights as ce
from crazy_eights.agents.user_code.snapshot import CodeSnapshot
from crazy_eights.cli.main import main
from crazy_eights.evaluation.copies import enter

AGENT = """
{head}
class Mine:
    choice = {choice}
    def act(self, view):
        return view.legal_actions()[self.choice]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    before = set(sys.modules)
    yield tmp_path
    for name in {"mine", "taste", "plugins", "kit", "kit.mine", "kit.taste"} - before:
        sys.modules.pop(name, None)


def save(name, text):
    """Always at the same moment, so that an edit of the same length is one that Python's own check misses."""
    (path := Path(name)).parent.mkdir(exist_ok=True)
    path.write_text(text)
    os.utime(path, (1e9, 1e9))


def save_agent(choice, head="", name="mine.py"):
    save(name, AGENT.format(head=head, choice=choice))


@pytest.mark.parametrize(
    ("file", "name"), [("mine.py", "mine.py:Mine"), ("mine.py", "mine:Mine"), ("kit/mine.py", "kit.mine:Mine")]
)
def test_an_edit_is_loaded(file, name):
    for choice in (1, 2):
        save_agent(choice, name=file)
        assert ce.load_agent(name).choice == choice


@pytest.mark.parametrize("name", ["mine.py:Mine", "mine:Mine"])
def test_an_edit_to_a_helper_is_loaded(name):
    save_agent("CHOICE", "from taste import CHOICE")
    for choice in (1, 2):
        save("taste.py", f"CHOICE = {choice}")
        assert ce.load_agent(name).choice == choice


@pytest.mark.parametrize(
    ("head", "helper"),
    [
        ("import importlib\nCHOICE = importlib.import_module('tas' + 'te').CHOICE", "taste.py"),
        ("import sys\nsys.path.append('kit')\nfrom flavour import CHOICE", "kit/flavour.py"),
        ("from kit import taste\nCHOICE = taste.CHOICE", "kit/taste.py"),
        ("from plugins import CHOICE", "taste.py"),
    ],
)
def test_however_the_helper_is_imported(head, helper):
    save("plugins.py", "import importlib\nCHOICE = importlib.import_module('taste').CHOICE")
    save_agent("CHOICE", head)
    for choice in (1, 2):
        save(helper, f"CHOICE = {choice}")
        assert ce.load_agent("mine.py:Mine").choice == choice


def test_an_edit_reaches_every_agent_that_shares_the_helper_and_runs_no_other_helper_again():
    save("kit/__init__.py", "TOKEN = object()")
    names = ("mine.py", "other.py")
    for name in names:
        save_agent("CHOICE, TOKEN", "from taste import CHOICE\nfrom kit import TOKEN", name)
    found = []
    for choice in (1, 2):
        save("taste.py", f"CHOICE = {choice}")
        found += [ce.load_agent(f"{name}:Mine").choice for name in names]
    assert found == [(choice, found[0][1]) for choice in (1, 1, 2, 2)]


def test_a_helper_called_random_displaces_nothing():
    save("random.py", "")
    save_agent("random", "import random")
    assert ce.load_agent("mine.py:Mine").choice.__file__ == os.__file__.replace("os.py", "random.py")


def test_a_snapshot_needs_no_files_and_holds_what_a_function_imports_later():
    save("kit/taste.py", "import inspect\ndef choice(): return inspect.getsource(choice)")
    save("kit/mine.py", "class Mine:\n    def act(self, view):\n        import taste\n        return taste.choice()")
    sent = pickle.dumps(CodeSnapshot.take("kit/mine.py:Mine"))
    shutil.rmtree("kit")
    with pickle.loads(sent).opened() as name:
        agent = ce.load_agent(name)
    assert agent.act(None).startswith("def choice()")


def test_the_users_own_import_is_not_given_what_an_agent_has_yet_to_import():
    save("taste.py", "CHOICE = 1")
    save_agent(0, "def later(): import taste")
    ce.load_agent("mine.py:Mine")
    save("taste.py", "CHOICE = 22")
    assert importlib.import_module("taste").CHOICE == 22


@pytest.mark.parametrize("with_bytecode", [True, False])
@pytest.mark.parametrize("imported", ["taste", "mine"])
def test_an_edit_is_loaded_although_the_user_had_imported_the_helper(imported, with_bytecode, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", not with_bytecode)
    save("taste.py", "CHOICE = 1")
    save_agent("CHOICE", "from taste import CHOICE")
    monkeypatch.syspath_prepend(Path.cwd())
    importlib.import_module(imported)
    save("taste.py", "CHOICE = 2")
    assert ce.load_agent("mine:Mine").choice == ce.load_agent("mine.py:Mine").choice == 2


@pytest.mark.parametrize(
    ("steps", "choice"),
    [
        ("import taste; edit(); import crazy_eights", 2),
        ("import taste; import crazy_eights; edit()", 2),
        ("import taste; import crazy_eights; taste.CHOICE = 3", 3),
        ("import crazy_eights; edit(); import taste; taste.CHOICE = 3", 3),
    ],
)
def test_an_imported_helper_keeps_what_was_set_on_it_until_it_is_edited(steps, choice):
    save("taste.py", "CHOICE = 1\ndef f(x): return lambda: x")
    save_agent("taste.CHOICE", "import taste")
    script = f"""import pathlib, sys
sys.dont_write_bytecode = False
def edit(): pathlib.Path('taste.py').write_text('CHOICE = 2')
{steps}
print(crazy_eights.load_agent('mine.py:Mine').choice)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == str(choice)


def test_a_file_that_has_not_changed_is_not_run_again():
    save_agent(0)
    assert type(ce.load_agent("mine.py:Mine")) is type(ce.load_agent("mine.py:Mine"))


def test_a_mended_file_loads_after_a_broken_one():
    save_agent("(")
    with pytest.raises(ValueError, match="SyntaxError"):
        ce.load_agent("mine.py:Mine")
    save_agent("3")
    assert ce.load_agent("mine.py:Mine").choice == 3


def test_two_folders_keep_their_own_helpers():
    for choice, place in enumerate(("old", "new")):
        save_agent("CHOICE", "from taste import CHOICE", f"{place}/mine.py")
        save(f"{place}/taste.py", f"CHOICE = {choice}")
    agents = [ce.load_agent(f"{place}/mine.py:Mine") for place in ("old", "new", "old", "new")]
    assert [each.choice for each in agents] == [0, 1, 0, 1] and len(set(map(type, agents))) == 2
    save("old/taste.py", "CHOICE = 2")
    assert [ce.load_agent(f"{place}/mine.py:Mine").choice for place in ("new", "old")] == [1, 2]


def test_also_those_that_a_function_imports_and_no_finder_stays_behind():
    finders = [*sys.meta_path]
    for place in ("old", "new"):
        save(
            f"{place}/mine.py",
            "class Mine:\n    def act(self, view):\n        import taste\n        return taste.CHOICE",
        )
        save(f"{place}/taste.py", f"CHOICE = {place!r}")
    agents = [ce.load_agent(f"{place}/mine.py:Mine") for place in ("old", "new")]
    save("old/taste.py", "CHOICE = 'odd'")
    agents.append(ce.load_agent("old/mine.py:Mine"))
    assert [each.act(None) for each in agents * 2] == ["old", "new", "odd"] * 2 and sys.meta_path == finders


def test_a_module_that_the_user_imported_is_taken_as_it_is_until_it_is_edited(monkeypatch):
    save("taste.py", "CHOICE = 1")
    save_agent("CHOICE", "from taste import CHOICE")
    monkeypatch.syspath_prepend(Path.cwd())
    importlib.import_module("taste").CHOICE = 5
    assert ce.load_agent("mine.py:Mine").choice == 5
    save("taste.py", "CHOICE = 2")
    assert ce.load_agent("mine.py:Mine").choice == 2


@pytest.mark.slow
def test_workers_play_the_edit():
    save_agent("CHOICE", "from taste import CHOICE")
    rates = []
    for choice in ("+0", "-1"):
        save("taste.py", f"CHOICE = {choice}")
        there, here = (ce.evaluate("mine.py:Mine", "greedy", "classic", 200, workers=n).win_rate for n in (2, 1))
        assert there == here
        rates.append(here)
    assert rates[0] > 0.3 > rates[1]  # the last legal action is to draw


def test_an_edit_in_the_middle_of_a_match_waits_for_the_next():
    save_agent(0)
    (entrant,) = enter(["mine.py:Mine"], [ce.load_agent("mine.py:Mine")], ce.Rules.load("online"))
    save_agent(1)
    assert entrant.fresh(0).choice == 0
    assert ce.load_agent("mine.py:Mine").choice == 1


@pytest.mark.parametrize(
    "source",
    [
        "import sys\nsys.exit()",
        "import sys\nclass Mine:\n    def __init__(self): sys.exit(0)",
        "import sys\nclass Mine:\n    def act(self, view): sys.exit()",
        "import sys\nclass Mine:\n    act = print\n    def check_rules(self, rules): sys.exit()",
    ],
    ids=["import", "constructor", "act", "check_rules"],
)
@pytest.mark.parametrize("command", ["evaluate mine.py:Mine greedy", "train --steps 1k --opponents mine.py:Mine"])
def test_sys_exit_is_an_error(source, command, capsys):
    save("mine.py", source)
    with pytest.raises(SystemExit) as stop:
        main(command.split())
    error = capsys.readouterr().err.splitlines()[-1]
    assert stop.value.code == 1 and "it called sys.exit(" in error and "mine.py, line" in error
