"""Each page's examples run from top to bottom in an empty folder, on small budgets."""

import io
import re
import shlex
import subprocess
from pathlib import Path

import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from docs.generate import PAGES
from tests.support.bundles import random_policy, require_node
from tests.support.checkout import ROOT

# These replace the flags that set how long a command works.
BUDGETS = {
    "train": "--steps 1",
    "exploit": "--steps 1",
    "sweep": "--steps 1 --seeds 1 --workers 1",
    "evaluate": "--games 20",
    "tournament": "--games 20",
    "benchmark": "--games 8",
    "loss": "--decisions 2",
    "collect": "--games 20",
    "analyse": "--seconds 0.1",
    "review": "--seconds 0.1",
    "export": "--positions 100",
}


def examples(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def run_commands(lines):
    for line in re.findall(r"^crazy-eights (.*)", lines, re.MULTILINE):
        if "--web" in line:  # it would serve until stopped
            continue
        if line.startswith("export hard"):  # a perceptron exports in a fraction of the time
            random_policy(kind="mlp_v1").save("small.safetensors")
            line = line.replace("hard", "small.safetensors")
        if not re.search("--exact|--dry-run", line):
            unlimited = re.sub(r"--(steps|minutes|seeds|games|precision|decisions) \S+", "", line)
            line = f"{unlimited} {BUDGETS.get(line.split()[0], '')}"
        main(shlex.split(line))


def run_javascript(script):
    """Beside the bundle that the page has exported. The bot must use all of the example's view."""
    command = [require_node(), "--input-type=module", "--eval", script + "console.log(ignored)"]
    assert subprocess.check_output(command, cwd="bot", text=True).strip() == "[]"


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.parent != ROOT / "results" and examples(page)], ids=lambda page: page.stem
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    names = {}
    runners = {
        "python": lambda code: exec(re.sub(r"\.learn\(\w+\)", "", code).replace("steps=1e6", "steps=1"), names),
        "sh": run_commands,
        "js": run_javascript,
        "json": ce.View.from_json,
    }
    for language, text in examples(page):
        if file := re.match(r"# (\w+\.\w+)\n", text):
            Path(file[1]).write_text(text, "utf-8")
        else:
            runners[language](text)
