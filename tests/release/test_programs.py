"""Every module, name, argument and flag of a release still works, and so does a program that was written for it."""

import importlib
import json
import subprocess
import sys

import pytest

from tests.release import each_release
from tests.release.interface import commands, describe

# These default to a trained agent's own rules, and to `classic` only for other agents.
CHOOSE_THEIR_RULES = {"evaluate", "compare", "tournament"}
CHOOSE_THEIR_RULES |= {"CrazyEightsEnv", "CrazyEightsVectorEnv", "LearnerTables", "SB3VecEnv"}


def with_todays_default(line):
    if CHOOSE_THEIR_RULES.isdisjoint(json.loads(line)[1:3]):
        return line
    return line.replace(r"rules=\"classic\"", "rules=null").replace("default=classic", "default=None")


def entries(folder, part):
    rows = map(json.loads, map(with_todays_default, (folder / "interface.jsonl").read_text().splitlines()))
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


@each_release
def test_every_module_name_and_argument(folder):
    broken = []
    for path, *entry in entries(folder, "modules"):
        module = importlib.import_module(path)
        if entry and not (hasattr(module, entry[0]) and still_serves(describe(getattr(module, entry[0])), entry[1])):
            broken.append(f"{path}.{entry[0]}")
    assert not broken, "\n".join(broken)


@each_release
def test_every_command_and_flag(folder):
    now = commands()
    for command, flag, behaviour in entries(folder, "commands"):
        assert now[command].get(flag) == behaviour, f"{command} {flag}"


@each_release
def test_a_program_prints_what_it_printed_then(folder, tmp_path):
    run = subprocess.run([sys.executable, folder / "program.py"], cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout == (folder / "program.txt").read_text(), run.stderr
