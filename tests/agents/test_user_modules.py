"""A user's agent plays as its files now are, and cannot end the process."""

import os
import sys
from pathlib import Path

import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.evaluation.entrants import enter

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
    for name in {"mine", "taste", "kit", "kit.mine", "kit.taste"} - before:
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
    assert [ce.load_agent(f"{place}/mine.py:Mine").choice for place in ("old", "new", "old")] == [0, 1, 0]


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
    (entrant,) = enter(["mine.py:Mine"], ce.Rules.load("online"), sample=False, ray=None)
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
