"""A command replaces only an earlier output of its own kind, and finds that out before it works."""

import io
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from tests.analysis.test_review import wasted_eight
from tests.support.checkout import ROOT
from tests.support.table import finish

STORED = ROOT / "tests" / "stored"
MATCH, TOURNAMENT = "evaluate greedy --games 4", "tournament greedy random --games 4"
REVIEW, SOLVE = "review game.json --policy greedy --precision 20%", "solve --exploitability 0.1"
RULE_SETS = "compare-rules tiny --games 40"
# By a file's name, the command that ends in it
COMMANDS = {
    "match.json": f"{MATCH} --out",
    "match.csv": f"{MATCH} --out",
    "adjusted.csv": f"{MATCH} --luck-adjusted --out",
    "match.html": f"{MATCH} --out",
    "deals.csv": f"{MATCH} --per-deal",
    "comparison.json": f"{MATCH} --compare random --out",
    "comparison.csv": f"{MATCH} --compare random --out",
    "tournament.json": f"{TOURNAMENT} --out",
    "tournament.csv": f"{TOURNAMENT} --out",
    "rule_sets.json": f"{RULE_SETS} --out",
    "rule_sets.csv": f"{RULE_SETS} --out",
    "rule_sets.png": f"{RULE_SETS} --out",
    "rule_sets.svg": f"{RULE_SETS} --out",
    "report.html": "report result.json --out",
    "review.json": f"{REVIEW} --out",
    "review.html": f"{REVIEW} --out",
    "solution.safetensors": f"{SOLVE} --out",
    "response.safetensors": "exploit greedy --exact --rules tiny --out",
    "decisions.npz": "collect greedy greedy --games 2 --out",
    "policy.onnx": "export policy.safetensors --only onnx --positions 100 --out",
    "rules.yaml": "rules mau_mau --save",
    "record.json": "play greedy --save",
}
ALIKE = [{"match.csv", "adjusted.csv"}, {"match.html", "report.html"}, {"rule_sets.png", "rule_sets.svg"}]
NEVER_REPLACED = {"rules.yaml", "record.json"}
WORK = [
    "evaluation.trial.Trial.chunks",
    "evaluation.reports.page.report",
    "analysis.review.review",
    "solving.equilibrium.solve",
    "cli.exploit.best_response",
    "training.collection.growing_npz",
    "export.onnx_alone.onnx_bytes",
    "envs.rules.Rules.save",
    "cli.play._seat",
]


class Started(BaseException):
    """The work has begun."""


def run(command, *words):
    main([*command.split(), *map(str, words)])


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outputs")
    with chdir(folder), pytest.MonkeyPatch.context() as patch:
        patch.setattr("sys.stdin", io.StringIO())
        ce.Record.of(finish(wasted_eight())).save("game.json")
        shutil.copy(STORED / "1" / "match.json", "result.json")
        shutil.copy(STORED / "2" / "mlp.safetensors", "policy.safetensors")
        Path("notes.txt").write_text("mine")
        for name, command in COMMANDS.items():
            run(command, name)
    return folder


@pytest.fixture
def folder(outputs, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(outputs, tmp_path / "copy"))
    return Path()


@pytest.fixture
def starts(folder, monkeypatch, capsys):
    """Whether a command gets as far as its work. One that does not must say why in one line."""

    def work(*_, **__):
        raise Started

    def starts(command, *words):
        capsys.readouterr()
        with pytest.raises((Started, SystemExit)) as stopped:
            run(command, *words)
        if stopped.type is SystemExit:
            error = capsys.readouterr().err
            assert stopped.value.code and error.count("\n") == 1 and Path(words[0]).name in error
        return stopped.type is Started

    for name in WORK:
        monkeypatch.setattr(f"crazy_eights.{name}", work)
    return starts


@pytest.mark.parametrize("name", COMMANDS)
def test_only_an_output_of_the_same_kind_is_replaced(name, outputs, starts):
    target = Path(f"target{Path(name).suffix}")
    replaced = set()
    for earlier in [*COMMANDS, "notes.txt", "policy.safetensors"]:
        shutil.copy(outputs / earlier, target)
        replaced |= {earlier} if starts(COMMANDS[name], target) else set()
    assert replaced == next((group for group in ALIKE if name in group), {name} - NEVER_REPLACED)
    assert starts(COMMANDS[name], target, "--force")


@pytest.mark.parametrize("name", COMMANDS)
def test_a_path_that_cannot_be_written_is_refused_before_the_work(name, starts):
    Path("taken", name).mkdir(parents=True)
    for path in (Path("taken", name), Path("notes.txt", "deeper", name), "x" * 300 + name):
        assert not starts(COMMANDS[name], path, "--force")
    assert starts(COMMANDS[name], Path("new", "deeper", name)) and not Path("new").exists()


@pytest.mark.parametrize("agent", ["{}", "./{}(forget_call=0.1)", "search(policy={})", "link"])
def test_an_input_is_kept_though_it_is_of_the_same_kind(agent, starts):
    Path("link").symlink_to(name := "response.safetensors")
    command = f"exploit {agent.format(name)} --exact --rules tiny --out"
    assert not starts(command, name) and starts(command, name, "--force")


def test_two_outputs_cannot_share_a_file(starts):
    assert not starts(f"{MATCH} --out new.csv --per-deal", "./new.csv")


@pytest.mark.parametrize(
    ("stored", "name"),
    [
        *((f"1/{name}", name) for name in ("match.json", "comparison.json", "tournament.json")),
        *((f"2/{name}", name) for name in ("review.json", "solution.safetensors", "decisions.npz")),
    ],
)
def test_the_outputs_of_earlier_releases_count_as_earlier_outputs(stored, name, starts):
    assert starts(COMMANDS[name], shutil.copy(STORED / stored, name))


def test_python_follows_the_same_rule_and_force_writes(folder):
    shutil.copy("notes.txt", "mine.npz")
    with pytest.raises(ValueError, match="already exists"):
        ce.collect("greedy", games=2, out="mine.npz")
    assert Path("mine.npz").read_text() == "mine"
    assert ce.collect("greedy", games=2, out="mine.npz", force=True).read_bytes().startswith(b"PK")
