"""The names and flags that a release's manual showed still work, and so does a program that uses them."""

import json
import pkgutil
import subprocess
import sys

import pytest

from tests.release import FIRST, RELEASES
from tests.release.interface import commands, describe

# Defaults that have changed, each with its upgrade step in the changelog: as a parameter, and as a flag.
TRAINED_RULES = {r"rules=\"classic\"": "rules=null", "default=classic": "default=None"}
CHANGED = dict.fromkeys(["evaluate", "compare", "tournament", "collect", "LearnerTables"], TRAINED_RULES)
CHANGED["review"] = {"seconds=25": "seconds=null", "default=25": "default=None"}


def with_todays_default(line):
    for then, now in CHANGED.get(json.loads(line)[1].rpartition(".")[2], {}).items():
        line = line.replace(then, now)
    return line


def entries(part):
    """Of the latest release, whose manual took in the earlier ones'."""
    rows = map(json.loads, map(with_todays_default, (RELEASES[-1] / "interface.jsonl").read_text().splitlines()))
    return [rest for kind, *rest in rows if kind == part]


def accepts(now, then):
    """Whether every call that fitted the parameters `then` fits those `now`, with the same defaults."""
    placed, placed_then = ([each for each in listed if each[0] not in ":*"] for listed in (now, then))
    by_name = {each.lstrip(":").partition("=")[0]: each.lstrip(":") for each in now}
    for place, earlier in enumerate(then):
        name, has_default, _ = earlier.lstrip(":").partition("=")
        found = by_name.pop(name, "")
        in_place = earlier not in placed_then or placed[place : place + 1] == [found]
        if not (found and in_place and (found == earlier.lstrip(":") or not has_default)):
            return False
    return all("=" in added or added[0] == "*" for added in by_name.values())


def still_serves(now, then):
    if isinstance(then, dict):
        return isinstance(now, dict) and all(name in now and still_serves(now[name], then[name]) for name in then)
    return then is None or (isinstance(now, list) and accepts(now, then))


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        (["rules", "games=10", ":seed=0"], True),
        (["rules=null", "games=10", "seed=0", "more=1", "**rest"], True),
        (["games=10", "rules", ":seed=0"], False),
        (["rules", "games=20", ":seed=0"], False),
        (["rules", ":games=10", ":seed=0"], False),
        (["rules", "games=10"], False),
        (["rules", "games=10", ":seed=0", ":needed"], False),
    ],
)
def test_what_counts_as_the_same_signature(now, fits):
    assert accepts(now, ["rules", "games=10", ":seed=0"]) == fits


def test_every_documented_name_with_its_members_and_parameters():
    shown = entries("name")
    broken = [path for path, then in shown if not still_serves(describe(pkgutil.resolve_name(path)), then)]
    assert shown and not broken, "\n".join(broken)


def test_every_command_and_flag():
    now, shown = commands(), entries("flag")
    assert shown and [[command, flag, now[command].get(flag)] for command, flag, _ in shown] == shown


def test_a_program_prints_what_it_printed_then(tmp_path):
    run = subprocess.run([sys.executable, FIRST / "program.py"], cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout == (FIRST / "program.txt").read_text(), run.stderr
